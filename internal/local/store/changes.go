package store

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"qauto-mcp/internal/models"
)

// Change is the work of one tool call, which may have taken several requests.
type Change struct {
	// Key is chosen by the client.
	Key, Tool string
	MadeAt    time.Time
	Edits     []models.Edit
	// amounts is how many fills and costs the account had after an edit to itself.
	amounts int
}

// amountsKey stands beside the lists of edits in a row's JSON. Each list is under the name of its collection.
const amountsKey = "amounts"

// Record runs work, and keeps its edits as a part of a change, if that has a key.
// It forgets the changes that are too old to undo.
func (tx Tx) Record(ctx context.Context, change Change, work func(Tx) error) error {
	if change.Key != "" {
		tx.edits = &change.Edits
	}
	if err := work(tx); err != nil || len(change.Edits) == 0 {
		return err
	}
	row := map[string]any{}
	for kind, edits := range byKind(change.Edits) {
		row[kind.Collection()] = edits
	}
	if row[models.AccountKind.Collection()] != nil {
		counts, err := tx.CountRecords(ctx)
		if err != nil {
			return err
		}
		row[amountsKey] = counts.Amounts()
	}
	text, err := json.Marshal(row)
	if err != nil {
		return err
	}

	err = tx.exec(ctx, `INSERT INTO changes (user_id, change_key, tool, made_at, edits) VALUES ($1, $2, $3, $4, $5)`,
		tx.user, change.Key, change.Tool, change.MadeAt.Unix(), string(text))
	if err != nil {
		return err
	}
	return tx.exec(ctx, `DELETE FROM changes WHERE user_id = $1
		AND id < (SELECT id FROM changes WHERE user_id = $1 AND made_at >= $2 ORDER BY id LIMIT 1)`,
		tx.user, oldestToUndo(change.MadeAt))
}

// note keeps an edit for undo, if the transaction is recorded.
func (tx Tx) note(before, after models.Record) {
	if tx.edits != nil {
		*tx.edits = append(*tx.edits, models.Edit{Before: before, After: after, Follows: tx.follows})
	}
}

// Unrecorded returns a Tx whose edits cannot be undone.
func (tx Tx) Unrecorded() Tx {
	tx.edits = nil
	return tx
}

// Following returns a Tx whose edits only follow from the others. Undo leaves such a record alone if it has changed.
func (tx Tx) Following() Tx {
	tx.follows = true
	return tx
}

func oldestToUndo(now time.Time) int64 { return now.AddDate(0, 0, -models.UndoDays).Unix() }

// LatestChange returns the account's latest change that is not too old to undo, or ErrNotFound.
func (g Garage) LatestChange(ctx context.Context, now time.Time) (change Change, err error) {
	var madeAt int64
	fields := func(text *string) []any { return []any{&change.Key, &change.Tool, &madeAt, text} }
	// Each request of the change has a row.
	rows, err := all(ctx, g.Reader, fields, `SELECT change_key, tool, made_at, edits FROM changes WHERE user_id = $1
		AND change_key = (SELECT change_key FROM changes WHERE user_id = $1 AND made_at >= $2 ORDER BY id DESC LIMIT 1)
		ORDER BY id`, g.user, oldestToUndo(now))
	if err != nil {
		return change, err
	}
	if len(rows) == 0 {
		return change, ErrNotFound
	}
	for _, text := range rows {
		if err := change.addRow(text); err != nil {
			return change, withCause(errDamaged, err)
		}
	}
	change.MadeAt, change.Edits = time.Unix(madeAt, 0), join(change.Edits)
	return change, nil
}

func (c *Change) addRow(text string) error {
	var row map[string]json.RawMessage
	if err := json.Unmarshal([]byte(text), &row); err != nil {
		return err
	}
	for kind, table := range tables {
		if list, found := row[kind.Collection()]; found {
			edits, err := table.decodeEdits(list)
			if err != nil {
				return err
			}
			c.Edits = append(c.Edits, edits...)
		}
	}
	if amounts, found := row[amountsKey]; found {
		return json.Unmarshal(amounts, &c.amounts)
	}
	return nil
}

func (Table[T]) decodeEdits(text []byte) ([]models.Edit, error) {
	var typed []struct {
		Before, After *T
		Follows       bool
	}
	err := json.Unmarshal(text, &typed)
	edits := make([]models.Edit, len(typed))
	for i, edit := range typed {
		edits[i] = models.Edit{Before: recordAt(edit.Before), After: recordAt(edit.After), Follows: edit.Follows}
	}
	return edits, err
}

func recordAt[T models.Record](record *T) models.Record {
	if record == nil {
		return nil
	}
	return *record
}

// join leaves one edit for each record. If someone else changed the record between two edits, the later edit is
// dropped. The first one then no longer fits the record, so undo cannot take the other's change back.
func join(edits []models.Edit) (joined []models.Edit) {
	places := map[models.Ref]int{}
	for _, edit := range edits {
		ref := edit.Record().Ref()
		ref.CarID = 0 // an edit may move the record
		switch i, seen := places[ref]; {
		case !seen:
			places[ref] = len(joined)
			joined = append(joined, edit)
		case joined[i].After == edit.Before:
			joined[i].After = edit.After
			joined[i].Follows = joined[i].Follows && edit.Follows
		}
	}
	// A record that was added and deleted again needs no undo.
	return slices.DeleteFunc(joined, func(edit models.Edit) bool { return edit.Record() == nil })
}

func byKind(edits []models.Edit) map[models.Kind][]models.Edit {
	kinds := map[models.Kind][]models.Edit{}
	for _, edit := range edits {
		kind := edit.Record().Ref().Kind
		kinds[kind] = append(kinds[kind], edit)
	}
	return kinds
}
