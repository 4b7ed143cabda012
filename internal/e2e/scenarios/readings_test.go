package scenarios

import (
	"fmt"
	"strings"
	"testing"

	"qauto-mcp/internal/testkit"
)

func TestAReadingThatDoesNotFitTheFillsIsNamed(t *testing.T) {
	t.Parallel()
	c := local.connect(t)
	car := addCar(c, "Ford", "Focus", 50_000)
	addFill(t, c, car, daysAgo(90), 50_500, 40, 60)
	addFill(t, c, car, daysAgo(30), 52_000, 40, 60)
	c.Want("added", "add_trip", args{"date": daysAgo(60), "mileage": 57_000}, "do not fit fill 2")
	c.Want(
		"added",
		"add_cost",
		args{"category": "wash", "amount": 9, "date": daysAgo(60), "mileage": 49_000},
		"do not fit fill 1",
	)
	reply := c.Want("added", "add_trip", args{"date": daysAgo(61), "mileage": 51_000})
	if strings.Contains(reply.Message, "fit") {
		t.Errorf("a reading in order got: %s", reply.Message)
	}
	c.Want("added", "add_trip", args{"date": daysAgo(62), "mileage": 50_900, "business": true}, "nothing to a claim")
}

func TestACarsNewNoteSaysWhatItReplaced(t *testing.T) {
	t.Parallel()
	c := local.connect(t)
	c.Want("added", "add_car", args{"model": "Focus", "mileage": 10, "note": "5W-30"})
	c.Want("ok", "update_car", args{"note": "2.3 bar"}, "replaced", "5W-30")
}

func TestALogOfOldTripsIsStale(t *testing.T) {
	t.Parallel()
	c := local.connect(t)
	file := fmt.Sprintf("Date,Start km,End km,Purpose\n%s,61000,61042,Client\n", daysAgo(400))
	c.Want("imported", "import_expenses", args{"text": file, "model": "Focus", "apply": true})
	testkit.Contains(t, c.Want("ok", "get_overview", nil).Text, `"stale"`)
}
