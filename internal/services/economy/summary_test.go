package economy_test

import (
	"slices"
	"strings"
	"testing"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/economy"
)

// changing drives one distance on a tank in the first half of 100 fills, and another in the second.
func changing(before, after int) func(int) int {
	return func(i int) int { return []int{before, after}[i/50] }
}

func TestSummaryOfOneCar(t *testing.T) {
	report := economy.Report([]models.Car{audi}, monthly(audi, "100/40 500/40 900/40"), inMiles, models.ReportOptions{TripDistance: 100})
	expect(t, "summary", economy.Summary(report), "The trip will cost about 20 ± 10 USD in Audi TT at 2.00 USD/L. "+
		"Audi TT uses an estimated 45 ± 23 mpg UK over 800 mi, at 0.20 USD/mi. Logged: 3 fills, 120 L for 240.00 USD. "+
		"No change can be told within the margins. Marking which fills were full tanks would make the estimate exact.")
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
