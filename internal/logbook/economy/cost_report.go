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
	// Exact has the same figures before they are rounded.
	Exact models.CostReport
	// Notes say why a car has no cost per distance, or what that leaves out.
	Notes map[models.ID][]Note
	// Comparison is CheapestToKeep, or nil if there is nothing to compare.
	Comparison Note
	// Dearest is the month in which most was spent. It is empty unless there are several.
	Dearest Month
	// LastDriven has the day of each car's latest fill or reading, if it has any.
	LastDriven map[models.ID]models.Date
}

// Month is what all cars cost in one month.
type Month struct {
	Name  string
	Spent float64
}

// ReportCosts works out what the cars cost to keep. Like Report, it needs the records around its dates too.
// It leaves each car's reminders empty. readings are those of the cars' other records.
func ReportCosts(
	cars []models.Car, fills []models.Expense, costs []models.Cost,
	settings models.Settings, options models.ReportOptions, readings ...models.Reading,
) CostReport {
	books, logs := make([]book, len(cars)), make([][]payment, len(cars))
	for i, car := range cars {
		books[i] = bookOf(car, fills, costs, readings)
		logs[i] = books[i].payments
	}
	report := CostReport{
		Exact: models.CostReport{Settings: settings, Cars: make([]models.CarCosts, len(cars))},
		Notes: map[models.ID][]Note{}, LastDriven: map[models.ID]models.Date{},
	}
	grouping := groupingOf(logs, options)
	var rivals []rival
	for i, b := range books {
		log := within(b.payments, options.Dates)
		car := models.CarCosts{
			ReportedCar: reportedCar(cars[i]), CostFigures: costFigures(options.Dates, b),
			Periods:   costPeriods(log, grouping, b),
			Reminders: []models.Reminder{}, ServiceHistory: serviceHistory(log),
		}
		car.RecentCostPerDistance = b.recentRate(options.Dates)
		b.addDepreciation(&car, options.Dates)
		report.Exact.Cars[i], report.LastDriven[car.CarID] = car, b.lastDriven()
		_, report.Notes[car.CarID] = b.allIn(options.Dates)
		if len(b.tanks) > 0 || len(fills) == 0 { // a car whose fuel is not logged would win unfairly
			rivals = append(rivals, rival{car.ReportedCar, datesOf(b.payments), b.keepingCost})
		}
	}

	all := within(slices.SortedStableFunc(slices.Values(slices.Concat(logs...)), oldestPaymentFirst), options.Dates)
	report.Exact.Total.CostFigures = costFigures(options.Dates, books...)
	report.Exact.Total.Periods = costPeriods(all, grouping, books...)
	report.CostReport, report.Dearest = roundedAll(report.Exact), dearestMonth(all)
	if comparison, found := compare(rivals, options.Dates); found {
		report.Comparison = CheapestToKeep{comparison}
	}
	return report
}

func dearestMonth(log []payment) (dearest Month) {
	for name, dates := range periods(log, models.ByMonth) {
		month := within(log, dates)
		running := lists.Filter(month, func(p payment) bool { return p.isFill() || p.Category.IsRunning() })
		spent := sum(running, func(p payment) float64 { return float64(p.Amount) })
		if spent > dearest.Spent && len(month) < len(log) {
			dearest = Month{name, spent}
		}
	}
	return dearest
}

func costPeriods(log []payment, grouping models.Grouping, books ...book) []models.CostPeriod {
	list := []models.CostPeriod{}
	for name, dates := range periods(log, grouping) {
		list = append(list, models.CostPeriod{Period: name, CostFigures: costFigures(dates, books...)})
	}
	return list
}

// costFigures adds up some cars. One without a cost per distance is left out of that figure.
func costFigures(dates models.DateRange, books ...book) models.CostFigures {
	figures := models.CostFigures{Categories: []models.CategoryAmount{}}
	byCategory := map[models.Category]float64{}
	var rated, ratedDistance float64
	for _, b := range books {
		for _, p := range within(b.payments, dates) {
			if p.isFill() {
				figures.FuelCost += float64(p.Amount)
				continue
			}
			byCategory[p.Category] += float64(p.Amount)
			if p.Category.IsRunning() {
				figures.OtherCost += float64(p.Amount)
			}
		}
		distance := b.odometer.within(dates).distance()
		figures.Distance += distance
		if rate, _ := b.allIn(dates); rate > 0 {
			weight := float64(max(1, distance))
			rated, ratedDistance = rated+rate*weight, ratedDistance+weight
		}
	}
	// Rounded to what is stored, so that a refund leaves no tiny rest of its bill.
	figures.OtherCost = models.Round(figures.OtherCost, models.AmountDecimals)
	figures.TotalCost, figures.CostPerDistance = figures.FuelCost+figures.OtherCost, ratio(rated, ratedDistance)
	for category, amount := range byCategory {
		spent := models.CategoryAmount{Category: category, Amount: models.Round(amount, models.AmountDecimals)}
		figures.Categories = append(figures.Categories, spent)
	}
	slices.SortFunc(figures.Categories, func(a, b models.CategoryAmount) int {
		return cmp.Or(cmp.Compare(b.Amount, a.Amount), cmp.Compare(a.Category, b.Category))
	})
	return figures
}

// serviceHistory returns the latest work on a car, newest first.
func serviceHistory(log []payment) []models.Cost {
	work := lists.Filter(log, func(p payment) bool { return p.Category.IsWork() && !p.IsRefund() })
	history := []models.Cost{}
	for _, p := range slices.Backward(latest(work, maxServiceHistory)) {
		cost := *p.Cost
		cost.Note = ""
		history = append(history, cost)
	}
	return history
}
