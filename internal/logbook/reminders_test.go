package logbook

import (
	"errors"
	"testing"

	"qauto-mcp/internal/models"
)

func TestWhereAReminderCountsFrom(t *testing.T) {
	kept := models.KeptReminder{Set: models.Moment{Date: "2025-06-01", Mileage: 50_000}, AfterCost: 1}
	kept.Title, kept.EveryDistance = "Oil change", 10_000
	oil := func(id models.ID, day models.Date, reading models.Mileage) models.Cost {
		return models.Cost{ID: id, Date: day, Mileage: reading}
	}
	for name, test := range map[string]struct {
		latest        models.Cost
		byThen, first models.Mileage
		since         models.Mileage
		done          bool
	}{
		"no cost":                      {models.Cost{}, 0, 0, 50_000, false},
		"the cost that it was set by":  {oil(1, "2025-05-20", 49_000), 0, 0, 49_000, false},
		"a later cost":                 {oil(2, "2025-07-01", 52_000), 0, 0, 52_000, true},
		"old history, logged late":     {oil(2, "2025-01-01", 40_000), 0, 0, 40_000, false},
		"no reading":                   {oil(2, "2025-07-01", 0), 51_000, 30_000, 51_000, true},
		"no reading, and none since":   {oil(2, "2025-07-01", 0), 0, 0, 50_000, true},
		"before the first reading":     {oil(2, "2024-01-01", 0), 0, 30_000, 30_000, false},
		"when the car was perhaps new": {oil(2, "2024-01-01", 0), 0, 3000, 0, false},
	} {
		got := Running(kept, test.latest)
		if LacksReading(got) {
			got.Since.Mileage = GuessReading(kept, got, test.byThen, test.first)
		}
		if got.Since.Mileage != test.since || got.Done != test.done {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestACostBeforeTheDeletedOneIsNotNew(t *testing.T) {
	kept := models.KeptReminder{Set: models.Moment{Date: "2025-06-01"}, AfterCost: 5}
	if Running(kept, models.Cost{ID: 4, Date: "2025-05-25"}).Done {
		t.Error("the to-do is done")
	}
}

func TestOnlyWaitingRemindersTakeRoom(t *testing.T) {
	numbered := func(id int, done bool) models.RunningReminder {
		return models.RunningReminder{ReminderRule: models.ReminderRule{ID: models.ID(id)}, Done: done}
	}
	var full []models.RunningReminder
	for id := range models.MaxReminders + 1 {
		full = append(full, numbered(id, id == 0))
	}
	for name, test := range map[string]struct {
		set    int
		before []models.RunningReminder
		want   error
	}{
		"a replacement": {4, full, nil}, "one more": {200, full, TooManyReminders{}},
		"a finished one, set again": {0, full, TooManyReminders{}},
		"beside a finished one":     {200, full[:models.MaxReminders], nil},
	} {
		if err := CheckRoomFor(numbered(test.set, false), test.before); !errors.Is(err, test.want) {
			t.Errorf("%s: got %#v", name, err)
		}
	}
}

func TestARenewalKeepsItsDay(t *testing.T) {
	yearly := models.Schedule{DueDate: "2026-01-20", EveryMonths: 12}
	monthly := models.Schedule{DueDate: "2026-01-31", EveryMonths: 1}
	for name, test := range map[string]struct {
		schedule models.Schedule
		payments []models.Date
		want     models.Date
	}{
		"early":                {yearly, []models.Date{"2025-12-30"}, "2027-01-20"},
		"30 days late":         {yearly, []models.Date{"2026-02-19"}, "2027-01-20"},
		"31 days late":         {yearly, []models.Date{"2026-02-20"}, "2027-02-20"},
		"year after year":      {yearly, []models.Date{"2025-12-30", "2027-02-01", "2027-11-15"}, "2029-01-20"},
		"a new day is kept":    {yearly, []models.Date{"2026-04-01", "2027-03-10"}, "2028-04-01"},
		"two bills for a year": {yearly, []models.Date{"2025-12-30", "2026-01-25"}, "2027-01-20"},
		"the last year's bill": {yearly, []models.Date{"2025-01-25"}, "2026-01-20"},
		"after a short month":  {monthly, []models.Date{"2026-01-30", "2026-02-27"}, "2026-03-31"},
	} {
		if got := NextRenewal(test.schedule, test.payments); got != test.want {
			t.Errorf("%s: got %s, want %s", name, got, test.want)
		}
	}
}

func TestWhichCostsCouldHaveBeenAJob(t *testing.T) {
	oil := models.ReminderRule{Title: "Oil change", Schedule: models.Schedule{EveryDistance: 10_000}}
	policy := models.ReminderRule{Title: "Car insurance", Schedule: models.Schedule{DueDate: today}}
	for _, test := range []struct {
		rule models.ReminderRule
		cost models.Cost
		want bool
	}{
		{oil, models.Cost{Category: models.Service, Title: "Annual service"}, true},
		{oil, models.Cost{Category: models.Repair, Title: "Oil and filter"}, true},
		{oil, models.Cost{Category: models.Repair, Title: "Windscreen"}, false},
		{oil, models.Cost{Category: models.Service, Jobs: "Wipers"}, false}, {oil, models.Cost{Category: models.Toll}, false},
		{policy, models.Cost{Category: models.Insurance, Title: "Policy"}, true},
		{policy, models.Cost{Category: models.Insurance, Amount: -100}, false},
		{policy, models.Cost{Category: models.Wash, Title: "Car wash"}, false},
		{policy, models.Cost{Category: models.Service, Title: "Annual service"}, false},
	} {
		test.cost.ID, test.cost.Date = 1, today
		reminder := models.RunningReminder{ReminderRule: test.rule, Since: models.Moment{Date: today}}
		if couldBe(test.cost, reminder) != test.want {
			t.Errorf("%s, %+v: want %t", test.rule.Title, test.cost, test.want)
		}
	}
}
