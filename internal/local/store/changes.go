package store

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"qauto-mcp/internal/models"
)

// ErrKeyTaken keeps one account from writing under the name of another that shares its garage.
var ErrKeyTaken = errors.New("another change has this key")

// Change is the work of one tool call, which may have taken several requests.
type Change struct {
	// Key is chosen by the client.
	Key, Tool string
	MadeAt    time.Time
	Edits     []models.Edit
	// By is the account that made it.
	By models.ID
	// Undone says that it has been taken back, and not put back since.
	Undone bool
	// Before is how things stood when it was made.
	Before Background

	id int64
	// An undo is a change that can be undone in its turn. origin is the key of the first change of such a chain, and is
	// empty for that one. reverts says that the first one is taken back after this one.
	origin  string
	reverts bool
}

// Background is what undo must know of the time of a change. It is kept only where the change takes something away.
type Background struct {
	// Settings give the change's figures their meaning.
	Settings models.Settings `json:"settings"`
	// LastIDs tell the records that were added later from those that were there.
	LastIDs map[models.Kind]models.ID `json:"lastIds"`
}

// backgroundKey stands beside the lists of edits in a request's JSON. Each list is under the name of its collection.
const backgroundKey = "background"

// Undoing returns the change as one that takes another back.
func (c Change) Undoing(other Change) Change {
	c.origin, c.reverts = other.Chain(), !other.reverts
	return c
}

// Chain is the same for a change, its undo, the undo of that, and so on.
func (c Change) Chain() string { return cmp.Or(c.origin, c.Key) }

// Record runs work, and collects its edits in a change. It keeps them if that has a key, and reports whether it did.
// The error is ErrKeyTaken if the key is that of another account's change, or of one over an hour old: a write that
// joined that one would not show among the latest.
func (tx Tx) Record(ctx context.Context, change *Change, work func(Tx) error) (kept bool, err error) {
	tx.edits, change.By = &change.Edits, tx.actor
	if err := work(tx); err != nil || len(change.Edits) == 0 {
		return false, err
	}
	if change.Key == "" {
		return false, tx.settleContents(ctx, *change, false)
	}
	text, err := tx.encode(ctx, change.Edits)
	if err != nil {
		return false, err
	}

	const endOfLog = `SELECT log_start + octet_length(edits) FROM changes WHERE user_id = $1 ORDER BY id DESC LIMIT 1`
	fields := func(end *int64) []any { return []any{&change.id, end} }
	end, err := one(ctx, tx.Reader, fields, `
		INSERT INTO changes (user_id, change_key, tool, made_at, origin, reverts, log_start, edits, made_by)
		VALUES ($1, $2, $3, $4, $5, $6, COALESCE((`+endOfLog+`), 0), $7, $8)
		ON CONFLICT (user_id, change_key) DO UPDATE SET edits = changes.edits || excluded.edits
		WHERE changes.made_by = excluded.made_by AND changes.made_at > excluded.made_at - 3600
		RETURNING id, log_start + octet_length(edits)`,
		tx.user, change.Key, change.Tool, change.MadeAt.Unix(), change.origin, change.reverts, string(text), change.By)
	if errors.Is(err, ErrNotFound) {
		err = ErrKeyTaken
	}
	if err != nil {
		return false, err
	}
	// The oldest changes go, until the rest are recent and fit. This one stays, however large it is.
	gone, err := all(ctx, tx.Reader, column[int64], `DELETE FROM changes WHERE user_id = $1 AND id < (
		SELECT id FROM changes WHERE user_id = $1 AND (id = $2 OR made_at >= $3 AND log_start >= $4) ORDER BY id LIMIT 1
		) RETURNING id`,
		tx.user, change.id, oldestToUndo(change.MadeAt), end-models.UndoBytes)
	if err != nil {
		return false, err
	}
	return true, tx.settleContents(ctx, *change, len(gone) > 0)
}

func (tx Tx) encode(ctx context.Context, edits []models.Edit) ([]byte, error) {
	request := map[string]any{}
	for kind, edits := range byKind(edits) {
		request[kind.Collection()] = edits
	}
	onlyAdds := !slices.ContainsFunc(edits, func(edit models.Edit) bool {
		return edit.Before != nil && (!edit.Follows || edit.Before.Ref().Kind == models.AccountKind)
	})
	if onlyAdds {
		return json.Marshal(request)
	}
	before := Background{Settings: tx.Account.Settings, LastIDs: map[models.Kind]models.ID{}}
	for _, kind := range models.Kinds {
		id, err := tables[kind].lastID(ctx, tx.Reader)
		if err != nil {
			return nil, err
		}
		before.LastIDs[kind] = id
	}
	request[backgroundKey] = before
	return json.Marshal(request)
}

// note keeps an edit for undo, if the transaction is recorded.
func (tx Tx) note(before, after models.Record) {
	if tx.edits != nil {
		*tx.edits = append(*tx.edits, models.Edit{Before: before, After: after, Follows: tx.follows})
	}
}

// Following returns a Tx whose edits only follow from the others. Undo leaves such a record alone if it has changed.
func (tx Tx) Following() Tx {
	tx.follows = true
	return tx
}

func oldestToUndo(now time.Time) int64 { return now.AddDate(0, 0, -models.UndoDays).Unix() }

func byKind(edits []models.Edit) map[models.Kind][]models.Edit {
	kinds := map[models.Kind][]models.Edit{}
	for _, edit := range edits {
		kind := edit.Record().Ref().Kind
		kinds[kind] = append(kinds[kind], edit)
	}
	return kinds
}
