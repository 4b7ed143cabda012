package ledger

import (
	"context"
	"errors"
	"slices"
	"time"

	"qauto-mcp/internal/local/store"
	"qauto-mcp/internal/logbook"
	"qauto-mcp/internal/models"
)

// Change is the work of one tool call.
type Change = store.Change

// LatestChange returns the change that Undo would take back.
func (b *Book) LatestChange(ctx context.Context) (Change, error) {
	return latestChange(ctx, b.garage, b.now)
}

func latestChange(ctx context.Context, garage store.Garage, now time.Time) (Change, error) {
	latest, err := garage.LatestChange(ctx, now)
	if errors.Is(err, store.ErrNotFound) {
		err = ErrNoChange
	}
	return latest, err
}

// Undo takes back only the latest change, and by its key. So a repeated request cannot go further back.
func (b *Book) Undo(ctx context.Context, key string) error {
	_, err := change(ctx, b, func(ctx context.Context, w write) (any, error) {
		w.Tx = w.Unrecorded()
		latest, err := latestChange(ctx, w.Garage, b.now)
		if err != nil {
			return nil, err
		}
		if latest.Key != key {
			return nil, ErrNoChange
		}
		if err := w.Tx.Undo(ctx, latest); err != nil {
			return nil, err
		}
		return nil, w.checkAfterUndo(ctx, latest)
	})
	if errors.As(err, new(logbook.Violation)) {
		return ErrChangedSince
	}
	return err
}

// checkAfterUndo refuses records that came back and do not fit those that were added by other means.
func (w write) checkAfterUndo(ctx context.Context, undone Change) error {
	cars, err := w.Cars(ctx)
	if err != nil {
		return err
	}
	if err := logbook.CheckCarCount(len(cars)); err != nil {
		return err
	}
	touched := undone.CarIDs()
	for _, car := range cars {
		if slices.Contains(touched, car.ID) {
			if err := w.checkCarAfterUndo(ctx, car, undone); err != nil {
				return err
			}
		}
	}
	return nil
}

func (w write) checkCarAfterUndo(ctx context.Context, stored models.KeptCar, undone Change) error {
	fills, err := w.ExpensesOf(ctx, stored.ID)
	if err != nil {
		return err
	}
	cameBack := map[models.Ref]bool{}
	for _, edit := range undone.Edits {
		if edit.Before != nil {
			cameBack[edit.Before.Ref()] = true
		}
	}
	car := stored
	var back, others []models.Expense
	for _, fill := range fills {
		car.Car = car.StartingBefore(fill)
		if cameBack[fill.Ref()] {
			back = append(back, fill)
		} else {
			others = append(others, fill)
		}
	}
	// Fills that come back to an empty log were there together before.
	if err := w.rules().CheckOrder(car.Car, others, back); err != nil && len(others) > 0 {
		return err
	}

	reminders, err := store.Reminders.OfCar(ctx, w.Garage, car.ID)
	if err != nil {
		return err
	}
	if logbook.RepeatsATitle(reminders) {
		return ErrChangedSince
	}
	_, err = w.settleCar(ctx, stored, car)
	return err
}
