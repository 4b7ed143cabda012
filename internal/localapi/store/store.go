// Package store keeps the local garage in SQLite or PostgreSQL, with one set of queries for both.
// It holds all the SQL and none of QAuto's rules: those run inside Store.Change.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/pressly/goose/v3/database"

	"qauto-mcp/internal/models"
)

const (
	poolSize = 8
	// patience is how long one operation waits for the database. It is less than a client's
	// default timeout, so that the caller learns the cause.
	patience = 20 * time.Second
)

// engine is all that differs between SQLite and PostgreSQL once a database is open.
type engine interface {
	dialect() database.Dialect
	// namesQuery lists the tables and indexes that tell whose database this is.
	namesQuery() string
	// rowLock is the clause that makes a SELECT hold its rows until the transaction ends.
	rowLock() string
	// statementContext returns the context for the statements of one operation.
	statementContext(ctx context.Context) (context.Context, context.CancelFunc)
	// awaitTurn waits until this process may begin a transaction.
	awaitTurn(ctx context.Context) (done func(), err error)
	query(ctx context.Context, tx *sql.Tx, query string, args []any) (*sql.Rows, error)
	// diagnose returns the fault that a driver's error stands for, or nil.
	diagnose(err error) error
}

// Store is an open garage. It is safe for concurrent use, also beside other processes.
type Store struct {
	Reader
	db     *sql.DB
	engine engine
}

// Tx is a transaction. Its reads see its own writes.
type Tx struct{ Reader }

// Open opens the garage in a file or at a postgres:// URL, and creates or upgrades its tables.
// Its error is a *models.Error that names the place and the remedy, and never a password.
func Open(ctx context.Context, location string) (*Store, error) {
	scheme, rest, isURL := strings.Cut(location, "://")
	switch scheme = strings.ToLower(scheme); {
	case isURL && (scheme == "postgres" || scheme == "postgresql"):
		return openPostgres(ctx, "postgres://"+rest)
	case isURL, location == "", strings.Contains(location, " password="):
		return nil, models.Errorf(models.InvalidInput, "QAUTO_DATABASE must be the path of a file, or a postgres:// URL.")
	}
	return openSQLite(ctx, location)
}

func newStore(db *sql.DB, engine engine) *Store {
	db.SetMaxOpenConns(poolSize)
	db.SetMaxIdleConns(poolSize)
	s := &Store{db: db, engine: engine}
	s.store = s
	return s
}

// Close closes the database.
func (s *Store) Close() error { return s.db.Close() }

// Ping checks that the garage can be read.
func (s *Store) Ping(ctx context.Context) error {
	_, err := s.User(ctx, OwnerID)
	return err
}

// Change runs work in a transaction that no other change to this account overlaps, in any process.
// An error from work undoes it. After a passing fault work runs again, so it must have no other effect.
func (s *Store) Change(ctx context.Context, user models.ID, work func(context.Context, Tx) error) error {
	return s.transact(ctx, func(ctx context.Context, tx Tx) error {
		_, err := one(ctx, tx.Reader, column[models.ID], `SELECT id FROM users WHERE id = $1`+s.engine.rowLock(), user)
		if errors.Is(err, ErrNotFound) {
			return ErrAccountGone
		}
		if err != nil {
			return err
		}
		return work(ctx, tx)
	})
}

func (s *Store) transact(ctx context.Context, work func(context.Context, Tx) error) error {
	return s.retry(ctx, func() error {
		done, err := s.engine.awaitTurn(ctx)
		if err != nil {
			return err
		}
		defer done()
		ctx, cancel := s.engine.statementContext(ctx)
		defer cancel()

		tx, err := s.db.BeginTx(ctx, nil)
		if err != nil {
			return err
		}
		defer func() { _ = tx.Rollback() }() // does nothing after a commit
		if err := work(ctx, Tx{Reader{s, tx}}); err != nil {
			return err
		}
		err = tx.Commit()
		if fault := s.engine.diagnose(err); errors.Is(fault, errDisconnected) || errors.Is(fault, errUnreachable) {
			return because(errUnconfirmed, err) // it may have been stored, so it must not run again
		}
		return err
	})
}

// retry repeats an attempt while another process holds a lock, or the pool hands out connections
// that a restart has broken. Whatever fault remains, it explains.
func (s *Store) retry(ctx context.Context, attempt func() error) error {
	start, broken := time.Now(), 0
	for ctx.Err() == nil {
		err := attempt()
		if _, explained := errors.AsType[*models.Error](err); err == nil || explained {
			return err
		}
		switch fault := s.engine.diagnose(err); {
		case ctx.Err() != nil:
		case fault == nil:
			return err
		case errors.Is(fault, errBusy) && time.Since(start) < patience:
			time.Sleep(time.Millisecond)
		case errors.Is(fault, errDisconnected) && broken < poolSize:
			broken++
		default:
			return because(fault, err)
		}
	}
	return fmt.Errorf("waiting for the database: %w", ctx.Err())
}
