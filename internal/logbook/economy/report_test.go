package economy_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"testing"

	"qauto-mcp/internal/logbook/economy"
	"qauto-mcp/internal/models"
)

func TestConsumption(t *testing.T) {
	for _, test := range []struct {
		name, fills  string
		want, margin float64
		note         string
	}{
		{"ratios are not averaged", "1000/40 1600/42 1620/4", 7.42, 6.77, ""},
		{"a partial fill counts", "2000/45 2300/10 2800/46", 7, 5.75, ""},
		{"a top-up counts", "5000/50 5500/4 5540/39.2", 8, 9.26, "margin is as large as the estimate"},
		{"a missed fill is only suspected", "1000/40 1500/40 3000/40 3500/40", 4.8, 1.6, "between readings 1500 and 3000"},
		{"0 is no reading", "0/40 500/40 1000/40", 8, 8, ""},
		{"no fills", "", 0, 0, "No fills are logged yet"},
		{"one fill", "1000/40", 0, 0, "two fills at different odometer readings"},
		{"one reading twice", "1000/40 1000/5", 0, 0, "stands still at fill 2 (2025-02-10, reading 1000)"},
		{"standing still on the way", "1000/40 1500/30 1500/10 2000/40", 8, 4, "stands still at fill 3 (2025-03-10, reading 1500)"},
		{"a digit too few", "1000/40 1500/40 200/40 2500/40", 8, 2.67, "backwards at fill 3 (2025-03-10, reading 200) after fill 2"},
		{"a digit too many", "1000/40 15000/40 2000/40 2500/40", 8, 2.67, "after fill 2 (2025-02-10, reading 15000)"},
		{"a wrong first reading", "10000/40 1500/40 2000/40 2500/40", 8, 4, "after fill 1 (2025-01-10, reading 10000)"},
		{"a wrong last reading", "1000/40 1500/40 2000/40 250/40", 8, 4, "backwards at fill 4"},
		{"either of the last two may be wrong", "1000/40 1500/40 20000/40 2500/40", 8, 8, "backwards at fill 4"},
		{"a new odometer", "90000/40 90500/40 100/40 600/40 1100/40", 8, 4, "backwards at fill 3"},
		{"only backwards", "1500/40 1000/40", 0, 0, "no two readings can be relied on"},
		{"no litres", "1000/0 1500/0", 0, 0, "Prices are unknown"},
	} {
		t.Run(test.name, func(t *testing.T) {
			report := reportOf(monthly(audi, test.fills), models.ReportOptions{})
			car := report.Cars[0]
			expect(t, "consumption", car.LitersPer100Km, test.want)
			expect(t, "margin", car.MarginPer100Km, test.margin)
			expect(t, "total", report.Total, car.Figures)
			expectText(t, car.Note, test.note)
		})
	}
}

