package logbook

import (
	"slices"
	"testing"

	"qauto-mcp/internal/models"
)

const today models.Date = "2026-03-05"

func TestAReminderIsDueAtWhicheverLimitComesFirst(t *testing.T) {
	car, since := models.Car{Mileage: 90_000}, models.Moment{Date: "2025-08-31", Mileage: 85_000}
	for _, test := range []struct {
		schedule models.Schedule
		done     bool
		mileage  models.Mileage
		date     models.Date
		state    models.ReminderState
	}{
		{models.Schedule{EveryDistance: 10_000, EveryMonths: 12}, false, 95_000, "2026-08-31", models.NotDue},
		{models.Schedule{EveryDistance: 6001}, false, 91_001, "", models.NotDue},
		{models.Schedule{EveryDistance: 6000}, false, 91_000, "", models.Soon},
		{models.Schedule{EveryDistance: 5000}, false, 90_000, "", models.Soon},
		{models.Schedule{EveryDistance: 4999, EveryMonths: 12}, false, 89_999, "2026-08-31", models.Overdue},
		{models.Schedule{EveryDistance: 10_000, EveryMonths: 6}, false, 95_000, "2026-02-28", models.Overdue},
		{models.Schedule{DueDate: "2026-04-05"}, false, 0, "2026-04-05", models.NotDue},
		{models.Schedule{DueDate: "2026-04-04"}, false, 0, "2026-04-04", models.Soon},
		{models.Schedule{DueDate: today}, false, 0, today, models.Soon},
		{models.Schedule{EveryMonths: 12, DueDate: "2026-03-01"}, false, 0, "2026-03-01", models.Overdue},
		{models.Schedule{EveryMonths: 12, DueDate: "2026-03-01", DueMileage: 80_000}, true, 0, "2026-08-31", models.NotDue},
	} {
		got := Standing(
			models.RunningReminder{ReminderRule: models.ReminderRule{Schedule: test.schedule}, Since: since, Done: test.done},
			car, Pace{}, today)
		if got.DueMileage != test.mileage || got.DueDate != test.date || got.State != test.state || got.ExpectedDate != "" {
			t.Errorf("%+v: got %+v", test, got)
		}
	}
}

func TestTheExpectedDateFollowsTheRecentPace(t *testing.T) {
	at := func(daysAgo int, reading models.Mileage) models.Moment {
		return models.Moment{Date: today.AddDays(-daysAgo), Mileage: reading}
	}
	for name, test := range map[string]struct {
		readings []models.Moment
		want     models.Date
	}{
		"50 a day":                 {[]models.Moment{at(30, 9000), at(15, 0), at(10, 10_000)}, today.AddDays(90)},
		"older years do not count": {[]models.Moment{at(900, 8000), at(30, 9000), at(10, 10_000)}, today.AddDays(90)},
		"only old readings":        {[]models.Moment{at(900, 1), at(400, 6000), at(0, 10_000)}, today.AddDays(500)},
		"the car's own mileage":    {[]models.Moment{at(10, 9000)}, today.AddDays(50)},
		"never in the past":        {[]models.Moment{at(301, 9000), at(300, 10_000)}, today},
		"one day":                  {[]models.Moment{at(0, 9000), at(0, 10_000)}, ""},
		"hardly driven":            {[]models.Moment{at(100, 9999), at(0, 10_000)}, ""},
		"no readings":              {nil, ""},
	} {
		car := models.Car{Mileage: 10_000, UpdatedMileageAt: today.Timestamp()}
		rule := models.ReminderRule{Schedule: models.Schedule{DueMileage: 15_000}}
		if got := Standing(models.RunningReminder{ReminderRule: rule}, car, PaceOf(car, test.readings),
			today); got.ExpectedDate != test.want {
			t.Errorf("%s: got %q, want %q", name, got.ExpectedDate, test.want)
		}
	}
}

func TestTheMostUrgentComesFirst(t *testing.T) {
	want := []models.Reminder{
		{ID: 1, State: models.Overdue, RemainingDays: new(-40)},
		{ID: 2, State: models.Overdue, RemainingDistance: new(-100), RemainingDays: new(300)},
		{ID: 3, State: models.Soon, RemainingDays: new(5)},
		{ID: 4, State: models.Soon, RemainingDistance: new(100), ExpectedDate: today.AddDays(90)},
		{ID: 5, State: models.NotDue, RemainingDistance: new(5000), ExpectedDate: today.AddDays(20)},
		{ID: 6, State: models.NotDue, RemainingDays: new(31)},
	}
	got := slices.Clone(want)
	slices.Reverse(got)
	SortByUrgency(got, today)
	if !slices.Equal(got, want) {
		t.Errorf("got %+v", got)
	}
}
