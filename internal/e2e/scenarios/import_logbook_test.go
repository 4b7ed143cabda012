package scenarios

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/testkit"
)

const biFuel = `## Vehicle
Name,DistUnit,FuelUnit,Make,Model,Tank1Type,Tank2Type
Blue,0,0,Ford,Focus,100,400
## Log
Data,Odo (km),Fuel (litres),Full,Price (optional),City (optional),Notes (optional),Missed,TankNumber
2025-03-20,50900,41,1,1230,,,0,2
2025-03-10,50450,45,1,1350,OKKO,зима,0,2
2025-03-10,50450,10,0,560,OKKO,,0,1
2025-03-01,50000,40,1,1200,,,0,2
## Costs
CostTitle,Date,Odo,CostTypeID,Notes,Cost
Oil,2025-03-11,50460,1,,900
Bridge,2025-03-12,0,7,,50
Bridge,2025-03-12,504700,7,,50
Next oil,2099-01-01,0,1,,0
`

// logbook is all the records of a garage.
type logbook struct {
	Fills     []models.Expense
	Costs     []models.Cost
	Reminders []models.Reminder
}

func readLogbook(t *testing.T, c *testkit.Client, car string) logbook {
	t.Helper()
	return logbook{
		Fills:     c.Fills(car),
		Costs:     testkit.Convert[models.CostPage](t, c.Want("ok", "get_costs", args{"car": car, "limit": 500}).Data).Costs,
		Reminders: testkit.Convert[[]models.Reminder](t, c.Want("ok", "get_reminders", args{"car": car}).Data),
	}
}

func TestImportCompletesAnOlderHistoryAndCanBeUndone(t *testing.T) {
	on(t, withExtensions, func(t *testing.T, c *testkit.Client) {
		// The LPG tank, as it is stored without the logbook.
		car := addCar(c, "Ford", "Focus", 49999)
		addFill(t, c, car, "2025-03-01", 50000, 40, 1200)
		kept := addFill(t, c, car, "2025-03-10", 50450, 45, 1350)
		c.Want("ok", "update_expense", args{"expenseId": kept.ID, "note": "mine"})
		before := readLogbook(t, c, car)

		summary := previewThenApply(t, c, args{"text": biFuel})
		counts := [5]int{summary.Added, summary.AlreadyPresent, summary.Completed, summary.NotFuel, summary.Refused}
		testkit.Equal(t, counts, [5]int{2, 2, 2, 4, 0})
		testkit.Equal(t, summary.Costs, models.ImportedCosts{Added: 3, Amount: 1000})
		testkit.Equal(t, summary.Sample[0].ExpenseDetails, models.ExpenseDetails{
			Full: models.No, Fuel: models.Petrol, Station: "OKKO",
		})
		completed, _ := lists.Find(c.Fills(car), func(fill models.Expense) bool { return fill.ID == kept.ID })
		testkit.Equal(t, completed.ExpenseDetails, models.ExpenseDetails{
			Full: models.Yes, Fuel: models.LPG, Station: "OKKO", Note: "mine",
		})
		testkit.Equal(t, c.Cars()[0].Mileage, 50900) // not the mistyped reading of a toll

		again := previewThenApply(t, c, args{"text": biFuel})
		testkit.Equal(t, [3]int{again.Added, again.AlreadyPresent, again.Completed}, [3]int{0, 4, 0})
		testkit.Equal(t, again.Costs, models.ImportedCosts{AlreadyPresent: 3})

		undoLatest(t, c)
		testkit.Equal(t, readLogbook(t, c, car), before)
	})
}

func TestANewCostIsNotTakenForAStoredOneOfTheSameAmount(t *testing.T) {
	on(t, []backend{local}, func(_ *testing.T, c *testkit.Client) {
		const start, parking = "Date,Odometer,Litres,Total,Note\n2024-01-15,60000,40,70,\n", "2024-02-16,,,50,Parking\n"
		addCar(c, "Audi", "TT", 0)
		c.Want("imported", "import_expenses", args{"text": start + parking, "apply": true})
		c.Want("imported", "import_expenses", args{"text": start + "2024-02-16,,,50,Oil change\n" + parking, "apply": true})
		c.Want("ok", "get_costs", args{"query": "oil"}).Has(`{"total":1}`)
		c.Want("ok", "get_costs", nil).Has(`{"total":2}`)
	})
}

