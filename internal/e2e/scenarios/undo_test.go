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

func undoLatest(t *testing.T, c *testkit.Client) {
	t.Helper()
	latest := testkit.Convert[models.ChangeHistory](t, c.Want("preview", "undo", nil).Data)
	c.Want("undone", "undo", args{"changeId": latest.ID, "apply": true})
}

func logCost(c *testkit.Client, category string, amount int) testkit.Reply {
	return c.Want("added", "add_cost", args{"category": category, "amount": amount, "date": daysAgo(5)})
}

func TestUndoTakesBackTheChangeThatItNames(t *testing.T) {
	on(t, withLogbook, func(t *testing.T, c *testkit.Client) {
		c.Want(models.NotFound, "undo", nil, "30 days")
		c.Want("imported", "import_expenses", args{"text": threeFills, "brand": "BMW", "model": "X5", "apply": true})
		wash := logCost(c, "wash", 10)
		c.Want("preview", "undo", nil, "wash", wash.ChangeID).Has(`{"tool":"add_cost"}`)
		history := testkit.Convert[models.ChangeHistory](t, c.Want("preview", "undo", nil).Data)
		testkit.Equal(t, []string{history.ID, history.Earlier[0].Tool}, []string{wash.ChangeID, "import_expenses"})
		repair := logCost(c, "repair", 900) // from another chat
		both := wholeGarage(c)

		for _, guess := range []args{{"apply": true}, {"apply": true, "changeId": "latest"}} {
			testkit.Equal(t, c.Want(models.Ambiguous, "undo", guess, wash.ChangeID, repair.ChangeID).ChangeID, "")
		}
		c.Want(models.InvalidInput, "undo", args{"apply": true, "changeId": wash.ChangeID, "costId": 1}, "costId")
		for _, id := range []string{"nosuchchange", "../cars", "a b", "Ы"} {
			c.Want(models.NotFound, "undo", args{"apply": true, "changeId": id})
		}
		c.Want("preview", "undo", args{"changeId": wash.ChangeID}, "wash")
		testkit.Equal(t, wholeGarage(c), both)

		undone := c.Undo("undone", wash)
		c.Want("ok", "get_costs", nil, "repair").Has(`{"total":1}`)
		without := wholeGarage(c)
		testkit.Equal(t, c.Undo("undone", wash, "already").ChangeID, "")
		testkit.Equal(t, wholeGarage(c), without)

		c.Undo("undone", undone)
		testkit.Equal(t, wholeGarage(c), both)
		c.Undo("undone", wash)
		testkit.Equal(t, wholeGarage(c), without)
	})
}

func TestOnlyAReplyThatWroteHasAChangeID(t *testing.T) {
	on(t, withExtensions, func(t *testing.T, c *testkit.Client) {
		for _, call := range []struct {
			tool string
			args args
		}{
			{"add_car", args{"brand": "BMW", "model": "X5"}},
			{"import_expenses", args{"text": threeFills, "apply": true}},
			{"add_cost", args{"category": "wash", "amount": 5}},
			{"update_car", args{"plate": "AA1234BB"}},
			{"update_account", args{"currency": "usd"}},
			{"set_reminder", args{"title": "Oil", "everyMonths": 12}},
			{"call_api", args{"method": "DELETE", "path": "/expenses/1"}},
			{"clear_garage", args{"apply": true}},
		} {
			first, again := c.Call(call.tool, call.args), c.Call(call.tool, call.args)
			if first.ChangeID == "" || again.ChangeID != "" {
				t.Errorf("%s gave %s, and then %s", call.tool, first.Text, again.Text)
			}
		}
	})
}

