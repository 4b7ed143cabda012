package scenarios

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/testkit"
)

func TestLoggingAFill(t *testing.T) {
	on(t, everywhere, func(t *testing.T, c *testkit.Client) {
		addCar(c, "BMW", "X5", 83000)
		addFill(t, c, "", "", 84000, 40, 2300)
		addCar(c, "Audi", "TT", 0)

		fill := args{"car": "x5", "liters": "41.3", "totalCost": 2350, "mileage": 84520}
		added := c.Want("added", "add_expense", fill, "56.90", "520 km")
		testkit.Equal(t, string(added.Data),
			fmt.Sprintf(`{"id":2,"carId":1001,"reportedAt":"%s","mileage":84520,"liters":41.3,"totalCost":2350}`, daysAgo(0)))
		testkit.Equal(t, c.Want("already_exists", "add_expense", fill).Data, added.Data)

		fill["liters"] = 42
		c.Want(models.Refused, "add_expense", fill, "2", "update_expense")
		delete(fill, "car")
		c.Want(models.Ambiguous, "add_expense", fill, "BMW X5", "Audi TT")
		fill["carId"], fill["date"] = 1001, "2025-01-01"
		c.Want(models.InvalidInput, "add_expense", fill, "carId", "car", "date", "reportedAt")
	})
}

func TestAnyTwoAmountsGiveTheThird(t *testing.T) {
	on(t, everywhere, func(_ *testing.T, c *testkit.Client) {
		addCar(c, "BMW", "X5", 100)
		for want, fill := range map[string]args{
			`{"liters":25.87,"totalCost":1500}`:  {"mileage": 200, "totalCost": 1500, "pricePerLiter": 57.99},
			`{"liters":40.5,"totalCost":67.19}`:  {"mileage": 300, "liters": 40.5, "pricePerLiter": 1.659},
			`{"liters":25.9,"totalCost":1500}`:   {"mileage": 400, "liters": 25.9, "totalCost": 1500, "pricePerLiter": 57.99},
			`{"liters":12.345,"totalCost":20.1}`: {"mileage": 500, "liters": 12.345, "totalCost": 20.1},
		} {
			c.Want("added", "add_expense", fill).Has(want)
		}
		c.Want(models.InvalidInput, "add_expense", args{
			"mileage": 600, "liters": 30, "totalCost": 1500, "pricePerLiter": 57.99,
		}, "1739.70", "1500")
		c.Want("added", "add_expense", args{"mileage": 550, "totalCost": 1500, "pricePerLiter": 57.99}, "57.99")
		c.Want("added", "add_expense", args{"mileage": 560, "liters": 40, "totalCost": 2008, "pricePerLiter": 50}, "50.20")
		c.Want(models.InvalidInput, "add_expense", args{"mileage": 600, "liters": 30}, "totalCost", "pricePerLiter")
		c.Want(models.InvalidInput, "add_expense", args{
			"mileage": 600, "totalCost": 999999, "pricePerLiter": 1,
		}, "0.01", "9999")
		c.Want(models.InvalidInput, "add_expense", args{
			"mileage": 600, "liters": 1, "totalCost": 1, "reportedAt": "0025-01-01",
		}, "1900-01-01")
	})
}

func TestAForgottenFill(t *testing.T) {
	on(t, everywhere, func(t *testing.T, c *testkit.Client) {
		addCar(c, "BMW", "X5", 80000)
		fill := func(days, mileage int) args {
			return args{"reportedAt": daysAgo(days), "mileage": mileage, "liters": 40, "totalCost": 2300}
		}
		c.Want("added", "add_expense", fill(0, 82000))
		c.Want("added", "add_expense", fill(14, 81000), string(daysAgo(0))) // the creation date that was moved
		testkit.Equal(t, c.Cars()[0].CarCreatedAt.Date(), daysAgo(14))
		for _, reading := range []int{80500, 81000, 82000, 82001} {
			c.Want(models.Refused, "add_expense", args{
				"reportedAt": daysAgo(7), "mileage": reading, "liters": 1, "totalCost": 1,
			}, "81001", "81999")
		}
		c.Want("added", "add_expense", fill(7, 81001), "1 km")
		c.Want(models.InvalidInput, "add_expense", fill(-1, 83000), string(daysAgo(0)))
		testkit.Equal(t, len(c.Fills("")), 3)
	})
}

var olderThanTheCar = args{"reportedAt": daysAgo(14), "mileage": 84000, "liters": 40, "totalCost": 2300}

func TestAFillOlderThanItsCar(t *testing.T) {
	on(t, withExtensions, func(t *testing.T, c *testkit.Client) {
		addCar(c, "BMW", "X5", 84520)
		c.Want(models.Refused, "add_expense", args{"mileage": 8452, "liters": 40, "totalCost": 2300}, "84520", "force")
		c.Want("added", "add_expense", olderThanTheCar, string(daysAgo(0)))
		car := c.Cars()[0]
		testkit.Equal(t, [2]models.Mileage{car.InitialMileage, car.Mileage}, [2]models.Mileage{83999, 84520})
		testkit.Equal(t, car.CarCreatedAt.Date(), daysAgo(14))
	})
}

