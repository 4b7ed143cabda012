package economy_test

import (
	"slices"
	"testing"

	"qauto-mcp/internal/logbook/economy"
	"qauto-mcp/internal/models"
)

// The directions of a Trend, to stand beside the remarks in a table.
const worse, better = "worse", "better"

func trendIn(report economy.FuelReport) any {
	trend, changed := report.Trends[audi.ID].(economy.Trend)
	switch {
	case !changed:
		return report.Trends[audi.ID]
	case trend.IsWorse():
		return worse
	}
	return better
}

func charges(drive func(int) int) []models.Expense {
	fills := spread(audi, 100, 700, drive)
	for i := range fills {
		fills[i].Fuel, fills[i].TotalCost = models.Electric, 10
		fills[i] = fills[i].WithQuantity(40, models.KilowattHour)
	}
	return fills
}

func TestTrend(t *testing.T) {
	log := func(before, after int) []models.Expense { return spread(audi, 100, 700, changing(before, after)) }
	for _, test := range []struct {
		name  string
		fills []models.Expense
		want  any
	}{
		{"worse", log(500, 440), worse},
		{"better", log(440, 500), better},
		{"within the margins", log(500, 490), economy.NoChange},
		{"missed fills explain it", slices.Delete(log(500, 500), 10, 18), economy.NoChangeBeyondGaps},
		{"missed fills do not explain it", slices.Delete(log(500, 400), 10, 11), worse},
		{"missed charges explain it", slices.Delete(charges(steady), 10, 18), economy.NoChangeBeyondGaps},
		{"a missed charge does not", slices.Delete(charges(changing(250, 200)), 10, 11), worse},
		{"one month with a figure", monthly(audi, "1000/40 1500/40"), nil},
		{"no figure", monthly(audi, "1000/40"), nil},
	} {
		expect(t, test.name, trendIn(reportOf(test.fills, noOptions)), test.want)
	}
}

func TestATrendHasBothParts(t *testing.T) {
	report := reportOf(spread(audi, 100, 700, changing(500, 440)), noOptions)
	expectNotes(t, notes{report.Trends[audi.ID]}, economy.Trend{
		Fuel:    models.Petrol,
		Earlier: economy.TrendPart{First: "2025-01", Last: "2025-11", Distance: 23_500, Per100Km: 8, Margin: 0.17},
		Later:   economy.TrendPart{First: "2025-12", Last: "2026-11", Distance: 23_000, Per100Km: 9.04, Margin: 0.17},
	})
}

func TestOneYearPointsToMonths(t *testing.T) {
	report := reportOf(spread(audi, 100, 360, changing(500, 400)), models.ReportOptions{GroupBy: models.ByYear})
	expect[any](t, "trend", trendIn(report), economy.PeriodsTooLong)
}

func TestAnOddSpanDecidesNoTrend(t *testing.T) {
	car := audi
	car.FillsToFull = true
	for name, fills := range map[string][]models.Expense{
		"alone in its month": monthly(car, "1000/42 1600/42 1610/42"),
		"among others":       append(spread(car, 40, 300, steady), oneDay(car, "20010/42,2400")...),
	} {
		last := len(fills) - 1
		fills[last].ID, fills[last].ReportedAt = 99, max(fills[last].ReportedAt, fills[last-1].ReportedAt)
		report := economy.Report([]models.Car{car}, fills, inKm, noOptions)
		odd, _ := noteOf[economy.OddFills](report.Notes[car.ID])
		expect(t, name, idsOf(odd.Fills), []models.ID{99})
		_, changed := report.Trends[car.ID].(economy.Trend)
		expect(t, name+" gives a trend", changed, false)
	}
}

func idsOf(fills []economy.Fill) (ids []models.ID) {
	for _, fill := range fills {
		ids = append(ids, fill.ID)
	}
	return ids
}

func TestAnElectricCarHasPeriodsAndATrend(t *testing.T) {
	report := reportOf(monthly(audi, "1000/30,F,electric 1300/48,F,electric 1600/60,F,electric"), noOptions)
	february := report.Cars[0].Periods[1]
	figures := []float64{february.Per100Km, february.MarginPer100Km, february.LitersPer100Km}
	expect(t, "February", figures, []float64{16, 1, 0})
	expect[any](t, "trend", trendIn(report), worse)
}

