package logbook

import (
	"testing"
	"time"

	"qauto-mcp/internal/models"
)

func TestWhichDaysCanBeStored(t *testing.T) {
	kyivAfterMidnight := time.Date(2025, 3, 11, 0, 30, 0, 0, time.FixedZone("", 2*60*60))
	californiaEvening := time.Date(2025, 3, 9, 19, 0, 0, 0, time.FixedZone("", -7*60*60))
	const refused = ""
	for _, test := range []struct {
		now                 time.Time
		day, logbook, qauto models.Date
	}{
		{kyivAfterMidnight, "2025-03-11", "2025-03-11", "2025-03-10"},
		{kyivAfterMidnight, "2025-03-01", "2025-03-01", "2025-03-01"},
		{kyivAfterMidnight, "2025-03-12", refused, refused},
		{kyivAfterMidnight.UTC(), "2025-03-11", "2025-03-11", refused},
		{californiaEvening, "2025-03-10", "2025-03-10", "2025-03-10"},
		{californiaEvening, "2025-03-11", refused, refused},
		{californiaEvening, "0025-03-01", refused, refused},
	} {
		for today, want := range map[Today]models.Date{TodayAt(test.now, ""): test.logbook, TodayOnQAuto(test.now): test.qauto} {
			err := today.Check(models.FillKind, test.day)
			if got := today.Storable(test.day); (err != nil) != (want == refused) || err == nil && got != want {
				t.Errorf("%+v on %+v: got %q, %#v", test, today, got, err)
			}
		}
	}

	// The log has a fill of the next day, at 20,500.
	for reading, want := range map[models.Mileage]models.Date{0: "2025-03-09", 20_400: "2025-03-09", 20_600: "2025-03-10"} {
		if got := TodayOnQAuto(californiaEvening).DateOfFill("", reading, history[:2]); got != want {
			t.Errorf("%d is dated %s, want %s", reading, got, want)
		}
	}
}
