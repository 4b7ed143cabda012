package store

import (
	"strings"
	"testing"

	"qauto-mcp/internal/testkit/pgtest"
)

func TestPostgresOptions(t *testing.T) {
	server := pgtest.Start(t)

	t.Run("pool size", func(t *testing.T) {
		startTogether(t, server.NewDatabase(t)+"&pool_max_conns=1")
		url := server.NewDatabase(t)
		for option, want := range map[string]int{"": poolSize, "&pool_max_conns=2": 2, "&pool_max_conns=20": 20} {
			if got := open(t, url+option).db.Stats().MaxOpenConnections; got != want {
				t.Errorf("%q gave a pool of %d, want %d", option, got, want)
			}
		}
	})
	t.Run("a strict default isolation", func(t *testing.T) {
		startTogether(t, server.NewDatabase(t)+"&default_transaction_isolation=serializable")
	})
	t.Run("refused options", func(t *testing.T) {
		url := server.NewDatabase(t)
		refusesOptions(t, url)
		_, err := Open(t.Context(), url+"&statement_timeout=soon")
		expectMessage(t, err, "statement_timeout")
	})
	t.Run("statements are prepared without a pooler", func(t *testing.T) {
		s := open(t, server.NewDatabase(t)+"&pool_max_conns=1")
		if count, err := one(t.Context(), s.Reader, column[int], `SELECT COUNT(*) FROM pg_prepared_statements`); err != nil ||
			count == 0 {
			t.Errorf("%d prepared statements (%v)", count, err)
		}
	})
	t.Run("PgBouncer", func(t *testing.T) {
		pooler := server.StartPooler(t, 1)
		startTogether(t, pooler.NewDatabase(t))
		transactionsHold(t, pooler.NewDatabase(t))
		refusesOptions(t, pooler.NewDatabase(t))
	})
}

func refusesOptions(t *testing.T, url string) {
	for option, value := range map[string]string{"pool_max_conns": "0", "pool_min_conns": "2", "pool_max_conn_lifetime": "1h", "pasword": "s3cret"} {
		_, err := Open(t.Context(), url+"&"+option+"="+value)
		expectMessage(t, err, option)
		if text := err.Error(); strings.Contains(text, "does not answer") || strings.Contains(text, "s3cret") {
			t.Errorf("%s gave: %s", option, text)
		}
	}
}
