package economy_test

import (
	"encoding/json"
	"flag"
	"math"
	"os"
	"regexp"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"qauto-mcp/internal/logbook/economy"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/testkit/sample"
	"qauto-mcp/internal/wording"
)

// TestMain fixes the seed; -rapid.seed chooses another.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

// drawLog draws any fills at all, whose readings step by at least minStep.
func drawLog(t *rapid.T, car models.Car, minStep int) []models.Expense {
	fills := make([]models.Expense, rapid.IntRange(0, 60).Draw(t, "fills"))
	day, reading := sample.NewYear, 100_000
	for i := range fills {
		day = day.AddDate(0, 0, rapid.IntRange(0, 50).Draw(t, "days"))
		reading += rapid.IntRange(minStep, 1500).Draw(t, "distance")
		fills[i] = models.Expense{
			ID: car.ID*100 + models.ID(i), CarID: car.ID, ExpenseValues: models.ExpenseValues{
				ReportedAt: models.DateOf(day), Mileage: models.Mileage(reading),
				Liters:    models.Liters(rapid.IntRange(1, 9000).Draw(t, "centilitres")) / 100,
				TotalCost: models.Money(rapid.IntRange(1, 500_000).Draw(t, "cents")) / 100,
			},
		}
	}
	return fills
}

// drawTank simulates a car that burns a known amount and is filled by any amount, but once from empty to full.
func drawTank(t *rapid.T) (fills []models.Expense, litersPer100Km float64) {
	capacity := rapid.Float64Range(20, 90).Draw(t, "capacity")
	litersPer100Km = rapid.Float64Range(3, 20).Draw(t, "consumption")
	fills = make([]models.Expense, rapid.IntRange(2, 120).Draw(t, "fills"))
	day, reading, level := sample.NewYear, 1000, 0.0
	for i := range fills {
		liters := capacity
		if i > 0 {
			distance := max(1, int(level/litersPer100Km*100*rapid.Float64Range(0.1, 1).Draw(t, "share burnt")))
			reading += distance
			level -= float64(distance) * litersPer100Km / 100
			liters = (capacity - level) * rapid.Float64Range(0.1, 1).Draw(t, "share filled")
		}
		level += liters
		day = day.AddDate(0, 0, rapid.IntRange(0, 20).Draw(t, "days"))
		fills[i] = newFill(0, audi, models.DateOf(day), reading, liters, 50)
	}
	return fills, litersPer100Km
}

// drawMarks gives any flags and fuels to fills, and takes some readings and costs away.
func drawMarks(t *rapid.T, fills []models.Expense) []models.Expense {
	rarely := rapid.SampledFrom([]bool{false, false, false, false, true})
	fuels := rapid.SampledFrom([]models.Fuel{"", models.Diesel, models.LPG, models.Electric, models.AdBlue})
	for i := range fills {
		fill := &fills[i]
		fill.Full, fill.MissedBefore = models.Flag(rapid.IntRange(-1, 1).Draw(t, "full")), rarely.Draw(t, "missed")
		fill.Fuel = fuels.Draw(t, "fuel")
		if fill.Fuel == models.Electric {
			fill.Liters, fill.Quantity = 0, models.Quantity(fill.Liters)
		}
		if rarely.Draw(t, "no reading") {
			fill.Mileage = 0
		}
		if rarely.Draw(t, "free") {
			fill.TotalCost = 0
		}
	}
	return fills
}

// drawFullTanks simulates a car that burns a known amount, and a driver who marks full tanks but loses some receipts.
func drawFullTanks(t *rapid.T) (fills []models.Expense, litersPer100Km float64) {
	litersPer100Km = rapid.Float64Range(3, 20).Draw(t, "consumption")
	day, reading, room, missed := sample.NewYear, 1000, 40.0, false
	for i := range rapid.IntRange(2, 80).Draw(t, "stops") {
		distance := rapid.IntRange(50, 600).Draw(t, "distance")
		day, reading = day.AddDate(0, 0, rapid.IntRange(0, 20).Draw(t, "days")), reading+distance
		room += float64(distance) * litersPer100Km / 100
		fill := newFill(models.ID(i+1), audi, models.DateOf(day), reading, room, 0)
		fill.Full, fill.MissedBefore = models.Yes, missed
		stop := rapid.SampledFrom([]string{"full", "full", "full", "partial", "no reading", "lost"}).Draw(t, "stop")
		switch stop {
		case "partial":
			fill.Full, fill.Liters = models.No, fill.Liters/3
		case "no reading":
			fill.Mileage = 0
		}
		fill.TotalCost = models.Money(2 * fill.Liters)
		room -= float64(fill.Liters)
		if missed = stop == "lost"; !missed {
			fills = append(fills, fill)
		}
	}
	return fills, litersPer100Km
}

