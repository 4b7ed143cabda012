// Package store keeps the local garage in SQLite or PostgreSQL, with one set of queries for both.
// It holds all the SQL and no rule: package ledger asks those inside Store.Change.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"time"

	"github.com/pressly/goose/v3/database"
	"golang.org/x/sync/semaphore"

	"qauto-mcp/internal/models"
)

const (
	poolSize = 8
	// operationTimeout is how long one operation waits for the database. It is less than a client's
	// default timeout, so that the caller learns the cause.
	operationTimeout = 20 * time.Second
)

// engine is all that differs between SQLite and PostgreSQL once a database is open.
type engine interface {
	dialect() database.Dialect
	// namesQuery lists the tables and indexes that show which program owns the database.
	namesQuery() string
	// rowLock is the clause that makes a SELECT hold its rows until the transaction ends.
	rowLock() string
	// rowsPerInsert is the fastest number of rows for one INSERT.
	rowsPerInsert() int
	// statementContext returns the context for the statements of one operation.
	statementContext(ctx context.Context) (context.Context, context.CancelFunc)
	query(ctx context.Context, tx *sql.Tx, query string, args []any) (*sql.Rows, error)
	// compaction returns the work that clears away what has been deleted, or nil if none is due.
	// The work follows a commit, so it cannot fail it.
	compaction(ctx context.Context, r Reader) (func(), error)
	// classify returns the error in errors.go that matches a driver's error, or nil.
	classify(err error) error
}

// Store is an open garage. It is safe for concurrent use, also beside other processes.
type Store struct {
	Reader
	db     *sql.DB
	engine engine
	// writers limits how many transactions this process runs at once.
	writers *semaphore.Weighted
}

// Garage has the queries on one account. They cannot reach another account's records.
type Garage struct {
	Reader
	user models.ID
}

// Garage returns the queries on an account.
func (r Reader) Garage(user models.ID) Garage { return Garage{r, user} }

// UserID is the account's id.
func (g Garage) UserID() models.ID { return g.user }

// Tx is a transaction on one account. Its reads see its own writes.
type Tx struct {
	Garage
	// Account and Began, its revision, are as they were when it was locked.
	Account models.KeptAccount
	Began   Revision
	// actor makes the changes: the account itself, or a member of its garage.
	actor models.ID
	// edits, if set, collects what the transaction does, for undo.
	edits *[]models.Edit
	// follows is copied to each edit.
	follows bool
}

// Open opens the garage in a file or at a postgres:// URL, and creates or upgrades its tables.
// Its error is a *models.Error that says which database failed and what to do. It never shows a password.
func Open(ctx context.Context, location string) (*Store, error) {
	switch address, isPostgres := postgresAddress(location); {
	case isPostgres:
		return openPostgres(ctx, address)
	case !isPath(location):
		return nil, models.Errorf(models.InvalidInput, "QAUTO_DATABASE must be the path of a file, or a postgres:// URL.")
	}
	return openSQLite(ctx, location)
}

// isPath keeps a URL, or libpq's other syntax, "host=db dbname=garage", from becoming the name of a new file.
func isPath(location string) bool {
	return location != "" && !strings.Contains(location, "://") &&
		!strings.Contains(location, "dbname=") && !strings.Contains(location, " password=")
}

// Require fails where Open would make a new garage.
func Require(ctx context.Context, location string) error {
	if address, isPostgres := postgresAddress(location); isPostgres {
		config, err := parsePostgres(address)
		if err != nil {
			return err
		}
		s, err := connectPostgresGarage(ctx, config)
		if err != nil {
			return err
		}
		return s.Close()
	}
	info, err := os.Stat(location)
	if isPath(location) && (errors.Is(err, fs.ErrNotExist) || err == nil && info.Size() == 0) {
		return noGarage(location)
	}
	return nil // Open explains any other fault
}

func newStore(db *sql.DB, engine engine, maxWriters int64) *Store {
	db.SetMaxOpenConns(poolSize)
	db.SetMaxIdleConns(poolSize)
	s := &Store{db: db, engine: engine, writers: semaphore.NewWeighted(maxWriters)}
	s.store = s
	return s
}

// Close closes the database.
func (s *Store) Close() error { return s.db.Close() }

// Ping checks that the garage can be read.
func (s *Store) Ping(ctx context.Context) error {
	_, err := s.Garage(OwnerID).User(ctx)
	return err
}

