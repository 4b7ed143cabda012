package scenarios

import (
	"encoding/csv"
	"maps"
	"slices"
	"strings"
	"testing"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/testkit"
)

const mixedSheet = `Date,Odometer,Litres,Total,Type,Note
2025-03-01,50000,40,60,Fuel,first
2025-03-05,,30,45,Fuel,
2025-03-10,50600,40,62,Fuel,
2025-03-11,,,320,Service,
2025-03-12,,,50,Toll,
2025-03-12,,,50,Toll,
`

func importText(c *testkit.Client, text string, facts ...string) testkit.Reply {
	return c.Want("imported", "import_expenses", args{"text": text, "apply": true}, facts...)
}

func listCosts(t *testing.T, c *testkit.Client) []models.Cost {
	return testkit.Convert[models.CostPage](t, c.Want("ok", "get_costs", nil).Data).Costs
}

func TestARowThatWasCorrectedOrDeletedIsNotBroughtBack(t *testing.T) {
	on(t, withLogbook, func(t *testing.T, c *testkit.Client) {
		addCar(c, "BMW", "X5", 49_000)
		importText(c, mixedSheet).Has(`{"added":3,"costs":{"added":3,"alreadyPresent":0,"amount":420}}`)
		fills, costs := c.Fills(""), listCosts(t, c)
		c.Want("ok", "update_cost", args{"costId": costs[2].ID, "amount": 3200, "title": "Timing belt"})
		c.Want("ok", "delete_cost", args{"costId": costs[1].ID})
		c.Want("ok", "delete_expense", args{"expenseId": fills[0].ID})
		c.Want("ok", "update_expense", args{"expenseId": fills[1].ID, "liters": 31, "reportedAt": "2025-03-06"})
		c.Want("ok", "update_expense", args{"expenseId": fills[2].ID, "clear": "note"})
		edited := wholeGarage(c)

		c.Want("preview", "import_expenses", args{"text": mixedSheet}, "corrected", "deleted").
			Has(`{"added":0,"completed":0,"corrected":2,"deleted":2,"costs":{"added":0,"alreadyPresent":3,"amount":0}}`)
		testkit.Equal(t, importText(c, mixedSheet).ChangeID, "")
		testkit.Equal(t, wholeGarage(c), edited)

		// The file is saved in another form, gets a note, and grows.
		grown := strings.ReplaceAll(strings.Replace(mixedSheet, "45,Fuel,", "45.00,Fuel,Lviv", 1), ",", ";")
		importText(c,
			grown+"2025-03-12;;;50;Toll;\n").Has(`{"added":0,"completed":1,"costs":{"added":1,"alreadyPresent":3,"amount":50}}`)
	})
}

func TestEqualCostsAreToldApartByTheirNotes(t *testing.T) {
	on(t, []backend{local}, func(t *testing.T, c *testkit.Client) {
		addCar(c, "BMW", "X5", 49_000)
		const head, south = "Date,Odometer,Litres,Total,Type,Note\n2025-03-01,50000,40,60,Fuel,\n", "2025-03-12,,,5,Toll,south\n"
		importText(c, head+south)
		importText(c, head+"2025-03-12,,,5,Toll,north\n"+south)
		costs := listCosts(t, c)
		testkit.Equal(t, []models.Note{costs[0].Note, costs[1].Note}, []models.Note{"north", "south"})
	})
}

func TestAnExportDoesNotBringBackWhatWasCorrectedSince(t *testing.T) {
	on(t, withLogbook, func(t *testing.T, c *testkit.Client) {
		addCar(c, "BMW", "X5", 49_000)
		service := logCost(c, "service", 320)
		fill := c.Want("added", "add_expense", args{"liters": 4, "totalCost": 60})
		var files []string
		for _, records := range []string{"costs", "fills"} {
			exported := c.Want("ok", "export_expenses", args{"records": records})
			files = append(files, testkit.Convert[struct{ Text string }](t, exported.Data).Text)
		}
		c.Want("ok", "update_cost", args{"costId": idOf(t, service), "amount": 3200})
		c.Want("ok", "update_expense", args{"expenseId": idOf(t, fill), "liters": 40})
		for _, file := range files {
			testkit.Equal(t, importText(c, file, "corrected").ChangeID, "")
		}
		// What was logged by hand and then deleted may well be meant to come from the file.
		c.Want("ok", "delete_expense", args{"expenseId": idOf(t, fill)})
		importText(c, files[1]).Has(`{"added":1}`)
	})
}

func TestDeletedRowsComeBackWhenAskedFor(t *testing.T) {
	on(t, withLogbook, func(t *testing.T, c *testkit.Client) {
		addCar(c, "BMW", "X5", 49_000)
		first := importText(c, mixedSheet)
		other := strings.Replace(mixedSheet, ",62,", ",62.01,", 1) + "2025-03-20,51200,40,62,Fuel,\n"
		importText(c, other).Has(`{"added":1}`)
		c.Undo("undone", first)
		importText(c, other).Has(`{"added":3}`)

		c.Want("ok", "delete_expense", args{"expenseId": c.Fills("")[0].ID})
		importText(c, other, "restoreDeleted").Has(`{"added":0}`)
		c.Want("imported", "import_expenses", args{"text": other, "apply": true, "restoreDeleted": true}).Has(`{"added":1}`)
		if reply := importText(c, other); strings.Contains(reply.Text, `"deleted"`) {
			t.Error(reply.Text)
		}
	})
}