func TestHostedCannotTakeAFillOlderThanItsCar(t *testing.T) {
	on(t, []backend{hosted}, func(t *testing.T, c *testkit.Client) {
		addCar(c, "BMW", "X5", 84520)
		before := c.Cars()
		c.Want(models.Refused, "add_expense", olderThanTheCar, "add_car", "84000")
		testkit.Equal(t, c.Cars(), before)

		addFill(t, c, "", "", 85000, 40, 2300)
		c.Want(models.Refused, "add_expense", args{
			"reportedAt": daysAgo(14), "mileage": 85100, "liters": 40, "totalCost": 2300,
		}, "84521", "84999")
	})
}

func TestCorrectingATypo(t *testing.T) {
	on(t, everywhere, func(t *testing.T, c *testkit.Client) {
		addCar(c, "BMW", "X5", 83000)
		typo := args{"mileage": 842500, "liters": 41.3, "totalCost": 2350}
		c.Want(models.Refused, "add_expense", typo, "83000", "force")
		first := addFill(t, c, "", daysAgo(9), 83800, 40, 2300)
		c.Want(models.Refused, "add_expense", typo, "83800", "force")
		typo["force"] = true
		fill := testkit.Convert[models.Expense](t, c.Want("added", "add_expense", typo).Data)

		fixed := c.Want("ok", "update_expense", args{
			"expenseId": fill.ID, "mileage": 84250, "liters": nil, "reportedAt": "",
		}, "450 km")
		fill.Mileage = 84250
		testkit.Equal(t, c.Fills("")[0], fill)
		stuck := c.Cars()[0].Mileage != 84250
		if stuck != strings.HasSuffix(t.Name(), "hosted") || stuck != strings.Contains(fixed.Message, "842500") {
			t.Errorf("the car is at %d after: %s", c.Cars()[0].Mileage, fixed.Message)
		}

		c.Want(models.Refused, "update_expense", args{"expenseId": fill.ID, "mileage": 93801}, "force")
		c.Want("ok", "update_expense", args{"expenseId": fill.ID, "mileage": 93800})
		c.Want(models.Refused, "update_expense", args{"expenseId": fill.ID, "reportedAt": daysAgo(10)}, "83800")
		c.Want("ok", "update_expense", args{"expenseId": first.ID, "reportedAt": daysAgo(30)}, string(daysAgo(9)))
		testkit.Equal(t, c.Cars()[0].CarCreatedAt.Date(), daysAgo(30))
		c.Want(models.InvalidInput, "update_expense", args{"expenseId": fill.ID}, "mileage", "liters")
		c.Want(models.NotFound, "update_expense", args{"expenseId": 999, "liters": 5}, "get_expenses")
	})
}

func TestADeletedFillCanBePutBack(t *testing.T) {
	on(t, everywhere, func(t *testing.T, c *testkit.Client) {
		fill := addFill(t, c, addCar(c, "BMW", "X5", 100), daysAgo(3), 500, 41.3, 2350)
		deleted := testkit.Convert[models.Expense](t, c.Want("ok", "delete_expense", args{"expenseId": fill.ID}).Data)
		testkit.Equal(t, deleted, fill)
		c.Want(models.NotFound, "delete_expense", args{"expenseId": fill.ID})
		addFill(t, c, deleted.CarID.String(), deleted.ReportedAt,
			int(deleted.Mileage), float64(deleted.Liters), float64(deleted.TotalCost))
	})
}

func datedToday() string { return fmt.Sprintf(`{"reportedAt":%q}`, daysAgo(0)) }

// A zone a whole day from UTC is, at any hour, what Kyiv is just after midnight or California in the evening.
func TestWhenTheUsersDayIsAheadOfQAutos(t *testing.T) {
	on(t, []backend{hosted}, func(t *testing.T, c *testkit.Client) {
		addCar(c, "BMW", "X5", 100)
		c.Want("added", "add_expense", args{"mileage": 200, "liters": 5, "totalCost": 9}, "UTC").Has(datedToday())
		named := args{"mileage": 300, "liters": 5, "totalCost": 9, "reportedAt": daysAgo(-1)}
		c.Want("added", "add_expense", named, "UTC").Has(datedToday())
		c.Want("already_exists", "add_expense", named)
		c.Want(models.InvalidInput, "add_expense", args{
			"mileage": 400, "liters": 5, "totalCost": 9, "reportedAt": daysAgo(-2),
		}, string(daysAgo(-1)))
		testkit.Equal(t, len(c.Fills("")), 2)
	}, inZone(time.FixedZone("ahead", 24*60*60)))
}