func TestUndoIsRefusedOnlyByWhatIsInItsWay(t *testing.T) {
	type client = *testkit.Client
	fill := func(c client, days, reading int) testkit.Reply {
		return c.Want("added", "add_expense",
			args{"reportedAt": daysAgo(days), "mileage": reading, "liters": 40, "totalCost": 60})
	}
	call := func(c client, tool string, arguments args) testkit.Reply { return c.Want("ok", tool, arguments) }
	var none testkit.Reply
	// Each story returns a change, and the later one that is in its way, if any.
	stories := map[string]func(t *testing.T, c client) (change, inTheWay testkit.Reply){
		"a correction": func(t *testing.T, c client) (_, _ testkit.Reply) {
			wash := logCost(c, "wash", 10)
			return wash, call(c, "update_cost", args{"costId": idOf(t, wash), "amount": 11})
		},
		"a correction that was undone": func(t *testing.T, c client) (_, _ testkit.Reply) {
			wash := logCost(c, "wash", 10)
			c.Undo("undone", call(c, "update_cost", args{"costId": idOf(t, wash), "amount": 11}))
			return wash, none
		},
		"a record of the new car": func(_ *testing.T, c client) (_, _ testkit.Reply) {
			car := c.Want("added", "add_car", args{"brand": "Audi", "model": "TT"})
			return car, c.Want("added", "add_cost", args{"car": "TT", "category": "wash", "amount": 1})
		},
		"the deletion of its car": func(t *testing.T, c client) (_, _ testkit.Reply) {
			deleted := call(c, "delete_cost", args{"costId": idOf(t, logCost(c, "wash", 10))})
			return deleted, call(c, "delete_car", args{"car": "X5"})
		},
		"a fill in its place": func(t *testing.T, c client) (_, _ testkit.Reply) {
			return call(c, "delete_expense", args{"expenseId": idOf(t, fill(c, 20, 2000))}), fill(c, 10, 1900)
		},
		"the same cost, logged again": func(t *testing.T, c client) (_, _ testkit.Reply) {
			return call(c, "delete_cost", args{"costId": idOf(t, logCost(c, "wash", 10))}), logCost(c, "wash", 10)
		},
		"a twin that was there before": func(t *testing.T, c client) (_, _ testkit.Reply) {
			logCost(c, "toll", 10)
			twin := idOf(t, logCost(c, "toll", 11))
			call(c, "update_cost", args{"costId": twin, "amount": 10})
			return call(c, "delete_cost", args{"costId": twin}), none
		},
		"an amount in the new currency": func(_ *testing.T, c client) (_, _ testkit.Reply) {
			return call(c, "update_account", args{"currency": "uah"}), logCost(c, "wash", 10)
		},
		"a reminder in the new unit": func(_ *testing.T, c client) (_, _ testkit.Reply) {
			toMiles := call(c, "update_account", args{"distanceUnits": "ml"})
			return toMiles, call(c, "set_reminder", args{"title": "Oil", "dueMileage": 6000})
		},
		"another currency than the deleted cost's": func(t *testing.T, c client) (_, _ testkit.Reply) {
			call(c, "update_account", args{"currency": "uah"})
			deleted := call(c, "delete_cost", args{"costId": idOf(t, logCost(c, "wash", 10))})
			return deleted, call(c, "update_account", args{"currency": "eur"})
		},
		"fills that moved the car's start and mileage": func(_ *testing.T, c client) (_, _ testkit.Reply) {
			named := call(c, "update_car", args{"nickname": "Blue"})
			fill(c, 30, 900)
			fill(c, 3, 2000)
			return named, none
		},
		"a cost that settled the reminder": func(_ *testing.T, c client) (_, _ testkit.Reply) {
			reminder := call(c, "set_reminder", args{"title": "Oil", "everyDistance": 9000})
			c.Want("added", "add_cost", args{"category": "service", "title": "Oil", "amount": 1})
			return reminder, none
		},
		"other cars, after a deleted one": func(_ *testing.T, c client) (_, _ testkit.Reply) {
			fill(c, 20, 2000)
			deleted := call(c, "delete_car", args{"car": "X5", "withExpenses": true})
			addCar(c, "Audi", "TT", 1000)
			fill(c, 10, 1500)
			return deleted, none
		},
	}
	for name, story := range stories {
		t.Run(name, func(t *testing.T) {
			on(t, []backend{local}, func(t *testing.T, c client) {
				addCar(c, "BMW", "X5", 1000)
				change, inTheWay := story(t, c)
				if inTheWay.ChangeID != "" {
					before := wholeGarage(c)
					c.Undo(models.Refused, change, inTheWay.ChangeID)
					testkit.Equal(t, wholeGarage(c), before)
					c.Undo("undone", inTheWay)
				}
				if c.Undo("undone", change).ChangeID == "" {
					t.Error("nothing was taken back")
				}
			})
		})
	}
}

func TestTheCurrencyOfAFirstBillStaysForTheLaterOnes(t *testing.T) {
	on(t, withLogbook, func(_ *testing.T, c *testkit.Client) {
		addCar(c, "BMW", "X5", 1000)
		inEuros := args{"category": "wash", "amount": 10, "currency": "eur"}
		c.Undo("undone", c.Want("added", "add_cost", inEuros))
		c.Want("ok", "get_account", nil).Has(`{"currency":"usd","currencyIsDefault":true}`)

		first := c.Want("added", "add_cost", inEuros)
		logCost(c, "toll", 5)
		c.Undo("undone", first)
		c.Want("ok", "get_account", nil).Has(`{"currency":"eur"}`)
	})
}

var withLogbook = []backend{local, apiProcess, onPostgres}

var onPostgres = backend{"PostgreSQL", func(t *testing.T, adjust ...func(*config.Config)) *testkit.Client {
	database := testkit.Settings{"QAUTO_DATABASE": pgtest.Start(t).NewDatabase(t)}
	return testkit.InProcess(t, allToolsets.With(database), adjust...)
}}

func TestEachUndoGivesBackTheStateBeforeOneWrite(t *testing.T) {
	if testkit.Race {
		t.Skip("it makes one call at a time, and takes minutes under the race detector")
	}
	on(t, withLogbook, func(t *testing.T, c *testkit.Client) {
		random := testkit.Random(t, 0)
		states, worked := []string{wholeGarage(c)}, map[string]bool{}
		var changes []testkit.Reply
		for range testkit.Size(70, 400, 2000) {
			writes := randomWrites(random, c)
			tools := slices.Sorted(maps.Keys(writes))
			tool := tools[random.IntN(len(tools))]
			reply := c.Call(tool, writes[tool])
			if state := wholeGarage(c); state != states[len(states)-1] {
				states, worked[tool] = append(states, state), true
				changes = append(changes, reply)
				testkit.Equal(t, reply.Code, "")
			}
		}
		if len(worked) < 9 {
			t.Errorf("too few tools changed anything: %v", worked)
		}
		for i, want := range slices.Backward(states[:len(states)-1]) {
			c.Undo("undone", changes[i])
			if wholeGarage(c) != want {
				testkit.Equal(t, wholeGarage(c), want)
				t.FailNow()
			}
		}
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
			"mileage": pick(nil, reading), "title": "Oil", "currency": "EUR", "rate": 1.2345, "force": true,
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
		writes["update_cost"] = args{"costId": id, "car": car, "place": text, "mileage": reading, "force": true}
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
