package logbook

import (
	"reflect"
	"testing"

	"qauto-mcp/internal/models"
)

func TestATripsFiguresFollowFromEachOther(t *testing.T) {
	type figures struct {
		start, end models.Mileage
		distance   models.Distance
	}
	stored := figures{100, 142, 42}
	for name, test := range map[string]struct {
		old, given, want figures
		cleared          models.FieldNames
		refusal          error
	}{
		"both readings":           {given: figures{100, 142, 0}, want: stored},
		"the start":               {given: figures{100, 0, 42}, want: stored},
		"the end":                 {given: figures{0, 142, 41.6}, want: figures{100, 142, 41.6}},
		"a distance alone":        {given: figures{0, 0, 42}, want: figures{0, 0, 42}},
		"a reading alone":         {given: figures{0, 142, 0}, want: figures{0, 142, 0}},
		"a car that stood":        {given: figures{142, 142, 0}, want: figures{0, 142, 0}},
		"all three, rounded":      {given: figures{100, 142, 42.7}, want: figures{100, 142, 42.7}},
		"a start alone":           {given: figures{100, 0, 0}, refusal: TripUnmeasured{}},
		"three that disagree":     {given: figures{100, 142, 24}, refusal: TripDisagrees{}},
		"backwards":               {given: figures{142, 100, 0}, refusal: TripDisagrees{}},
		"further than the car":    {given: figures{0, 42, 100}, refusal: TripDisagrees{}},
		"a new distance":          {old: stored, given: figures{0, 0, 40}, want: figures{102, 142, 40}},
		"a new end":               {old: stored, given: figures{0, 150, 0}, want: figures{100, 150, 50}},
		"a new start":             {old: stored, given: figures{90, 0, 0}, want: figures{90, 142, 52}},
		"two new figures":         {old: stored, given: figures{200, 0, 5}, want: figures{200, 205, 5}},
		"a first reading":         {old: figures{0, 0, 42}, given: figures{0, 142, 0}, want: stored},
		"without its readings":    {old: stored, cleared: "startMileage", want: figures{0, 0, 42}},
		"without its distance":    {old: stored, cleared: "distance", want: figures{0, 142, 0}},
		"without all its figures": {old: stored, cleared: "distance,mileage", refusal: TripUnmeasured{}},
	} {
		old := models.Trip{StartMileage: test.old.start, Mileage: test.old.end, Distance: test.old.distance}
		given := models.TripInput{
			Date: "2025-04-14", StartMileage: test.given.start, Mileage: test.given.end, Distance: test.given.distance,
		}
		trip, err := CorrectedTrip(old, given, test.cleared)
		got := figures{trip.StartMileage, trip.Mileage, trip.Distance}
		if reflect.TypeOf(err) != reflect.TypeOf(test.refusal) || err == nil && got != test.want {
			t.Errorf("%s: got %v and %T, want %v and %T", name, got, err, test.want, test.refusal)
		}
	}
}
