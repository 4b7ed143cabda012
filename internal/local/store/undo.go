package store

import (
	"context"
	"errors"
	"slices"

	"qauto-mcp/internal/models"
)

// ErrChangedSince means that a change cannot be taken back without losing a later one.
var ErrChangedSince = errors.New("a record was changed since")

// Undo puts every record of a change back as it was, under the same id, and forgets the change.
// It leaves the cars' mileage, and the rules between records, to its caller.
func (tx Tx) Undo(ctx context.Context, user models.ID, change Change) error {
	// A car must be there before its records come back, and can go only after they have gone.
	var addedCars, otherCars []Edit[Car]
	for _, edit := range change.Cars {
		if edit.Before == nil {
			addedCars = append(addedCars, edit)
		} else {
			otherCars = append(otherCars, edit)
		}
	}
	steps := []func() error{
		func() error { return tx.checkNoNewAmounts(ctx, user, change.Edits) },
		func() error { return accounts.undo(ctx, tx, user, change.Accounts, same) },
		func() error { return cars.undo(ctx, tx, user, otherCars, sameButForMileage) },
		func() error { return tx.checkCarsExist(ctx, user, change.CarIDs()) },
		func() error { return expenses.undo(ctx, tx, user, change.Expenses, same) },
		func() error { return costs.undo(ctx, tx, user, change.Costs, same) },
		func() error { return reminders.undo(ctx, tx, user, change.Reminders, same) },
		func() error { return tx.checkCarsEmpty(ctx, addedCars) },
		func() error { return cars.undo(ctx, tx, user, addedCars, sameButForMileage) },
	}
	for _, step := range steps {
		if err := step(); err != nil {
			return err
		}
	}
	return tx.exec(ctx, `DELETE FROM changes WHERE user_id = $1 AND change_key = $2`, user, change.Key)
}

// undo takes back this table's edits. Each record must still be as its edit left it.
func (t table[T]) undo(ctx context.Context, tx Tx, user models.ID, edits []Edit[T], unchanged func(present, left *T) bool) error {
	var deleted []T
	for part := range slices.Chunk(edits, tx.store.engine.rowsPerInsert()) {
		ids := make([]models.ID, len(part))
		for i, edit := range part {
			ids[i] = t.idIn(edit)
		}
		condition, args := t.among(user, ids)
		records, err := t.where(ctx, tx.Reader, condition, args...)
		if err != nil {
			return err
		}
		present := map[models.ID]*T{}
		for i := range records {
			present[*t.id(&records[i])] = &records[i]
		}

		var added []models.ID
		for i, edit := range part {
			switch fits := unchanged(present[ids[i]], edit.After); {
			case !fits && edit.Follows: // it stays as it is now
			case !fits:
				return ErrChangedSince
			case edit.Before == nil:
				added = append(added, ids[i])
			case edit.After == nil:
				deleted = append(deleted, *edit.Before)
			default:
				if err := t.save(ctx, tx, user, *edit.Before); err != nil {
					return err
				}
			}
		}
		if len(added) > 0 {
			condition, args = t.among(user, added)
			if err := t.deleteWhere(ctx, tx, condition, args...); err != nil {
				return err
			}
		}
	}
	_, err := t.insert(ctx, tx, user, deleted, ownIDs)
	return err
}

// among is the condition that chooses some of an account's records. The + makes SQLite search by id, and not by account.
func (t table[T]) among(user models.ID, ids []models.ID) (condition string, args []any) {
	args = []any{user}
	for _, id := range ids {
		args = append(args, id)
	}
	return `+` + t.owner + ` = $1 AND id IN (` + placeholders(2, len(ids)) + `)`, args
}

// sameButForMileage does not count a later fill as a change to its car.
func sameButForMileage(present, left *Car) bool {
	if present == nil || left == nil {
		return present == left
	}
	car := *present
	car.Mileage, car.UpdatedMileageAt = left.Mileage, left.UpdatedMileageAt
	return car == *left
}

// CarIDs returns the cars that the edits touch, themselves or through their records.
func (e Edits) CarIDs() []models.ID {
	ids := slices.Concat(
		carsOf(e.Cars, func(c *Car) models.ID { return c.ID }),
		carsOf(e.Expenses, func(e *models.Expense) models.ID { return e.CarID }),
		carsOf(e.Costs, func(c *models.Cost) models.ID { return c.CarID }),
		carsOf(e.Reminders, func(r *Reminder) models.ID { return r.CarID }),
	)
	slices.Sort(ids)
	return slices.Compact(ids)
}

func carsOf[T any](edits []Edit[T], carOf func(*T) models.ID) (ids []models.ID) {
	for _, edit := range edits {
		for _, record := range []*T{edit.Before, edit.After} {
			if record != nil {
				ids = append(ids, carOf(record))
			}
		}
	}
	return ids
}

// checkNoNewAmounts refuses to change a currency or a unit of distance back, if other means have stored records in the new one.
func (tx Tx) checkNoNewAmounts(ctx context.Context, user models.ID, edits Edits) error {
	relabels := func(edit Edit[Account]) bool {
		return edit.Before.Currency != edit.After.Currency || edit.Before.DistanceUnits != edit.After.DistanceUnits
	}
	if !slices.ContainsFunc(edits.Accounts, relabels) {
		return nil
	}
	amounts, err := tx.CountAmounts(ctx, user)
	if amounts > edits.Amounts {
		return ErrChangedSince
	}
	return err
}

func (tx Tx) checkCarsExist(ctx context.Context, user models.ID, ids []models.ID) error {
	for _, id := range ids {
		if _, err := tx.Car(ctx, user, id); errors.Is(err, ErrNotFound) {
			return ErrChangedSince
		} else if err != nil {
			return err
		}
	}
	return nil
}

// checkCarsEmpty refuses to delete a car that has got records by other means, because they would be deleted with it.
func (tx Tx) checkCarsEmpty(ctx context.Context, added []Edit[Car]) error {
	for _, edit := range added {
		_, found, err := first(all(ctx, tx.Reader, column[models.ID], `SELECT id FROM expenses WHERE car_id = $1
			UNION ALL SELECT id FROM costs WHERE car_id = $1 UNION ALL SELECT id FROM reminders WHERE car_id = $1 LIMIT 1`, edit.After.ID))
		if found {
			return ErrChangedSince
		}
		if err != nil {
			return err
		}
	}
	return nil
}
