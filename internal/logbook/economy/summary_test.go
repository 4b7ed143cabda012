package economy_test

import (
	"slices"
	"strings"
	"testing"

	"qauto-mcp/internal/logbook/economy"
	"qauto-mcp/internal/models"
)

// changing drives one distance on a tank in the first half of 100 fills, and another in the second.
func changing(before, after int) func(int) int {
	return func(i int) int { return []int{before, after}[i/50] }
}

func TestSummaryOfOneCar(t *testing.T) {
	report := economy.Report([]models.Car{audi}, monthly(audi, "100/40 500/40 900/40"), inMiles, models.ReportOptions{TripDistance: 100})
	expect(t, "summary", economy.Summary(report), "The trip will cost about 20 ± 10 USD in Audi TT at 2.00 USD/L. "+
		"Audi TT uses an estimated 45 mpg UK (from 30 to 91) over 800 mi, at 0.20 USD/mi. Logged: 3 fills, 120 L for 240.00 USD. "+
		"No change can be told within the margins. Marking which fills were full tanks would make the estimate exact.")
}

func TestSummaryAnswersFirstInTheAccountsUnits(t *testing.T) {
	const electric = "1000/30,F,electric 1300/48,F,electric,12"
	for _, test := range []struct {
		name, fills string
		settings    models.Settings
		trip        models.TripDistance
		start, has  string
	}{
		{"two full tanks", "1000/40,F 1600/42,F", inKm, 0, "Audi TT uses 7.00 ± 0.35 L/100 km (full tank to full tank) over 600 km", "assumes"},
		{"a rough estimate", "1000/40 1600/42 1620/4", inKm, 0, "Audi TT uses an estimated 7.4 ± 6.8 L/100 km", "Marking which fills were full"},
		{"a trip", "1000/40,F,2320 1600/42,F,2436", inKm, 540, "The trip will cost about 2190 ± 110 EUR in Audi TT at 58.00 EUR/L.", ""},
		{"gallons", "1000/45.425,F,41.4 1300/45.425,F,41.4", inGallons, 100, "The trip will cost about 13.80 ± 0.69 USD in Audi TT at 3.45 USD/US gal. Audi TT uses 25.0 ± 1.2 mpg US", "24 US gal"},
		{"a margin as large as the figure", "100/40 500/40", inMiles, 0, "Audi TT uses an estimated 45 mpg UK (at least 23)", "80 L"},
		{"miles and litres", "100/40,F 500/40,F", inMiles, 0, "Audi TT uses 45.5 ± 2.3 mpg UK", "80 L"},
		{"electric", electric, inKm, 0, "Audi TT uses 16.00 ± 0.80 kWh/100 km", "78 kWh"},
		{"electric in miles", electric, inGallons, 0, "Audi TT uses 16.00 ± 0.80 kWh/100 mi", "78 kWh"},
		{"two fuels", "1000/40,F,lpg 1450/45,F,lpg 1450/15", inKm, 0, "Audi TT uses 10.00 ± 0.50 L/100 km of LPG", "driven on either"},
		{"two prices", "1000/40,F,lpg,40 1200/10 1500/50,F,lpg,50", inKm, 100, "The trip will cost about", "at 1.00 EUR/L of LPG and 2.00 EUR/L of petrol."},
		{"converted", "1000/40 1500/40 2000/40 2400/40,lpg,30 2800/40,lpg,30", inKm, 100, "The trip will cost about", "in Audi TT at 0.75 EUR/L of LPG."},
		{"three fuels", "1000/40 1500/30,lpg 2000/20,electric", inKm, 0, "Audi TT", "40 L of petrol, 30 L of LPG and 20 kWh of electricity"},
		{"AdBlue", "1000/50,F 1500/10,adblue 1800/48,F", inKm, 0, "Audi TT uses 6.00 ± 0.31 L/100 km (full", "98 L and 10 L of AdBlue"},
	} {
		t.Run(test.name, func(t *testing.T) {
			report := economy.Report([]models.Car{audi}, monthly(audi, test.fills), test.settings, models.ReportOptions{TripDistance: test.trip})
			expectStart(t, economy.Summary(report), test.start)
			expectText(t, economy.Summary(report), test.has)
		})
	}
}