var lockQuery = `SELECT ` + accounts.columns + `, revision, revised_by FROM user_accounts WHERE id = $1`

// Change runs work in a transaction and locks the account against other changes, in every process.
// An error from work rolls it back. After a temporary error, work runs again, so it must change nothing outside the
// database.
func (s *Store) Change(ctx context.Context, user models.ID, work func(context.Context, Tx) error) error {
	return s.ChangeAs(ctx, Access{Actor: user, Owner: user}, work)
}

// ChangeAs is Change on a garage that may be another's. It locks both accounts.
func (s *Store) ChangeAs(ctx context.Context, access Access, work func(context.Context, Tx) error) error {
	return s.transact(ctx, func(ctx context.Context, tx Tx) error {
		tx, err := tx.lock(ctx, access)
		if err != nil {
			return err
		}
		return work(ctx, tx)
	})
}

// lock returns a Tx on an account, in the same transaction.
func (tx Tx) lock(ctx context.Context, access Access) (Tx, error) {
	rowLock := tx.store.engine.rowLock()
	if access.IsMember() {
		// Accounts are locked in the order of their ids, so that two transactions never wait for each other.
		err := tx.exec(ctx, `SELECT id FROM user_accounts WHERE id IN ($1, $2) ORDER BY id`+rowLock,
			access.Actor, access.Owner)
		if err != nil {
			return Tx{}, err
		}
	}
	fields := func(locked *Tx) []any {
		return append(accounts.fields(&locked.Account), revisionFields(&locked.Began)...)
	}
	locked, err := one(ctx, tx.Reader, fields, lockQuery+rowLock, access.Owner)
	if errors.Is(err, ErrNotFound) {
		err = ErrAccountGone
	}
	locked.Garage, locked.actor = tx.Reader.Garage(access.Owner), access.Actor
	return locked, err
}

// transact is Change without an account to lock.
func (s *Store) transact(ctx context.Context, work func(context.Context, Tx) error) error {
	return s.retry(ctx, func() error {
		if err := s.writers.Acquire(ctx, 1); err != nil {
			return err
		}
		defer s.writers.Release(1)
		ctx, cancel := s.engine.statementContext(ctx)
		defer cancel()

		// At a stricter level, which may be the server's default, a transaction would not see what was stored while
		// it waited for its lock.
		tx, err := s.db.BeginTx(ctx, &sql.TxOptions{Isolation: sql.LevelReadCommitted})
		if err != nil {
			return err
		}
		defer func() { _ = tx.Rollback() }() // does nothing after a commit
		if err := work(ctx, Tx{Garage: Garage{Reader: Reader{s, tx}}}); err != nil {
			return err
		}
		// Asking costs less inside the transaction. An older format cannot answer, which does no harm.
		// But on a full disk even a read can fail there, and then SQLite has rolled back.
		compact, err := s.engine.compaction(ctx, Reader{s, tx})
		if s.isDiskFault(err) {
			return err
		}
		err = tx.Commit()
		if known := s.engine.classify(err); errors.Is(known, errDisconnected) || errors.Is(known, errUnreachable) {
			return withCause(errUnconfirmed, err) // it may have been stored, so it must not run again
		}
		if err == nil && compact != nil {
			compact()
		}
		return err
	})
}

// retry repeats an attempt while another process holds a lock, or while the pool has connections
// that a database restart has broken. It turns other driver errors into messages for the user.
func (s *Store) retry(ctx context.Context, attempt func() error) error {
	start, broken := time.Now(), 0
	for ctx.Err() == nil {
		err := attempt()
		if _, hasMessage := errors.AsType[*models.Error](err); err == nil || hasMessage {
			return err
		}
		switch known := s.engine.classify(err); {
		case ctx.Err() != nil: // the loop ends
		case known == nil:
			return err
		case errors.Is(known, errBusy) && time.Since(start) < operationTimeout:
			time.Sleep(time.Millisecond)
		case errors.Is(known, errDisconnected) && broken < max(poolSize, s.db.Stats().MaxOpenConnections):
			broken++
		default:
			return withCause(known, err)
		}
	}
	return fmt.Errorf("waiting for the database: %w", ctx.Err())
}

func (s *Store) isDiskFault(err error) bool {
	known := s.engine.classify(err)
	return errors.Is(known, errDiskFull) || errors.Is(known, errDiskFailed)
}
