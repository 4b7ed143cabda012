package api

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/local/store"
	"qauto-mcp/internal/models"
)

func noChange() error { return notFound("Change not found") }

func changedSince() error {
	return refuse(http.StatusConflict, "A record of that change was changed since by other means")
}

func (a *API) getLatestChange(r *request) (any, error) {
	change, changeErr := a.db.LatestChange(r.Context(), r.user, a.now())
	cars, carsErr := a.db.Cars(r.Context(), r.user)
	user, userErr := a.db.User(r.Context(), r.user)
	if err := cmp.Or(ifMissing(changeErr, noChange()), carsErr, userErr); err != nil {
		return nil, err
	}
	return describeChange(change, cars, user.Currency.Label()), nil
}

// undoChange takes only the latest change, and by its id. So a repeated request cannot go further back.
func (a *API) undoChange(r *request) (any, error) {
	return nil, a.change(r, func(ctx context.Context, tx store.Tx) error {
		tx = tx.Unrecorded()
		change, err := tx.LatestChange(ctx, r.user, a.now())
		if err != nil {
			return ifMissing(err, noChange())
		}
		if change.Key != r.PathValue("id") {
			return noChange()
		}
		if err := tx.Undo(ctx, r.user, change); errors.Is(err, store.ErrChangedSince) {
			return changedSince()
		} else if err != nil {
			return err
		}
		return a.checkAfterUndo(ctx, tx, r.user, change.CarIDs())
	})
}

// checkAfterUndo refuses records that came back and do not fit those that were added by other means.
func (a *API) checkAfterUndo(ctx context.Context, tx store.Tx, user models.ID, touched []models.ID) error {
	cars, err := tx.Cars(ctx, user)
	if err != nil {
		return err
	}
	if len(cars) > models.MaxCars {
		return changedSince()
	}
	for _, car := range lists.Filter(cars, func(car store.Car) bool { return slices.Contains(touched, car.ID) }) {
		expenses, expensesErr := tx.CarExpenses(ctx, car.ID)
		reminders, remindersErr := tx.Reminders(ctx, user, car.ID)
		if err := cmp.Or(expensesErr, remindersErr); err != nil {
			return err
		}
		if checkRising(expenses) != nil || repeatsATitle(reminders) {
			return changedSince()
		}
		if _, err := a.settleCar(ctx, tx, user, car.ID, expenses...); err != nil {
			return err
		}
	}
	return nil
}

func repeatsATitle(reminders []store.Reminder) bool {
	return slices.ContainsFunc(reminders, func(a store.Reminder) bool {
		return slices.ContainsFunc(reminders, func(b store.Reminder) bool { return a.ID != b.ID && a.HasTitle(b.Title) })
	})
}