func drawOptions(t *rapid.T) models.ReportOptions {
	return models.ReportOptions{
		Dates: models.DateRange{
			From: rapid.SampledFrom([]models.Date{"", "2025-02-14"}).Draw(t, "from"),
			To:   rapid.SampledFrom([]models.Date{"", "2026-03-31"}).Draw(t, "to"),
		},
		GroupBy:      rapid.SampledFrom([]models.Grouping{"", models.ByMonth, models.ByYear}).Draw(t, "groupBy"),
		TripDistance: 540,
	}
}

func near(t *rapid.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Fatalf("%s is %v, want %v ± %v", what, got, want, tolerance)
	}
}

func TestOrderDoesNotMatter(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		cars, options := []models.Car{audi, bmw}, drawOptions(t)
		fills := slices.Concat(drawLog(t, audi, -300), drawMarks(t, drawLog(t, bmw, 0)))
		shuffled := rapid.Permutation(fills).Draw(t, "order")
		given := slices.Clone(shuffled)
		want, got := economy.Report(cars, fills, inKm, options), economy.Report(cars, shuffled, inKm, options)
		if diff := cmp.Diff(want, got); diff != "" {
			t.Fatal(diff)
		}
		if !slices.Equal(shuffled, given) {
			t.Fatal("the caller's fills were reordered")
		}
	})
}

func TestASoundLogFollowsTheFormula(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		fills := drawLog(t, audi, 0)
		if len(fills) == 0 || fills[0].Mileage == fills[len(fills)-1].Mileage {
			t.Skip()
		}
		distance := float64(fills[len(fills)-1].Mileage - fills[0].Mileage)
		liters, cost, largest := 0.0, 0.0, fills[0].Liters
		for _, fill := range fills[1:] {
			if fill.Mileage > fills[0].Mileage { // a top-up at the first reading replaced fuel from before the log
				liters, cost = liters+float64(fill.Liters), cost+float64(fill.TotalCost)
			}
			largest = max(largest, fill.Liters)
		}
		car := reportOf(fills, noOptions).Cars[0]
		near(t, "consumption", car.LitersPer100Km, 100*liters/distance, 0.0051)
		near(t, "margin", car.MarginPer100Km, 100*float64(largest)/distance, 0.0051)
		near(t, "cost per km", car.CostPerDistance, cost/distance, 0.00051)
	})
}

func TestPeriodsAddUpToTheWhole(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		car := reportOf(drawLog(t, audi, -300), drawOptions(t)).Cars[0]
		var sum models.Figures
		for _, period := range car.Periods {
			sum.Fills += period.Fills
			sum.Distance += period.Distance
			sum.Liters += period.Liters
			sum.TotalCost += period.TotalCost
		}
		near(t, "fills", float64(sum.Fills), float64(car.Fills), 0)
		near(t, "distance", float64(sum.Distance), float64(car.Distance), 0)
		near(t, "litres", sum.Liters, car.Liters, 1e-6)
		near(t, "cost", sum.TotalCost, car.TotalCost, 1e-6)
	})
}

func TestAPeriodEqualsTheRangeOfItsDates(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		fills := drawLog(t, audi, -300)
		for _, period := range reportOf(fills, models.ReportOptions{GroupBy: models.ByMonth}).Cars[0].Periods {
			first := models.Date(period.Period + "-01")
			month := models.DateRange{From: first, To: models.DateOf(first.Time().AddDate(0, 1, -1))}
			if diff := cmp.Diff(period.Figures, reportOf(fills, models.ReportOptions{Dates: month}).Total); diff != "" {
				t.Fatal(period.Period, diff)
			}
		}
	})
}

