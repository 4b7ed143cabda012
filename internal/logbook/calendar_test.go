package logbook

import (
	"testing"

	"qauto-mcp/internal/models"
)

func TestTheDayOfAnEvent(t *testing.T) {
	const past, today, soon, late = "2026-02-01", "2026-03-01", "2026-04-01", "2026-09-01"
	for name, c := range map[string]struct {
		due, expected models.Date
		distance      *int
		want          models.Date
	}{
		"a to-do":                           {},
		"a date":                            {due: late, want: late},
		"a distance with no pace":           {distance: new(500)},
		"the distance comes first":          {late, soon, new(500), soon},
		"the date comes first":              {soon, late, new(5000), soon},
		"the distance is reached":           {late, "", new(0), today},
		"both are past, and the date stays": {past, "", new(-10), past},
	} {
		reminder := models.Reminder{
			Schedule: models.Schedule{DueDate: c.due}, ExpectedDate: c.expected, RemainingDistance: c.distance,
		}
		if event, found := EventOf(reminder, models.Car{}, today); event.Date != c.want || found != (c.want != "") {
			t.Errorf("%s: got %q, %t; want %q", name, event.Date, found, c.want)
		}
	}
}
