package economy_test

import (
	"slices"
	"testing"

	"qauto-mcp/internal/logbook/economy"
	"qauto-mcp/internal/models"
)

func costReportOf(fills []models.Expense, costs ...models.Cost) economy.CostReport {
	return economy.ReportCosts([]models.Car{audi}, fills, costs, inKm, noOptions)
}

func TestCostReport(t *testing.T) {
	fills := monthly(audi, "1000/40 1500/40 2000/40")
	costs := []models.Cost{
		costOf(audi, "2025-04-02", models.Service, 100, 2600),
		costOf(audi, "2025-02-20", models.Insurance, 300, 0),
		costOf(audi, "2025-01-02", models.Purchase, 9000, 600),
		costOf(bmw, "2025-01-02", models.Tax, 70, 0),
	}
	report := costReportOf(fills, costs...)
	service := models.CategoryAmount{Category: models.Service, Amount: 100}
	expect(t, "figures", report.Cars[0].CostFigures, models.CostFigures{
		FuelCost: 240, OtherCost: 400, TotalCost: 640, Distance: 1600, CostPerDistance: 0.4,
		Categories: []models.CategoryAmount{
			{Category: models.Purchase, Amount: 9000}, {Category: models.Insurance, Amount: 300}, service,
		},
	})
	expect(t, "total", report.Total, report.Cars[0].CostFigures)
	expect(t, "April", report.Cars[0].Periods[3], models.CostPeriod{Period: "2025-04", CostFigures: models.CostFigures{
		OtherCost: 100, TotalCost: 100, Distance: 600, CostPerDistance: 0.167,
		Categories: []models.CategoryAmount{service},
	}})

	fromMarch := models.ReportOptions{Dates: models.DateRange{From: "2025-03-01"}}
	total := economy.ReportCosts([]models.Car{audi}, fills, costs, inKm, fromMarch).Total
	expect(t, "from March", []float64{total.TotalCost, float64(total.Distance)}, []float64{180, 1100})
}

func TestCostsAreSpreadOverDistanceWithKnownFuel(t *testing.T) {
	const (
		whole   = "50000/40 50500/40 51000/40 51500/40 52000/40"
		oneMiss = "50000/40 53000/40,M 53500/40 54000/40"
		first   = economy.FirstFillCounted
	)
	reliable := func(from, to models.Date, fuel float64, distance int) economy.Note {
		return economy.ReliablePart{Dates: models.DateRange{From: from, To: to}, Figures: models.CostFigures{
			FuelCost: fuel, TotalCost: fuel, Distance: distance, CostPerDistance: fuel / float64(distance),
		}}
	}
	missed := notes{economy.UnknownFuel{}, reliable("2025-03-10", "", 160, 1000), first}
	for _, test := range []struct {
		name, fills string
		cost        models.Cost
		distance    int
		perKm       float64
		notes       notes
	}{
		{"an old purchase", whole, costOf(audi, "2019-01-01", "purchase", 9000, 10_000), 2000, 0.2, notes{first}},
		{"a service just before", whole, costOf(audi, "2025-01-02", "service", 100, 49_500), 2500, 0.2, notes{first}},
		{"one far past the fills", whole, costOf(audi, "2025-07-01", "service", 100, 57_000), 2000, 0.25, notes{first}},
		{"a first fill too small to see", whole, costOf(audi, "2025-03-01", "repair", 9600, 0), 2000, 5, nil},
		{
			"an old service", whole, costOf(audi, "2019-01-01", "service", 900, 10_000), 2000, 0.2,
			notes{economy.PaidEarly{Amount: 900}, reliable("2025-01-10", "", 400, 2000), first},
		},
		{
			"a bill long after", whole, costOf(audi, "2027-01-01", "tax", 100, 0), 2000, 0.25,
			notes{economy.PaidLate{Amount: 100}, reliable("2025-01-10", "2025-05-10", 400, 2000), first},
		},
		{"a declared miss", oneMiss, models.Cost{}, 1000, 0.32, missed},
		{"a service during a miss", oneMiss, costOf(audi, "2025-02-01", "service", 80, 52_000), 1000, 0.4, missed},
		{"a suspected miss", "10000/40 50000/40 50500/40 51000/40", models.Cost{}, 1000, 0.32, missed},
		{
			"a break between two fuels", "1000/40 1500/40 9000/40,lpg 9500/40,lpg 10000/40,lpg 10500/40,lpg",
			models.Cost{}, 2000, 0.24, notes{economy.UnknownFuel{}, reliable("2025-04-10", "", 240, 1500), first},
		},
		{"nothing but a miss", "50000/40 53000/40,M", models.Cost{}, 0, 0, notes{economy.OnlyUnknownFuel}},
	} {
		t.Run(test.name, func(t *testing.T) {
			report := costReportOf(monthly(audi, test.fills), test.cost)
			expect(t, "distance", report.Cars[0].Distance, test.distance)
			expect(t, "per km", report.Cars[0].CostPerDistance, test.perKm)
			expect(t, "total per km", report.Total.CostPerDistance, test.perKm)
			expectNotes(t, report.Notes[audi.ID], test.notes...)
		})
	}
}

func TestACarWithoutFillsGoesByItsCosts(t *testing.T) {
	total := costReportOf(nil,
		costOf(audi, "2023-01-01", models.Purchase, 9000, 10_000), costOf(audi, "2025-01-01", models.Service, 600, 40_000),
	).Total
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
		report := costReportOf(monthly(audi, "84000/40 84600/40"), cost)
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
	history := costReportOf(nil, costs...).Cars[0].ServiceHistory
	expect(t, "count", len(history), 10)
	expect(t, "newest", history[0], costOf(audi, "2025-01-12", models.Repair, 50, 0))
}

func TestCheapestToKeep(t *testing.T) {
	reportWith := func(bmwFills string, insurance models.Amount) economy.CostReport {
		fills := slices.Concat(monthly(audi, "1000/40 11000/40"), monthly(bmw, bmwFills))
		costs := []models.Cost{
			costOf(audi, "2025-01-01", models.Insurance, 1000, 0), costOf(bmw, "2025-01-01", models.Insurance, insurance, 0),
		}
		return economy.ReportCosts([]models.Car{audi, bmw}, fills, costs, inKm, noOptions)
	}
	check := func(name string, report economy.CostReport, total float64, want economy.Note) {
		t.Helper()
		expect(t, name+", per km", report.Total.CostPerDistance, total)
		expect(t, name, report.Comparison, want)
	}

	r := reportWith("1000/40 11000/40", 3000)
	check("cheaper", r, 0.216, economy.CheapestToKeep{Best: r.Cars[0], Next: r.Cars[1], Sure: true})
	r = reportWith("1000/40 11000/40", 1020)
	check("the same", r, 0.117, economy.SameToKeep{Best: r.Cars[0], Next: r.Cars[1]})
	r = reportWith("1000/40 1500/40", 1000)
	check("a short log", r, 0.221, economy.CheapestToKeep{Best: r.Cars[0], Next: r.Cars[1]})
	r = reportWith("1000/40 11000/40 12000/40,M", 3000)
	check("a doubtful log", r, 0.22, economy.CheapestToKeep{Best: r.Cars[0], Next: r.Cars[1]})
	check("no distance", reportWith("", 3000), 0.116, nil)
}
