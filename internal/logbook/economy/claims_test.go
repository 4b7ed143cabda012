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
		{"missed fills explain it", slices.Delete(log(500, 500), 10, 18), economy.NoChange},
		{"missed fills do not explain it", slices.Delete(log(500, 400), 10, 11), worse},
		{"missed charges explain it", slices.Delete(charges(steady), 10, 18), economy.NoChange},
		{"a missed charge does not", slices.Delete(charges(changing(250, 200)), 10, 11), worse},
		{"one month with a figure", monthly(audi, "1000/40 1500/40"), nil},
		{"no figure", monthly(audi, "1000/40"), nil},
	} {
		expect(t, test.name, trendIn(reportOf(test.fills, noOptions)), test.want)
	}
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
	expect(t, "kWh", models.Round(gaps.Per100KmWithout, 2), 17.84)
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

// years makes a full fill every 500 km and ten days, at each year's consumption and price.
func years(car models.Car, from models.Date, per100Km, prices []float64) (fills []models.Expense) {
	for day := 0; day < 365*len(per100Km); day += 10 {
		liters := 5 * per100Km[day/365]
		fill := newFill(models.ID(day+1), car, from.AddDays(day), 1000+50*day, liters, liters*prices[day/365])
		fill.Full = models.Yes
		fills = append(fills, fill)
	}
	return fills
}

func TestWhatIsTrueNow(t *testing.T) {
	fills := years(audi, "2021-01-01", []float64{7.11, 7.17, 7.15, 7.13, 7.89}, []float64{1, 1.2, 1.5, 1.8, 2})
	report := reportOf(fills, models.ReportOptions{TripDistance: 100})
	car := report.Cars[0]
	expect(t, "trip", []float64{car.TripCost, car.TripCostMargin}, []float64{15.78, 0.79})
	expect(t, "trend", car.Trend, &models.Trend{
		Fuel: models.Petrol, Since: "2024-12-27", RecentPer100Km: 7.89, EarlierPer100Km: 7.13,
	})
	expect(t, "seasons", report.Trends[audi.ID].(economy.Trend).MayBeSeason, false)

	// The old car looks cheaper only by the prices of its first years.
	fills = append(fills, years(bmw, "2025-01-01", []float64{7}, []float64{2})...)
	cars := []models.Car{audi, bmw}
	toRun, _ := noteOf[economy.CheapestToRun](economy.Report(cars, fills, inKm, noOptions).Answers)
	kept := economy.ReportCosts(cars, fills, nil, inKm, noOptions)
	expect(t, "cheapest", []models.ID{toRun.Best.CarID, kept.Comparison.(economy.CheapestToKeep).Best.CarID},
		[]models.ID{bmw.ID, bmw.ID})
	expect(t, "recent", []float64{kept.Cars[0].CostPerDistance, kept.Cars[0].RecentCostPerDistance},
		[]float64{0.11, 0.158})
}

func TestAShortTrendMayBeTheSeason(t *testing.T) {
	trend, _ := reportOf(spread(audi, 100, 360, changing(500, 400)), noOptions).Trends[audi.ID].(economy.Trend)
	expect(t, "worse, perhaps by the season", []bool{trend.IsWorse(), trend.MayBeSeason}, []bool{true, true})
}

func TestATripLeavesOutASuspectedGap(t *testing.T) {
	car := reportOf(monthly(audi, "1000/40 1500/40 3000/40 3500/40"), models.ReportOptions{TripDistance: 100}).Cars[0]
	expect(t, "cost", car.TripCost, 16)
}

func TestStationsAreComparedWithinAMonth(t *testing.T) {
	var fills []models.Expense
	for i, bought := range []struct {
		day     models.Date
		station string
		price   float64
	}{
		{"2025-01-05", "Old", 1.1}, {"2025-01-15", "Both", 1}, {"2025-06-05", "both ", 1.5}, {"2025-06-15", "New", 1.3},
		{"2025-07-01", "Alone", 1.4}, {"2025-08-01", "", 1.4},
	} {
		fill := newFill(models.ID(i+1), audi, bought.day, 1000+500*i, 40, 40*bought.price)
		fill.Station = bought.station
		fills = append(fills, fill)
	}
	station := func(name string, count int, price float64, difference *float64) models.Station {
		return models.Station{
			Station: name, Fuel: models.Petrol, Fills: count, Quantity: 40 * float64(count),
			AveragePrice: price, PriceDifference: difference,
		}
	}
	expect(
		t,
		"stations",
		reportOf(fills, models.ReportOptions{GroupBy: models.ByStation}).Cars[0].Stations,
		[]models.Station{
			station("New", 1, 1.3, new(-0.2)), station("both ", 2, 1.25, new(0.05)), station("Old", 1, 1.1, new(0.1)),
			station("Alone", 1, 1.4, nil),
		},
	)
}

func TestEachPeriodHasTheFuelOfItsTime(t *testing.T) {
	report := reportOf(
		monthly(audi, "1000/40,F 1500/40,F 2000/50,F,lpg 2500/50,F,lpg 3000/50,F,lpg 3300/48,F,electric,12"), noOptions)
	february, may, june := report.Cars[0].Periods[1], report.Cars[0].Periods[4], report.Cars[0].Periods[5]
	expect(t, "fuels", []models.Fuel{february.Fuel, may.Fuel, june.Fuel},
		[]models.Fuel{models.Petrol, models.LPG, models.Electric})
	expect(t, "figures", []float64{february.LitersPer100Km, may.LitersPer100Km, june.Quantity, june.AveragePrice},
		[]float64{8, 10, 48, 0.25})
}

func TestAMissedFillIsNamed(t *testing.T) {
	missed, _ := noteOf[economy.MissedFills](
		reportOf(monthly(audi, "1000/40,F 1600/42,F 2400/30,M"), noOptions).Notes[audi.ID],
	)
	expect(t, "fills", idsOf(missed.Fills), []models.ID{3})
}
