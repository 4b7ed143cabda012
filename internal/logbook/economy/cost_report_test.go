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
		FuelCost: 240, OtherCost: 400, TotalCost: 640, Distance: 2000, CostPerDistance: 0.36,
		Categories: []models.CategoryAmount{
			{Category: models.Purchase, Amount: 9000}, {Category: models.Insurance, Amount: 300}, service,
		},
	})
	expect(t, "total", report.Total,
		models.GarageCosts{CostFigures: report.Cars[0].CostFigures, Periods: report.Cars[0].Periods})
	expect(t, "April", report.Cars[0].Periods[3], models.CostPeriod{Period: "2025-04", CostFigures: models.CostFigures{
		OtherCost: 100, TotalCost: 100, Distance: 600, Categories: []models.CategoryAmount{service},
	}})

	fromMarch := models.ReportOptions{Dates: models.DateRange{From: "2025-03-01"}}
	total := economy.ReportCosts([]models.Car{audi}, fills, costs, inKm, fromMarch).Total
	expect(t, "from March", []float64{total.TotalCost, float64(total.Distance), total.CostPerDistance},
		[]float64{180, 1100, 0.251})
}

func TestTheCostPerDistanceOfAnImperfectLog(t *testing.T) {
	const whole = "50000/40 50500/40 51000/40 51500/40 52000/40"
	biFuel := monthly(audi, "100000/30,1800 112800/30,M,1800 119200/30,1800")
	biFuel[1].ReportedAt, biFuel[2].ReportedAt = "2025-09-10", "2026-01-10"
	for i := range 49 {
		lpg := monthly(audi, "1/40,lpg,1400")[0]
		lpg.ID, lpg.Mileage, lpg.ReportedAt = models.ID(10+i), models.Mileage(100_000+400*i), lpg.ReportedAt.AddDays(i*365/48)
		biFuel = append(biFuel, lpg)
	}
	secondHand := models.Car{ID: audi.ID, InitialMileage: 80_000, CarCreatedAt: models.Date("2025-01-01").Timestamp()}
	addedLate := secondHand
	addedLate.InitialMileage, addedLate.Mileage, addedLate.UpdatedMileageAt = 90_000, 90_000, "2026-12-30T07:00:00.000Z"
	sold := models.Car{ID: audi.ID, CarDetails: models.CarDetails{SoldOn: "2025-05-10"}}
	cost := func(day models.Date, amount models.Amount, reading models.Mileage) models.Cost {
		return costOf(audi, day, models.Service, amount, reading)
	}
	type costs = []models.Cost

	for name, test := range map[string]struct {
		car   models.Car
		fills []models.Expense
		costs costs
		want  float64
		note  economy.Note
	}{
		"the first fill":              {fills: monthly(audi, "1000/30 1600/30"), want: 0.1},
		"early fills with no reading": {fills: monthly(audi, "0/30 0/30 0/30 0/30 1000/30 1600/30 2200/30"), want: 0.1},
		"a missed petrol receipt":     {fills: biFuel, want: 3.781},
		"the last owner's service": {
			car: secondHand, want: 0.1, note: economy.NoFuelInRate,
			costs: costs{cost("2020-01-01", 0, 20_000), cost("2025-05-01", 200, 85_000), cost("2025-10-01", 800, 90_000)},
		},
		"the last owner's latest bill": {
			car: secondHand, fills: monthly(audi, "80500/40 82000/120"), want: 0.16, note: economy.PaidOutside{Amount: 2000},
			costs: costs{cost("2024-11-15", 2000, 79_000)},
		},
		"a car that was added long after it was bought": {
			car: addedLate, want: 0.05, note: economy.NoFuelInRate,
			costs: costs{cost("2025-02-01", 500, 70_000), cost("2026-02-01", 500, 80_000)},
		},
		"a short log": {
			fills: monthly(audi, "1000/40"), costs: costs{cost("2025-01-12", 3200, 1080)}, note: economy.FuelRateUnknown,
		},
		"a bill over a short distance": {
			fills: monthly(audi, "1000/30 1600/30"), costs: costs{cost("2025-01-12", 3200, 0)}, note: economy.TooShortForCosts,
		},
		"a declared miss": {
			fills: monthly(audi, "50000/40 53000/40,M 53500/40 54000/40"), costs: costs{cost("2025-02-01", 400, 0)}, want: 0.26,
		},
		"a miss between full tanks": {
			fills: monthly(audi, "1000/40,F 1500/40,F 2500/40,F 3000/40,F 3500/40,F"), want: 0.16,
		},
		"a conversion":                      {fills: monthly(audi, "1000/40 1500/40 2000/40 2400/40,lpg,40 2900/40,lpg,40 3400/40,lpg,40"), want: 0.12},
		"a bill 60 days after the readings": {fills: monthly(audi, whole), costs: costs{cost("2025-07-09", 300, 0)}, want: 0.26},
		"a bill long after them": {
			fills: monthly(audi, whole), costs: costs{cost("2027-01-01", 100, 0)}, want: 0.16, note: economy.PaidOutside{Amount: 100},
		},
		"a reading after the sale": {
			car: sold, fills: monthly(audi, whole), costs: costs{cost("2025-03-01", 200, 0), cost("2025-06-01", 0, 58_000)}, want: 0.26,
		},
		"a refund":      {fills: monthly(audi, whole), costs: costs{cost("2025-02-01", 500, 0), cost("2025-03-01", -300, 0)}, want: 0.26},
		"only a payout": {fills: monthly(audi, whole), costs: costs{cost("2025-03-01", -300, 0)}, want: 0.16},
	} {
		t.Run(name, func(t *testing.T) {
			test.car.ID = audi.ID
			cars := []models.Car{test.car}
			report := economy.ReportCosts(cars, test.fills, test.costs, inKm, noOptions)
			expect(t, "all in", []float64{report.Cars[0].CostPerDistance, report.Total.CostPerDistance},
				[]float64{test.want, test.want})
			if test.note == nil {
				expectNotes(t, report.Notes[audi.ID])
			} else {
				expectNotes(t, report.Notes[audi.ID], test.note)
			}
			if test.costs == nil {
				expect(t, "fuel", economy.Report(cars, test.fills, inKm, noOptions).Cars[0].CostPerDistance, test.want)
			}
		})
	}
}