func TestCarNames(t *testing.T) {
	expect(t, "names", economy.CarNames([]models.ReportedCar{
		{CarID: 1, Car: "Audi TT"},
		{CarID: 2, Car: "Audi TT", CarDetails: models.CarDetails{SoldOn: "2025-01-01"}},
		{CarID: 3, Car: "Audi TT", CarDetails: models.CarDetails{Nickname: "Blue"}},
	}), map[models.ID]string{1: "Audi TT (id 1)", 2: "Audi TT (id 2) (sold)", 3: `Audi TT "Blue"`})
}

func TestSummaryWarnsOfAMissedFill(t *testing.T) {
	report := reportOf(monthly(audi, "1000/40 1500/40 3000/40 3500/40"), models.ReportOptions{TripDistance: 100})
	expectText(t, economy.Summary(report), "9.6 ± 3.2 EUR", "or 16.0 EUR if fills are missing", "without that stretch the figure is 8.00")
}

func TestSummaryWithoutAFigure(t *testing.T) {
	expectText(t, economy.Summary(economy.Report(nil, nil, inKm, models.ReportOptions{})), "no cars")
	expectText(t, economy.Summary(economy.Report([]models.Car{audi, bmw}, nil, inKm, models.ReportOptions{})), "None of the 2 cars has a fill")
	expect(t, "no fills", economy.Summary(reportOf(nil, models.ReportOptions{})), "Audi TT: No fills are logged yet.")
	expect(t, "one fill", economy.Summary(reportOf(monthly(audi, "100/40"), models.ReportOptions{TripDistance: 50})),
		"Audi TT: 1 fill, 40 L for 80.00 EUR. Consumption is unknown: it takes two fills at different odometer readings.")
}

func TestTrend(t *testing.T) {
	missedEarly := slices.Delete(spread(audi, 100, 700, steady), 10, 18)
	for _, test := range []struct {
		name  string
		fills []models.Expense
		want  string
	}{
		{"worse", spread(audi, 100, 700, changing(500, 440)), "It is getting worse: 8.00 ± 0.17 from 2025-01 to 2025-11, then 9.04 ± 0.17 from 2025-12 to 2026-11."},
		{"better", spread(audi, 100, 700, changing(440, 500)), "It is getting better"},
		{"within the margins", spread(audi, 100, 700, changing(500, 490)), "No change can be told within the margins."},
		{"missed fills explain it", missedEarly, "No change can be told within the margins and suspected gaps"},
		{"missed fills do not explain it", slices.Delete(spread(audi, 100, 700, changing(500, 400)), 10, 11), "It is getting worse"},
	} {
		t.Run(test.name, func(t *testing.T) {
			expectText(t, economy.Summary(reportOf(test.fills, models.ReportOptions{})), test.want)
		})
	}
}

func TestAnOddSpanDecidesNoTrend(t *testing.T) {
	car := audi
	car.FillsToFull = true
	for name, fills := range map[string][]models.Expense{
		"alone in its month": monthly(car, "1000/42 1600/42 1610/42"),
		"among others":       append(spread(car, 40, 300, steady), oneDay(car, "20010/42")...),
	} {
		last := len(fills) - 1
		fills[last].ID, fills[last].ReportedAt = 99, max(fills[last].ReportedAt, fills[last-1].ReportedAt)
		summary := economy.Summary(economy.Report([]models.Car{car}, fills, inKm, models.ReportOptions{}))
		expectText(t, summary, "Check fill 99")
		expect(t, name+" gives a trend", strings.Contains(summary, "It is getting"), false)
	}
}

func TestAnElectricCarHasPeriodsAndATrend(t *testing.T) {
	report := reportOf(monthly(audi, "1000/30,F,electric 1300/48,F,electric 1600/60,F,electric"), models.ReportOptions{})
	february := report.Cars[0].Periods[1]
	expect(t, "February", []float64{february.Per100Km, february.MarginPer100Km, february.LitersPer100Km}, []float64{16, 1, 0})
	expectText(t, economy.Summary(report), "It is getting worse: 16.0 ± 1.0 in 2025-02, then 20.0 ± 1.0 in 2025-03.")
}

