package scenarios

import (
	"encoding/base64"
	"maps"
	"slices"
	"strings"
	"testing"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/testkit"
)

// holdings are what a car has after an import.
type holdings struct {
	Fills          int
	Quantity, Cost float64
	Costs          int
	Amount         float64
	Titled         int
	Reminders      int
}

func holdingsOf(t *testing.T, c *testkit.Client) (got holdings) {
	for _, fill := range c.Fills("") {
		got.Fills, got.Quantity, got.Cost = got.Fills+1, got.Quantity+fill.Bought(), got.Cost+float64(fill.TotalCost)
	}
	for _, cost := range testkit.Convert[models.CostPage](t, c.Want("ok", "get_costs", nil).Data).Costs {
		got.Costs, got.Amount, got.Titled = got.Costs+1, got.Amount+float64(cost.Amount), got.Titled+min(1, len(cost.Title))
	}
	got.Quantity = models.Round(got.Quantity, 2)
	got.Cost, got.Amount = models.Round(got.Cost, 2), models.Round(got.Amount, 2)
	got.Reminders = len(remindersOf(t, c))
	return got
}

func TestLogsOfEveryKindComeInRight(t *testing.T) {
	t.Parallel()
	for _, log := range []struct {
		file, fuel string
		// answer has the arguments that the import must ask for.
		answer args
		want   holdings
		says   string
	}{
		{file: "costs-price-heading", want: holdings{0, 0, 0, 4, 333.5, 4, 0}, says: "add 4 costs"},
		{file: "costs-no-odometer", want: holdings{0, 0, 0, 4, 805.9, 4, 0}, says: "805.9 USD"},
		{file: "costs-work-heading", want: holdings{0, 0, 0, 3, 726, 3, 0}},
		{file: "costs-refund", want: holdings{0, 0, 0, 3, 540, 3, 0}, says: "1 refund of 150"},
		{file: "fuelly-services", want: holdings{0, 0, 0, 4, 6275.5, 3, 0}, says: "75.5 USD, without"},
		{
			file: "charges-unit-unnamed", fuel: "electric", answer: args{"columns": "volume=3"},
			want: holdings{4, 198, 59.4, 0, 0, 0, 0}, says: "car's kWh",
		},
		{file: "charges-same-reading", fuel: "electric", want: holdings{5, 158, 47.4, 0, 0, 0, 0}, says: "18.00 "},
		{
			file: "fuel-tot-heading", answer: args{"columns": "volume=4,total=3,unitPrice=5"},
			want: holdings{4, 48.5, 63.05, 0, 0, 0, 0},
		},
		{file: "fuel-tank-number", answer: args{"tank": 1}, want: holdings{4, 48.5, 63.05, 0, 0, 0, 0}, says: "Only tank 1"},
		{file: "fuelio-reminders", want: holdings{2, 82, 123, 2, 55, 2, 2}, says: "2 fills, 2 costs and 2 reminders"},
		{file: "same-fill-twice", want: holdings{3, 112, 168, 0, 0, 0, 0}, says: "1 fill already present"},
		{
			file: "table-under-a-small-one", answer: args{"columns": "odometer=1,date=3,volume=4,total=7"},
			want: holdings{3, 109, 196.3, 0, 0, 0, 0},
		},
	} {
		t.Run(log.file, func(t *testing.T) {
			t.Parallel()
			c := local.connect(t)
			car := args{"brand": "Ford", "model": "Focus", "mileage": 0}
			if log.fuel != "" {
				car["fuel"] = log.fuel
			}
			request := args{"text": readLog(t, log.file), "car": c.Want("added", "add_car", car).CarID}
			if log.answer != nil {
				c.Want(models.Ambiguous, "import_expenses", request, slices.Collect(maps.Keys(log.answer))...)
				maps.Copy(request, log.answer)
			}
			testkit.Contains(t, c.Want("preview", "import_expenses", request).Message, log.says)
			request["columns"] = previewThenApply(t, c, request).Columns
			testkit.Equal(t, holdingsOf(t, c), log.want)

			// The columns of a reply can be given back, and a second import adds nothing.
			testkit.Equal(t, previewThenApply(t, c, request).Reminders.AlreadyPresent, log.want.Reminders)
			testkit.Equal(t, holdingsOf(t, c), log.want)
		})
	}
}

func TestAnAppsFileDescribesItsCar(t *testing.T) {
	on(t, withExtensions, func(t *testing.T, c *testkit.Client) {
		fuelio := readLog(t, "fuelio-reminders")
		previewThenApply(t, c, args{"text": fuelio})
		car := c.Cars()[0]
		testkit.Equal(t, car.CarDetails, models.CarDetails{Nickname: "Estate", Plate: "AA0000AA", Year: 2017})
		c.Want("ok", "update_car", args{"mileage": 160_500})
		belt := remindersOf(t, c)[1]
		testkit.Equal(t, []any{belt.Title, belt.State}, []any{"Timing belt", models.Overdue})

		// The plate finds the car among others of its model, also under another name.
		addCar(c, "Ford", "Focus", 10)
		services := strings.NewReplacer("Estate", "Kombi", "Oil change", "Brakes").Replace(fuelio)
		for _, request := range []args{{"text": services}, {"text": services, "brand": "Ford", "model": "Focus"}} {
			c.Want("preview", "import_expenses", request).Has(`{"carId": ` + car.ID.String() + `}`)
		}
	})
}

func TestAnImportTakesTheCarsThatAddCarTakes(t *testing.T) {
	t.Parallel()
	c := local.connect(t)
	for _, car := range [][2]string{{"Skoda", "Octavia"}, {"Ford", "F-150"}} {
		c.Want("preview", "import_expenses", args{"text": threeFills, "brand": car[0], "model": car[1]}, car[1])
		addCar(c, car[0], car[1], 10)
	}
	for _, car := range [][2]string{{"Frod", "Focus"}, {"Ford", "Focsu"}, {"Ford", "X5"}} {
		c.Want(models.NotFound, "import_expenses", args{"text": threeFills, "brand": car[0], "model": car[1]}, "custom")
		c.Want(models.NotFound, "add_car", args{"brand": car[0], "model": car[1], "mileage": 10}, "custom")
	}
}

func TestAnImportThatCouldStoreNothingAsks(t *testing.T) {
	on(t, everywhere, func(_ *testing.T, c *testkit.Client) {
		addCar(c, "Ford", "Focus", 10)
		future := "Date,Odometer,Litres,Cost\n2099-03-01,100,40,60\n2099-03-09,600,40,60\n"
		c.Want(models.Ambiguous, "import_expenses", args{"text": future, "apply": true}, "Every row", "future")
	})
}

func TestAFileInBase64(t *testing.T) {
	t.Parallel()
	c := local.connect(t)
	addCar(c, "Ford", "Focus", 10)
	file := func(content string) args {
		return args{"content": base64.StdEncoding.EncodeToString([]byte(content)), "name": "log.csv", "apply": true}
	}
	c.Want(models.InvalidInput, "import_expenses", args{"content": threeFills}, "base64")
	c.Want(models.InvalidInput, "import_expenses", file("PK\x03\x04 and no more"), "log.csv", "damaged")
	c.Want(models.InvalidInput, "import_expenses", file(strings.Repeat("x", models.MaxImportBytes+1)), "10 MiB")
	testkit.Equal(t, len(c.Fills("")), 0)
	c.Want("imported", "import_expenses", file(threeFills)).Has(`{"added": 3}`)
}
