package localapi

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/localapi/store"
	"qauto-mcp/internal/models"
)

func noChange() error { return notFound("Change not found") }

func changedSince() error {
	return refuse(http.StatusConflict, "A record of that change was changed since by other means")
}

func (a *API) getLatestChange(r *request) (any, error) {
	change, changeErr := a.db.LatestChange(r.Context(), r.user, a.now())
	cars, carsErr := a.db.Cars(r.Context(), r.user)
	if err := cmp.Or(ifMissing(changeErr, noChange()), carsErr); err != nil {
		return nil, err
	}
	return describeChange(change, cars), nil
}

// undoChange takes only the latest change, and by its id. So a repeated request cannot go further back.
func (a *API) undoChange(r *request) (any, error) {
	return nil, a.change(r, func(ctx context.Context, tx store.Tx) error {
		tx = tx.Unrecorded()
		change, err := tx.LatestChange(ctx, r.user, a.now())
		if err != nil || change.Key != r.PathValue("id") {
			return ifMissing(cmp.Or(err, store.ErrNotFound), noChange())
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
	if len(cars) > models.MaxCars {
		return changedSince()
	}
	for _, car := range lists.Filter(cars, func(car store.Car) bool { return slices.Contains(touched, car.ID) }) {
		expenses, expensesErr := tx.ExpensesAround(ctx, car.ID, models.DateRange{}, 1)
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
	return err
}

func repeatsATitle(reminders []store.Reminder) bool {
	return slices.ContainsFunc(reminders, func(a store.Reminder) bool {
		return slices.ContainsFunc(reminders, func(b store.Reminder) bool { return a.ID != b.ID && a.HasTitle(b.Title) })
	})
}

func describeChange(change store.Change, cars []store.Car) models.Change {
	names := map[models.ID]string{}
	for _, car := range cars {
		names[car.ID] = car.Label()
	}
	for _, edit := range change.Cars {
		names[edit.Record().ID] = edit.Record().Label()
	}
	records := slices.Concat(
		countEdits("car", change.Cars, func(car store.Car) string { return car.Describe() }),
		countEdits("fill", change.Expenses, func(fill models.Expense) string {
			quantity, unit := fill.Given()
			return fmt.Sprintf("%s %s for %s on %s, %s", quantity, unit.Label(), fill.TotalCost, fill.ReportedAt, names[fill.CarID])
		}),
		countEdits("cost", change.Costs, func(cost models.Cost) string {
			return fmt.Sprintf("%s for %s on %s, %s", cost.Name(), cost.Amount, cost.Date, names[cost.CarID])
		}),
		countEdits("reminder", change.Reminders, func(reminder store.Reminder) string { return reminder.Title + ", " + names[reminder.CarID] }),
		countEdits("account", change.Accounts, func(account store.Account) string {
			return fmt.Sprintf("%s %s, in %s, %s and %s", account.Name, account.LastName, account.Currency.Label(), account.DistanceUnits.Label(), account.UnitOf("").Label())
		}),
	)
	return models.Change{ID: change.Key, Tool: change.Tool, MadeAt: models.TimestampOf(change.MadeAt), Records: append([]models.ChangedRecords{}, records...)}
}

// countEdits sums up what was done to one kind of record, without what only followed from it.
func countEdits[T any](kind string, edits []store.Edit[T], describe func(T) string) (counts []models.ChangedRecords) {
	for _, action := range []string{"added", "changed", "deleted"} {
		alike := lists.Filter(edits, func(edit store.Edit[T]) bool { return !edit.Follows && actionOf(edit) == action })
		if len(alike) > 0 {
			counts = append(counts, models.ChangedRecords{Action: action, Kind: kind, Count: len(alike), First: describe(alike[0].Record())})
		}
	}
	return counts
}

func actionOf[T any](edit store.Edit[T]) string {
	switch {
	case edit.Before == nil:
		return "added"
	case edit.After == nil:
		return "deleted"
	}
	return "changed"
}
