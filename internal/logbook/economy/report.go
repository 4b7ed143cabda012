// Package economy is the arithmetic of the fuel and cost reports. It returns figures and typed notes, and does no I/O.
// docs/fuel-method.md gives the method and its limits. Start at Report; the files follow that page's sections:
//
//	The two methods                 fills.go, legs.go, tank.go
//	Several fuels                   fuels.go, trip.go
//	Periods, totals and units       periods.go, figures.go, units.go
//	When the log is thin or wrong   odd.go, gaps.go, warnings.go, new_fill.go
//	What the summary claims         claims.go, trend.go
//	The cost report                 cost_*.go
package economy

import (
	"cmp"
	"slices"

	"qauto-mcp/internal/models"
)

// maxListedSpans keeps the report of a long log short.
const maxListedSpans = 24

// FuelReport is the figures of a fuel report, and what they show. The cars' Note fields are left for wording to fill.
type FuelReport struct {
	models.FuelReport
	// Notes say why a figure of a car is missing or doubtful.
	Notes map[models.ID][]Note
	// Trends has a car's Trend, or a Remark on why it has none, or nil if there is nothing to say.
	Trends map[models.ID]Note
	// Answers and Caveats are about all the cars.
	Answers, Caveats []Note
}

// Report works out what the cars use and cost. It needs each car's whole history, in any order,
// since the first leg of a date range starts before that range.
func Report(
	cars []models.Car, fills []models.Expense, settings models.Settings, options models.ReportOptions,
) FuelReport {
	logs := make([][]*fill, len(cars))
	for i, car := range cars {
		logs[i] = fillsOf(car, fills)
	}
	options.GroupBy = groupingOf(logs, options)

	report := FuelReport{
		FuelReport: models.FuelReport{Settings: settings, Cars: make([]models.CarReport, len(cars))},
		Notes:      map[models.ID][]Note{},
		Trends:     map[models.ID]Note{},
	}
	unit := settings.DistanceUnits
	var total totals
	for i, log := range logs {
		all := tanksOf(log).within(options.Dates).mainFirst()
		gaps := all.main().suspectedGaps(unit)
		car := carReport(cars[i], all, gaps, unit)
		for name, dates := range periods(within(log, options.Dates), options.GroupBy) {
			car.Periods = append(car.Periods, all.within(dates).period(name, unit))
		}
		sums := all.totals()
		if options.TripDistance > 0 && sums.driven.isKnown() {
			all.priceTrip(&car, options.TripDistance)
		}
		total.add(sums)
		report.Cars[i] = car
		report.Notes[car.CarID] = notesOnCar(car, log, options.Dates, gaps)
		report.Trends[car.CarID] = noteOnTrend(car)
	}
	report.Total = total.figures(unit)
	report.Answers, report.Caveats = answers(report.Cars), caveats(report.Cars)
	return report
}

// carReport gives the figures of a car's tanks, without periods.
func carReport(car models.Car, all tanks, gaps SuspectedGaps, unit models.DistanceUnits) models.CarReport {
	main, sums := all.main(), all.totals()
	report := models.CarReport{
		ReportedCar:   reportedCar(car),
		Figures:       sums.figures(unit),
		Method:        main.method,
		Fuels:         []models.FuelFigures{},
		Tanks:         listSpans(all, unit),
		SuspectedGaps: gaps.Listed,
		Periods:       []models.Period{},
	}
	for _, t := range all {
		report.Fuels = append(report.Fuels, t.figures(unit))
	}
	if inLiters(main.fuel) {
		report.LatestPrice = Rounded(main.latestPrice(), PriceDecimals)
		report.MpgUs, report.MpgUk = sums.burnt.mpg(unit)
		report.LitersPer100KmWithoutGaps = gaps.Per100KmWithout
	}
	return report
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
					Quantity: Rounded(span.quantity(), Decimals),
					Per100Km: per100Km(span.quantity(), span.distance(), unit),
				})
			}
		}
	}
	slices.SortStableFunc(listed, func(a, b models.Span) int { return cmp.Compare(a.Date, b.Date) })
	return latest(listed, maxListedSpans)
}
