package economy_test

import (
	"slices"
	"testing"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/economy"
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
		FuelCost: 240, OtherCost: 400, TotalCost: 640, Distance: 2000, CostPerDistance: 0.32,
		Categories: []models.CategoryAmount{{Category: models.Purchase, Amount: 9000}, {Category: models.Insurance, Amount: 300}, {Category: models.Service, Amount: 100}},
	})
	expect(t, "total", report.Total, report.Cars[0].CostFigures)
	expect(t, "April", report.Cars[0].Periods[3], models.CostPeriod{Period: "2025-04", CostFigures: models.CostFigures{
		OtherCost: 100, TotalCost: 100, Distance: 600, CostPerDistance: 0.167, Categories: []models.CategoryAmount{{Category: models.Service, Amount: 100}},
	}})
	expect(t, "summary", economy.CostSummary(report), "Audi TT costs 0.32 EUR/km all in: 640.00 EUR over 2000 km "+
		"(fuel 240.00, insurance 300.00, service 100.00). Its purchase, 9000.00 EUR, is not counted. "+
		"The log of Audi TT is too short for that to mean much: it counts fuel that is not burnt yet, and any yearly bill in full.")

	fromMarch := economy.CostReport([]models.Car{audi}, fills, costs, inKm, models.ReportOptions{Dates: models.DateRange{From: "2025-03-01"}}).Total
	expect(t, "from March", []float64{fromMarch.TotalCost, float64(fromMarch.Distance)}, []float64{180, 1100})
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
		{"cheaper", "1000/40 11000/40", 3000, "Audi TT is cheapest to keep: 0.116 EUR/km all in, against 0.316 EUR/km for BMW X5.", "All 2 cars: 4320.00 EUR", 0.216},
		{"the same", "1000/40 11000/40", 1020, "Audi TT and BMW X5 cost about the same", "", 0.117},
		{"a short log", "1000/40 1500/40", 1000, "Audi TT looks cheapest to keep so far", "The log of BMW X5 is too short", 0.221},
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
