package store

import (
	"errors"
	"os"
	"testing"

	"github.com/pressly/goose/v3"
)

// connect opens a garage of any format, and leaves it in that format.
func connect(t *testing.T, location string) (s *Store) {
	t.Helper()
	var err error
	if address, isPostgres := postgresAddress(location); isPostgres {
		config, parseErr := parsePostgres(address)
		must(t, parseErr)
		s, err = connectPostgres(t.Context(), config)
	} else {
		must(t, createPrivateFile(location))
		s, err = connectSQLite(location, "rw")
	}
	must(t, err)
	t.Cleanup(func() { must(t, s.Close()) })
	return s
}

// emptyGarage makes a garage as the release of a format would.
func emptyGarage(t *testing.T, location string, version int) *Store {
	t.Helper()
	s := connect(t, location)
	must(t, s.transact(t.Context(), createVersionTable))
	provider, err := goose.NewProvider(s.engine.dialect(), s.db, os.DirFS("migrations/"+string(s.engine.dialect())))
	must(t, err)
	must(t, last(provider.UpTo(t.Context(), int64(version))))
	return s
}

func TestFormat2CannotWriteToSQLiteAfterTheUpgrade(t *testing.T) { format2CannotWrite(t, fileKeeper) }

// format2CannotWrite has one statement of each transaction that the release of format 2 makes.
func format2CannotWrite(t *testing.T, k keeper) {
	location := classOf(t, k, 2, "ann@example.com")
	old := connect(t, location)
	if isPath(location) {
		run(t, old, `PRAGMA journal_mode = WAL`)
	}
	must(t, last(old.version(t.Context())))
	open(t, location)
	for write, statement := range map[string]string{
		"any record":       `UPDATE users SET revision = revision + 1, revised_by = '' WHERE id = 1 RETURNING revision`,
		"sign-up":          `INSERT INTO users (email, password_hash, name, last_name) VALUES ('b', '', '', '') RETURNING id`,
		"sign-in":          `UPDATE users SET signed_in_at = 1 WHERE id = 2`,
		"sign-out":         `DELETE FROM sessions WHERE sid_hash = 'ann@example.com'`,
		"users passwd":     `UPDATE users SET password_hash = '' WHERE id = 2`,
		"users delete":     `DELETE FROM users WHERE id = 2`,
		"a starter's cars": `INSERT INTO sessions (sid_hash, user_id, expires_at) VALUES ('new', 2, 1)`,
		"a local grant":    `UPDATE sessions SET expires_at = 1 WHERE sid_hash = 'ann@example.com' RETURNING user_id`,
		"a remote grant":   `INSERT INTO grants VALUES ('new', NULL, '', '', '', 0, '[]', 1)`,
		"a refresh":        `UPDATE grants SET generation = 1 WHERE id = 'ann@example.com' RETURNING id`,
		"a revocation":     `DELETE FROM grants WHERE id = 'ann@example.com'`,
	} {
		_, err := old.db.ExecContext(t.Context(), statement)
		// A missing table would make that release call the garage damaged, and advise a restore.
		if err == nil || errors.Is(old.engine.classify(err), errDamaged) {
			t.Errorf("%s gives %v", write, err)
		}
	}
}

func TestAFailedUpgradeLeavesTheFormatAsItWas(t *testing.T) {
	path := newPath(t)
	s := emptyGarage(t, path, 1)
	run(t, s, `CREATE TABLE cost_jobs (id INTEGER)`) // the last migration makes this table
	if err := s.migrate(t.Context()); err == nil {
		t.Fatal("the upgrade did not fail")
	}
	if version, err := s.version(t.Context()); err != nil || version != 1 {
		t.Errorf("the format is %d (%v), want 1", version, err)
	}
}