func TestWhenTheUsersDayIsBehindQAutos(t *testing.T) {
	on(t, []backend{hosted}, func(t *testing.T, c *testkit.Client) {
		addCar(c, "BMW", "X5", 100)
		testkit.Equal(t, addFill(t, c, "", "", 200, 5, 9).ReportedAt, daysAgo(1))
		addFill(t, c, "", daysAgo(0), 300, 5, 9)
		c.Want("already_exists", "add_expense", args{"mileage": 300, "liters": 5, "totalCost": 9})
		c.Want("added", "add_expense", args{"mileage": 400, "liters": 5, "totalCost": 9}, "UTC").Has(datedToday())
	}, inZone(time.FixedZone("behind", -24*60*60)))
}

// history is a sheet of a fill every few days until yesterday, each after 500 km.
func history(fills, everyDays int, liters float64) string {
	sheet := "Date,Odometer,Liters,Total\n"
	for i := range fills {
		sheet += fmt.Sprintf("%s,%d,%g,%g\n", daysAgo(1+(fills-1-i)*everyDays), 1000+500*i, liters, 2*liters)
	}
	return sheet
}

func TestListingAndReportingOverAllPages(t *testing.T) {
	on(t, everywhere, func(t *testing.T, c *testkit.Client) {
		c.Want("ok", "get_fuel_report", nil)
		c.Want("imported", "import_expenses", args{"text": history(45, 7, 50), "model": "X5", "apply": true})
		c.Want("imported", "import_expenses", args{"text": history(21, 7, 30), "model": "Panda", "apply": true})

		wantPage := func(reply testkit.Reply, listed, total int) {
			t.Helper()
			page := testkit.Convert[testkit.Page](t, reply.Data)
			testkit.Equal(t, [2]int{len(page.Expenses), page.Total}, [2]int{listed, total})
		}
		wantPage(c.Want("ok", "get_expenses", nil, "offset", "20"), 20, 66)
		wantPage(c.Want("ok", "get_expenses", args{"offset": 70}), 0, 66)
		wantPage(c.Want("ok", "get_expenses", args{"car": "x5", "from": daysAgo(15), "to": daysAgo(8)}), 2, 2)
		c.Want(models.InvalidInput, "get_expenses", args{"from": daysAgo(1), "to": daysAgo(2)}, "from", "to")
		for i, fill := range c.Fills("x5") {
			testkit.Equal(t, fill.Mileage, models.Mileage(23000-500*i))
		}

		reply := c.Want("ok", "get_fuel_report", args{"tripDistance": 540}, "Fiat Panda")
		report := testkit.Convert[models.FuelReport](t, reply.Data)
		byName := map[string][3]float64{}
		for _, car := range report.Cars {
			byName[car.Car] = [3]float64{car.LitersPer100Km, car.CostPerDistance, car.TripCost}
		}
		testkit.Equal(t, byName, map[string][3]float64{"BMW X5": {10, 0.2, 108}, "Fiat Panda": {6, 0.12, 64.8}})
		testkit.Equal(t, report.Total.LitersPer100Km, 8.75)

		c.Want("ok", "update_account", args{"distanceUnits": "ml", "force": true})
		byYear := c.Want("ok", "get_fuel_report", args{"car": "x5", "groupBy": "year"})
		inMiles := testkit.Convert[models.FuelReport](t, byYear.Data)
		testkit.Equal(t, [2]float64{inMiles.Cars[0].LitersPer100Km, inMiles.Cars[0].MpgUs}, [2]float64{6.21, 37.85})
	})
}

func TestRepliesStaySmallWithAThousandFills(t *testing.T) {
	on(t, []backend{local}, func(t *testing.T, c *testkit.Client) {
		imported := c.Want("imported", "import_expenses", args{
			"text": history(1000, 1, 41.37), "model": "X5", "apply": true,
		}).Has(`{"added":1000}`)
		recent := c.Want("ok", "get_fuel_report", args{"from": daysAgo(690)})
		for _, reply := range []testkit.Reply{
			imported, recent, c.Want("ok", "get_fuel_report", nil), c.Want("ok", "get_expenses", nil),
		} {
			if len(reply.Text) >= 8000 {
				t.Errorf("%d bytes: %.100s", len(reply.Text), reply.Text)
			}
		}
	})
}

func TestPagesThatDoNotAddUpAreNotPassedOffAsWhole(t *testing.T) {
	t.Parallel()
	qauto, c := withFaults(t, nil)
	addCar(c, "BMW", "X5", 0)
	page := `{"status":"ok","data":[{"id":1,"carId":"1001","reportedAt":"2025-03-01T00:00:00.000Z",` +
		`"mileage":"5","liters":"1.5","totalCost":2}]`
	qauto.On("GET /expenses", 100, testkit.Answer(200, page+`,"totalItems":2}`))
	c.Want(models.Unavailable, "get_fuel_report", nil)

	qauto.On("GET /expenses", 100, testkit.Answer(200, page+`}`))
	values := models.ExpenseValues{ReportedAt: "2025-03-01", Mileage: 5, Liters: 1.5, TotalCost: 2}
	testkit.Equal(t, c.Fills(""), []models.Expense{{ID: 1, CarID: 1001, ExpenseValues: values}})
}
