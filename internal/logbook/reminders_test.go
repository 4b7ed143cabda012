package logbook

import (
	"errors"
	"testing"

	"qauto-mcp/internal/models"
)

func TestWhereAReminderCountsFrom(t *testing.T) {
	kept := models.KeptReminder{Set: models.Moment{Date: "2025-06-01", Mileage: 50_000}, AfterCost: 1}
	kept.Title, kept.EveryDistance = "Oil change", 10_000
	oil := func(id models.ID, day models.Date, reading models.Mileage) []models.Cost {
		return []models.Cost{{ID: id, Title: "oil  CHANGE", Date: day, Mileage: reading}}
	}
	for name, test := range map[string]struct {
		costs         []models.Cost
		byThen, first models.Mileage
		since         models.Mileage
		done          bool
	}{
		"no cost":                      {nil, 0, 0, 50_000, false},
		"a cost of another title":      {[]models.Cost{{ID: 2, Title: "Wash", Date: "2025-07-01"}}, 0, 0, 50_000, false},
		"the cost that it was set by":  {oil(1, "2025-05-20", 49_000), 0, 0, 49_000, false},
		"a later cost":                 {oil(2, "2025-07-01", 52_000), 0, 0, 52_000, true},
		"old history, logged late":     {oil(2, "2025-01-01", 40_000), 0, 0, 40_000, false},
		"no reading":                   {oil(2, "2025-07-01", 0), 51_000, 30_000, 51_000, true},
		"no reading, and none since":   {oil(2, "2025-07-01", 0), 0, 0, 50_000, true},
		"before the first reading":     {oil(2, "2024-01-01", 0), 0, 30_000, 30_000, false},
		"when the car was perhaps new": {oil(2, "2024-01-01", 0), 0, 3000, 0, false},
	} {
		got := Running(kept, test.costs)
		if LacksReading(got) {
			got.Since.Mileage = GuessReading(kept, got, test.byThen, test.first)
		}
		if got.Since.Mileage != test.since || got.Done != test.done {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestAFullCarCanStillReplaceAReminder(t *testing.T) {
	others := make([]models.KeptReminder, models.MaxReminders)
	others[3].ID, others[3].Title = 4, "MOT"
	for title, want := range map[string]error{"mot": nil, "Tax": TooManyReminders{}} {
		got, _, err := SetReminder(models.ReminderRule{Title: title}, models.Moment{}, others, nil)
		if !errors.Is(err, want) || err == nil && got.ID != 4 {
			t.Errorf("%s: got %+v, %#v", title, got, err)
		}
	}
}
