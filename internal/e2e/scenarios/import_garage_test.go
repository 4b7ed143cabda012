package scenarios

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"testing"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/testkit"
)

// drawGarage fills an account through its tools, as a user would.
func drawGarage(c *testkit.Client, random *rand.Rand) {
	pick := func(values ...any) any { return values[random.IntN(len(values))] }
	given := func(all args) args {
		maps.DeleteFunc(all, func(_ string, value any) bool { return value == nil })
		return all
	}
	c.Want("ok", "update_account", given(args{
		"currency": pick("eur", "kes", "usd"), "distanceUnits": pick("km", "ml"),
		"volumeUnit": pick(nil, "l", "uk_gal"), "timeZone": pick(nil, "Europe/Kyiv"),
	}))
	for range 1 + random.IntN(4) {
		mileage, days := pick(0, 500, 84_000).(int), 400
		name := pick([2]string{"Audi", "TT"}, [2]string{"Audi", "TT"}, [2]string{"Land Rover", "=1+1"}).([2]string)
		fuel := pick(nil, "diesel", "electric")
		car := c.Want("added", "add_car", given(args{
			"brand": name[0], "model": name[1], "mileage": mileage, "allowDuplicate": true, "fuel": fuel,
			"nickname": pick(nil, nil, "Синя"), "plate": pick(nil, nil, "AA 1"), "year": pick(nil, 2017),
			"fillsToFull": pick(nil, true), "vin": pick(nil, "00123"), "note": pick(nil, "5W-30\n2.3 bar"),
		})).CarID
		if random.IntN(2) == 0 {
			c.Want("ok", "update_car", args{"car": car, "ownedSince": daysAgo(500)})
		}
		for range pick(0, 3, 12).(int) {
			days, mileage = days-1-random.IntN(20), max(1, mileage+pick(0, 200, 450).(int))
			switch pick("fill", "fill", "cost", "trip", "reminder") {
			case "fill":
				c.Want("added", "add_expense", given(args{
					"car": car, "reportedAt": daysAgo(days), "mileage": pick(mileage, mileage, nil), "force": true,
					"quantity": 10 + random.IntN(30), "totalCost": pick(0, 61.234, 80), "full": pick(nil, true, false),
					"station": pick(nil, "@home"), "note": pick(nil, "two\nlines"),
				}))
			case "cost":
				c.Want("added", "add_cost", given(args{
					"car": car, "date": daysAgo(days), "mileage": pick(nil, mileage), "amount": pick(0, 90, -40.5),
					"category": pick("service", "insurance", "other"), "title": pick(nil, "Oil", "Test"),
					"jobs": pick(nil, []string{"Oil", "Belt"}), "force": true,
				}))
			case "trip":
				trip := pick(args{"distance": 12.375}, args{"mileage": mileage}, args{"mileage": mileage, "distance": 0.6}).(args)
				maps.Copy(trip, given(args{
					"car": car, "date": daysAgo(days), "purpose": pick(nil, "=Client", "Total"), "route": pick(nil, "Київ, центр"),
					"business": pick(nil, true), "force": true,
				}))
				c.Want("added", "add_trip", trip)
			default:
				schedule := pick(args{}, args{"everyDistance": 9000}, args{"dueMileage": 99_000},
					args{"everyMonths": 12, "dueDate": daysAgo(days - 20)}).(args)
				schedule["car"], schedule["title"] = car, pick("Oil", "Test", "Belt")
				c.Call("set_reminder", schedule)
			}
		}
		if edit := pick(nil, args{"mileage": mileage + 70}, args{"soldOn": daysAgo(3)}); edit != nil {
			edit.(args)["car"] = car
			c.Want("ok", "update_car", edit.(args))
		}
	}
}

// drawFiles attaches a few files, of which several have the same name or the same bytes.
func drawFiles(t *testing.T, c *testkit.Client, random *rand.Rand) {
	names := []string{"scan.pdf", "../../=1+1", "Чек №1, копія.PNG", `C:\NUL`}
	for _, list := range [][2]string{{"get_cars", "car"}, {"get_expenses", "expenseId"}, {"get_costs", "costId"}} {
		for _, record := range listedBy(t, c, list[0]) {
			for range random.IntN(5) - 2 {
				pdf, to := testkit.PDF(random.IntN(6), 300), args{list[1]: record.ID}
				c.Call("attach_file", testkit.Upload(names[random.IntN(len(names))], pdf, to))
			}
		}
	}
}

