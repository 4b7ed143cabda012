package scenarios

import (
	"fmt"
	"strings"
	"testing"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/testkit"
)

// importMonths gives a new car a fill and a service in each of some months from January 2015.
func importMonths(c *testkit.Client, months int) {
	log := "Date,Odometer,Litres,Total,Type,Note\n"
	for i := range months {
		month := fmt.Sprintf("%d-%02d", 2015+i/12, 1+i%12)
		log += fmt.Sprintf("%s-05,%d,40,%d,Fuel,\n%[1]s-20,,,%[4]d,Service,\n", month, 1000+600*i, 60+i%7, 30+i%50)
	}
	c.Want("imported", "import_expenses", args{"text": log, "car": addCar(c, "BMW", "X5", 900), "apply": true})
}

func TestAReportStaysWithinItsSize(t *testing.T) {
	on(t, []backend{local}, func(t *testing.T, c *testkit.Client) {
		for range testkit.Size(3, models.MaxCars, models.MaxCars) {
			importMonths(c, 120)
		}
		for _, tool := range []string{"get_fuel_report", "get_cost_report"} {
			short := c.Want("ok", tool, args{"groupBy": "month"}, "from", "car")
			whole := c.Want("ok", tool, args{"groupBy": "month", "detail": "whole"})
			if len(short.Text) > models.MaxReportBytes || strings.Count(whole.Text, `"period"`) < 360 {
				t.Errorf("%s has %d bytes, and %d when whole", tool, len(short.Text), len(whole.Text))
			}
			short.Has(`{"shortened":true}`)
		}

		year := c.Want("ok", "get_cost_report", args{"from": "2016-01-01", "to": "2016-12-31"}, "2016-09")
		testkit.Equal(t, len(testkit.Convert[models.CostReport](t, year.Data).Total.Periods), 12)
	})
}

func TestAMonthsReportEqualsThatMonthOfTheWhole(t *testing.T) {
	on(t, withExtensions, func(t *testing.T, c *testkit.Client) {
		importMonths(c, 130)
		month := args{"from": "2020-06-01", "to": "2020-06-30"}
		fuel := testkit.Convert[models.FuelReport](t, c.Want("ok", "get_fuel_report", month).Data)
		costs := testkit.Convert[models.CostReport](t, c.Want("ok", "get_cost_report", month).Data)
		whole := args{"groupBy": "month", "detail": "whole"}
		testkit.Equal(t, fuel.Cars[0].Periods[0],
			testkit.Convert[models.FuelReport](t, c.Want("ok", "get_fuel_report", whole).Data).Cars[0].Periods[65])
		testkit.Equal(t, costs.Cars[0].Periods[0],
			testkit.Convert[models.CostReport](t, c.Want("ok", "get_cost_report", whole).Data).Cars[0].Periods[65])
	})
}

func TestAFigureInGallonsIsRoundedOnce(t *testing.T) {
	on(t, []backend{local}, func(_ *testing.T, c *testkit.Client) {
		c.Want("ok", "update_account", args{"distanceUnits": "ml", "volumeUnit": "us_gal"})
		addCar(c, "BMW", "X5", 900)
		for i := range 12 {
			fill := args{
				"reportedAt": daysAgo(99 - i), "mileage": 1000 + 250*i, "quantity": 10, "totalCost": 34.46,
				"full": true,
			}
			c.Want("added", "add_expense", fill)
		}
		c.Want("ok", "get_fuel_report", args{"tripDistance": 100}, "3.45", "25.00")
	})
}

func TestWhereFuelWasCheapest(t *testing.T) {
	on(t, withExtensions, func(_ *testing.T, c *testkit.Client) {
		addCar(c, "BMW", "X5", 900)
		importText(c, "Date,Odometer,Litres,Total,Station\n2025-03-01,1000,40,64,Dear\n2025-03-09,1500,40,60,Cheap\n")
		c.Want("ok", "get_fuel_report", args{"groupBy": "station"}, "Cheap", "0.10")
		c.Want(models.InvalidInput, "get_cost_report", args{"groupBy": "station"}, "groupBy")
	})
}

func TestWhatASoldCarCostToOwn(t *testing.T) {
	on(t, []backend{local}, func(_ *testing.T, c *testkit.Client) {
		importMonths(c, 30)
		c.Want("ok", "update_car", args{"soldOn": "2017-06-30"})
		c.Want("added", "add_cost", args{"category": "sale", "amount": 8000, "date": "2017-06-30"})
		c.Want("ok", "get_cost_report", nil, "purchase", "2017-04")
		c.Want("added", "add_cost", args{"car": "X5", "category": "purchase", "amount": 9500, "date": "2015-01-02"})
		c.Want("ok", "get_cost_report", nil, "1500.00")
	})
}

func TestACostSettlesOnlyTheTimeThatIsDue(t *testing.T) {
	on(t, []backend{local}, func(_ *testing.T, c *testkit.Client) {
		addCar(c, "BMW", "X5", 900)
		c.Want("ok", "set_reminder", args{"title": "Next test", "dueDate": daysAgo(-340)})
		c.Want("ok", "set_reminder", args{"title": "Late test", "dueDate": daysAgo(40)})
		c.Want("added", "add_cost", args{"category": "other", "amount": 50, "title": "Next test", "date": daysAgo(25)})
		c.Want("added", "add_cost", args{"category": "other", "amount": 50, "title": "late test", "date": daysAgo(43)})
		c.Want("ok", "get_reminders", nil, "Next test").HasItems(1)
	})
}
