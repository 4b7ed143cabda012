package store

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"qauto-mcp/internal/models"
)

// Changes returns a change and the ones before it, newest first and limit at most. An empty key means the latest.
// It leaves out those that are too old to undo.
func (g Garage) Changes(ctx context.Context, key string, limit int, now time.Time) ([]Change, error) {
	if key == "" {
		return g.changesWhere(ctx, `made_at >= $2 ORDER BY id DESC LIMIT $3`, oldestToUndo(now), limit)
	}
	const idOfKey = `SELECT id FROM changes WHERE user_id = $1 AND change_key = $4 AND made_at >= $2`
	return g.changesWhere(ctx, `made_at >= $2 AND id <= (`+idOfKey+`) ORDER BY id DESC LIMIT $3`,
		oldestToUndo(now), limit, key)
}

// ChangesAfter returns the changes that came after one, oldest first.
func (g Garage) ChangesAfter(ctx context.Context, change Change) ([]Change, error) {
	return g.changesWhere(ctx, `id > $2 ORDER BY id`, change.id)
}

// isUndone compares a change with the last undo of its chain.
const isUndone = `reverts <> COALESCE((SELECT last.reverts FROM changes last
	WHERE last.user_id = $1 AND last.origin <> '' AND last.origin = COALESCE(NULLIF(changes.origin, ''), changes.change_key)
	ORDER BY last.id DESC LIMIT 1), FALSE)`

func (g Garage) changesWhere(ctx context.Context, condition string, args ...any) ([]Change, error) {
	type row struct {
		Change
		madeAt int64
		edits  string
	}
	fields := func(r *row) []any {
		return []any{&r.id, &r.Key, &r.Tool, &r.madeAt, &r.By, &r.origin, &r.reverts, &r.Undone, &r.edits}
	}
	rows, err := all(ctx, g.Reader, fields, `SELECT id, change_key, tool, made_at, made_by, origin, reverts,
		`+isUndone+`, edits FROM changes WHERE user_id = $1 AND `+condition, append([]any{g.user}, args...)...)

	changes := make([]Change, len(rows))
	for i, row := range rows {
		for requests := json.NewDecoder(strings.NewReader(row.edits)); requests.More(); {
			if err := row.decodeRequest(requests); err != nil {
				return nil, withCause(errDamaged, err)
			}
		}
		row.MadeAt, row.Edits = time.Unix(row.madeAt, 0), join(row.Edits)
		changes[i] = row.Change
	}
	return changes, err
}

func (c *Change) decodeRequest(requests *json.Decoder) error {
	var request map[string]json.RawMessage
	if err := requests.Decode(&request); err != nil {
		return err
	}
	for kind, table := range tables {
		if list, found := request[kind.Collection()]; found {
			edits, err := table.decodeEdits(list)
			if err != nil {
				return err
			}
			c.Edits = append(c.Edits, edits...)
		}
	}
	if background, found := request[backgroundKey]; found {
		return json.Unmarshal(background, &c.Before)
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
		switch i, seen := places[edit.Identity()]; {
		case !seen:
			places[edit.Identity()] = len(joined)
			joined = append(joined, edit)
		case joined[i].After == edit.Before:
			joined[i].After = edit.After
			joined[i].Follows = joined[i].Follows && edit.Follows
		}
	}
	// A record that was added and deleted again needs no undo.
	return slices.DeleteFunc(joined, func(edit models.Edit) bool { return edit.Record() == nil })
}
