package scenarios

import (
	"fmt"
	"iter"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"testing"

	"qauto-mcp/internal/config"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/testkit"
	"qauto-mcp/internal/testkit/pgtest"
)

// wholeGarage is all that the tools show of an account.
func wholeGarage(c *testkit.Client) (state string) {
	for _, tool := range []string{"get_account", "get_cars", "get_reminders"} {
		state += string(c.Want("ok", tool, nil).Data) + "\n"
	}
	for _, tool := range []string{"get_expenses", "get_costs"} {
		state += string(c.Want("ok", tool, args{"limit": 500}).Data) + "\n"
	}
	return state
}

func TestUndoThat(t *testing.T) {
	on(t, withExtensions, func(t *testing.T, c *testkit.Client) {
		c.Want(models.NotFound, "undo", nil, "30 days")
		empty := wholeGarage(c)
		c.Want("imported", "import_expenses", args{"text": threeFills, "brand": "BMW", "model": "X5", "apply": true})
		imported := wholeGarage(c)
		c.Want("ok", "delete_car", args{"car": "X5", "withExpenses": true}, "undo")

		c.Want("preview", "undo", nil, "BMW X5", "3 fills").Has(`{"tool":"delete_car"}`)
		c.Want(models.InvalidInput, "undo", args{"apply": true, "expenseId": 1}, "expenseId")
		testkit.Equal(t, wholeGarage(c), empty)
		c.Want("undone", "undo", args{"apply": true})
		testkit.Equal(t, wholeGarage(c), imported)

		fill := c.Fills("")[0]
		edit := func(cost models.Money) {
			fill.TotalCost = cost
			c.Want("ok", "call_api", args{"method": "PUT", "path": "/expenses/" + fill.ID.String(), "body": fill}).
				Has(`{"statusCode":200}`)
		}
		cost := fill.TotalCost
		edit(1)
		c.Want(models.Refused, "undo", args{"apply": true}, "other means")
		edit(cost)
		c.Want("undone", "undo", args{"apply": true})
		testkit.Equal(t, wholeGarage(c), empty)
	})
}

var onPostgres = backend{"PostgreSQL", func(t *testing.T, adjust ...func(*config.Config)) *testkit.Client {
	database := testkit.Settings{"QAUTO_DATABASE": pgtest.Start(t).NewDatabase(t)}
	return testkit.InProcess(t, allToolsets.With(database), adjust...)
}}

func TestEachUndoGivesBackTheStateBeforeOneWrite(t *testing.T) {
	on(t, []backend{local, apiProcess, onPostgres}, func(t *testing.T, c *testkit.Client) {
		random := testkit.Random(t, 0)
		states, worked := []string{wholeGarage(c)}, map[string]bool{}
		for range testkit.Size(70, 400, 2000) {
			writes := randomWrites(random, c)
			tools := slices.Sorted(maps.Keys(writes))
			tool := tools[random.IntN(len(tools))]
			reply := c.Call(tool, writes[tool])
			if state := wholeGarage(c); state != states[len(states)-1] {
				states, worked[tool] = append(states, state), true
				testkit.Equal(t, reply.Code, "")
			}
		}
		if len(worked) < 9 {
			t.Errorf("too few tools changed anything: %v", worked)
		}
		for _, want := range slices.Backward(states[:len(states)-1]) {
			c.Want("undone", "undo", args{"apply": true})
			if wholeGarage(c) != want {
				testkit.Equal(t, wholeGarage(c), want)
				t.FailNow()
			}
		}
		c.Want(models.NotFound, "undo", args{"apply": true})
	})
}

// randomWrites returns a call of each tool that writes, for the garage as it is. Some of them will be refused.
func randomWrites(random *rand.Rand, c *testkit.Client) map[string]args {
	pick := func(choices ...any) any { return choices[random.IntN(len(choices))] }
	day, number := random.IntN(300), 1+random.IntN(100_000)
	date, reading, text := daysAgo(300-day), 1000+100*day, fmt.Sprint("text ", number)
	writes := map[string]args{
		"add_car": {
			"brand": pick("BMW", "Kia"), "model": "X5", "mileage": reading, "nickname": text, "fuel": pick(nil, "lpg"),
		},
		"import_expenses": {
			"text": fmt.Sprintf("date,odometer,liters,cost\n%s,%d,40,60\n%s,%d,40,60\n",
				date, reading, date.AddDays(-9), reading-900),
			"brand": "Audi", "model": "TT", "newCar": true, "apply": true,
		},
	}
	cars := c.Cars()
	if len(cars) == 0 {
		return writes
	}
	car := cars[random.IntN(len(cars))].ID
	maps.Copy(writes, map[string]args{
		"update_account": {
			"country": text, "volumeUnit": pick(nil, "us_gal", "l"), "currency": pick(nil, "czk"), "force": true,
		},
		"update_car": {
			"car": car, "plate": text, "mileage": pick(nil, reading), "force": true,
			"brand": pick(nil, "Opel"), "clear": pick(nil, "fuel"),
		},
		"add_expense": {"car": car, "reportedAt": date, "mileage": pick(nil, reading),
			"quantity": 30.125, "unit": pick("l", "us_gal", "kwh"),
			"totalCost": number, "full": pick(nil, true, false), "note": text, "force": true},
		"add_cost": {
			"car": car, "category": "service", "amount": number, "date": date,
			"mileage": pick(nil, reading), "title": "Oil", "currency": "EUR", "rate": 1.2345,
		},
		"set_reminder": {"car": car, "title": pick("oil", text), "everyDistance": number},
	})
	if random.IntN(3) == 0 {
		writes["delete_car"] = args{"car": car, "withExpenses": true}
	}
	for id := range anyOf(random, c, "get_expenses") {
		writes["update_expense"] = args{
			"expenseId": id, "station": text, "car": pick(nil, car), "clear": pick(nil, "mileage"), "force": true,
		}
		writes["delete_expense"] = args{"expenseId": id}
	}
	for id := range anyOf(random, c, "get_costs") {
		writes["update_cost"] = args{"costId": id, "car": car, "place": text, "mileage": reading}
		writes["delete_cost"] = args{"costId": id}
	}
	for id := range anyOf(random, c, "get_reminders") {
		writes["delete_reminder"] = args{"reminderId": id}
	}
	return writes
}

var anID = regexp.MustCompile(`"id":(\d+)`)

// anyOf yields the id of one record that a tool lists, if it lists any.
func anyOf(random *rand.Rand, c *testkit.Client, tool string) iter.Seq[string] {
	return func(yield func(string) bool) {
		if ids := anID.FindAllStringSubmatch(c.Want("ok", tool, nil).Text, -1); ids != nil {
			yield(ids[random.IntN(len(ids))][1])
		}
	}
}