// shownOf returns what the tools show of a garage, without its ids, and with a hash of each file.
func shownOf(t *testing.T, c *testkit.Client) []any {
	account := testkit.Convert[models.Settings](t, c.Want("ok", "get_account", nil).Data)
	shown := []any{account, c.Want("ok", "get_cars", nil).Data}
	for _, car := range c.Cars() {
		for _, tool := range []string{
			"get_expenses", "get_costs", "get_trips", "get_reminders", "get_fuel_report", "get_cost_report",
		} {
			shown = append(shown, c.Want("ok", tool, args{"car": car.ID.String()}).Data)
		}
	}
	text, err := json.Marshal(shown)
	if err != nil {
		t.Fatal(err)
	}
	text = regexp.MustCompile(`"(id|carId|expenseId)":\d+`).ReplaceAll(text, []byte(`"$1":0`))
	text = regexp.MustCompile(models.FileURIPrefix+`\d+`).ReplaceAllFunc(text, func(uri []byte) []byte {
		content, err := c.ReadFile(string(uri))
		if err != nil {
			t.Fatal(err)
		}
		return fmt.Appendf(nil, "%x", sha256.Sum256(content))
	})
	return testkit.Convert[[]any](t, json.RawMessage(text))
}

func workbookOf(t *testing.T, c *testkit.Client) string { return exportOf(t, c, models.XLSX) }

func exportOf(t *testing.T, c *testkit.Client, format models.FileFormat) string {
	reply := c.Want("ok", "export_expenses", args{"format": format, "content": true})
	return testkit.Convert[struct{ Content string }](t, reply.Data).Content
}

func TestAWorkbookMovesAWholeGarage(t *testing.T) {
	if testkit.Race {
		t.Skip("it makes one call at a time, and takes minutes under the race detector")
	}
	t.Parallel()
	for seed := range uint64(12) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			from, to := local.connect(t), []backend{local, local, onPostgres, apiProcess}[seed%4].connect(t)
			random, format := rand.New(rand.NewPCG(seed, 0)), models.XLSX
			drawGarage(from, random)
			if seed%3 > 0 {
				drawFiles(t, from, random)
				format = models.Zip
			}
			want, empty := shownOf(t, from), shownOf(t, to)
			request := args{"content": exportOf(t, from, format)}

			to.Want("preview", "import_expenses", request)
			testkit.Equal(t, shownOf(t, to), empty)
			request["apply"] = true
			change := to.Want("imported", "import_expenses", request).ChangeID
			testkit.Equal(t, shownOf(t, to), want)

			// It adds nothing a second time, here or where it came from.
			for _, c := range []*testkit.Client{to, from} {
				testkit.Equal(t, c.Want("imported", "import_expenses", request).ChangeID, "")
				testkit.Equal(t, shownOf(t, c), want)
			}
			to.Want("undone", "undo", args{"changeId": change, "apply": true})
			testkit.Equal(t, shownOf(t, to), empty)
		})
	}
}

func TestAWorkbookComesInWholeOrNotAtAll(t *testing.T) {
	t.Parallel()
	from, to := local.connect(t), local.connect(t)
	for i := range 2 {
		addCar(from, "Audi", "TT", i)
	}
	for i := range models.MaxCars - 1 {
		addCar(to, "BMW", "X5", i)
	}
	to.Want(models.Refused, "import_expenses", args{"content": workbookOf(t, from), "apply": true})
	testkit.Equal(t, len(to.Cars()), models.MaxCars-1)
}

func TestAWorkbookComesInBesideACarOfItsModel(t *testing.T) {
	t.Parallel()
	from, to := local.connect(t), local.connect(t)
	addFill(t, from, addCar(from, "Audi", "TT", 10), daysAgo(3), 100, 40, 60)
	addCar(to, "Audi", "TT", 90_000)
	to.Want("added", "add_cost", args{"category": "wash", "amount": 9})
	before := to.Cars()[0]
	to.Want("imported", "import_expenses", args{"content": workbookOf(t, from), "apply": true}, "new Audi TT")
	testkit.Equal(t, to.Cars()[1], before)
}

// The files were written by the releases of storage formats 1 and 2, from an account in euros and miles.
func TestTheWorkbooksOfEarlierReleasesComeIn(t *testing.T) {
	t.Parallel()
	folder, err := filepath.Abs("testdata/logs")
	if err != nil {
		t.Fatal(err)
	}
	for file, want := range map[string]struct {
		cars int
		holdings
	}{
		"format1.xlsx": {3, holdings{4, 160, 240, 0, 0, 0, 0}},
		"format2.xlsx": {4, holdings{4, 160, 240, 1, 90, 1, 1}},
	} {
		c := testkit.InProcess(t, testkit.Settings{"QAUTO_FILES_DIR": folder})
		for range 2 {
			c.Want("imported", "import_expenses", args{"path": file, "apply": true})
			testkit.Equal(t, len(c.Cars()), want.cars)
			testkit.Equal(t, holdingsOf(t, c), want.holdings)
		}
		c.Want("ok", "get_account", nil).Has(`{"currency": "eur", "distanceUnits": "ml"}`)
	}
}
