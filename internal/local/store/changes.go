package store

import (
	"context"
	"slices"
	"time"

	"github.com/segmentio/encoding/json" // an import's edits are large, and it encodes several times faster

	"qauto-mcp/internal/models"
)

// Edit is what a change did to one record. Before is nil if it added the record, and After if it deleted it.
type Edit[T any] struct {
	Before *T `json:"before,omitempty"`
	After  *T `json:"after,omitempty"`
	// Follows marks an edit that only followed from another, as a car's mileage follows its expenses.
	Follows bool `json:"follows,omitempty"`
}

// Edits are all that a change did. They are stored as JSON, so the records' JSON names are part of the storage format.
type Edits struct {
	Accounts  []Edit[Account]        `json:"accounts,omitempty"`
	Cars      []Edit[Car]            `json:"cars,omitempty"`
	Expenses  []Edit[models.Expense] `json:"expenses,omitempty"`
	Costs     []Edit[models.Cost]    `json:"costs,omitempty"`
	Reminders []Edit[Reminder]       `json:"reminders,omitempty"`
	// Amounts is how many expenses and costs the account had after an edit to itself.
	Amounts int `json:"amounts,omitempty"`
}

// Change is the work of one tool call, which may have taken several requests.
type Change struct {
	// Key is chosen by the client.
	Key, Tool string
	MadeAt    time.Time
	Edits
}

// Record runs work, and keeps its edits as a part of a change. It forgets the account's changes that are too old to undo.
func (tx Tx) Record(ctx context.Context, user models.ID, change Change, work func(Tx) error) error {
	tx.edits = &change.Edits
	if err := work(tx); err != nil {
		return err
	}
	if len(change.Accounts) > 0 {
		var err error
		if change.Amounts, err = tx.CountAmounts(ctx, user); err != nil {
			return err
		}
	}
	edits, err := json.Marshal(change.Edits)
	if err != nil || string(edits) == "{}" {
		return err
	}
	err = tx.exec(ctx, `INSERT INTO changes (user_id, change_key, tool, made_at, edits) VALUES ($1, $2, $3, $4, $5)`,
		user, change.Key, change.Tool, change.MadeAt.Unix(), string(edits))
	if err != nil {
		return err
	}
	return tx.exec(ctx, `DELETE FROM changes WHERE user_id = $1
		AND id < (SELECT id FROM changes WHERE user_id = $1 AND made_at >= $2 ORDER BY id LIMIT 1)`, user, oldestToUndo(change.MadeAt))
}

// Unrecorded returns a Tx whose edits cannot be undone.
func (tx Tx) Unrecorded() Tx {
	tx.edits = nil
	return tx
}

// Following returns a Tx whose edits only follow from the others. Undo leaves such a record alone if it was changed since.
func (tx Tx) Following() Tx {
	tx.follows = true
	return tx
}

func oldestToUndo(now time.Time) int64 { return now.AddDate(0, 0, -models.UndoDays).Unix() }

// LatestChange returns an account's latest change that is not too old to undo, or ErrNotFound.
func (r Reader) LatestChange(ctx context.Context, user models.ID, now time.Time) (change Change, err error) {
	var madeAt int64
	fields := func(text *string) []any { return []any{&change.Key, &change.Tool, &madeAt, text} }
	// Each request of the change has a row.
	steps, err := all(ctx, r, fields, `SELECT change_key, tool, made_at, edits FROM changes WHERE user_id = $1
		AND change_key = (SELECT change_key FROM changes WHERE user_id = $1 AND made_at >= $2 ORDER BY id DESC LIMIT 1) ORDER BY id`, user, oldestToUndo(now))
	if err != nil {
		return change, err
	}
	if len(steps) == 0 {
		return change, ErrNotFound
	}
	change.MadeAt = time.Unix(madeAt, 0)
	for _, text := range steps {
		var step Edits
		if err := json.Unmarshal([]byte(text), &step); err != nil {
			return change, withCause(errDamaged, err)
		}
		change.add(step)
	}
	change.joinEdits()
	return change, nil
}

func (e *Edits) add(later Edits) {
	e.Accounts = append(e.Accounts, later.Accounts...)
	e.Cars = append(e.Cars, later.Cars...)
	e.Expenses = append(e.Expenses, later.Expenses...)
	e.Costs = append(e.Costs, later.Costs...)
	e.Reminders = append(e.Reminders, later.Reminders...)
	e.Amounts = max(e.Amounts, later.Amounts)
}

func (e *Edits) joinEdits() {
	e.Accounts = accounts.join(e.Accounts)
	e.Cars = cars.join(e.Cars)
	e.Expenses = expenses.join(e.Expenses)
	e.Costs = costs.join(e.Costs)
	e.Reminders = reminders.join(e.Reminders)
}

// join leaves one edit for each record. If someone else changed the record between two edits, the later edit is dropped.
// The first one then no longer fits the record, so undo cannot take the other's change back.
func (t table[T]) join(edits []Edit[T]) (joined []Edit[T]) {
	places := map[models.ID]int{}
	for _, edit := range edits {
		id := t.idIn(edit)
		i, seen := places[id]
		switch {
		case !seen:
			places[id] = len(joined)
			joined = append(joined, edit)
		case same(joined[i].After, edit.Before):
			joined[i].After = edit.After
			joined[i].Follows = joined[i].Follows && edit.Follows
		}
	}
	// A record that was added and deleted again needs no undo.
	return slices.DeleteFunc(joined, func(edit Edit[T]) bool { return edit.Before == nil && edit.After == nil })
}

// Record returns the record as the edit left it, or as it was before it was deleted.
func (e Edit[T]) Record() T {
	if e.After != nil {
		return *e.After
	}
	return *e.Before
}

func (t table[T]) idIn(edit Edit[T]) models.ID { return *t.id(new(edit.Record())) }

func same[T comparable](a, b *T) bool { return a == b || a != nil && b != nil && *a == *b }
