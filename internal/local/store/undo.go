package store

import (
	"context"
	"errors"
	"reflect"
	"slices"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
)

// Obstacle is why a change cannot be taken back without a loss. It reports whether a later edit is in the way.
type Obstacle func(later models.Edit) bool

func (Obstacle) Error() string { return "something was changed since" }

// EditsOf is the Obstacle of records that are no longer as a change left them.
func EditsOf(records ...models.Record) Obstacle {
	changed := map[models.Ref]bool{}
	for _, record := range records {
		changed[models.Edit{After: record}.Identity()] = true
	}
	return func(later models.Edit) bool { return changed[later.Identity()] }
}

// Undo puts the records of some edits back as they were, under the same ids, or returns an Obstacle.
// It leaves the cars' mileage, and the rules between records, to its caller.
func (tx Tx) Undo(ctx context.Context, edits []models.Edit) error {
	kinds := byKind(edits)
	if err := accounts.undo(ctx, tx, kinds[models.AccountKind]); err != nil {
		return err
	}

	// A car must be there before its records come back, and can go only after they have gone.
	addedCars := lists.Filter(kinds[models.CarKind], func(edit models.Edit) bool { return edit.Before == nil })
	otherCars := lists.Filter(kinds[models.CarKind], func(edit models.Edit) bool { return edit.Before != nil })
	if err := Cars.undo(ctx, tx, otherCars); err != nil {
		return err
	}
	if err := tx.checkCarsExist(ctx, models.CarsOf(edits)); err != nil {
		return err
	}
	for _, kind := range append([]models.Kind{models.RowKind}, models.Kinds...) {
		if err := tables[kind].undo(ctx, tx, kinds[kind]); err != nil {
			return err
		}
	}
	if err := tx.checkCarsEmpty(ctx, addedCars); err != nil {
		return err
	}
	return Cars.undo(ctx, tx, addedCars)
}

// undo takes back this table's edits. What only followed from a change only follows from its undo too.
func (t Table[T]) undo(ctx context.Context, tx Tx, edits []models.Edit) error {
	if err := t.undoAll(ctx, tx, lists.Filter(edits, func(edit models.Edit) bool { return !edit.Follows })); err != nil {
		return err
	}
	return t.undoAll(ctx, tx.Following(), lists.Filter(edits, func(edit models.Edit) bool { return edit.Follows }))
}

func (t Table[T]) undoAll(ctx context.Context, tx Tx, edits []models.Edit) error {
	var deleted []T
	for part := range slices.Chunk(edits, tx.store.engine.rowsPerInsert()) {
		condition, args := t.among(tx.user, part)
		records, err := t.where(ctx, tx.Garage, condition, args...)
		if err != nil {
			return err
		}
		present := map[models.ID]models.Record{}
		for _, record := range records {
			present[record.Ref().ID] = record
		}

		var added []models.Edit
		for _, edit := range part {
			now := present[edit.Identity().ID]
			switch edit = t.caughtUp(edit, now); {
			case now != edit.After && edit.Follows: // it stays as it is now
			case now != edit.After:
				return EditsOf(edit.Record())
			case edit.Before == nil:
				added = append(added, edit)
			case edit.After == nil:
				deleted = append(deleted, edit.Before.(T))
			default:
				if _, err := t.Save(ctx, tx, now.(T), edit.Before.(T)); err != nil {
					return err
				}
			}
		}
		if len(added) > 0 {
			condition, args = t.among(tx.user, added)
			if _, err := t.deleteWhere(ctx, tx, condition, args...); err != nil {
				return err
			}
		}
	}
	for _, record := range deleted {
		tx.note(nil, record)
	}
	if _, err := t.insert(ctx, tx, deleted, ownIDs); err != nil {
		return err
	}
	return t.index(ctx, tx, deleted, false)
}

// caughtUp returns an edit as if the following fields that have moved since had always had their present values.
// So a later fill, which raises a car's mileage, is no change to the car.
func (t Table[T]) caughtUp(edit models.Edit, present models.Record) models.Edit {
	now, isPresent := present.(T)
	after, wasLeft := edit.After.(T)
	if t.following == nil || !isPresent || !wasLeft {
		return edit
	}
	before, existed := edit.Before.(T)
	field := func(record *T, i int) reflect.Value { return reflect.ValueOf(t.following(record)[i]).Elem() }
	for i := range t.following(&now) {
		if moved := field(&now, i); !moved.Equal(field(&after, i)) {
			field(&after, i).Set(moved)
			field(&before, i).Set(moved)
		}
	}
	if edit.After = after; existed {
		edit.Before = before
	}
	return edit
}

// among is the condition that chooses the records of some edits. The + makes SQLite search by id, and not by account.
func (t Table[T]) among(user models.ID, edits []models.Edit) (condition string, args []any) {
	args = []any{user}
	for _, edit := range edits {
		args = append(args, edit.Identity().ID)
	}
	return `+` + t.owner + ` = $1 AND id IN (` + placeholders(2, len(edits)) + `)`, args
}

func (tx Tx) checkCarsExist(ctx context.Context, ids []models.ID) error {
	for _, id := range ids {
		if _, err := Cars.Get(ctx, tx.Garage, id); errors.As(err, new(NotFound)) {
			return EditsOf(models.Car{ID: id})
		} else if err != nil {
			return err
		}
	}
	return nil
}

// checkCarsEmpty refuses to delete a car that has got other records since. The refusal rolls their deletion back.
func (tx Tx) checkCarsEmpty(ctx context.Context, added []models.Edit) error {
	for _, edit := range added {
		car := edit.Identity().ID
		records, err := tx.deleteRecordsOf(ctx, car)
		if err != nil {
			return err
		}
		if records > 0 {
			return Obstacle(func(later models.Edit) bool { return later.After != nil && later.After.Ref().CarID == car })
		}
	}
	return nil
}

// HasRecordsAfter reports whether the account has a record of these kinds that came after those with these ids.
func (g Garage) HasRecordsAfter(
	ctx context.Context, kinds []models.Kind, lastIDs map[models.Kind]models.ID,
) (bool, error) {
	for _, kind := range kinds {
		query := `SELECT EXISTS (SELECT 1 FROM ` + kind.Collection() + ` WHERE user_id = $1 AND id > $2)`
		if found, err := one(ctx, g.Reader, column[bool], query, g.user, lastIDs[kind]); found || err != nil {
			return found, err
		}
	}
	return false, nil
}
