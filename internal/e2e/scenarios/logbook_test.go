package scenarios

import (
	"net/http"
	"strings"
	"testing"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/testkit"
)

func idOf(t *testing.T, reply testkit.Reply) models.ID {
	return testkit.Convert[struct{ ID models.ID }](t, reply.Data).ID
}

func fuelReportOf(t *testing.T, c *testkit.Client, more args) models.CarReport {
	return testkit.Convert[models.FuelReport](t, c.Want("ok", "get_fuel_report", more).Data).Cars[0]
}

func TestFillingUp(t *testing.T) {
	on(t, withExtensions, func(t *testing.T, c *testkit.Client) {
		addCar(c, "BMW", "X5", 83_920)
		c.Want("added", "add_expense", args{
			"mileage": 83_920, "liters": 40, "totalCost": 2200, "currency": "UAH", "full": true, "reportedAt": daysAgo(20),
		})
		c.Want("ok", "get_account", nil).Has(`{"currency":"uah"}`)
		c.Want("ok", "set_reminder", args{"title": "Insurance", "dueDate": daysAgo(-10)})

		c.Want("added", "add_expense", args{"liters": 10, "totalCost": 560, "full": false, "reportedAt": daysAgo(15)}).
			Has(`{"mileage":0,"full":false}`)
		atOKKO := args{
			"mileage": 84_520, "liters": 32, "totalCost": 1820, "station": "OKKO", "full": true, "reportedAt": daysAgo(10),
		}
		fill := idOf(t, c.Want("added", "add_expense", atOKKO, "7.00", "Insurance"))
		c.Want("already_exists", "add_expense", with(atOKKO, args{"note": "new"}), "note").Has(`{"note":null}`)
		c.Want("added", "add_expense", args{
			"mileage": 86_000, "liters": 30, "totalCost": 1700, "full": true, "missedBefore": true,
		})

		report := fuelReportOf(t, c, nil)
		testkit.Equal(t, []any{report.Method, report.LitersPer100Km, report.Fills}, []any{models.Estimate, 7.0, 4})
		c.Want("ok", "get_expenses", args{"query": "okko"}).Has(`{"total":1}`)

		c.Want("ok", "update_expense", args{"expenseId": fill, "note": "Rain", "station": ""}).
			Has(`{"full":true,"station":"OKKO","note":"Rain"}`)
		c.Want(models.InvalidInput, "update_expense", args{"expenseId": fill, "note": "Sun", "clear": "note"}, "note")
		c.Want(models.InvalidInput, "update_expense", args{"expenseId": fill, "clear": "note,liters"}, "liters")
		c.Want("ok", "update_expense", args{"expenseId": fill, "clear": "Station, full,mileage"}).
			Has(`{"full":null,"station":null,"mileage":0,"note":"Rain"}`)
	})
}

func TestAlwaysFillingTheTankMakesAHistoryExact(t *testing.T) {
	on(t, withExtensions, func(t *testing.T, c *testkit.Client) {
		car := addCar(c, "Audi", "TT", 900)
		for i, liters := range []float64{40, 42, 42} {
			addFill(t, c, car, daysAgo(30-10*i), 1000+600*i, liters, 60)
		}
		testkit.Equal(t, fuelReportOf(t, c, nil).MarginPer100Km, 3.5)
		c.Want("ok", "update_car", args{"car": car, "fillsToFull": true})
		c.Want("ok", "update_car", args{"car": car, "year": 2015}).Has(`{"fillsToFull":true}`)
		report := fuelReportOf(t, c, nil)
		got := []any{report.Method, report.LitersPer100Km, report.MarginPer100Km, len(report.Tanks)}
		testkit.Equal(t, got, []any{models.FullToFull, 7.0, 0.18, 2})
	})
}

