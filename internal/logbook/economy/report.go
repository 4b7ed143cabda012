// Package economy is the arithmetic of the fuel and cost reports, and their wording. It does no I/O.
// docs/fuel-method.md gives the method and its limits. Start at Report; the files follow that page's sections:
//
//	The two methods                 fills.go, legs.go, tank.go
//	Several fuels                   fuels.go, trip.go
//	Periods, totals and units       periods.go, figures.go, units.go
//	When the log is thin or wrong   odd.go, gaps.go, notes.go, new_fill.go
//	What the summary claims         summary.go, trend.go
//	The cost report                 cost_*.go
package economy

import (
	"cmp"
	"slices"

	"qauto-mcp/internal/models"
)

// maxListedSpans keeps the report of a long log short.
const maxListedSpans = 24

// Report works out what the cars use and cost. It needs each car's whole history, in any order,
// since the first leg of a date range starts before that range.
func Report(cars []models.Car, fills []models.Expense, settings models.Settings, options models.ReportOptions) models.FuelReport {
	logs := make([][]*fill, len(cars))
	for i, car := range cars {
		logs[i] = fillsOf(car, fills)
	}
	options.GroupBy = groupingOf(logs, options)

	report := models.FuelReport{Settings: settings, Cars: make([]models.CarReport, len(cars))}
	var total totals
	for i, log := range logs {
		var sums totals
		report.Cars[i], sums = carReport(cars[i], log, settings, options)
		total.add(sums)
	}
	report.Total = total.figures(settings.DistanceUnits)
	return report
}

// carReport takes a car's whole log. It also returns the unrounded sums, for the total of all cars.
func carReport(car models.Car, log []*fill, settings models.Settings, options models.ReportOptions) (models.CarReport, totals) {
	all := tanksOf(log).within(options.Dates).mainFirst()
	unit, main, sums := settings.DistanceUnits, all.main(), all.totals()
	gaps, withoutGaps := main.splitGaps()
	report := models.CarReport{
		ReportedCar:   reportedCar(car),
		Figures:       sums.figures(unit),
		Method:        main.method,
		Fuels:         []models.FuelFigures{},
		Tanks:         listSpans(all, unit),
		SuspectedGaps: listGaps(gaps),
		Periods:       []models.Period{},
	}
	for _, t := range all {
		report.Fuels = append(report.Fuels, t.figures(unit))
	}
	for name, dates := range periods(within(log, options.Dates), options.GroupBy) {
		report.Periods = append(report.Periods, all.within(dates).period(name, unit))
	}
	if inLiters(main.fuel) {
		report.LatestPrice = rounded(main.latestPrice(), priceDecimals)
		report.MpgUs, report.MpgUk = sums.burnt.mpg(unit)
		if len(gaps) > 0 {
			report.LitersPer100KmWithoutGaps, _ = withoutGaps.driving().per100Km(unit)
		}
	}
	if options.TripDistance > 0 && sums.driven.isKnown() {
		total := 0.0
		for i, cost := range all.tripCosts(options.TripDistance) {
			report.Fuels[i].TripCost = rounded(cost, decimals)
			total += cost
		}
		report.TripCost = rounded(total, decimals)
	}
	report.Note = Units{settings}.note(report, log, options.Dates, main)
	return report, sums
}

func reportedCar(car models.Car) models.ReportedCar {
	return models.ReportedCar{CarID: car.ID, Car: car.Name(), CarDetails: car.CarDetails}
}

// listSpans returns the latest spans of all tanks, oldest first.
func listSpans(all tanks, unit models.DistanceUnits) []models.Span {
	listed := []models.Span{}
	for _, t := range all {
		for _, span := range t.spans {
			if span.distance() > 0 {
				listed = append(listed, models.Span{
					Date: span.date(), Fuel: t.fuel, Distance: span.distance(),
					Quantity: rounded(span.quantity(), decimals), Per100Km: per100Km(span.quantity(), span.distance(), unit),
				})
			}
		}
	}
	slices.SortStableFunc(listed, func(a, b models.Span) int { return cmp.Compare(a.Date, b.Date) })
	return latest(listed, maxListedSpans)
}
