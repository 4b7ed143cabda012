package economy

import (
	"cmp"
	"slices"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
)

const (
	// maxServiceHistory keeps a report short; the list of costs has the rest.
	maxServiceHistory = 10
	// A cost's reading is taken for a typing mistake if it is further from the next one than maxJump, and maxDaily for each day.
	maxJump, maxDaily = 20_000, 100
)

// payment is a fill or a cost. A fill has no category.
type payment struct {
	models.Cost
	// driven is the distance from the last usable reading to this payment's.
	driven int
}

func (p payment) date() models.Date { return p.Date }
func (p payment) isFill() bool      { return p.Category == "" }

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

// paymentsOf returns all that was paid for a car, oldest first.
func paymentsOf(car models.Car, fills []models.Expense, costs []models.Cost) []payment {
	var log []payment
	for _, f := range fillsOf(car, fills) {
		paid := models.Cost{Date: f.ReportedAt, Amount: models.Amount(f.TotalCost)}
		if f.trusted {
			paid.Mileage = f.Mileage
		}
		log = append(log, payment{Cost: paid})
	}
	for _, cost := range costs {
		if cost.CarID == car.ID {
			log = append(log, payment{Cost: cost})
		}
	}
	slices.SortStableFunc(log, func(a, b payment) int {
		return cmp.Or(cmp.Compare(a.Date, b.Date), cmp.Compare(a.Mileage, b.Mileage), cmp.Compare(a.ID, b.ID))
	})
	measure(log)
	return log
}

// measure sets how far the car was driven before each payment that has a usable reading.
func measure(log []payment) {
	var read []*payment
	var readings []models.Mileage
	for i, p := range log {
		if p.Mileage == 0 {
			continue
		}
		read, readings = append(read, &log[i]), append(readings, p.Mileage)
		if p.isFill() {
			// Listed twice, a fill wins against a cost that disagrees with it.
			read, readings = append(read, &log[i]), append(readings, p.Mileage)
		}
	}
	var last *payment
	for i, usable := range usableReadings(readings) {
		if !usable {
			continue
		}
		if last != nil && isBelievable(last, read[i]) {
			read[i].driven += int(read[i].Mileage - last.Mileage)
		}
		last = read[i]
	}
}

// isBelievable catches a cost's mistyped reading at either end of a log, where it still fits the order.
func isBelievable(from, to *payment) bool {
	distance := int(to.Mileage - from.Mileage)
	return from.isFill() && to.isFill() || distance <= maxJump+maxDaily*to.Date.DaysSince(from.Date)
}

func costFigures(log []payment) models.CostFigures {
	var fuel, other float64
	byCategory := map[models.Category]float64{}
	for _, p := range log {
		if p.isFill() {
			fuel += float64(p.Amount)
			continue
		}
		byCategory[p.Category] += float64(p.Amount)
		if p.Category != models.Purchase {
			other += float64(p.Amount)
		}
	}
	distance := sum(log, func(p payment) int { return p.driven })
	figures := models.CostFigures{
		FuelCost: rounded(fuel, decimals), OtherCost: rounded(other, decimals), TotalCost: rounded(fuel+other, decimals),
		Distance: distance, CostPerDistance: rounded(ratio(fuel+other, float64(distance)), priceDecimals),
		Categories: []models.CategoryAmount{},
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
