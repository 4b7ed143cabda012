package scenarios

import (
	"fmt"
	"slices"
	"testing"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/testkit"
)

func TestASecondFillAtOneReading(t *testing.T) {
	on(t, withExtensions, func(t *testing.T, c *testkit.Client) {
		addCar(c, "Ford", "Focus", 900)
		fill := func(days, mileage int, liters float64) args {
			return args{"reportedAt": daysAgo(days), "mileage": mileage, "liters": liters, "totalCost": 2 * liters, "full": true}
		}
		c.Want("added", "add_expense", fill(9, 1000, 40))
		c.Want("added", "add_expense", fill(5, 1500, 30))
		c.Want("added", "add_expense", fill(5, 1500, 5), "same reading", "7.00")
		c.Want("already_exists", "add_expense", fill(5, 1500, 5))
		report := testkit.Convert[models.FuelReport](t, c.Want("ok", "get_fuel_report", nil).Data).Cars[0]
		testkit.Equal(t, []any{report.LitersPer100Km, len(report.Tanks)}, []any{7.0, 1})

		// Another tankful does not fit in, so it is taken for a correction.
		again := fill(5, 1500, 31)
		c.Want(models.Refused, "add_expense", again, "update_expense", "force")
		again["force"] = true
		c.Want("added", "add_expense", again)

		for _, kWh := range []int{10, 11} {
			charge := args{"reportedAt": daysAgo(2), "mileage": 1600, "quantity": kWh, "unit": "kwh", "totalCost": 3}
			c.Want("added", "add_expense", charge)
		}
	})
}

func TestAReceiptAndAnAppHaveOneFill(t *testing.T) {
	on(t, withExtensions, func(t *testing.T, c *testkit.Client) {
		addCar(c, "Ford", "Focus", 900)
		receipt := func(days int) args { return args{"reportedAt": daysAgo(days), "liters": 36.02, "totalCost": 54} }
		c.Want("added", "add_expense", receipt(30))
		withReading := args{"reportedAt": daysAgo(30), "mileage": 1000, "liters": 36, "totalCost": 54, "station": "WOG"}
		c.Want("already_exists", "add_expense", withReading).Has(`{"mileage": 1000, "liters": 36.02, "station": "WOG"}`)
		c.Want("already_exists", "add_expense", receipt(30))
		c.Want("added", "add_expense", receipt(29), "same amounts")

		c.Want("added", "add_expense", receipt(20))
		c.Want("added", "add_expense", receipt(10))
		file := fmt.Sprintf("Date,Odometer,Litres,Cost\n%s,1500,36,54\n%s,2000,36,54\n", daysAgo(20), daysAgo(12))
		c.Want("imported", "import_expenses", args{"text": file, "apply": true}, "count twice", "Lines: 3.").
			Has(`{"added": 1, "alreadyPresent": 1, "completed": 1}`)
		var readings []models.Mileage
		for _, fill := range c.Fills("") {
			readings = append(readings, fill.Mileage)
		}
		testkit.Equal(t, slices.Sorted(slices.Values(readings)), []models.Mileage{0, 0, 1000, 1500, 2000})
	})
}

func TestReadingsFromTripsNeverRefuseARow(t *testing.T) {
	on(t, withExtensions, func(t *testing.T, c *testkit.Client) {
		car := addCar(c, "Ford", "Focus", 900)
		addFill(t, c, car, daysAgo(25), 1400, 20, 30)
		addFill(t, c, car, daysAgo(10), 1950, 38, 57)
		file := fmt.Sprintf("Date,Trip,Litres,Cost\n%s,0,40,60\n%s,500,35,52\n%[2]s,0,34,51\n%s,500,38,57\n",
			daysAgo(30), daysAgo(28), daysAgo(10))
		c.Want("imported", "import_expenses", args{"text": file, "firstMileage": 1000, "apply": true}, "has none").
			Has(`{"added": 3, "alreadyPresent": 1, "refused": 0}`)
	})
}
