package economy_test

import (
	"fmt"
	"slices"
	"testing"

	"qauto-mcp/internal/logbook/economy"
	"qauto-mcp/internal/models"
)

// monthlyFill is how a note tells of a fill of monthly.
func monthlyFill(month int, reading models.Mileage, liters float64) economy.Fill {
	date := models.Date(fmt.Sprintf("2025-%02d-10", month))
	return economy.Fill{ID: models.ID(month), Date: date, Mileage: reading, Quantity: liters, Cost: 2 * liters}
}

func TestConsumption(t *testing.T) {
	still := func(month int, reading models.Mileage, liters float64) economy.Note {
		return economy.StandsStill{Fills: []economy.Fill{monthlyFill(month, reading, liters)}}
	}
	falls := func(month int, from, to models.Mileage) economy.Note {
		step := economy.Step{From: monthlyFill(month-1, from, 40), To: monthlyFill(month, to, 40)}
		return economy.RunsBackwards{Steps: []economy.Step{step}}
	}
	gap := economy.SuspectedGaps{
		Count: 1, Listed: []models.Gap{{FromMileage: 1500, ToMileage: 3000}}, Fuel: models.Petrol, Per100KmWithout: 8,
	}
	for _, test := range []struct {
		name, fills  string
		want, margin float64
		warnings     notes
	}{
		{"ratios are not averaged", "1000/40 1600/42 1620/4", 7.42, 6.77, nil},
		{"a partial fill counts", "2000/45 2300/10 2800/46", 7, 5.75, nil},
		{"a top-up counts", "5000/50 5500/4 5540/39.2", 8, 9.26, notes{economy.MarginTooLarge}},
		{"a missed fill is only suspected", "1000/40 1500/40 3000/40 3500/40", 4.8, 1.6, notes{gap}},
		{"0 is no reading", "0/40 500/40 1000/40", 8, 8, notes{economy.MarginTooLarge}},
		{"no fills", "", 0, 0, notes{economy.NoFills}},
		{"one fill", "1000/40", 0, 0, notes{economy.TooFewReadings}},
		{"only a declared miss", "1000/40 2000/40,M", 0, 0, notes{economy.NoCompleteLeg, economy.MissedFills{Fills: []economy.Fill{monthlyFill(2, 2000, 40)}}}},
		{"one reading twice", "1000/40 1000/5", 0, 0, notes{economy.TooFewReadings, still(2, 1000, 5)}},
		{"standing still on the way", "1000/40 1500/30 1500/10 2000/40", 8, 4, notes{still(3, 1500, 10)}},
		{"a digit too few", "1000/40 1500/40 200/40 2500/40", 8, 2.67, notes{falls(3, 1500, 200)}},
		{"a digit too many", "1000/40 15000/40 2000/40 2500/40", 8, 2.67, notes{falls(3, 15000, 2000)}},
		{"a wrong first reading", "10000/40 1500/40 2000/40 2500/40", 8, 4, notes{falls(2, 10000, 1500)}},
		{"a wrong last reading", "1000/40 1500/40 2000/40 250/40", 8, 4, notes{falls(4, 2000, 250)}},
		{
			"either of the last two may be wrong", "1000/40 1500/40 20000/40 2500/40", 8, 8,
			notes{economy.MarginTooLarge, falls(4, 20000, 2500)},
		},
		{"a new odometer", "90000/40 90500/40 100/40 600/40 1100/40", 8, 4, notes{falls(3, 90500, 100)}},
		{"only backwards", "1500/40 1000/40", 0, 0, notes{economy.NoUsableReadings, falls(2, 1500, 1000)}},
		{"no litres", "1000/0 1500/0", 0, 0, notes{economy.OnlyTopUp, economy.NoPrices}},
	} {
		t.Run(test.name, func(t *testing.T) {
			report := reportOf(monthly(audi, test.fills), noOptions)
			car := report.Cars[0]
			expect(t, "consumption", car.LitersPer100Km, test.want)
			expect(t, "margin", car.MarginPer100Km, test.margin)
			expect(t, "total", report.Total, car.Figures)
			expectNotes(t, economy.Warnings(report.Notes[audi.ID]), test.warnings...)
		})
	}
}

func newFill(id models.ID, car models.Car, date models.Date, reading int, liters, cost float64) models.Expense {
	return models.Expense{ID: id, CarID: car.ID, ExpenseValues: models.ExpenseValues{
		ReportedAt: date, Mileage: models.Mileage(reading), Liters: models.Liters(liters), TotalCost: models.Money(cost),
	}}
}

