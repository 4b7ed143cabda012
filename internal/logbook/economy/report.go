// Package economy is the arithmetic of the fuel and cost reports. It returns figures and typed notes, and does no I/O.
// docs/fuel-method.md gives the method and its limits. Start at Report; the files follow that page's sections:
//
//	The two methods                 fills.go, legs.go, tank.go
//	Several fuels                   fuels.go
//	Periods, totals and units       periods.go, figures.go, units.go
//	When the log is thin or wrong   odd.go, gaps.go, warnings.go, new_fill.go
//	Cost per distance               fuel_rate.go, odometer.go, cost_report.go
//	What is true now                trip.go, trend.go, claims.go, stations.go
//	The overview                    overview.go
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
	// Exact has the same figures before they are rounded.
	Exact models.FuelReport
	// Notes say why a figure of a car is missing or doubtful.
	Notes map[models.ID][]Note
	// Trends has a car's Trend, or a Remark on why it has none, or nil if there is nothing to say.
	Trends map[models.ID]Note
	// Answers and Caveats are about all the cars.
	Answers, Caveats []Note
}

// Report works out what the cars use and cost. It takes their fills in any order. With dates it needs those around
// them too, since the first leg starts before them.
func Report(
	cars []models.Car, fills []models.Expense, settings models.Settings, options models.ReportOptions,
) FuelReport {
	logs := make([][]*fill, len(cars))
	for i, car := range cars {
		logs[i] = fillsOf(car, fills)
	}
	report := FuelReport{
		Exact:  models.FuelReport{Settings: settings, Cars: make([]models.CarReport, len(cars))},
		Notes:  map[models.ID][]Note{},
		Trends: map[models.ID]Note{},
	}
	unit, grouping := settings.DistanceUnits, groupingOf(logs, options)
	var total totals
	var rivals []rival
	for i, log := range logs {
		whole := tanksOf(log)
		all, sums := whole.within(options.Dates).mainFirst(), whole.totals(options.Dates)
		gaps := all.main().suspectedGaps(unit)
		car := carReport(cars[i], all, sums, gaps, unit)
		for name, dates := range periods(within(log, options.Dates), grouping) {
			car.Periods = append(car.Periods, whole.period(name, dates, unit))
		}
		if options.TripDistance > 0 && all.hasConsumption() {
			all.priceTrip(&car, options.TripDistance)
		}
		if options.GroupBy == models.ByStation {
			car.Stations = all.stations()
		}
		trend := all.current().noteOnTrend(unit)
		if changed, found := trend.(Trend); found {
			car.Trend = changed.figures()
		}
		total.add(sums)
		report.Exact.Cars[i], report.Trends[car.CarID] = car, trend
		report.Notes[car.CarID] = notesOnCar(car, log, options.Dates, gaps)
		rivals = append(rivals, rival{car.ReportedCar, datesOf(log), whole.runningCost})
	}
	report.Exact.Total = total.figures(unit)
	report.FuelReport = roundedAll(report.Exact)
	report.Answers, report.Caveats = answers(report.Exact.Cars, rivals, options), caveats(report.Exact.Cars)
	return report
}

// carReport gives the figures of a car's tanks, without periods.
func carReport(car models.Car, all tanks, sums totals, gaps SuspectedGaps, unit models.DistanceUnits) models.CarReport {
	main := all.main()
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
		report.LatestPrice = main.latestPrice()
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
					Quantity: span.quantity(),
					Per100Km: per100Km(span.quantity(), span.distance(), unit),
				})
			}
		}
	}
	slices.SortStableFunc(listed, func(a, b models.Span) int { return cmp.Compare(a.Date, b.Date) })
	return latest(listed, maxListedSpans)
}
