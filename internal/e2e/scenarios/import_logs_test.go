package scenarios

import (
	"maps"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/testkit"
)

// figures are those of a car's fuel report. A consumption of 0 is not checked.
type figures struct {
	fills                  int
	liters, cost, per100Km float64
}

// hardLog is a file in testdata/logs that is easy to misread.
type hardLog struct {
	file string
	// answer has the arguments that the import must ask for.
	given, answer args
	want          figures
	// onQAuto is set where a backend without the logbook must leave something out.
	onQAuto figures
	says    string
}

func TestHardLogsComeInRight(t *testing.T) {
	t.Parallel()
	for _, log := range []hardLog{
		{file: "running-total-silent", answer: args{"columns": "total=4"}, want: figures{4, 156, 240, 0}},
		{file: "price-with-one-typo", answer: args{"columns": "total=4"}, want: figures{5, 478.1, 210.5, 0}, says: "line 5"},
		{file: "pence-price", given: args{"priceInCents": true}, want: figures{3, 119, 168.47, 0}},
		{file: "pence-price", want: figures{3, 119, 16847.1, 0}, says: "priceInCents"},
		{file: "lubelogger-adblue-tag", want: figures{4, 156, 245.6, 6}, onQAuto: figures{3, 146, 233.6, 6}},
		{
			file:   "fuelio-units-disagree",
			answer: args{"fileVolumeUnit": "us_gal", "fileDistanceUnit": "mi"},
			want:   figures{3, 117.35, 99.2, 0},
		},
		{file: "trip-distances", answer: args{"firstMileage": 20000}, want: figures{4, 156, 240, 7.13}, says: "worked out"},
		{
			file:   "header-portuguese",
			answer: args{"columns": "date=1,odometer=2,volume=3,unitPrice=4"},
			want:   figures{3, 119, 705.78, 0},
		},
		{file: "roadtrip-sections", want: figures{3, 119, 184.5, 0}},
		{file: "simplyauto", want: figures{3, 119, 184.5, 0}, says: "Hatch"},
		{file: "simplyauto", given: args{"columns": "day=14,month=15,year=16"}, want: figures{3, 119, 184.5, 0}},
		{file: "zero-cost", want: figures{4, 156, 174.4, 6.99}, onQAuto: figures{3, 115, 174.4, 0}},
		{file: "no-reading", want: figures{4, 156, 240, 6.99}, onQAuto: figures{3, 115, 174.4, 0}},
		{file: "two-fuels-same-stop", want: figures{4, 136, 114.75, 9}, onQAuto: figures{3, 121, 90.75, 9}},
		{file: "pesos-thousands", want: figures{2, 78.5, 103950, 0}},
		{file: "converted-reading-in-reason", want: figures{4, 154, 232.9, 0}, says: "The reading 20700 "},
		{file: "fuelio-flags", want: figures{6, 236, 354, 7}, onQAuto: figures{6, 236, 354, 6.53}},
	} {
		t.Run(log.file, func(t *testing.T) {
			t.Parallel()
			log.check(t, local.connect(t), log.want)
			if log.onQAuto == (figures{}) {
				log.onQAuto = log.want
			}
			log.check(t, hosted.connect(t), log.onQAuto)
		})
	}
}

func TestANewAccountIsAskedForTheUnitsOfAFileThatNamesNone(t *testing.T) {
	t.Parallel()
	const rows = "\n2025-03-01,10000,10,35\n2025-03-10,10300,10,35\n2025-03-20,10600,10,35"
	c := local.connect(t)
	inKm := args{"model": "Focus", "text": "Date,Odometer (km),Quantity,Total" + rows}
	c.Want("preview", "import_expenses", inKm, "litres").Has(`{"liters": 30}`)

	request := args{"model": "Focus", "text": "Date,Odometer,Quantity,Total" + rows}
	c.Want(models.Ambiguous, "import_expenses", request, "fileVolumeUnit")
	request["fileVolumeUnit"] = "us_gal"
	c.Want(models.Ambiguous, "import_expenses", request, "fileDistanceUnit")
	request["fileDistanceUnit"] = "mi"
	c.Want("preview", "import_expenses", request).Has(`{"liters": 113.562, "litersPer100Km": 7.84}`) // 30 mpg
}

func readLog(t *testing.T, name string) string {
	t.Helper()
	content, err := os.ReadFile("testdata/logs/" + name + ".csv")
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func (log hardLog) check(t *testing.T, c *testkit.Client, want figures) {
	request := args{"text": readLog(t, log.file), "model": "Focus"}
	maps.Copy(request, log.given)
	if log.answer != nil {
		c.Want(models.Ambiguous, "import_expenses", request, slices.Collect(maps.Keys(log.answer))...)
		maps.Copy(request, log.answer)
	}
	summary := previewThenApply(t, c, request)
	said := strings.Join(summary.Notes, " ")
	for _, problem := range summary.Problems {
		said += problem.Reason
	}
	testkit.Contains(t, said, log.says)

	var got figures
	for _, fill := range c.Fills("") {
		got.fills, got.liters, got.cost = got.fills+1, got.liters+float64(fill.Liters), got.cost+float64(fill.TotalCost)
	}
	if want.per100Km > 0 {
		got.per100Km = testkit.Convert[models.FuelReport](t, c.Want("ok", "get_fuel_report", nil).Data).Cars[0].LitersPer100Km
		testkit.Equal(t, summary.LitersPer100Km, got.per100Km)
	}
	distance := math.Abs(got.liters-want.liters) + math.Abs(got.cost-want.cost) + math.Abs(got.per100Km-want.per100Km)
	if got.fills != want.fills || distance > 0.011 {
		t.Errorf("got %v, want %v", got, want)
	}

	// The columns of a reply can be given back, and a second import adds nothing.
	request["columns"] = summary.Columns
	again := previewThenApply(t, c, request)
	counts := [4]int{again.Added, again.Costs.Added, again.Completed, again.AlreadyPresent}
	testkit.Equal(t, counts, [4]int{0, 0, 0, summary.Added})
}