func TestWithoutTheLogbookThePreviewSaysWhatIsLeftOut(t *testing.T) {
	on(t, []backend{hosted}, func(t *testing.T, c *testkit.Client) {
		request := args{"text": biFuel, "model": "Focus"}
		c.Want(models.Ambiguous, "import_expenses", request, "tank")
		request["tank"] = 2
		reply := c.Want("preview", "import_expenses", request, "4", "1000").
			Has(`{"added":3,"notFuel":4,"costs":{"added":0,"alreadyPresent":0,"amount":0}}`)
		testkit.Contains(t, reply.Text, "flags", "stations", "notes")
		c.Want(models.Refused, "export_expenses", args{"records": "costs"})
	})
}

func TestImportWarnsOfAnotherCar(t *testing.T) {
	on(t, []backend{local}, func(t *testing.T, c *testkit.Client) {
		c.Want("preview", "import_expenses", args{"text": biFuel, "model": "Fiesta"}, "Ford Focus", "Ford Fiesta")
		reply := c.Want("preview", "import_expenses", args{"text": biFuel, "model": "Focus"})
		if strings.Contains(reply.Text, "same car") {
			t.Errorf("a warning for the right car: %s", reply.Text)
		}
		// The car and the file's question come in one reply.
		c.Want(models.Ambiguous, "import_expenses", args{"text": readLog(t, "trip-distances")}, "brand", "firstMileage")
	})
}

// fillLogbook gives a new car a random logbook through the tools.
func fillLogbook(c *testkit.Client, random *rand.Rand, model string) {
	pick := func(values ...any) any { return values[random.IntN(len(values))] }
	c.Want("added", "add_car", args{
		"model": model, "mileage": 20_000, "nickname": "=" + model,
		"fuel": pick("", "diesel"), "fillsToFull": pick(true, false),
	})
	for i := range 8 {
		day, reading := daysAgo(200-20*i), 10_000+500*i
		for _, fuel := range []any{pick("", "diesel"), pick("lpg", "cng", "electric", "adblue")}[:1+random.IntN(2)] {
			fill := args{
				"car": model, "reportedAt": day, "mileage": pick(reading, reading, nil), "fuel": fuel,
				"quantity": float64(20_000+random.IntN(9999)) / 1000, "force": true,
				"totalCost": pick(0, 40.125, 55), "full": pick(true, false, nil), "missedBefore": pick(true, nil, nil),
				"station": pick("", "@OKKO"), "note": pick("", "-5°\nзима"),
			}
			if fuel == "" && random.IntN(2) == 0 {
				fill["unit"], fill["totalCost"], fill["currency"], fill["rate"] = "uk_gal", 68.5, "czk", 0.0421
			}
			c.Want("added", "add_expense", fill)
		}
		title := fmt.Sprint(pick("Oil", "Insurance", "+Tyres"))
		if random.IntN(2) == 0 {
			c.Want("ok", "set_reminder", args{
				"car": model, "title": title, "everyDistance": 10_000,
				"everyMonths": pick(nil, 12), "dueDate": pick(nil, daysAgo(-40)),
			})
		}
		c.Want("added", "add_cost", args{
			"car": model, "date": pick(day, daysAgo(0)), "category": pick("service", "other", "purchase"),
			"amount": 100 + i, "title": pick(title, ""),
			"mileage": pick(nil, reading), "place": pick("", "СТО"),
		})
	}
}

func TestAWorkbookBringsOneCarAtATime(t *testing.T) {
	t.Parallel()
	for seed := range uint64(1) {
		folder := testkit.Settings{"QAUTO_FILES_DIR": t.TempDir()}
		from, to := testkit.InProcess(t, folder, inZone(time.UTC)), testkit.InProcess(t, folder, inZone(time.UTC))
		random := rand.New(rand.NewPCG(seed, 1))
		fillLogbook(from, random, "Focus")
		fillLogbook(from, random, "TT")
		from.Want("ok", "export_expenses", args{"path": "all.xlsx"})
		from.Want("ok", "export_expenses", nil, "records", "XLSX")

		for _, car := range []string{"Ford Focus", "Audi TT"} {
			brand, model, _ := strings.Cut(car, " ")
			request := args{"path": "all.xlsx", "vehicle": car, "apply": true}
			if model == "TT" { // the first needs no name, because the garage is empty
				request["brand"], request["model"] = brand, model
			}
			for range 2 {
				to.Want("imported", "import_expenses", request).Has(`{"refused":0}`)
				want, got := readLogbook(t, from, model), readLogbook(t, to, model)
				if diff := cmp.Diff(want, got, cmpopts.IgnoreTypes(models.ID(0))); diff != "" {
					t.Fatalf("seed %d, %s (-exported +imported):\n%s", seed, car, diff)
				}
			}
		}
		for i, car := range from.Cars() {
			testkit.Equal(t, to.Cars()[i].CarDetails, car.CarDetails)
		}
	}
}