func TestAnyFuel(t *testing.T) {
	on(t, withExtensions, func(t *testing.T, c *testkit.Client) {
		c.Want("added", "add_car", args{"brand": "Lada", "model": "Niva", "fuel": "lpg", "fillsToFull": true})
		c.Want("added", "add_expense", args{"car": "Niva", "mileage": 1000, "liters": 40, "totalCost": 30})
		c.Want("added", "add_expense", args{"car": "Niva", "mileage": 1450, "liters": 45, "totalCost": 33}, "10.00")
		c.Want("added", "add_expense", args{
			"car": "Niva", "mileage": 1450, "liters": 45, "totalCost": 33, "fuel": "petrol", "full": false,
		})
		c.Want(models.Refused, "add_expense", args{
			"car": "Niva", "mileage": 1450, "liters": 44, "totalCost": 7, "fuel": "lpg",
		}, "1450")
		testkit.Equal(t, len(fuelReportOf(t, c, args{"car": "Niva"}).Fuels), 2)

		c.Want("added", "add_car", args{"brand": "Nissan", "model": "Leaf", "fuel": "electric", "fillsToFull": true})
		c.Want("added", "add_expense", args{"car": "Leaf", "mileage": 1000, "quantity": 30, "unitPrice": 0.2})
		c.Want("added", "add_expense", args{"car": "Leaf", "mileage": 1300, "quantity": 48, "totalCost": 0}, "16.00", "kWh").
			Has(`{"liters":0,"quantity":48,"unit":"kwh","totalCost":0}`)
		for _, day := range []int{3, 2} { // the same charge on two days is no repeat
			c.Want("added", "add_expense", args{"car": "Leaf", "quantity": 10, "totalCost": 2, "reportedAt": daysAgo(day)})
		}
		c.Want("already_exists", "add_expense", args{"car": "Leaf", "quantity": 10, "totalCost": 2, "reportedAt": daysAgo(2)})
		c.Want(models.InvalidInput, "add_expense", args{"car": "Leaf", "kwh": 48, "totalCost": 0}, "quantity")

		lpgInALeaf := args{"car": "Leaf", "mileage": 1900, "liters": 40, "totalCost": 30, "fuel": "lpg"}
		wrongCar := idOf(t, c.Want("added", "add_expense", lpgInALeaf))
		c.Want("ok", "update_expense", args{"expenseId": wrongCar, "car": "Niva"}, "Niva")
		testkit.Equal(t, []models.Mileage{c.Cars()[0].Mileage, c.Cars()[1].Mileage}, []models.Mileage{1300, 1900})
	})
}

func TestGallonsAndForeignBills(t *testing.T) {
	on(t, withExtensions, func(t *testing.T, c *testkit.Client) {
		c.Want("ok", "update_account", args{
			"distanceUnits": "ml", "volumeUnit": "us_gal", "currency": "CAD", "name": "Олена", "country": "Canada",
		})
		c.Want("added", "add_car", args{"brand": "Ford", "model": "Focus", "fillsToFull": true})
		c.Want("added", "add_expense", args{"mileage": 1000, "quantity": 11.2, "unitPrice": 3.45}, "11.2").
			Has(`{"liters":42.397,"totalCost":38.64}`)
		c.Want("added", "add_expense", args{"mileage": 1300, "quantity": 12, "unitPrice": 3.45}, "25.00", "mpg")

		abroad := args{"mileage": 1600, "liters": 40, "totalCost": 30, "currency": "USD"}
		c.Want(models.InvalidInput, "add_expense", abroad, "rate", "CAD")
		fill := idOf(t, c.Want("added", "add_expense", with(abroad, args{"rate": 1.35})).
			Has(`{"totalCost":40.5,"paid":30,"currency":"usd","rate":1.35}`))
		c.Want(models.Ambiguous, "update_expense", args{"expenseId": fill, "totalCost": 31}, "USD", "CAD")
		c.Want(models.InvalidInput, "update_expense", args{
			"expenseId": fill, "totalCost": 31, "currency": "PLN", "clear": "rate",
		}, "rate")
		c.Want("ok", "update_expense", args{"expenseId": fill, "clear": "currency"}).
			Has(`{"totalCost":40.5,"paid":null,"rate":null}`)

		c.Want("ok", "update_account", args{"clear": "volumeUnit,country"}).
			Has(`{"volumeUnit":"l","country":null,"name":"Олена"}`)
		c.Want(models.InvalidInput, "update_account", args{"currency": "ABC", "force": true}, "currency")
	})
}

func TestTheBlueOne(t *testing.T) {
	on(t, withExtensions, func(t *testing.T, c *testkit.Client) {
		blue := args{"brand": "Skoda", "model": "Octavia", "mileage": 850_000, "nickname": "Blue", "plate": "AA 1234 BB"}
		car := c.Want("added", "add_car", blue).CarID
		c.Want("already_exists", "add_car", with(blue, args{"year": 2015}), "year")
		c.Want("added", "add_car", with(blue, args{"nickname": "Red", "plate": "7777"}))
		for _, nearMiss := range []string{"Porshe", "Auid", "BMW AG", "X5"} {
			c.Want(models.NotFound, "add_car", args{"brand": nearMiss, "model": "Z"}, "custom")
		}

		reminder := args{"car": "the blue one", "title": "Oil", "everyDistance": 10_000}
		c.Want("ok", "set_reminder", reminder).Has(`{"carId":` + car + `,"dueMileage":860000}`)
		c.Want(models.Refused, "update_car", args{"car": "аа1234вв", "mileage": 85_000}, "force")
		c.Want("ok", "update_car", args{"car": "aa1234bb", "mileage": 85_000, "force": true}).
			Has(`{"mileage":85000,"initialMileage":85000}`)
		testkit.Equal(t, remindersOf(t, c)[0].DueMileage, 95_000)
		addFill(t, c, "blue", "", 85_400, 40, 60)
		c.Want(models.Refused, "update_car", args{"car": "blue", "mileage": 85_399, "force": true}, "85400")

		c.Want(models.Ambiguous, "add_cost", args{"category": "wash", "amount": 5}, "Blue", "Red")
		c.Want("ok", "update_car", args{"car": "blue", "soldOn": daysAgo(0)})
		c.Want("added", "add_cost", args{"category": "wash", "amount": 5}, "Red")
		testkit.Equal(t, len(c.Fills("")), 1)
		testkit.Equal(t, len(remindersOf(t, c)), 0)
		c.Want("ok", "update_car", args{"car": "7777", "clear": "nickname"}).Has(`{"nickname":null,"plate":"7777"}`)
	})
}

