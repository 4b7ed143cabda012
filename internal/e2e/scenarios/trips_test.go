package scenarios

import (
	"strings"
	"testing"

	"qauto-mcp/internal/config"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/testkit"
)

// withoutTrips gives the tools that the local garage has by default.
func withoutTrips(cfg *config.Config) { cfg.Toolsets = models.DefaultToolsets(false) }

func TestTripsAndTheirClaim(t *testing.T) {
	on(t, withLogbook, func(t *testing.T, c *testkit.Client) {
		addCar(c, "BMW", "X5", 85_000)

		// "42 km to a client today."
		toClient := args{"distance": 42, "purpose": "Client", "business": true}
		c.Want("added", "add_trip", toClient, "42 km", string(daysAgo(0))).Has(`{"distance":42,"mileage":null}`)
		c.Want("already_exists", "add_trip", toClient, "route")
		c.Want("added", "add_trip", args{"distance": 42.5, "route": "Ірпінь - Київ", "business": true})
		c.Want("added", "add_trip", args{"distance": 18, "purpose": "Shopping"})
		c.Want("added", "add_trip", args{"distance": 500, "business": true, "date": daysAgo(400)})
		testkit.Equal(t, c.Cars()[0].Mileage, 85_000)

		// "What can I claim for this year at 0.45?"
		thisYear := args{"from": daysAgo(0)[:4] + "-01-01", "ratePerDistance": 0.45, "limit": 1}
		c.Want("ok", "get_trips", thisYear, "38.03", "offset").
			Has(`{"total":3,"distance":102.5,"businessDistance":84.5,"claim":38.03}`)
		c.Want("ok", "get_trips", args{"business": false, "ratePerDistance": 0.45}).Has(`{"total":1,"claim":0}`)
		c.Want("ok", "get_trips", args{"query": "київ"}).Has(`{"total":1,"claim":null}`)

		// "The odometer says 85,300."
		c.Want("added", "add_trip", args{"mileage": 85_300}, "reading", "85300").Has(`{"distance":null}`)
		testkit.Equal(t, c.Cars()[0].Mileage, 85_300)
	})
}

func TestTheOdometerIsToldWithoutTrips(t *testing.T) {
	on(t, []backend{local}, func(_ *testing.T, c *testkit.Client) {
		addCar(c, "BMW", "X5", 85_000)
		c.Want("ok", "update_car", args{"mileage": 85_300}).Has(`{"mileage":85300}`)
	}, withoutTrips)
}

func TestAMistypedTripIsRefusedAndCorrected(t *testing.T) {
	on(t, withLogbook, func(t *testing.T, c *testkit.Client) {
		car := addCar(c, "BMW", "X5", 85_000)
		c.Want(models.Refused, "add_trip", args{"mileage": 853_000}, "853000", "85000", "force")
		c.Want(models.Refused, "add_trip", args{"mileage": 8530}, "8530", "force")
		c.Want(models.Refused, "add_trip", args{"startMileage": 8500, "mileage": 85_042}, "76542", "force")
		c.Want(models.InvalidInput, "add_trip", args{"startMileage": 85_000, "mileage": 85_042, "distance": 24}, "42")
		c.Want(models.InvalidInput, "add_trip", args{"distance": 5, "date": daysAgo(-3)})
		c.Want(models.InvalidInput, "add_trip", args{"purpose": "Client"}, "distance")

		trip := idOf(t, c.Want("added", "add_trip", args{"mileage": 850_420, "distance": 42, "force": true}))
		c.Want(models.Refused, "update_car", args{"mileage": 85_042, "force": true}, "update_trip")
		c.Want("ok", "update_trip", args{"tripId": trip, "mileage": 85_042, "distance": 42}).Has(`{"startMileage":85000}`)
		testkit.Equal(t, c.Cars()[0].Mileage, 85_042)

		overlapping := args{"startMileage": 85_030, "mileage": 85_060}
		second := idOf(t, c.Want("added", "add_trip", overlapping, "both count"))
		deleted := c.Want("ok", "delete_trip", args{"tripId": second})
		testkit.Equal(t, c.Cars()[0].Mileage, 85_042)
		c.Want(models.NotFound, "delete_trip", args{"tripId": second}, "get_trips")
		again := c.Want("added", "add_trip", overlapping)
		c.Undo(models.Refused, deleted, again.ChangeID)

		c.Want(models.Refused, "delete_car", args{"car": car}, "2 trips")
		c.Undo("undone", c.Want("ok", "delete_car", args{"car": car, "withExpenses": true}, "2 trips"))
		c.Want("ok", "get_trips", nil).Has(`{"total":2,"distance":72}`)
	})
}

func TestTheReadingsOfTripsJoinTheOdometer(t *testing.T) {
	on(t, []backend{local}, func(t *testing.T, c *testkit.Client) {
		c.Want("ok", "update_car", args{"car": addCar(c, "BMW", "X5", 0), "ownedSince": daysAgo(200)})
		c.Want("added", "add_trip", args{"date": daysAgo(100), "startMileage": 80_000, "distance": 100, "route": "To Lviv"})
		c.Want("added", "add_cost", args{"date": daysAgo(50), "category": "repair", "amount": 500})
		c.Want("added", "add_trip", args{"mileage": 85_100})

		total := testkit.Convert[models.CostReport](t, c.Want("ok", "get_cost_report", nil).Data).Total
		testkit.Equal(t, []float64{float64(total.Distance), total.CostPerDistance}, []float64{5100, 0.098})
		c.Want("ok", "set_reminder", args{"title": "Oil", "dueMileage": 86_630})
		testkit.Equal(t, remindersOf(t, c)[0].ExpectedDate, daysAgo(-30))
		c.Want("added", "add_trip", args{"mileage": 86_700}, "Oil")

		history := testkit.Convert[args](t, c.Want("ok", "export_expenses", args{"format": "html"}).Data)["text"].(string)
		if strings.Contains(history, "Lviv") || strings.Contains(history, string(daysAgo(100))) {
			t.Errorf("a buyer sees a trip:\n%s", history)
		}
	})
}

func TestTestDataHasTrips(t *testing.T) {
	on(t, []backend{local}, func(_ *testing.T, c *testkit.Client) {
		c.Want("ok", "seed_garage", args{"cars": 2, "expensesPerCar": 2}, "4 trips")
		cleared := c.Want("ok", "clear_garage", args{"apply": true}, "4 trips")
		c.Want("ok", "get_trips", nil).Has(`{"total":0}`)
		c.Undo("undone", cleared)
		c.Want("ok", "get_trips", nil).Has(`{"total":4,"businessDistance":84}`)
	})
}

func TestHostedQAutoKeepsNoTrips(t *testing.T) {
	on(t, []backend{hosted}, func(_ *testing.T, c *testkit.Client) {
		addCar(c, "BMW", "X5", 85_000)
		c.Want(models.Refused, "add_trip", args{"distance": 42}, "no logbook")
	})
}