func TestEveryFigure(t *testing.T) {
	fills := []models.Expense{
		newFill(3, audi, "2025-04-02", 2000, 36, 72),
		newFill(1, audi, "2025-01-05", 1000, 40, 60),
		newFill(2, audi, "2025-01-31", 1600, 45, 81),
		newFill(4, bmw, "2025-01-20", 1200, 70, 99),
	}
	expect(t, "car", reportOf(fills, models.ReportOptions{TripDistance: 540}).Cars, []models.CarReport{{
		ReportedCar: models.ReportedCar{CarID: 1001, Car: "Audi TT"}, Method: models.Estimate, Tanks: []models.Span{},
		Fuels: []models.FuelFigures{{
			Fuel: models.Petrol, Unit: models.Liter, Fills: 3, Quantity: 121, TotalCost: 213,
			Per100Km: 8.1, MarginPer100Km: 4.5, Method: models.Estimate, LatestPrice: 2, TripCost: 87.48,
		}},
		Figures: models.Figures{
			Fills: 3, Liters: 121, TotalCost: 213, AveragePrice: 1.76,
			Distance: 1000, LitersPer100Km: 8.1, MarginPer100Km: 4.5, CostPerDistance: 0.153,
		},
		LatestPrice: 2, MpgUs: 29.04, MpgUk: 34.87, TripCost: 87.48, TripCostMargin: 48.6, SuspectedGaps: []models.Gap{},
		Periods: []models.Period{
			{Period: "2025-01", Figures: models.Figures{
				Fills: 2, Liters: 85, TotalCost: 141, AveragePrice: 1.659,
				Distance: 600, LitersPer100Km: 7.5, MarginPer100Km: 7.5, CostPerDistance: 0.135,
			}},
			{Period: "2025-04", Figures: models.Figures{
				Fills: 1, Liters: 36, TotalCost: 72, AveragePrice: 2,
				Distance: 400, LitersPer100Km: 9, MarginPer100Km: 11.25, CostPerDistance: 0.18,
			}},
		},
	}})
}

func TestMiles(t *testing.T) {
	cars, trip := []models.Car{audi}, models.ReportOptions{TripDistance: 100}
	car := economy.Report(cars, monthly(audi, "100/40 500/40"), inMiles, trip).Cars[0]
	figures := []float64{car.MpgUs, car.MpgUk, car.CostPerDistance, car.TripCost}
	expect(t, "400 mi on 40 L", figures, []float64{37.85, 45.46, 0.2, 20})

	car = economy.Report(cars, monthly(audi, "100/40 400/45.425"), inMiles, noOptions).Cars[0]
	expect(t, "300 mi on 12 US gal", []float64{car.MpgUs, car.LitersPer100Km}, []float64{25, 9.41})
}

func TestATopUpIsNoConsumption(t *testing.T) {
	fills := monthly(audi, "5000/50 5500/4 5540/39.2")
	report := reportOf(fills, noOptions)
	periods := report.Cars[0].Periods
	february := models.Figures{Fills: 1, Liters: 4, TotalCost: 8, AveragePrice: 2, Distance: 500}
	expect(t, "February", periods[1].Figures, february)
	expect(t, "March", periods[2].LitersPer100Km, 0)
	thin := economy.ThinPeriods{Periods: []string{"2025-01", "2025-02", "2025-03"}}
	expectNotes(t, report.Notes[audi.ID], economy.MarginTooLarge, thin)

	march := reportOf(fills, models.ReportOptions{Dates: models.DateRange{From: "2025-03-01"}, TripDistance: 100})
	car := march.Cars[0]
	expect(t, "March alone", car.LitersPer100Km+car.MpgUs+car.TripCost+march.Total.LitersPer100Km, 0)
	expectNotes(t, march.Notes[audi.ID], economy.OnlyTopUp)
}

func TestGaps(t *testing.T) {
	none := []models.Gap{}
	gap := func(from, to models.Mileage) []models.Gap { return []models.Gap{{FromMileage: from, ToMileage: to}} }
	for _, test := range []struct {
		name, fills string
		want        []models.Gap
		without     float64
	}{
		{"a missed fill", "1000/40 1500/40 3000/40 3500/40", gap(1500, 3000), 8},
		{"two legs are too few", "1000/40 1500/40 9000/40", none, 0},
		{"exactly 1.5 tanks", "1000/40 1500/40 2250/40 2750/40", none, 0},
		{"just over", "1000/40 1500/40 2251/40 2751/40", gap(1500, 2251), 8},
		{"one large fill does not hide it", "1000/90 1500/40 2000/40 3000/40 3500/40", gap(2000, 3000), 8},
		{"nor with flags", "1000/40,F 2000/80,F 2500/40,F 3500/40,F 4000/40,F", gap(2500, 3500), 8},
		{"a full tank among top-ups", "1000/10 1125/10 1250/50 1750/10 1875/10 2000/10", none, 0},
		{"a declared miss is no suspicion", "1000/40,F 1500/40,F 3000/40,M 3500/40,F 4000/40,F", none, 0},
		{"driven on the other fuel", "1000/40,lpg 1500/40,lpg 2500/60 3000/40,lpg 3500/40,lpg", none, 0},
		{"a wrong reading is no missed fill", "1000/40 1500/40 20/40 2500/40 3000/40", none, 0},
	} {
		t.Run(test.name, func(t *testing.T) {
			car := reportOf(monthly(audi, test.fills), noOptions).Cars[0]
			expect(t, "gaps", car.SuspectedGaps, test.want)
			expect(t, "without gaps", car.LitersPer100KmWithoutGaps, test.without)
		})
	}
}

