package store

import (
	"context"
	"database/sql"
	"errors"
	"net/url"
	"path/filepath"
	"strings"
	"sync"

	"github.com/pressly/goose/v3/database"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

type sqliteEngine struct {
	db         *sql.DB
	statements sync.Map // query text to *sql.Stmt
	postponed  postponement
}

// connectSQLite opens an existing file in mode "ro" or "rw". Connecting writes nothing.
func connectSQLite(path, mode string) (*Store, error) {
	settings := url.Values{
		"mode":    {mode},
		"_txlock": {"immediate"},
		"_pragma": {
			// SQLite's own wait slows to ten tries a second, and would never get the lock during
			// an import in another process. So it is short, and Store.retry repeats it.
			"busy_timeout(3)",
			"foreign_keys(1)",
			"synchronous(FULL)",
			"fullfsync(1)", // without it macOS leaves a commit in the drive's cache
			// The log's file would stay as large as the largest import. This is twice its usual size.
			"journal_size_limit(8388608)",
			"temp_store(MEMORY)", // compacting needs no temporary folder, which a container may lack
		},
	}
	connector, err := sqlite.NewConnector(sqliteURI(path, settings.Encode()))
	if err != nil {
		return nil, err
	}
	db := sql.OpenDB(connector)
	// SQLite has one writer at a time. The others queue in this process, so that they do not use up the pool's
	// connections.
	return newStore(db, &sqliteEngine{db: db}, 1), nil
}

// sqliteURI is needed because in a URI any character of the path can be escaped. The slash is for Windows: /C:/Users.
func sqliteURI(path, query string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: query}).String()
}

func (*sqliteEngine) dialect() database.Dialect { return database.DialectSQLite3 }

func (*sqliteEngine) namesQuery() string { return `SELECT name FROM sqlite_schema` }

// rowLock is empty, because an immediate transaction locks the whole file.
func (*sqliteEngine) rowLock() string { return "" }

// rowsPerInsert is small, because the driver needs quadratic time to bind parameters.
func (*sqliteEngine) rowsPerInsert() int { return 25 }

// statementContext drops cancellation: no statement waits for long, and watching a context costs a goroutine each time.
func (*sqliteEngine) statementContext(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithoutCancel(ctx), func() {}
}

func (e *sqliteEngine) query(ctx context.Context, tx *sql.Tx, query string, args []any) (*sql.Rows, error) {
	statement, err := e.prepared(ctx, query)
	if err != nil {
		return nil, err
	}
	if tx != nil {
		statement = tx.StmtContext(ctx, statement)
	}
	return statement.QueryContext(ctx, args...)
}

// prepared compiles a query once. Compiling takes longer than running most of them.
func (e *sqliteEngine) prepared(ctx context.Context, query string) (*sql.Stmt, error) {
	if known, ok := e.statements.Load(query); ok {
		return known.(*sql.Stmt), nil
	}
	statement, err := e.db.PrepareContext(ctx, query)
	if err != nil {
		return nil, err
	}
	if known, raced := e.statements.LoadOrStore(query, statement); raced {
		return known.(*sql.Stmt), statement.Close()
	}
	return statement, nil
}

func (*sqliteEngine) classify(err error) error {
	failure, ok := errors.AsType[*sqlite.Error](err)
	if !ok {
		return nil
	}
	const primaryCode = 0xff
	switch failure.Code() & primaryCode {
	case sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_PROTOCOL:
		return errBusy
	case sqlite3.SQLITE_FULL:
		return errDiskFull
	case sqlite3.SQLITE_IOERR:
		return errDiskFailed
	case sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM:
		return errReadOnly
	case sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB,
		sqlite3.SQLITE_ERROR: // the queries are fixed, so a table or a column is gone
		return errDamaged
	}
	return nil
}
