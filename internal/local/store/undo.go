package store

import (
	"context"
	"errors"
	"slices"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
)

// ErrChangedSince means that a change cannot be taken back without losing a later one.
var ErrChangedSince = errors.New("a record was changed since")

// Undo puts every record of a change back as it was, under the same id, and forgets the change.
// It leaves the cars' mileage, and the rules between records, to its caller.
func (tx Tx) Undo(ctx context.Context, change Change) error {
	edits := byKind(change.Edits)
	if err := tx.checkNoNewAmounts(ctx, edits[models.AccountKind], change.amounts); err != nil {
		return err
	}
	if err := accounts.undo(ctx, tx, edits[models.AccountKind]); err != nil {
		return err
	}

	// A car must be there before its records come back, and can go only after they have gone.
	addedCars := lists.Filter(edits[models.CarKind], func(edit models.Edit) bool { return edit.Before == nil })
	otherCars := lists.Filter(edits[models.CarKind], func(edit models.Edit) bool { return edit.Before != nil })
	if err := Cars.undo(ctx, tx, otherCars); err != nil {
		return err
	}
	if err := tx.checkCarsExist(ctx, change.CarIDs()); err != nil {
		return err
	}
	for _, kind := range models.Kinds {
		if err := tables[kind].undo(ctx, tx, edits[kind]); err != nil {
			return err
		}
	}
	if err := tx.checkCarsEmpty(ctx, addedCars); err != nil {
		return err
	}
	if err := Cars.undo(ctx, tx, addedCars); err != nil {
		return err
	}
	return tx.exec(ctx, `DELETE FROM changes WHERE user_id = $1 AND change_key = $2`, tx.user, change.Key)
}

// undo takes back this table's edits. Each record must still be as its edit left it.
func (t Table[T]) undo(ctx context.Context, tx Tx, edits []models.Edit) error {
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
			now := present[edit.Record().Ref().ID]
			switch fits := isAsLeft(now, edit.After); {
			case !fits && edit.Follows: // it stays as it is now
			case !fits:
				return ErrChangedSince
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
	_, err := t.insert(ctx, tx, deleted, ownIDs)
	return err
}

// among is the condition that chooses the records of some edits. The + makes SQLite search by id, and not by account.
func (t Table[T]) among(user models.ID, edits []models.Edit) (condition string, args []any) {
	args = []any{user}
	for _, edit := range edits {
		args = append(args, edit.Record().Ref().ID)
	}
	return `+` + t.owner + ` = $1 AND id IN (` + placeholders(2, len(edits)) + `)`, args
}

// isAsLeft does not count a later fill as a change to its car.
func isAsLeft(present, left models.Record) bool {
	car, isCar := present.(models.KeptCar)
	if leftCar, wasCar := left.(models.KeptCar); isCar && wasCar {
		car.Mileage, car.UpdatedMileageAt = leftCar.Mileage, leftCar.UpdatedMileageAt
		return car == leftCar
	}
	return present == left
}

// CarIDs returns the cars that a change touches, themselves or through their records.
func (c Change) CarIDs() (ids []models.ID) {
	for _, edit := range c.Edits {
		for _, record := range []models.Record{edit.Before, edit.After} {
			if record != nil && record.Ref().CarID != 0 && !slices.Contains(ids, record.Ref().CarID) {
				ids = append(ids, record.Ref().CarID)
			}
		}
	}
	return ids
}

// checkNoNewAmounts refuses to change a currency or a unit of distance back, if records were stored in the new one.
func (tx Tx) checkNoNewAmounts(ctx context.Context, accountEdits []models.Edit, amounts int) error {
	relabels := func(edit models.Edit) bool {
		return edit.Before.(models.KeptAccount).Relabels(edit.After.(models.KeptAccount).Settings)
	}
	if !slices.ContainsFunc(accountEdits, relabels) {
		return nil
	}
	counts, err := tx.CountRecords(ctx)
	if counts.Amounts() > amounts {
		return ErrChangedSince
	}
	return err
}

func (tx Tx) checkCarsExist(ctx context.Context, ids []models.ID) error {
	for _, id := range ids {
		if _, err := Cars.Get(ctx, tx.Garage, id); errors.As(err, new(NotFound)) {
			return ErrChangedSince
		} else if err != nil {
			return err
		}
	}
	return nil
}

// checkCarsEmpty refuses to delete a car that has got other records since. The refusal rolls their deletion back.
func (tx Tx) checkCarsEmpty(ctx context.Context, added []models.Edit) error {
	for _, edit := range added {
		records, err := tx.deleteRecordsOf(ctx, edit.After.Ref().ID)
		if err != nil {
			return err
		}
		if records > 0 {
			return ErrChangedSince
		}
	}
	return nil
}