func TestAGapInKWhHasAFigureWithoutIt(t *testing.T) {
	report := reportOf(slices.Delete(charges(changing(250, 200)), 10, 11), noOptions)
	gaps, _ := noteOf[economy.SuspectedGaps](report.Notes[audi.ID])
	expect(t, "kWh", gaps.Per100KmWithout, 17.84)
	expect(t, "litres", report.Cars[0].LitersPer100KmWithoutGaps, 0)
}

func TestCheapestToRun(t *testing.T) {
	log := func(car models.Car, perTank int) []models.Expense {
		return spread(car, 40, 300, func(int) int { return perTank })
	}
	for _, test := range []struct {
		name  string
		fills []models.Expense
		best  models.ID
		sure  bool
	}{
		{"clearly", log(bmw, 700), bmw.ID, true},
		{"within the margins", log(bmw, 510), bmw.ID, false},
		{"only by missed fills", slices.Delete(log(bmw, 500), 10, 20), bmw.ID, false},
		{"nothing to compare with", nil, 0, false},
	} {
		report := economy.Report([]models.Car{audi, bmw}, append(log(audi, 500), test.fills...), inKm, noOptions)
		cheapest, _ := noteOf[economy.CheapestToRun](report.Answers)
		expect(t, test.name, []any{cheapest.Best.CarID, cheapest.Sure}, []any{test.best, test.sure})
	}

	fills := append(slices.Delete(charges(changing(250, 200)), 10, 11), log(bmw, 500)...)
	cheapest, _ := noteOf[economy.CheapestToRun](economy.Report([]models.Car{audi, bmw}, fills, inKm, noOptions).Answers)
	expect(t, "despite a missed charge", []any{cheapest.Best.CarID, cheapest.Sure}, []any{audi.ID, true})
}

func TestASoldCarIsNotRanked(t *testing.T) {
	sold := models.Car{ID: 1003, CarDetails: models.CarDetails{SoldOn: "2025-06-01"}}
	cars := []models.Car{audi, bmw, sold}
	fills := slices.Concat(
		monthly(audi, "1000/40,F 7000/40,F"), monthly(bmw, "1000/70,F 7000/70,F"), monthly(sold, "1000/20,F 7000/20,F"),
	)
	toRun, _ := noteOf[economy.CheapestToRun](economy.Report(cars, fills, inKm, noOptions).Answers)
	toKeep, _ := economy.ReportCosts(cars, fills, nil, inKm, noOptions).Comparison.(economy.CheapestToKeep)
	expect(t, "cheapest", []models.ID{toRun.Best.CarID, toKeep.Best.CarID}, []models.ID{audi.ID, audi.ID})
}

func TestATripCostsMoreIfFillsAreMissing(t *testing.T) {
	report := reportOf(monthly(audi, "1000/40 1500/40 3000/40 3500/40"), models.ReportOptions{TripDistance: 100})
	car := report.Cars[0]
	trip := economy.Trip{Car: car, Margin: 3.2, Fuels: car.Fuels, IfFillsMissing: 16}
	expect(t, "cost", car.TripCost, 9.6)
	expectNotes(t, report.Answers, economy.TripCosts{Trips: []economy.Trip{trip}})
}

func TestCaveats(t *testing.T) {
	for fills, want := range map[string]notes{
		"1000/40,F 1600/42,F":                 {economy.MarginAssumed},
		"1000/40 1600/42 1620/4":              {economy.FullTanksNotMarked},
		"1000/40,F,lpg 1450/45,F,lpg 1450/15": {economy.TwoFuels, economy.MarginAssumed},
		"1000/50,F 1500/10,adblue 1800/48,F":  {economy.MarginAssumed},
		"1000/40":                             nil,
	} {
		expect(t, fills, reportOf(monthly(audi, fills), noOptions).Caveats, want)
	}
}
