package economy

import (
	"cmp"
	"slices"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
)

// maxServiceHistory keeps a report short; the list of costs has the rest.
const maxServiceHistory = 10

// CostReport works out what the cars cost to keep. Like Report, it needs whole histories, in any order.
// It leaves each car's reminders empty.
func CostReport(cars []models.Car, fills []models.Expense, costs []models.Cost, settings models.Settings, options models.ReportOptions) models.CostReport {
	logs := make([][]payment, len(cars))
	for i, car := range cars {
		logs[i] = paymentsOf(car, fills, costs)
	}
	grouping := groupingOf(logs, options)

	report := models.CostReport{Settings: settings, Cars: make([]models.CarCosts, len(cars))}
	var all, measured []payment
	for i, log := range logs {
		log = within(log, options.Dates)
		car := models.CarCosts{
			ReportedCar: reportedCar(cars[i]), CostFigures: costFigures(log),
			Periods: []models.CostPeriod{}, Reminders: []models.Reminder{}, ServiceHistory: serviceHistory(log),
			Note: Units{settings}.costNote(log),
		}
		for name, dates := range periods(log, grouping) {
			car.Periods = append(car.Periods, models.CostPeriod{Period: name, CostFigures: costFigures(within(log, dates))})
		}
		report.Cars[i] = car
		all = append(all, log...)
		if car.Distance > 0 {
			measured = append(measured, log...)
		}
	}
	report.Total = costFigures(all)
	// The costs of a car without a distance would be spread over the distance of the others.
	report.Total.CostPerDistance = costFigures(measured).CostPerDistance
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
		FuelCost:        rounded(fuel, decimals),
		OtherCost:       rounded(other, decimals),
		TotalCost:       rounded(fuel+other, decimals),
		Distance:        distance,
		CostPerDistance: rounded(ratio(forDistance, float64(distance)), priceDecimals),
		Categories:      []models.CategoryAmount{},
	}
	for category, amount := range byCategory {
		figures.Categories = append(figures.Categories, models.CategoryAmount{Category: category, Amount: rounded(amount, decimals)})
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