func TestAGapInKWhHidesOnlyWhatItCanExplain(t *testing.T) {
	charges := func(drive func(int) int) []models.Expense {
		fills := spread(audi, 100, 700, drive)
		for i := range fills {
			fills[i].Fuel, fills[i].Unit, fills[i].Quantity, fills[i].Liters = models.Electric, models.KilowattHour, 40, 0
			fills[i].TotalCost = 10
		}
		return fills
	}
	summaryOf := func(fills []models.Expense) string { return economy.Summary(reportOf(fills, models.ReportOptions{})) }

	oneMissed := slices.Delete(charges(changing(250, 200)), 10, 11)
	expectText(t, summaryOf(oneMissed), "It is getting worse", "without that stretch the figure is 17.84 kWh/100 km")
	manyMissed := slices.Delete(charges(steady), 10, 18)
	expectText(t, summaryOf(manyMissed), "No change can be told within the margins and suspected gaps")

	both := economy.Report([]models.Car{audi, bmw}, append(oneMissed, spread(bmw, 100, 700, steady)...), inKm, models.ReportOptions{})
	expectStart(t, economy.Summary(both), "Audi TT is cheapest to run")
}

func TestASoldCarIsNotRanked(t *testing.T) {
	sold := models.Car{ID: 1003, Brand: "Fiat", Model: "Panda", CarDetails: models.CarDetails{SoldOn: "2025-06-01"}}
	cars := []models.Car{audi, bmw, sold}
	fills := slices.Concat(monthly(audi, "1000/40,F 7000/40,F"), monthly(bmw, "1000/70,F 7000/70,F"), monthly(sold, "1000/20,F 7000/20,F"))
	expectStart(t, economy.Summary(economy.Report(cars, fills, inKm, models.ReportOptions{})), "Audi TT is cheapest to run")
	expectStart(t, economy.CostSummary(economy.CostReport(cars, fills, nil, inKm, models.ReportOptions{})), "Audi TT is cheapest to keep")
}

func TestOneYearPointsToMonths(t *testing.T) {
	report := reportOf(spread(audi, 100, 360, changing(500, 400)), models.ReportOptions{GroupBy: models.ByYear})
	expectText(t, economy.Summary(report), "group by month")
}

func TestComparison(t *testing.T) {
	twin := models.Car{ID: 1003, Brand: audi.Brand, Model: audi.Model}
	log := func(car models.Car, perTank int) []models.Expense {
		return spread(car, 40, 300, func(int) int { return perTank })
	}
	for _, test := range []struct {
		name  string
		other models.Car
		fills []models.Expense
		want  string
	}{
		{"clearly", bmw, log(bmw, 700), "BMW X5 is cheapest to run at the prices paid: 3.35 EUR/km against 4.69 EUR/km for Audi TT."},
		{"within the margins", bmw, log(bmw, 510), "but the log cannot tell them apart"},
		{"only by missed fills", bmw, slices.Delete(log(bmw, 500), 10, 20), "but the log cannot tell them apart"},
		{"cars of one name", twin, log(twin, 700), "Audi TT (id 1003) is cheapest"},
		{"nothing to compare with", bmw, nil, "BMW X5: No fills are logged yet."},
	} {
		t.Run(test.name, func(t *testing.T) {
			report := economy.Report([]models.Car{audi, test.other}, append(log(audi, 500), test.fills...), inKm, models.ReportOptions{})
			expectText(t, economy.Summary(report), test.want)
		})
	}
}

func TestSummaryOfAFullGarageIsShort(t *testing.T) {
	var cars []models.Car
	var fills []models.Expense
	for i := range models.MaxCars {
		car := models.Car{ID: models.ID(1001 + i), Brand: strings.Repeat("B", 60), Model: strings.Repeat("M", 60)}
		log := spread(car, 100, 730, changing(500, 400+i%2*250))
		log[70].Mileage = 5
		cars, fills = append(cars, car), append(fills, log...)
	}
	summary := economy.Summary(economy.Report(cars, fills, inKm, models.ReportOptions{TripDistance: 540}))
	expectText(t, summary, "All 25 cars: 2500 fills", "cheapest", "Getting worse:", "Getting better:", "The trip will cost from", "and 22 more; each car's note")
	if len(summary) > 2500 {
		t.Errorf("%d bytes, even with the longest names:\n%s", len(summary), summary)
	}
}
