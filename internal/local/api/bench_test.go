package api

import (
	"context"
	"fmt"
	"testing"
	"time"

	"qauto-mcp/internal/local/store"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/testkit/pgtest"
)

// BenchmarkOtherAccounts reports what one garage's calls cost among 10,000 other accounts, against none.
func BenchmarkOtherAccounts(b *testing.B) {
	benchmarkRatio(b, func(g *garage) {
		for i := range 10_000 {
			email := fmt.Sprintf("%d@example.com", i)
			user, err := g.db.AddUser(g.t.Context(), store.User{Email: email},
				store.Session{SID: email, End: g.now().Add(sessionLifetime)})
			must(g.t, err)
			var car models.KeptCar
			must(g.t, g.db.Change(g.t.Context(), user.UserID, func(ctx context.Context, tx store.Tx) (err error) {
				car, err = store.Cars.Add(ctx, tx, car)
				return err
			}))
			storeFills(g.t, g.db, user.UserID, car.ID, 10)
		}
	}, func(user caller, car string) {
		user.succeed("GET /users/current", "")
		user.succeed("GET /cars", "")
		user.succeed("GET /expenses", "")
		user.succeed("GET /expenses?carId="+car, "")
		user.addAndDeleteFill(car)
	})
}

// BenchmarkLongHistory reports what writing a fill costs on a car that has 10,000, against none.
func BenchmarkLongHistory(b *testing.B) {
	benchmarkRatio(b, func(g *garage) { storeFills(g.t, g.db, 2, 1001, 10_000) }, caller.addAndDeleteFill)
}

// benchmarkRatio times calls on an empty database and on a grown one by turns, so that noise falls on both.
func benchmarkRatio(b *testing.B, grow func(*garage), calls func(user caller, car string)) {
	run := func(b *testing.B, newLocation func(testing.TB) string) {
		var users [2]caller
		var cars [2]string
		for i := range users {
			users[i] = openGarage(b, newLocation(b)).newUser("ann@example.com")
			cars[i] = users[i].newCar()
		}
		grow(users[1].garage)

		var spent [2]time.Duration
		for b.Loop() {
			for i, user := range users {
				start := time.Now()
				calls(user, cars[i])
				spent[i] += time.Since(start)
			}
		}
		b.ReportMetric(spent[1].Seconds()/spent[0].Seconds(), "grown/empty")
	}
	b.Run("sqlite", func(b *testing.B) { run(b, newFile) })
	b.Run("postgres", func(b *testing.B) { run(b, pgtest.Start(b).NewDatabase) })
}

func (c caller) succeed(line, body string) answer {
	reply := c.call(line, body)
	if reply.status != 200 {
		c.t.Fatalf("%s gave %d %s", line, reply.status, reply.body)
	}
	return reply
}

func (c caller) addAndDeleteFill(car string) {
	c.succeed("DELETE /expenses/"+c.succeed("POST /expenses", fillBody(car, today, 50_000)).id(), "")
}