func TestTwoVehiclesOfOneModelAreNotMerged(t *testing.T) {
	fuelio := func(name, reading string) string {
		return "## Vehicle\nName,DistUnit,FuelUnit,ImportCSVDateFormat,Make,Model\n" + name + ",0,0,yyyy-MM-dd,BMW,X5\n" +
			"## Log\nData,Odo (km),Fuel (litres),Full,Price (optional)\n2025-03-01," + reading + ",40,1,60\n"
	}
	on(t, []backend{local}, func(_ *testing.T, c *testkit.Client) {
		addCar(c, "BMW", "X5", 49_000)
		importText(c, fuelio("Mine", "50000")).Has(`{"added":1}`)
		importText(c, fuelio("Mine", "50500")).Has(`{"added":1}`)
		c.Want(models.Ambiguous, "import_expenses", args{"text": fuelio("Other", "51000")})
	})
}

func TestRowsAreForgottenWithTheirImportOrTheirCar(t *testing.T) {
	on(t, withLogbook, func(_ *testing.T, c *testkit.Client) {
		const whole, nothing = `{"added":3,"costs":{"added":3,"alreadyPresent":0,"amount":420}}`, `{"added":0,"costs":{"added":0,"alreadyPresent":3,"amount":0}}`
		addCar(c, "BMW", "X5", 49_000)
		c.Undo("undone", importText(c, mixedSheet))
		importText(c, mixedSheet).Has(whole)

		c.Want("ok", "delete_expense", args{"expenseId": c.Fills("")[0].ID})
		deleteCar := args{"car": "X5", "withExpenses": true}
		c.Undo("undone", c.Want("ok", "delete_car", deleteCar))
		importText(c, mixedSheet).Has(nothing)

		c.Want("ok", "delete_car", deleteCar)
		addCar(c, "BMW", "X5", 49_000)
		importText(c, mixedSheet).Has(whole)
	})
}

func TestACostOfAnotherKindIsNotTheSameCost(t *testing.T) {
	on(t, []backend{local}, func(t *testing.T, c *testkit.Client) {
		addCar(c, "BMW", "X5", 49_000)
		c.Want("added", "add_cost", args{"category": "parking", "amount": 50, "date": "2025-03-12"})
		c.Want("added", "add_cost", args{"category": "toll", "amount": 50, "date": "2025-03-12"})
		const tolls = "Date,Car,Odometer (km),Category,Amount (USD),Title,Place,Note,Paid,Currency,Rate\n" +
			"2025-03-12,BMW X5,,toll,50,,,,,,\n2025-03-12,BMW X5,,toll,50,,,,,,\n"
		importText(c, tolls).Has(`{"costs":{"added":1,"alreadyPresent":1,"amount":50}}`)
		testkit.Equal(t, len(listCosts(t, c)), 3)
	})
}

func TestAFileThatNamesItsCarGoesToThatCarOrAsks(t *testing.T) {
	of := func(name string) string {
		return "Date,Car,Odometer,Litres,Total\n2025-03-01," + name + ",50000,40,60\n"
	}
	on(t, everywhere, func(t *testing.T, c *testkit.Client) {
		bmw := addCar(c, "BMW", "X5", 49_000)
		c.Want(models.Ambiguous, "import_expenses", args{"text": of("Ford Focus"), "apply": true}, "Ford Focus", bmw, "car")
		c.Want(models.Ambiguous, "import_expenses", args{"text": of(bmw), "apply": true})
		ford := addCar(c, "Ford", "Focus", 49_000)
		importText(c, of("Focus"), "Ford Focus")
		testkit.Equal(t, [2]int{len(c.Fills(bmw)), len(c.Fills(ford))}, [2]int{0, 1})
	})
}

func TestEachCarOfOurWorkbookStaysItself(t *testing.T) {
	for name, details := range map[string][2]args{
		"two models":            {{"model": "X5"}, {"model": "X6"}},
		"nothing but their ids": {{}, {}},
		"two plates":            {{"plate": "AA1111AA"}, {"plate": "BB2222BB"}},
		"two nicknames":         {{"nickname": "Blue"}, {"nickname": "Blue two"}},
	} {
		t.Run(name, func(t *testing.T) {
			on(t, []backend{local}, func(t *testing.T, c *testkit.Client) {
				for i, own := range details {
					car := args{"brand": "BMW", "model": "X5", "mileage": 1000, "allowDuplicate": true}
					maps.Copy(car, own)
					added := c.Want("added", "add_car", car)
					addFill(t, c, added.CarID, daysAgo(9-i), 2000+1000*i, 40, 60)
					c.Want("added", "add_cost", args{"car": added.CarID, "category": "tax", "amount": 100})
				}
				text := testkit.Convert[struct{ Text string }](t, c.Want("ok", "export_expenses", nil).Data).Text
				rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
				if err != nil {
					t.Fatal(err)
				}
				labels := []string{rows[1][1], rows[2][1]}
				c.Want("ok", "export_expenses", args{"path": "garage.xlsx"})
				c.Want("ok", "clear_garage", args{"apply": true})

				for _, label := range slices.Concat([]string{labels[1], labels[0]}, labels) {
					c.Want("imported", "import_expenses", args{"path": "garage.xlsx", "vehicle": label, "apply": true})
				}
				testkit.Equal(t, len(c.Cars()), 2)
				for _, car := range c.Cars() {
					testkit.Equal(t, len(c.Fills(car.ID.String())), 1)
				}
			})
		})
	}
}
