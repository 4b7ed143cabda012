package api

import (
	"cmp"
	"fmt"
	"slices"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/local/store"
	"qauto-mcp/internal/models"
)

func describeChange(change store.Change, cars []store.Car, currency string) models.Change {
	names := map[models.ID]string{}
	for _, car := range cars {
		names[car.ID] = car.Label()
	}
	for _, edit := range change.Cars {
		names[edit.Record().ID] = edit.Record().Label()
	}
	nameOf := func(car models.ID) string { return cmp.Or(names[car], "a car that is gone") }
	records := slices.Concat(
		countEdits("car", change.Cars, func(car store.Car) string { return car.Describe() }),
		countEdits("fill", change.Expenses, func(fill models.Expense) string {
			quantity, unit := fill.Given()
			return fmt.Sprintf("%s %s for %s %s on %s, reading %d, %s", quantity, unit.Label(), fill.TotalCost, currency, fill.ReportedAt, fill.Mileage, nameOf(fill.CarID))
		}),
		countEdits("cost", change.Costs, func(cost models.Cost) string {
			return fmt.Sprintf("%s for %s %s on %s, %s", cost.Name(), cost.Amount, currency, cost.Date, nameOf(cost.CarID))
		}),
		countEdits("reminder", change.Reminders, func(reminder store.Reminder) string { return reminder.Title + ", " + nameOf(reminder.CarID) }),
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
		if len(alike) == 0 {
			continue
		}
		first := describe(alike[0].Record())
		if action == "changed" && describe(*alike[0].Before) != first {
			first = "from " + describe(*alike[0].Before) + " to " + first
		}
		counts = append(counts, models.ChangedRecords{Action: action, Kind: kind, Count: len(alike), First: first})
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