func TestEveryFigure(t *testing.T) {
	fills := []models.Expense{
		{ID: 3, CarID: audi.ID, ExpenseValues: models.ExpenseValues{ReportedAt: "2025-04-02", Mileage: 2000, Liters: 36, TotalCost: 72}},
		{ID: 1, CarID: audi.ID, ExpenseValues: models.ExpenseValues{ReportedAt: "2025-01-05", Mileage: 1000, Liters: 40, TotalCost: 60}},
		{ID: 2, CarID: audi.ID, ExpenseValues: models.ExpenseValues{ReportedAt: "2025-01-31", Mileage: 1600, Liters: 45, TotalCost: 81}},
		{ID: 4, CarID: bmw.ID, ExpenseValues: models.ExpenseValues{ReportedAt: "2025-01-20", Mileage: 1200, Liters: 70, TotalCost: 99}},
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
		LatestPrice: 2, MpgUs: 29.04, MpgUk: 34.87, TripCost: 87.48, SuspectedGaps: []models.Gap{},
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
	car := economy.Report([]models.Car{audi}, monthly(audi, "100/40 500/40"), inMiles, models.ReportOptions{TripDistance: 100}).Cars[0]
	expect(t, "400 mi on 40 L", []float64{car.MpgUs, car.MpgUk, car.CostPerDistance, car.TripCost}, []float64{37.85, 45.46, 0.2, 20})

	car = economy.Report([]models.Car{audi}, monthly(audi, "100/40 400/45.425"), inMiles, models.ReportOptions{}).Cars[0]
	expect(t, "300 mi on 12 US gal", []float64{car.MpgUs, car.LitersPer100Km}, []float64{25, 9.41})
}

func TestATopUpIsNoConsumption(t *testing.T) {
	fills := monthly(audi, "5000/50 5500/4 5540/39.2")
	car := reportOf(fills, models.ReportOptions{}).Cars[0]
	expect(t, "February", car.Periods[1].Figures, models.Figures{Fills: 1, Liters: 4, TotalCost: 8, AveragePrice: 2, Distance: 500})
	expect(t, "March", car.Periods[2].LitersPer100Km, 0)
	expectText(t, car.Note, "for a figure in 2025-01, 2025-02 and 2025-03.")

	march := reportOf(fills, models.ReportOptions{Dates: models.DateRange{From: "2025-03-01"}, TripDistance: 100})
	expect(t, "March alone", march.Cars[0].LitersPer100Km+march.Cars[0].MpgUs+march.Cars[0].TripCost+march.Total.LitersPer100Km, 0)
	expectText(t, march.Cars[0].Note, "top-up")
}

func TestGaps(t *testing.T) {
	for _, test := range []struct {
		name, fills string
		want        []models.Gap
		without     float64
	}{
		{"a missed fill", "1000/40 1500/40 3000/40 3500/40", []models.Gap{{FromMileage: 1500, ToMileage: 3000}}, 8},
		{"two legs are too few", "1000/40 1500/40 9000/40", []models.Gap{}, 0},
		{"exactly 1.5 tanks", "1000/40 1500/40 2250/40 2750/40", []models.Gap{}, 0},
		{"just over", "1000/40 1500/40 2251/40 2751/40", []models.Gap{{FromMileage: 1500, ToMileage: 2251}}, 8},
		{"one large fill does not hide it", "1000/90 1500/40 2000/40 3000/40 3500/40", []models.Gap{{FromMileage: 2000, ToMileage: 3000}}, 8},
		{"nor with flags", "1000/40,F 2000/80,F 2500/40,F 3500/40,F 4000/40,F", []models.Gap{{FromMileage: 2500, ToMileage: 3500}}, 8},
		{"a full tank among top-ups", "1000/10 1125/10 1250/50 1750/10 1875/10 2000/10", []models.Gap{}, 0},
		{"a declared miss is no suspicion", "1000/40,F 1500/40,F 3000/40,M 3500/40,F 4000/40,F", []models.Gap{}, 0},
		{"driven on the other fuel", "1000/40,lpg 1500/40,lpg 2500/60 3000/40,lpg 3500/40,lpg", []models.Gap{}, 0},
		{"a wrong reading is no missed fill", "1000/40 1500/40 20/40 2500/40 3000/40", []models.Gap{}, 0},
	} {
		t.Run(test.name, func(t *testing.T) {
			car := reportOf(monthly(audi, test.fills), models.ReportOptions{}).Cars[0]
			expect(t, "gaps", car.SuspectedGaps, test.want)
			expect(t, "without gaps", car.LitersPer100KmWithoutGaps, test.without)
		})
	}
}

func TestADateRangeCountsTheLegsThatEndInIt(t *testing.T) {
	fills := monthly(audi, "1000/50 1500/40 2000/30 2500/44 9000/40")
	fills[3].TotalCost = 132
	car := reportOf(fills, models.ReportOptions{Dates: models.DateRange{From: "2025-03-10", To: "2025-04-10"}}).Cars[0]
	expect(t, "figures", car.Figures, models.Figures{
		Fills: 2, Liters: 74, TotalCost: 192, AveragePrice: 2.595,
		Distance: 1000, LitersPer100Km: 7.4, MarginPer100Km: 5, CostPerDistance: 0.192,
	})
	expect(t, "latest price", car.LatestPrice, 3)
	expect(t, "gaps", car.SuspectedGaps, []models.Gap{})

	expect(t, "note", reportOf(fills, models.ReportOptions{Dates: models.DateRange{To: "2024-12-31"}}).Cars[0].Note, "No fills are logged in these dates.")
}

func TestTheTotalAddsBeforeItDivides(t *testing.T) {
	parked := models.Car{ID: 1003}
	fills := slices.Concat(monthly(audi, "500/40 1000/30 1500/30 2000/30"), monthly(bmw, "500/70 1000/70"), monthly(parked, "7/20 7/20"))
	expect(t, "total", economy.Report([]models.Car{audi, bmw, parked}, fills, inKm, models.ReportOptions{}).Total, models.Figures{
		Fills: 8, Liters: 310, TotalCost: 620, AveragePrice: 2,
		Distance: 2000, LitersPer100Km: 8, MarginPer100Km: 5.5, CostPerDistance: 0.16,
	})
}

func TestGrouping(t *testing.T) {
	year := func(car models.Car) []models.Expense { return spread(car, 52, 365, steady) }
	twoCars := slices.Concat(year(audi), year(bmw))
	oneMore := append(slices.Clone(twoCars), models.Expense{CarID: bmw.ID, ExpenseValues: models.ExpenseValues{ReportedAt: "2031-05-01", Mileage: 30_000, Liters: 40}})
	for _, test := range []struct {
		name    string
		fills   []models.Expense
		options models.ReportOptions
		first   string
	}{
		{"24 months in all", twoCars, models.ReportOptions{}, "2025-01"},
		{"25 months in all", oneMore, models.ReportOptions{}, "2025"},
		{"only months in the range count", oneMore, models.ReportOptions{Dates: models.DateRange{From: "2025-02-01"}}, "2025-02"},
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
	expect(t, "figures", []float64{car.LitersPer100Km, car.MarginPer100Km, car.CostPerDistance, car.TripCost}, []float64{1e-6, 1e-6, 1e-8, 1e-9})
}

func TestADefaultReplyIsSmall(t *testing.T) {
	gappy := func(i int) int { return 500 + i%3/2*1100 }
	faulty := func(i int) int { return []int{700, 500, 0, 500, 1600, 500, -100}[i%7] }
	for _, years := range []int{2, 3, 25} {
		for name, drive := range map[string]func(int) int{"steady": steady, "gappy": gappy, "faulty": faulty} {
			report := reportOf(spread(audi, 1000, years*365, drive), models.ReportOptions{TripDistance: 540})
			reply, err := json.Marshal(map[string]any{"status": "ok", "message": economy.Summary(report), "account": "local", "data": report})
			if err != nil || len(reply) >= 8000 {
				t.Errorf("%s over %d years: %d bytes, error %v", name, years, len(reply), err)
			}
			if name == "gappy" {
				expectText(t, report.Cars[0].Note, "in 333 stretches (the latest 10 are listed)")
			}
		}
	}
}

func BenchmarkReport(b *testing.B) {
	for _, count := range []int{1000, 10_000, 100_000} {
		fills := spread(audi, count, 25*365, func(int) int { return 9 })
		slices.Reverse(fills)
		b.Run(fmt.Sprint(count, "fills"), func(b *testing.B) {
			for b.Loop() {
				economy.Summary(reportOf(fills, models.ReportOptions{GroupBy: models.ByMonth}))
			}
		})
	}
}
