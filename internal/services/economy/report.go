// Package economy is the arithmetic of a fuel report. It does no I/O.
// docs/fuel-method.md gives the method and its limits.
package economy

import (
	"qauto-mcp/internal/models"
)

const (
	// maxDefaultMonths is how many periods a whole report may have before its default grouping becomes the year.
	maxDefaultMonths = 24
	// maxListedGaps keeps the report of a badly kept log short; its note has the full count.
	maxListedGaps = 10
)

// Report works out what the cars use and cost. It needs each car's whole history, in any order,
// since the first leg of a date range starts before that range.
func Report(cars []models.Car, fills []models.Expense, settings models.Settings, options models.ReportOptions) models.FuelReport {
	fillsOf := map[models.ID][]models.Expense{}
	for _, fill := range fills {
		fillsOf[fill.CarID] = append(fillsOf[fill.CarID], fill)
	}
	histories := make([]history, len(cars))
	for i, car := range cars {
		histories[i] = newHistory(fillsOf[car.ID])
	}
	if options.GroupBy == "" {
		options.GroupBy = defaultGrouping(histories, options.Dates)
	}

	report := models.FuelReport{Settings: settings, Cars: make([]models.CarReport, len(cars))}
	var total, allTime tally
	for i, log := range histories {
		report.Cars[i] = carReport(cars[i], log, settings.DistanceUnits, options)
		total.add(log.within(options.Dates).tally())
		allTime.add(log.tally())
	}
	report.Total = total.figures(settings.DistanceUnits, allTime.rate())
	return report
}

func defaultGrouping(histories []history, dates models.DateRange) models.Grouping {
	months := 0
	for _, log := range histories {
		for range log.within(dates).periods(models.ByMonth) {
			months++
		}
	}
	if months > maxDefaultMonths {
		return models.ByYear
	}
	return models.ByMonth
}

func carReport(car models.Car, whole history, unit models.DistanceUnits, options models.ReportOptions) models.CarReport {
	usualRate := whole.tally().rate()
	log := whole.within(options.Dates)
	sums := log.tally()
	gaps, withoutGaps := log.splitGaps()
	price := log.latestPrice()

	report := models.CarReport{
		ReportedCar: models.ReportedCar{CarID: car.ID, Car: car.Name(), CarDetails: car.CarDetails},
		Method:      models.Estimate, Fuels: []models.FuelFigures{}, Tanks: []models.Span{},
		Figures:       sums.figures(unit, usualRate),
		LatestPrice:   rounded(price, priceDecimals),
		SuspectedGaps: listGaps(gaps),
		Periods:       []models.Period{},
	}
	if report.LitersPer100Km > 0 {
		milesPerLiter := unit.Km() / models.KmPerMile / sums.rate()
		report.MpgUs = rounded(milesPerLiter*models.LitersPerUSGallon, decimals)
		report.MpgUk = rounded(milesPerLiter*models.LitersPerUKGallon, decimals)
		report.TripCost = rounded(float64(options.TripDistance)*sums.rate()*price, decimals)
	}
	if len(gaps) > 0 {
		report.LitersPer100KmWithoutGaps = withoutGaps.tally().figures(unit, usualRate).LitersPer100Km
	}
	for name, part := range log.periods(options.GroupBy) {
		report.Periods = append(report.Periods, models.Period{Period: name, Figures: part.tally().figures(unit, usualRate)})
	}
	report.Note = note(report, whole, options.Dates, len(gaps))
	return report
}

// listGaps returns the latest gaps, oldest first.
func listGaps(gaps []leg) []models.Gap {
	listed := []models.Gap{}
	for _, gap := range gaps[max(0, len(gaps)-maxListedGaps):] {
		listed = append(listed, models.Gap{FromMileage: gap.from, ToMileage: gap.to})
	}
	return listed
}
