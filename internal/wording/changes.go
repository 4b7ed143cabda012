package wording

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/words"
)

// Change ends a sentence about a change: "deleted the car: BMW X5; deleted 40 fills".
func Change(change models.Change) string {
	parts := writeEach(change.Records, func(records models.ChangedRecords) string {
		if records.Count > 1 {
			return records.Action + " " + words.Count(records.Count, records.Kind)
		}
		return fmt.Sprintf("%s the %s: %s", records.Action, records.Kind, records.First)
	})
	return cmp.Or(strings.Join(parts, "; "), "moved the start of a car's log")
}

// Maker reads "add_cost", or in a shared garage "add_cost of ann@example.com".
func Maker(change models.Change) string { return words.Join(" of ", change.Tool, change.By) }

// namedChange reads "k3x7 (add_cost at 2026-03-05T14:09:14.000Z: added the cost: ...)".
func namedChange(change models.Change) string {
	undone := ""
	if change.Undone {
		undone = ", undone since"
	}
	return fmt.Sprintf("%s (%s at %s%s: %s)", change.ID, Maker(change), change.MadeAt, undone, Change(change))
}

// Obstacles names the later changes that keep one from being taken back.
func Obstacles(later []models.Change) string {
	const most = 10
	if len(later) == 0 {
		return "requests to the REST API, which cannot be undone. Correct the records one by one"
	}
	text := strings.Join(writeEach(lists.Page(later, 0, most), namedChange), "; ")
	if len(later) > most {
		text += fmt.Sprintf("; and %d more", len(later)-most)
	}
	return text + ". Undo those first if they may go, or correct the records one by one"
}

// Edits sums up what a change did to each kind of record, without what only followed from it. cars are the account's.
func Edits(edits []models.Edit, cars []models.Car, currency models.Currency) []models.ChangedRecords {
	names := map[models.ID]string{}
	for _, car := range cars {
		names[car.ID] = car.Label()
	}
	for _, edit := range edits {
		if car, ok := edit.Record().(models.KeptCar); ok {
			names[car.ID] = car.Label()
		}
	}
	describe := func(record models.Record) string {
		return editedRecord(record, cmp.Or(names[record.Ref().CarID], "a car that is gone"), currency.Label())
	}

	summary := []models.ChangedRecords{}
	for _, kind := range slices.Concat([]models.Kind{models.CarKind}, models.Kinds, []models.Kind{models.AccountKind}) {
		for _, action := range []string{"added", "changed", "deleted"} {
			alike := lists.Filter(edits, func(edit models.Edit) bool {
				return !edit.Follows && actionOf(edit) == action && edit.Record().Ref().Kind == kind
			})
			if len(alike) == 0 {
				continue
			}
			first := describe(alike[0].Record())
			if action == "changed" && describe(alike[0].Before) != first {
				first = "from " + describe(alike[0].Before) + " to " + first
			}
			summary = append(summary, models.ChangedRecords{Action: action, Kind: string(kind), Count: len(alike), First: first})
		}
	}
	return summary
}

func actionOf(edit models.Edit) string {
	switch {
	case edit.Before == nil:
		return "added"
	case edit.After == nil:
		return "deleted"
	}
	return "changed"
}

// editedRecord tells a record from the others of its kind. A kind that has no case here is known by its id.
func editedRecord(record models.Record, car, currency string) string {
	switch r := record.(type) {
	case models.KeptCar:
		return r.Describe()
	case models.Expense:
		quantity, unit := r.Given()
		return fmt.Sprintf("%s %s for %s %s on %s, %s", quantity, unit.Label(), r.TotalCost, currency, Moment(r.Moment(), ""),
			car)
	case models.Cost:
		return fmt.Sprintf("%s for %s %s on %s, %s", r.Name(), r.Amount, currency, r.Date, car)
	case models.Trip:
		return Trip(r, "") + ", " + car
	case models.KeptReminder:
		return r.Title + ", " + car
	case models.File:
		return File(r) + " on " + Holder(r, car)
	case models.KeptAccount:
		return words.Join(", ", fmt.Sprintf("%s %s, in %s, %s and %s",
			r.Name, r.LastName, r.Currency.Label(), r.DistanceUnits.Label(), r.UnitOf("").Label()), string(r.TimeZone))
	}
	return fmt.Sprintf("id %d, %s", record.Ref().ID, car)
}