func TestKmAndMilesAgree(t *testing.T) {
	// The least whole distance in both units.
	const miles, km = 15_625, 25_146
	rapid.Check(t, func(t *rapid.T) {
		metric, _ := drawTank(t)
		imperial := slices.Clone(metric)
		for i := range metric {
			metric[i].Mileage, imperial[i].Mileage = models.Mileage(1+i*km), models.Mileage(1+i*miles)
			metric[i].Liters *= 100
			imperial[i].Liters *= 100
		}
		a := reportOf(metric, models.ReportOptions{TripDistance: km}).Cars[0]
		b := economy.Report([]models.Car{audi}, imperial, inMiles, models.ReportOptions{TripDistance: miles}).Cars[0]
		near(t, "consumption", b.LitersPer100Km, a.LitersPer100Km, 0.011)
		near(t, "margin", b.MarginPer100Km, a.MarginPer100Km, 0.011)
		near(t, "mpg", b.MpgUs, a.MpgUs, 0.011)
		near(t, "trip", b.TripCost, a.TripCost, 0.011)
	})
}

func TestTheTruthLiesWithinEveryMargin(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		fills, truth := drawTank(t)
		report := reportOf(fills, drawOptions(t))
		for _, period := range append(report.Cars[0].Periods, models.Period{Period: "the whole", Figures: report.Total}) {
			if period.LitersPer100Km > 0 {
				near(t, period.Period, period.LitersPer100Km, truth, period.MarginPer100Km+0.01)
			}
		}
		if trend, changed := report.Trends[audi.ID].(economy.Trend); changed {
			t.Fatalf("a trend in a car that never changes: %+v", trend)
		}
	})
}

func TestFullToFullFindsTheTruth(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		fills, truth := drawFullTanks(t)
		car := reportOf(fills, models.ReportOptions{TripDistance: 100}).Cars[0]
		for _, span := range car.Tanks {
			near(t, "a span", span.Per100Km, truth, 0.0051)
		}
		if car.Method != models.FullToFull {
			t.Skip()
		}
		near(t, "consumption", car.LitersPer100Km, truth, 0.0051)
		near(t, "trip", car.TripCost, 2*truth, 0.0051)
	})
}

// nonsense is a list left nil, a division by zero, a bad format or a negative figure.
var nonsense = regexp.MustCompile(`null|NaN|Inf|%!|[: ]-\d`)

func TestAnyLogbookGivesSense(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		cars, options := []models.Car{audi, bmw}, drawOptions(t)
		settings := rapid.SampledFrom([]models.Settings{inKm, inMiles, inGallons}).Draw(t, "settings")
		log := drawMarks(t, drawLog(t, audi, -300))
		fills := slices.Concat(log, drawMarks(t, drawLog(t, bmw, 0)))
		fuel, fuelSummary := wording.FuelReport(economy.Report(cars, fills, settings, options))
		costs, costSummary := wording.CostReport(economy.ReportCosts(cars, fills, nil, settings, options))
		all := []any{fuel, fuelSummary, costs, costSummary}
		if last := len(log) - 1; last >= 0 {
			for _, note := range economy.NotesOnFill(audi, log[:last], log[last], settings) {
				all = append(all, wording.FillNote(note, settings))
			}
		}
		if reply, err := json.Marshal(all); err != nil || nonsense.Match(reply) {
			t.Fatalf("error %v in %s", err, reply)
		}
		near(t, "fuel cost in the two reports", costs.Total.FuelCost, fuel.Total.TotalCost, 0.011)
	})
}

func TestAnyLogGivesSenseOrAReason(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		cars := []models.Car{audi, bmw}[:rapid.IntRange(0, 2).Draw(t, "cars")]
		fills := slices.Concat(drawLog(t, audi, -1500), drawLog(t, bmw, 0))
		report := economy.Report(cars, fills, inKm, drawOptions(t))
		data, summary := wording.FuelReport(report)
		reply, err := json.Marshal([]any{data, summary})
		if err != nil || nonsense.Match(reply) {
			t.Fatalf("error %v in %s", err, reply)
		}
		for _, car := range report.Cars {
			for _, period := range append(car.Periods, models.Period{Figures: car.Figures}) {
				known := period.LitersPer100Km > 0
				if known != (period.MarginPer100Km > 0) || !known && len(report.Notes[car.CarID]) == 0 {
					t.Fatalf("a figure without its margin, or none without a reason: %+v", car)
				}
			}
		}
	})
}
