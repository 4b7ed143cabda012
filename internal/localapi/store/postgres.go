package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
	"math"
	"net"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/database"

	"qauto-mcp/internal/models"
)

const (
	connectTimeout = 5 * time.Second
	// migrationLock is the key of an advisory lock: "qauto" in ASCII.
	migrationLock = 0x716175746f
)

type postgresEngine struct{ db *sql.DB }

func openPostgres(ctx context.Context, address string) (*Store, error) {
	config, err := pgx.ParseConfig(address)
	if err != nil || hasUnescapedPassword(address) { // err may quote the password
		return nil, models.Errorf(models.InvalidInput, "QAUTO_DATABASE is not a usable URL. Write postgres://USER:PASSWORD@HOST:PORT/DATABASE, "+
			"with any of @ / ? # %% in the password percent-encoded, and check the options after it.")
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = connectTimeout
	}
	db := stdlib.OpenDB(*config)
	s := newStore(db, postgresEngine{db}, math.MaxInt64) // writers need no queue, because each locks only its account's row

	version, err := s.version(ctx)
	if err == nil && version < latestVersion {
		err = s.retry(ctx, func() error { return s.migrateWithLock(ctx) })
	}
	if err != nil {
		location := fmt.Sprintf("%q on PostgreSQL at %s:%d", config.Database, config.Host, config.Port)
		return nil, cannotOpen(location, errors.Join(err, s.Close()))
	}
	return s, nil
}

// hasUnescapedPassword reports whether a part of the password could be read as the host or the database,
// which error messages show.
func hasUnescapedPassword(address string) bool {
	_, rest, _ := strings.Cut(address, "://")
	end := strings.LastIndex(rest, "@")
	return end >= 0 && strings.ContainsAny(rest[:end], "@/?#")
}

// migrateWithLock makes replicas that start together migrate one after another.
func (s *Store) migrateWithLock(ctx context.Context) error {
	holder, err := s.db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = holder.Rollback() }() // releases the lock, as a lost connection does
	if _, err := holder.ExecContext(ctx, `SELECT pg_advisory_xact_lock($1)`, int64(migrationLock)); err != nil {
		return err
	}
	return s.migrate(ctx)
}

func (postgresEngine) dialect() database.Dialect { return database.DialectPostgres }

// namesQuery asks only for names that the garage needs, so it can share a database with other tables.
func (postgresEngine) namesQuery() string {
	return `SELECT relname FROM pg_class JOIN pg_namespace n ON n.oid = relnamespace WHERE nspname = current_schema()
		AND relname IN ('` + markerIndex + `', '` + goose.DefaultTablename + `', 'users', 'sessions', 'cars', 'expenses')`
}

func (postgresEngine) rowLock() string { return " FOR UPDATE" }

func (postgresEngine) statementContext(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(ctx, operationTimeout)
}

// query leaves prepared statements to pgx, which keeps them for each connection.
func (e postgresEngine) query(ctx context.Context, tx *sql.Tx, query string, args []any) (*sql.Rows, error) {
	if tx != nil {
		return tx.QueryContext(ctx, query, args...)
	}
	return e.db.QueryContext(ctx, query, args...)
}

func (postgresEngine) classify(err error) error {
	_, connecting := errors.AsType[*pgconn.ConnectError](err)
	_, network := errors.AsType[net.Error](err)
	var state string
	if failure, ok := errors.AsType[*pgconn.PgError](err); ok {
		state = failure.Code
	}
	// The states are in appendix A of PostgreSQL's manual.
	is := func(class string) bool { return strings.HasPrefix(state, class) }
	switch {
	case is("28"), is("3D"), is("3F"), is("42501"): // password, database, schema, rights
		return errDenied
	case connecting, errors.Is(err, context.DeadlineExceeded), errors.Is(err, sql.ErrTxDone):
		return errUnreachable
	case is("08"), is("57P"), network, errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF),
		errors.Is(err, driver.ErrBadConn), errors.Is(err, pgconn.ErrConnClosed):
		return errDisconnected
	case is("40"), is("23505"): // a deadlock, or a race for one email that the next attempt will see
		return errBusy
	case is("53100"):
		return errDiskFull
	case is("58"):
		return errDiskFailed
	case is("25006"):
		return errReadOnly
	case is("XX"), is("42P01"), is("42703"): // corrupt data, or a table or a column is gone
		return errDamaged
	case is("53"), is("57"): // out of memory or connections, or cancelled by its operator
		return errUnreachable
	}
	return nil
}
