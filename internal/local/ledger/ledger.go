// Package ledger is the local garage without its HTTP: accounts, transactions and undo.
// It reads what a rule needs, asks package logbook, and writes through package store.
package ledger

import (
	"context"
	"crypto/rand"
	"time"

	"qauto-mcp/internal/local/store"
	"qauto-mcp/internal/logbook"
	"qauto-mcp/internal/models"
)

// Ledger keeps every account's records.
type Ledger struct {
	db       *store.Store
	now      func() time.Time
	hasher   passwordHasher
	ownerSID string
}

// New returns the Ledger of a database.
func New(db *store.Store, now func() time.Time) *Ledger {
	return &Ledger{db: db, now: now, hasher: newPasswordHasher(), ownerSID: rand.Text()}
}

// Now is the ledger's clock.
func (l *Ledger) Now() time.Time { return l.now() }

// Book is one garage of the ledger, opened for one request of its owner or of a member.
type Book struct {
	// Plain asks for QAuto's rules in the place of the logbook's.
	Plain bool
	// Force accepts a reading that looks mistyped, and lowers a car's mistyped mileage.
	Force bool
	// Seen, if set, is the revision that the caller has read. A write is refused if the account has moved on from it.
	Seen *int64
	// The writes with one ChangeKey are one change, made by Tool, and can be undone together.
	ChangeKey, Tool string
	// Written is the account's revision after the request's write, or 0 if it made none.
	Written int64
	// Undoable says that the write changed records, which are kept under ChangeKey.
	Undoable bool

	ledger *Ledger
	access store.Access
	garage store.Garage
	sid    string
	now    time.Time
}

// Actor is the account that has opened the book.
func (b *Book) Actor() models.ID { return b.access.Actor }

// Revision returns the number of the account's latest change.
func (b *Book) Revision(ctx context.Context) (int64, error) {
	revision, err := b.garage.Revision(ctx)
	return revision.Number, err
}

// write is a Book inside a transaction.
type write struct {
	*Book
	store.Tx
	// stale says that the account has changed since the caller read it.
	stale bool
	// change is what the write will be kept as.
	change *store.Change
}

func (w write) settings() models.Settings { return w.Tx.Account.Settings }

// rules returns the logbook's rules. They hold in a plain request too, for the records that QAuto does not have.
func (w write) rules() logbook.Rules {
	return logbook.Rules{Today: logbook.TodayAt(w.now, w.settings().TimeZone), Force: w.Force}
}

// change begins a transaction, does the work and commits. An error from work rolls it back.
// After a temporary error work runs again, so it must change nothing outside the database.
func change[T any](ctx context.Context, b *Book, work func(context.Context, write) (T, error)) (T, error) {
	return changeEvenIfStale(ctx, b, func(ctx context.Context, w write) (none T, _ error) {
		if w.stale {
			return none, ErrStale
		}
		return work(ctx, w)
	})
}

// changeEvenIfStale is change for work that can tell by itself whether the other changes matter to it.
func changeEvenIfStale[T any](ctx context.Context, b *Book, work func(context.Context, write) (T, error)) (T, error) {
	if b.ChangeKey == "" && b.access.IsMember() { // the owner can see and undo all that a member does
		b.ChangeKey, b.Tool = models.NewReceipt("").ID, "request"
	}
	var result T
	var revision int64
	var kept bool
	err := b.transact(ctx, func(ctx context.Context, tx store.Tx) (err error) {
		// The request's own change does not count, because a request is repeated after a lost reply.
		latest := tx.Began
		stale := b.Seen != nil && *b.Seen != latest.Number && (b.ChangeKey == "" || b.ChangeKey != latest.Key)
		if revision, err = tx.RaiseRevision(ctx, b.ChangeKey); err != nil {
			return err
		}
		change := &store.Change{Key: b.ChangeKey, Tool: b.Tool, MadeAt: b.now}
		kept, err = tx.Record(ctx, change, func(tx store.Tx) error {
			result, err = work(ctx, write{b, tx, stale, change})
			if err == nil && b.access.IsMember() {
				return logbook.CheckMembersEdits(change.Edits)
			}
			return err
		})
		return err
	})
	if err == nil {
		b.Written, b.Undoable = revision, kept
	}
	return result, err
}

// transact locks the garage, and does the work if the book may still write to it.
func (b *Book) transact(ctx context.Context, work func(context.Context, store.Tx) error) error {
	err := b.ledger.db.ChangeAs(ctx, b.access, func(ctx context.Context, tx store.Tx) error {
		// While the request waited for the lock, a new password may have ended its session, or its member was removed.
		access, err := b.ledger.identify(ctx, tx.Reader, b.sid)
		if err != nil {
			return err
		}
		if access != b.access {
			return ErrOtherGarage
		}
		return work(ctx, tx)
	})
	return unlessOwnerLeft(err, b.access)
}
