package store

import (
	"context"
	"database/sql"
	"errors"
	"strings"
	"testing"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/testkit/pgtest"
)

func TestPostgres(t *testing.T) {
	server := pgtest.Start(t)

	t.Run("transactions", func(t *testing.T) { transactionsHold(t, server.NewDatabase(t)) })
	t.Run("grants", func(t *testing.T) { grantsHold(t, server.NewDatabase(t)) })
	t.Run("replicas start together", func(t *testing.T) { startTogether(t, server.NewDatabase(t)) })
	t.Run("format 2 cannot write", func(t *testing.T) { format2CannotWrite(t, postgresKeeper(server)) })
	t.Run("restores", func(t *testing.T) { restoresHold(t, postgresKeeper(server)) })
	t.Run("wrong databases", func(t *testing.T) { wrongDatabasesAreRefused(t, postgresKeeper(server)) })
	t.Run("a read that is cut short", func(t *testing.T) { cutReadIsNoDamage(t, server.NewDatabase(t)) })

	t.Run("newer version", func(t *testing.T) {
		url := server.NewDatabase(t)
		run(t, open(t, url), `INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, true)`)
		_, err := Open(t.Context(), url)
		expectMessage(t, err, "newer version")
	})

	t.Run("other tables", func(t *testing.T) {
		url := server.NewDatabase(t)
		other, err := sql.Open("pgx", url)
		must(t, err)
		defer other.Close()
		_, err = other.ExecContext(t.Context(), `CREATE TABLE cars (plate text)`)
		must(t, err)
		_, err = Open(t.Context(), url)
		expectMessage(t, err, "another program")

		_, err = other.ExecContext(t.Context(), `ALTER TABLE cars RENAME TO plates`)
		must(t, err)
		expectCars(t, open(t, strings.Replace(url, "postgres:", "postgresql:", 1)), 0)
	})

	t.Run("refused access", func(t *testing.T) {
		url := strings.Replace(server.NewDatabase(t), "postgres@", "postgres:s3cret@", 1)
		for _, wrong := range []string{strings.Replace(url, "//postgres", "//ann", 1), strings.Replace(url, "/garage", "/missing", 1)} {
			_, err := Open(t.Context(), wrong)
			expectMessage(t, err, "refused access", "127.0.0.1")
			if strings.Contains(err.Error(), "s3cret") {
				t.Errorf("the error has the password: %v", err)
			}
		}
	})

	t.Run("restart", func(t *testing.T) {
		url := server.NewDatabase(t)
		reader, writer := open(t, url), open(t, url)
		must(t, addCar(t.Context(), writer, "TT"))
		fillPool(t, reader)
		fillPool(t, writer)
		server.Restart(t)
		expectCars(t, reader, 1)
		must(t, addCar(t.Context(), writer, "R8"))

		server.Stop(t)
		expectMessage(t, reader.Ping(t.Context()), "does not answer")
		expectMessage(t, addCar(t.Context(), writer, "Q7"), "does not answer")
		_, err := Open(t.Context(), url)
		expectMessage(t, err, "does not answer", "127.0.0.1")
		server.Resume(t)
		expectCars(t, reader, 2)
	})

	t.Run("connection lost in a transaction", func(t *testing.T) {
		s := open(t, server.NewDatabase(t))
		// addLosingConnection adds two cars, and loses its first connection after the given number of them.
		addLosingConnection := func(after int) (runs int, err error) {
			err = s.Change(t.Context(), OwnerID, func(ctx context.Context, tx Tx) error {
				runs++
				for added := 1; added <= 2; added++ {
					if _, err := Cars.Add(ctx, tx, models.KeptCar{}); err != nil {
						return err
					}
					if runs == 1 && added == after {
						run(t, s, `SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE state = 'idle in transaction'`)
					}
				}
				return nil
			})
			return runs, err
		}
		if runs, err := addLosingConnection(1); err != nil || runs != 2 {
			t.Errorf("lost before the commit: %d runs, %v", runs, err)
		}
		if runs, err := addLosingConnection(2); !errors.Is(err, errUnconfirmed) || runs != 1 {
			t.Errorf("lost at the commit: %d runs, %v", runs, err)
		}
		expectCars(t, s, 2)
	})
}

// cutReadIsNoDamage tries many times, because only some cancellations arrive between finding a row and reading it.
func cutReadIsNoDamage(t *testing.T, url string) {
	s := open(t, url)
	for range 50 {
		ctx, cancel := context.WithCancel(t.Context())
		cancelling := func(*int) []any { return []any{onScan(cancel)} }
		_, err := all(ctx, s.Reader, cancelling, `SELECT generate_series(1, 100000)`)
		cancel()
		if errors.Is(err, errDamaged) {
			t.Fatal(err)
		}
	}
}

// onScan is a column that runs when it is read.
type onScan func()

func (run onScan) Scan(any) error {
	run()
	return nil
}

// fillPool leaves the most idle connections that there can be, each used so lately that pgx will not test it.
func fillPool(t *testing.T, s *Store) {
	for range 2 {
		held := make([]*sql.Conn, poolSize)
		for i := range held {
			var err error
			held[i], err = s.db.Conn(t.Context())
			must(t, err)
		}
		for _, conn := range held {
			must(t, conn.Close())
		}
	}
}
