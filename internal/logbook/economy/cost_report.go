package economy

import (
	"cmp"
	"slices"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
)

// maxServiceHistory keeps a report short; the list of costs has the rest.
const maxServiceHistory = 10

// CostReport is the figures of a cost report, and what they show. The cars' Note fields are left for wording to fill.
type CostReport struct {
	models.CostReport
	// Notes say why a car's cost per distance is doubtful, or is not its total over its distance.
	Notes map[models.ID][]Note
	// Comparison is CheapestToKeep or SameToKeep, or nil if there is nothing to compare.
	Comparison Note
}

// ReportCosts works out what the cars cost to keep. Like Report, it needs whole histories, in any order.
// It leaves each car's reminders empty.
func ReportCosts(
	cars []models.Car, fills []models.Expense, costs []models.Cost,
	settings models.Settings, options models.ReportOptions,
) CostReport {
	logs := make([][]payment, len(cars))
	for i, car := range cars {
		logs[i] = paymentsOf(car, fills, costs)
	}
	grouping := groupingOf(logs, options)

	report := CostReport{
		CostReport: models.CostReport{Settings: settings, Cars: make([]models.CarCosts, len(cars))},
		Notes:      map[models.ID][]Note{},
	}
	var all, measured []payment
	for i, log := range logs {
		log = within(log, options.Dates)
		car := models.CarCosts{
			ReportedCar: reportedCar(cars[i]), CostFigures: costFigures(log),
			Periods: []models.CostPeriod{}, Reminders: []models.Reminder{}, ServiceHistory: serviceHistory(log),
		}
		for name, dates := range periods(log, grouping) {
			period := models.CostPeriod{Period: name, CostFigures: costFigures(within(log, dates))}
			car.Periods = append(car.Periods, period)
		}
		report.Cars[i], report.Notes[car.CarID] = car, notesOnCosts(log, car.CostFigures)
		all = append(all, log...)
		if car.Distance > 0 {
			measured = append(measured, log...)
		}
	}
	report.Total = costFigures(all)
	// The costs of a car without a distance would be spread over the distance of the others.
	report.Total.CostPerDistance = costFigures(measured).CostPerDistance
	report.Comparison = report.cheapestToKeep()
	return report
}

func costFigures(log []payment) models.CostFigures {
	var fuel, other, early float64
	byCategory := map[models.Category]float64{}
	for _, p := range log {
		if p.doubt == paidEarly {
			early += float64(p.Amount)
		}
		if p.isFill() {
			fuel += float64(p.Amount)
			continue
		}
		byCategory[p.Category] += float64(p.Amount)
		if p.Category != models.Purchase {
			other += float64(p.Amount)
		}
	}
	distance := drivenIn(log)
	// Rounded, so that float error leaves no tiny cost where all was paid early.
	forDistance := max(0, models.Round(fuel+other-early, 9))
	figures := models.CostFigures{
		FuelCost:        Rounded(fuel, Decimals),
		OtherCost:       Rounded(other, Decimals),
		TotalCost:       Rounded(fuel+other, Decimals),
		Distance:        distance,
		CostPerDistance: Rounded(ratio(forDistance, float64(distance)), PriceDecimals),
		Categories:      []models.CategoryAmount{},
	}
	for category, amount := range byCategory {
		spent := models.CategoryAmount{Category: category, Amount: Rounded(amount, Decimals)}
		figures.Categories = append(figures.Categories, spent)
	}
	slices.SortFunc(figures.Categories, func(a, b models.CategoryAmount) int {
		return cmp.Or(cmp.Compare(b.Amount, a.Amount), cmp.Compare(a.Category, b.Category))
	})
	return figures
}

// serviceHistory returns the latest work on a car, newest first.
func serviceHistory(log []payment) []models.Cost {
	work := lists.Filter(log, func(p payment) bool { return p.Category.IsWork() })
	history := []models.Cost{}
	for _, p := range slices.Backward(latest(work, maxServiceHistory)) {
		p.Note = ""
		history = append(history, p.Cost)
	}
	return history
}