func TestAnOddFillIsStoredWithAWarningAndSetsNoTripCost(t *testing.T) {
	on(t, everywhere, func(t *testing.T, c *testkit.Client) {
		car := addCar(c, "BMW", "X5", 900)
		for i := range 4 {
			addFill(t, c, car, daysAgo(40-10*i), 1000+500*i, 40, 2280)
		}
		trip := fuelReportOf(t, c, args{"tripDistance": 500}).TripCost
		c.Want("added", "add_expense", args{"mileage": 2600, "liters": 4.5, "totalCost": 3200}, "looks wrong", "57.00")
		testkit.Equal(t, fuelReportOf(t, c, args{"tripDistance": 500}).TripCost, trip)
	})
}

func TestABackendWithoutALogbookRefusesBeforeAnythingChanges(t *testing.T) {
	t.Parallel()
	qauto, c := withFaults(t, nil)
	car := addCar(c, "BMW", "X5", 1000)
	other := addCar(c, "Audi", "TT", 1000)
	fill := addFill(t, c, car, daysAgo(0), 1100, 40, 60)
	qauto.Intercept(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		if r.Method != http.MethodGet || r.Header.Get(models.ExtensionsHeader) != "" {
			t.Errorf("QAuto was sent %s", testkit.Route(r))
		}
		next.ServeHTTP(w, r)
	})
	older := args{"car": car, "mileage": 1050, "liters": 40, "totalCost": 60, "reportedAt": daysAgo(5)}
	for tool, calls := range map[string][]args{
		"add_expense": {
			with(older, args{"full": false}), with(older, args{"note": "x"}),
			with(older, args{"mileage": nil}), with(older, args{"totalCost": 0}),
			with(older, args{"currency": "EUR", "rate": 1.1}),
			with(older, args{"liters": nil, "quantity": 10, "unit": "us_gal"}),
		},
		"update_expense": {
			{"expenseId": fill.ID, "liters": 41, "station": "x"},
			{"expenseId": fill.ID, "clear": "mileage"}, {"expenseId": fill.ID, "car": other},
		},
		"get_expenses":   {{"query": "x"}},
		"add_car":        {{"model": "X5", "mileage": 1000, "plate": "x"}},
		"update_car":     {{"car": car, "mileage": 2000, "year": 2015}, {"car": other, "mileage": 900, "force": true}},
		"update_account": {{"name": "Other", "volumeUnit": "us_gal"}, {"currency": "czk", "force": true}},
		"add_cost":       {{"car": car, "category": "wash", "amount": 5}},
		"set_reminder":   {{"car": car, "title": "Oil", "everyMonths": 12}},
		"get_costs":      {nil}, "get_cost_report": {nil}, "get_reminders": {nil}, "undo": {{"apply": true}},
	} {
		for _, call := range calls {
			c.Want(models.Refused, tool, call, "logbook")
		}
	}
}

func TestASaleBeforeACarsRecordsIsDoubted(t *testing.T) {
	on(t, withExtensions, func(t *testing.T, c *testkit.Client) {
		car := addCar(c, "BMW", "X5", 1000)
		addFill(t, c, car, daysAgo(10), 1500, 40, 60)
		c.Want("added", "add_cost", args{"category": "wash", "amount": 5, "date": daysAgo(5)})
		c.Want("ok", "update_car", args{"car": car, "soldOn": daysAgo(11)}, "1 fill and 1 cost")
		c.Want("ok", "update_car", args{"car": car, "soldOn": daysAgo(10)}, "has 1 cost")
		reply := c.Want("ok", "update_car", args{"car": car, "soldOn": daysAgo(5)})
		if strings.Contains(reply.Message, "cost") {
			t.Errorf("a cost on the day of the sale is doubted: %s", reply.Message)
		}
	})
}

func TestAnEmptyListOfFieldsToClearIsNoChange(t *testing.T) {
	on(t, []backend{local}, func(_ *testing.T, c *testkit.Client) {
		addCar(c, "BMW", "X5", 1000)
		for _, empty := range []string{"[]", ","} {
			c.Want(models.InvalidInput, "update_car", args{"clear": empty})
			c.Want("ok", "update_car", args{"clear": empty, "plate": "AA 1"}).Has(`{"plate":"AA 1"}`)
		}
	})
}
