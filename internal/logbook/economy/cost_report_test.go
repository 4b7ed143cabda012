package economy_test

import (
	"slices"
	"testing"

	"qauto-mcp/internal/logbook/economy"
	"qauto-mcp/internal/models"
)

func costOf(car models.Car, date models.Date, category models.Category, amount models.Amount, reading models.Mileage) models.Cost {
	return models.Cost{CarID: car.ID, Date: date, Category: category, Amount: amount, Mileage: reading}
}

func TestCostReport(t *testing.T) {
	fills := monthly(audi, "1000/40 1500/40 2000/40")
	costs := []models.Cost{
		costOf(audi, "2025-04-02", models.Service, 100, 2600),
		costOf(audi, "2025-02-20", models.Insurance, 300, 0),
		costOf(audi, "2025-01-02", models.Purchase, 9000, 600),
		costOf(bmw, "2025-01-02", models.Tax, 70, 0),
	}
	report := economy.CostReport([]models.Car{audi}, fills, costs, inKm, models.ReportOptions{})
	expect(t, "figures", report.Cars[0].CostFigures, models.CostFigures{
		FuelCost: 240, OtherCost: 400, TotalCost: 640, Distance: 1600, CostPerDistance: 0.4,
		Categories: []models.CategoryAmount{{Category: models.Purchase, Amount: 9000}, {Category: models.Insurance, Amount: 300}, {Category: models.Service, Amount: 100}},
	})
	expect(t, "total", report.Total, report.Cars[0].CostFigures)
	expect(t, "April", report.Cars[0].Periods[3], models.CostPeriod{Period: "2025-04", CostFigures: models.CostFigures{
		OtherCost: 100, TotalCost: 100, Distance: 600, CostPerDistance: 0.167, Categories: []models.CategoryAmount{{Category: models.Service, Amount: 100}},
	}})
	expect(t, "summary", economy.CostSummary(report), "Audi TT costs 0.40 EUR/km all in: 640.00 EUR over 1600 km "+
		"(fuel 240.00, insurance 300.00 and service 100.00). Its purchase, 9000.00 EUR, is not counted. Unlike the fuel report, this counts the first fill. "+
		"For Audi TT the distance is too short for that to mean much: the figure counts fuel that is not burnt yet, and any yearly bill in full.")

	fromMarch := economy.CostReport([]models.Car{audi}, fills, costs, inKm, models.ReportOptions{Dates: models.DateRange{From: "2025-03-01"}}).Total
	expect(t, "from March", []float64{fromMarch.TotalCost, float64(fromMarch.Distance)}, []float64{180, 1100})
}

func TestCostsAreSpreadOverDistanceWithKnownFuel(t *testing.T) {
	const (
		whole  = "50000/40 50500/40 51000/40 51500/40 52000/40"
		first  = "Unlike the fuel report, this counts the first fill."
		missed = "The cost per km may be too high, as it leaves out the distance where a fill was missed or seems to be. The figure to trust is that "
	)
	for _, test := range []struct {
		name, fills string
		cost        models.Cost
		distance    int
		perKm       float64
		note        string
	}{
		{"an old purchase", whole, costOf(audi, "2019-01-01", models.Purchase, 9000, 10_000), 2000, 0.2, first},
		{"a service just before", whole, costOf(audi, "2025-01-02", models.Service, 100, 49_500), 2500, 0.2, first},
		{"a service far past the last fill", whole, costOf(audi, "2025-07-01", models.Service, 100, 57_000), 2000, 0.25, first},
		{"a first fill too small to see", whole, costOf(audi, "2025-03-01", models.Repair, 9600, 0), 2000, 5, ""},
		{
			"an old service", whole, costOf(audi, "2019-01-01", models.Service, 900, 10_000), 2000, 0.2,
			"The cost per km leaves out 900.00 EUR paid long before the measured distance. The figure to trust is that from 2025-01-10: 0.20 EUR/km. " + first,
		},
		{
			"a bill long after", whole, costOf(audi, "2027-01-01", models.Tax, 100, 0), 2000, 0.25,
			"The cost per km counts 100.00 EUR paid long after the measured distance. The figure to trust is that from 2025-01-10 to 2025-05-10: 0.20 EUR/km. " + first,
		},
		{"a declared miss", "50000/40 53000/40,M 53500/40 54000/40", models.Cost{}, 1000, 0.32, missed + "from 2025-03-10: 0.16 EUR/km. " + first},
		{
			"a service during a miss", "50000/40 53000/40,M 53500/40 54000/40", costOf(audi, "2025-02-01", models.Service, 80, 52_000),
			1000, 0.4, missed + "from 2025-03-10: 0.16 EUR/km. " + first,
		},
		{"a suspected miss", "10000/40 50000/40 50500/40 51000/40", models.Cost{}, 1000, 0.32, missed + "from 2025-03-10: 0.16 EUR/km. " + first},
		{
			"a break between two fuels", "1000/40 1500/40 9000/40,lpg 9500/40,lpg 10000/40,lpg 10500/40,lpg", models.Cost{},
			2000, 0.24, missed + "from 2025-04-10: 0.16 EUR/km. " + first,
		},
		{"nothing but a miss", "50000/40 53000/40,M", models.Cost{}, 0, 0, "The distance where a fill is missing is not counted."},
	} {
		t.Run(test.name, func(t *testing.T) {
			report := economy.CostReport([]models.Car{audi}, monthly(audi, test.fills), []models.Cost{test.cost}, inKm, models.ReportOptions{})
			expect(t, "distance", report.Cars[0].Distance, test.distance)
			expect(t, "per km", []float64{report.Cars[0].CostPerDistance, report.Total.CostPerDistance}, []float64{test.perKm, test.perKm})
			expect(t, "note", report.Cars[0].Note, test.note)
			expectText(t, economy.CostSummary(report), test.note)
		})
	}
}