func TestWhatACarCostToOwn(t *testing.T) {
	car := costReportOf(monthly(audi, "50000/40 50500/40 51000/40"),
		costOf(audi, "2025-01-01", models.Purchase, 9000, 49_000), costOf(audi, "2025-04-01", models.Sale, 8000, 53_000),
	).Cars[0]
	expect(t, "figures", []float64{car.TotalCost, car.CostPerDistance, *car.Depreciation, car.OwnershipPerDistance},
		[]float64{240, 0.16, 1000, 0.41})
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
	for name, test := range map[string]struct {
		bmwFills  string
		insurance models.Amount
		best      models.ID
		sure      bool
	}{
		"cheaper":     {"1000/40,F 11000/40,F", 3000, audi.ID, true},
		"dearer":      {"1000/40,F 11000/40,F", 300, bmw.ID, true},
		"the same":    {"1000/40,F 11000/40,F", 1020, audi.ID, false},
		"a short log": {"1000/40,F 2500/40,F", 1000, audi.ID, false},
		"no distance": {"", 3000, 0, false},
	} {
		fills := slices.Concat(monthly(audi, "1000/40,F 11000/40,F"), monthly(bmw, test.bmwFills))
		costs := []models.Cost{
			costOf(audi, "2025-01-20", models.Insurance, 1000, 0),
			costOf(bmw, "2025-01-20", models.Insurance, test.insurance, 0),
		}
		got, _ := economy.ReportCosts([]models.Car{audi, bmw}, fills, costs, inKm, noOptions).Comparison.(economy.CheapestToKeep)
		expect(t, name, []any{got.Best.CarID, got.Sure}, []any{test.best, test.sure})
	}
}
