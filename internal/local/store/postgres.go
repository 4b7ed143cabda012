package store

import (
	"cmp"
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
	"math"
	"net"
	"strconv"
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
	config, err := parsePostgres(address)
	if err != nil {
		return nil, err
	}
	s, err := connectPostgres(ctx, config)
	if err != nil {
		return nil, err
	}
	if err := s.preparePostgres(ctx); err != nil {
		return nil, cannotOpen(describePostgres(config), errors.Join(err, s.Close()))
	}
	return s, nil
}

// postgresAddress returns a location with the scheme in the spelling that pgx knows.
func postgresAddress(location string) (address string, isPostgres bool) {
	scheme, rest, isURL := strings.Cut(location, "://")
	scheme = strings.ToLower(scheme)
	return "postgres://" + rest, isURL && (scheme == "postgres" || scheme == "postgresql")
}

func parsePostgres(address string) (*pgx.ConnConfig, error) {
	config, err := pgx.ParseConfig(address)
	if err != nil || hasUnescapedPassword(address) { // err may quote the password
		return nil, models.Errorf(
			models.InvalidInput,
			"QAUTO_DATABASE is not a usable URL. Write postgres://USER:PASSWORD@HOST:PORT/DATABASE, "+
				"with any of @ / ? # %% in the password percent-encoded, and check the options after it.",
		)
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = connectTimeout
	}
	return config, nil
}

func describePostgres(config *pgx.ConnConfig) string {
	return fmt.Sprintf("%q on PostgreSQL at %s:%d", config.Database, config.Host, config.Port)
}

// connectPostgres writes nothing to the database.
func connectPostgres(ctx context.Context, config *pgx.ConnConfig) (*Store, error) {
	size, err := takePoolSize(config)
	if err != nil {
		return nil, err
	}
	pooled, err := isBehindPooler(ctx, config)
	if err != nil {
		return nil, cannotOpen(describePostgres(config), explainFirstConnection(err))
	}
	// A pooler gives each transaction another connection, which does not have this one's prepared statements.
	if pooled && config.DefaultQueryExecMode == pgx.QueryExecModeCacheStatement {
		config.DefaultQueryExecMode = pgx.QueryExecModeCacheDescribe
	}
	db := stdlib.OpenDB(*config)
	s := newStore(db, postgresEngine{db},
		math.MaxInt64) // writers need no queue, because each locks only its account's row
	db.SetMaxOpenConns(size)
	db.SetMaxIdleConns(size)
	return s, nil
}

// connectPostgresGarage is connectPostgres for a database that must hold a garage already.
func connectPostgresGarage(ctx context.Context, config *pgx.ConnConfig) (*Store, error) {
	s, err := connectPostgres(ctx, config)
	if err != nil {
		return nil, err
	}
	switch version, err := s.version(ctx); {
	case err != nil:
		return nil, cannotOpen(describePostgres(config), errors.Join(err, s.Close()))
	case version < 1:
		return nil, errors.Join(noGarage(describePostgres(config)), s.Close())
	}
	return s, nil
}

// preparePostgres creates or upgrades the tables.
func (s *Store) preparePostgres(ctx context.Context) error {
	version, err := s.version(ctx)
	if err != nil || version == latestVersion {
		return err
	}
	if version == noVersion {
		if err := s.transact(ctx, createVersionTableOnce); err != nil {
			return err
		}
	}
	return s.migrate(ctx)
}

// takePoolSize removes pool_max_conns from the options. The rest go to the server, which refuses by name any that it
// does not know.
func takePoolSize(config *pgx.ConnConfig) (int, error) {
	const option = "pool_max_conns"
	size, err := strconv.Atoi(cmp.Or(config.RuntimeParams[option], strconv.Itoa(poolSize)))
	if err != nil || size < 1 {
		return 0, models.Errorf(models.InvalidInput, "The option %s in QAUTO_DATABASE must be a whole number, 1 or more.",
			option)
	}
	delete(config.RuntimeParams, option)
	return size, nil
}

// isBehindPooler recognises PgBouncer and its like: they greet a client with a process id that is not the server's.
func isBehindPooler(ctx context.Context, config *pgx.ConnConfig) (bool, error) {
	ctx, cancel := context.WithTimeout(ctx, config.ConnectTimeout+operationTimeout)
	defer cancel()
	conn, err := pgx.ConnectConfig(ctx, config)
	if err != nil {
		return false, err
	}
	defer conn.Close(ctx)
	var pid uint32
	err = conn.QueryRow(ctx, `SELECT pg_backend_pid()`, pgx.QueryExecModeExec).Scan(&pid)
	return pid != conn.PgConn().PID(), err
}

// explainFirstConnection quotes a server that answered, since only it knows which option it refused.
func explainFirstConnection(err error) error {
	known := postgresEngine{}.classify(err)
	if answer, answered := errors.AsType[*pgconn.PgError](err); answered && !errors.Is(known, errDenied) {
		known = models.Errorf(models.Unavailable,
			"PostgreSQL refused the connection: %s. Check QAUTO_DATABASE and its options.", answer.Message)
	}
	return withCause(cmp.Or(known, errUnreachable), err)
}

// hasUnescapedPassword reports whether a part of the password could be read as the host or the database,
// which error messages show.
func hasUnescapedPassword(address string) bool {
	_, rest, _ := strings.Cut(address, "://")
	end := strings.LastIndex(rest, "@")
	return end >= 0 && strings.ContainsAny(rest[:end], "@/?#")
}

// createVersionTableOnce makes replicas that start together take turns. After it, markerIndex keeps them from
// applying a migration twice, so no lock has to be held on a second connection, which a small pool would not have.
func createVersionTableOnce(ctx context.Context, tx Tx) error {
	if err := tx.exec(ctx, `SELECT pg_advisory_xact_lock($1)`, int64(migrationLock)); err != nil {
		return err
	}
	return createVersionTable(ctx, tx)
}

func (postgresEngine) dialect() database.Dialect { return database.DialectPostgres }

// namesQuery asks only for names that the garage needs, so it can share a database with other tables.
func (postgresEngine) namesQuery() string {
	return `SELECT relname FROM pg_class JOIN pg_namespace n ON n.oid = relnamespace WHERE nspname = current_schema()
		AND relname IN ('` + markerIndex + `', '` + goose.DefaultTablename + `', 'users', 'sessions', 'cars', 'expenses')`
}

func (postgresEngine) rowLock() string { return " FOR UPDATE" }

// rowsPerInsert is large, because each statement costs a round trip and a run of the trigger.
func (postgresEngine) rowsPerInsert() int { return 1000 }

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

// compaction is left to the server's autovacuum.
func (postgresEngine) compaction(context.Context, Reader) (func(), error) { return nil, nil }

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