func TestACarWithoutFillsGoesByItsCosts(t *testing.T) {
	costs := []models.Cost{costOf(audi, "2023-01-01", models.Purchase, 9000, 10_000), costOf(audi, "2025-01-01", models.Service, 600, 40_000)}
	total := economy.CostReport([]models.Car{audi}, nil, costs, inKm, models.ReportOptions{}).Total
	expect(t, "figures", []float64{float64(total.Distance), total.CostPerDistance}, []float64{30_000, 0.02})
}

func TestAMistypedReadingOfACostIsNotUsed(t *testing.T) {
	for name, cost := range map[string]models.Cost{
		"too low, first":    costOf(audi, "2024-12-01", models.Service, 1, 8350),
		"too low, between":  costOf(audi, "2025-01-20", models.Service, 1, 8420),
		"too high, between": costOf(audi, "2025-01-20", models.Service, 1, 842_000),
		"too low, last":     costOf(audi, "2025-03-01", models.Service, 1, 8500),
		"too high, last":    costOf(audi, "2025-03-01", models.Service, 1, 850_000),
		"too low, same day": costOf(audi, "2025-02-10", models.Service, 1, 8460),
	} {
		report := economy.CostReport([]models.Car{audi}, monthly(audi, "84000/40 84600/40"), []models.Cost{cost}, inKm, models.ReportOptions{})
		expect(t, name, report.Total.Distance, 600)
	}
}

func TestServiceHistory(t *testing.T) {
	costs := []models.Cost{costOf(audi, "2026-01-01", models.Wash, 5, 0)}
	for day := range 12 {
		cost := costOf(audi, models.Date("2025-01-01").AddDays(day), models.Repair, 50, 0)
		cost.Note = "private"
		costs = append(costs, cost)
	}
	history := economy.CostReport([]models.Car{audi}, nil, costs, inKm, models.ReportOptions{}).Cars[0].ServiceHistory
	expect(t, "count", len(history), 10)
	expect(t, "newest", history[0], costOf(audi, "2025-01-12", models.Repair, 50, 0))
}

func TestCostSummaryOfSeveralCars(t *testing.T) {
	for _, test := range []struct {
		name, fills string
		insurance   models.Amount
		start, has  string
		total       float64
	}{
		{"cheaper", "1000/40 11000/40", 3000, "Audi TT is cheapest to keep: 0.116 EUR/km all in, against 0.316 EUR/km for BMW X5.", "Both cars: 4320.00 EUR", 0.216},
		{"the same", "1000/40 11000/40", 1020, "Audi TT and BMW X5 cost about the same", "", 0.117},
		{"a short log", "1000/40 1500/40", 1000, "Audi TT looks cheapest to keep so far", "For BMW X5 the distance is too short", 0.221},
		{"no distance", "", 3000, "Audi TT costs 0.116 EUR/km all in", "4160.00 EUR, or 0.116 EUR/km without BMW X5.", 0.116},
	} {
		t.Run(test.name, func(t *testing.T) {
			fills := slices.Concat(monthly(audi, "1000/40 11000/40"), monthly(bmw, test.fills))
			costs := []models.Cost{costOf(audi, "2025-01-01", models.Insurance, 1000, 0), costOf(bmw, "2025-01-01", models.Insurance, test.insurance, 0)}
			report := economy.CostReport([]models.Car{audi, bmw}, fills, costs, inKm, models.ReportOptions{})
			expect(t, "total per km", report.Total.CostPerDistance, test.total)
			expectStart(t, economy.CostSummary(report), test.start)
			expectText(t, economy.CostSummary(report), test.has)
		})
	}
}
