package ledger

import (
	"context"

	"qauto-mcp/internal/local/store"
	"qauto-mcp/internal/logbook"
	"qauto-mcp/internal/models"
)

// Record is a record of a car that can check its own values.
type Record interface {
	models.Record
	Validate() error
}

// Records is what can be done with any kind of record. A kind gives only its table and its rules.
type Records[T Record] struct {
	table store.Table[T]
	// admit returns a record as it is to be stored in the place of old, which is empty for a new one, or the rule that
	// it breaks. It may change the record's car.
	admit func(ctx context.Context, w write, car *models.KeptCar, old, record T) (T, error)
}

// Get returns one record.
func (r Records[T]) Get(ctx context.Context, b *Book, id models.ID) (T, error) {
	return r.table.Get(ctx, b.garage, id)
}

// Page returns a part of the records of a car, or of all cars for the car 0, and their total.
func (r Records[T]) Page(ctx context.Context, b *Book, car models.ID, page models.Page) ([]T, int, error) {
	return r.table.Page(ctx, b.garage, car, page)
}

// Newest is Page for the dated records of some dates, newest first.
func (r Records[T]) Newest(
	ctx context.Context, b *Book, car models.ID, dates models.DateRange, page models.Page,
) ([]T, int, error) {
	return r.table.Newest(ctx, b.garage, car, dates, page)
}

// Add stores a new record.
func (r Records[T]) Add(ctx context.Context, b *Book, record T) (none T, _ error) {
	if err := record.Validate(); err != nil {
		return none, err
	}
	return change(ctx, b, func(ctx context.Context, w write) (T, error) { return r.put(ctx, w, none, record) })
}

// Update replaces a record. The new one may be of another car.
func (r Records[T]) Update(ctx context.Context, b *Book, id models.ID, record T) (none T, _ error) {
	if err := record.Validate(); err != nil {
		return none, err
	}
	return change(ctx, b, func(ctx context.Context, w write) (T, error) {
		old, err := r.table.Get(ctx, w.Garage, id)
		if err != nil {
			return none, err
		}
		saved, err := r.put(ctx, w, old, record)
		switch {
		case err != nil:
			return none, err
		case saved.Ref().CarID != old.Ref().CarID:
			if err := w.settleFiles(ctx); err != nil {
				return none, err
			}
			return saved, w.settleAfterRemoval(ctx, old.Ref().CarID)
		}
		return saved, w.remember(ctx, old.Ref().CarID, logbook.FormerRows(old, saved))
	})
}

// Delete deletes a record with its files, and returns it.
func (r Records[T]) Delete(ctx context.Context, b *Book, id models.ID) (T, error) {
	return change(ctx, b, func(ctx context.Context, w write) (T, error) {
		deleted, err := r.table.Delete(ctx, w.Tx, id)
		if err != nil {
			return deleted, err
		}
		if err := w.DeleteFilesOf(ctx, deleted.Ref()); err != nil {
			return deleted, err
		}
		return deleted, w.settleAfterRemoval(ctx, deleted.Ref().CarID)
	})
}

// put asks the rules, stores the record, and makes its car agree with it.
func (r Records[T]) put(ctx context.Context, w write, old, record T) (T, error) {
	stored, err := store.Cars.Get(ctx, w.Garage, record.Ref().CarID)
	if err != nil {
		return record, err
	}
	car := stored
	if record, err = r.admit(ctx, w, &car, old, record); err != nil {
		return record, err
	}
	if old.Ref().ID == 0 {
		record, err = r.table.Add(ctx, w.Tx, record)
	} else {
		record, err = r.table.Save(ctx, w.Tx, old, record)
	}
	if err != nil {
		return record, err
	}
	_, err = w.settleCar(ctx, stored, car)
	return record, err
}
