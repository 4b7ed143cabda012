package api

import (
	"testing"

	"github.com/jackc/pgx/v5"

	"qauto-mcp/internal/testkit/pgtest"
)

// TestPostgresSetUps runs the rules on the ways in which a PostgreSQL may be set up.
func TestPostgresSetUps(t *testing.T) {
	t.Parallel()
	server := pgtest.Start(t)
	withIsolation := func(level string) func(testing.TB) string {
		return func(t testing.TB) string {
			url := server.NewDatabase(t)
			conn, err := pgx.Connect(t.Context(), url)
			must(t, err)
			defer conn.Close(t.Context())
			_, err = conn.Exec(t.Context(),
				"ALTER DATABASE "+conn.Config().Database+" SET default_transaction_isolation = '"+level+"'")
			must(t, err)
			return url
		}
	}
	for name, newLocation := range map[string]func(testing.TB) string{
		"repeatable read": withIsolation("repeatable read"),
		"serializable":    withIsolation("serializable"),
		"one connection":  func(t testing.TB) string { return server.NewDatabase(t) + "&pool_max_conns=1" },
		"PgBouncer":       func(t testing.TB) string { return server.StartPooler(t, 3).NewDatabase(t) },
	} {
		t.Run(name, func(t *testing.T) {
			location := newLocation(t)
			fortyCarsAtOnce(openGarage(t, location), openGarage(t, location))
			for _, scenario := range []func(*garage){editingFills, emailAndPassword} {
				scenario(openGarage(t, newLocation(t)))
			}
		})
	}
}

func fortyCarsAtOnce(first, second *garage) {
	ann := first.newUser("ann@example.com")
	callers := []caller{ann, {second, ann.sid}}
	expectStatuses(ann.t, map[int]int{201: 25, 400: 15}, func(i int) answer {
		return callers[i%2].call("POST /cars", `{"carBrandId":1,"carModelId":1,"mileage":1}`)
	})
}