func TestADateRangeCountsTheLegsThatEndInIt(t *testing.T) {
	fills := monthly(audi, "1000/50 1500/40 2000/30 2500/44 9000/40")
	fills[3].TotalCost = 132
	dates := models.DateRange{From: "2025-03-10", To: "2025-04-10"}
	car := reportOf(fills, models.ReportOptions{Dates: dates}).Cars[0]
	expect(t, "figures", car.Figures, models.Figures{
		Fills: 2, Liters: 74, TotalCost: 192, AveragePrice: 2.595,
		Distance: 1000, LitersPer100Km: 7.4, MarginPer100Km: 5, CostPerDistance: 0.192,
	})
	expect(t, "latest price", car.LatestPrice, 3)
	expect(t, "gaps", car.SuspectedGaps, []models.Gap{})

	before := reportOf(fills, models.ReportOptions{Dates: models.DateRange{To: "2024-12-31"}})
	expectNotes(t, before.Notes[audi.ID], economy.NoFillsInDates)
}

func TestTheTotalAddsBeforeItDivides(t *testing.T) {
	parked := models.Car{ID: 1003}
	fills := slices.Concat(
		monthly(audi, "500/40 1000/30 1500/30 2000/30"), monthly(bmw, "500/70 1000/70"), monthly(parked, "7/20 7/20"),
	)
	expect(t, "total", economy.Report([]models.Car{audi, bmw, parked}, fills, inKm, noOptions).Total, models.Figures{
		Fills: 8, Liters: 310, TotalCost: 620, AveragePrice: 2,
		Distance: 2000, LitersPer100Km: 8, MarginPer100Km: 5.5, CostPerDistance: 0.16,
	})
}

func TestGrouping(t *testing.T) {
	year := func(car models.Car) []models.Expense { return spread(car, 52, 365, steady) }
	twoCars := slices.Concat(year(audi), year(bmw))
	oneMore := slices.Concat(year(audi), spread(bmw, 100, 750, steady))
	fromFebruary := models.ReportOptions{Dates: models.DateRange{From: "2025-02-01"}}
	for _, test := range []struct {
		name    string
		fills   []models.Expense
		options models.ReportOptions
		first   string
	}{
		{"two cars in the same months", twoCars, noOptions, "2025-01"},
		{"25 months", oneMore, noOptions, "2025"},
		{"only months in the range count", oneMore, fromFebruary, "2025-02"},
		{"months when asked", oneMore, models.ReportOptions{GroupBy: models.ByMonth}, "2025-01"},
		{"years when asked", twoCars, models.ReportOptions{GroupBy: models.ByYear}, "2025"},
	} {
		report := economy.Report([]models.Car{audi, bmw}, test.fills, inKm, test.options)
		expect(t, test.name, report.Cars[0].Periods[0].Period, test.first)
	}
}

func TestRoundingKeepsASmallFigure(t *testing.T) {
	fills := monthly(audi, "1/0.01 900001/0.01")
	fills[1].TotalCost = 0.01
	car := reportOf(fills, models.ReportOptions{TripDistance: 0.1}).Cars[0]
	figures := []float64{car.LitersPer100Km, car.MarginPer100Km, car.CostPerDistance, car.TripCost}
	expect(t, "figures", figures, []float64{1e-6, 1e-6, 1e-8, 1e-9})
}

func TestTheLatestGapsAreListed(t *testing.T) {
	report := reportOf(spread(audi, 1000, 730, func(i int) int { return 500 + i%3/2*1100 }), noOptions)
	gaps, _ := noteOf[economy.SuspectedGaps](report.Notes[audi.ID])
	expect(t, "found and listed", []int{gaps.Count, len(gaps.Listed)}, []int{333, 10})
	expect(t, "in the data", report.Cars[0].SuspectedGaps, gaps.Listed)
}

func BenchmarkReport(b *testing.B) {
	for _, count := range []int{1000, 10_000, 100_000} {
		fills := spread(audi, count, 25*365, func(int) int { return 9 })
		slices.Reverse(fills)
		b.Run(fmt.Sprint(count, "fills"), func(b *testing.B) {
			for b.Loop() {
				reportOf(fills, models.ReportOptions{GroupBy: models.ByMonth})
			}
		})
	}
}
