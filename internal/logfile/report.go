package logfile

import (
	"cmp"
	"slices"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/logfile/cell"
	"qauto-mcp/internal/models"
)

// report says what was assumed, and what the user should check.
func report(rows selection, log Log, style style, account Account, found *findings) {
	t := rows.table
	checkSense(rows, log, account, found)
	for _, f := range fillFields {
		if t.guessed[f] {
			found.warn(ColumnGuessed{Column: t.position(f), Field: f})
		}
	}
	reportGuessedMark(t.records, style.decimals, found)
	reportWhatWasWorkedOut(t.records, found)
	if t.layout.format != OwnFormat { // ours were looked at when they were logged
		reportUnusualFills(t.records, style.units, found)
	}
	reportCents(t.records, style, cmp.Or(log.Currency, account.Currency.Label()), found)
	found.noteLines(TextWithoutFill, t.remarks)
	if !account.Logbook {
		dropDetails(log.Fills, t, found)
		return
	}
	reportUnread(t, found)
	if t.layout.format != OwnFormat {
		reportCosts(rows.costs, found)
		reportBusiness(log.Trips, rows.trips, found)
		found.warnLines(NoCost, linesWhere(slices.Concat(t.records, rows.costs), isFree))
	}
}

func isFree(rec *record) bool { return rec.paid == 0 }

// checkSense asks instead of importing what cannot be meant. One row proves too little.
func checkSense(rows selection, log Log, account Account, found *findings) {
	t, own := rows.table, rows.own()
	problems := log.Problems
	if account.Logbook {
		problems = slices.Concat(problems, log.CostProblems, log.TripProblems)
	}
	hasAmounts := !t.lacks(TotalField) || t.layout.holds == costRow
	refunds := linesWhere(own, func(rec *record) bool { return rec.paid < 0 && !rec.isIncome })
	switch {
	case found.mustAsk:
	case len(t.records)+len(rows.costs)+len(log.Trips) == 0 && len(problems) > 1:
		found.questions = nil // answers about dates and units cannot help
		found.askColumns(AllRefused{First: problems[0]})
	case len(own) < 2 || t.layout.format == OwnFormat || !account.Logbook || t.layout.holds == tripRow:
	case len(linesWhere(own, isFree)) == len(own) && hasAmounts && !t.chosen.denies(TotalField):
		found.askColumns(NoAmounts{})
	case 2*len(refunds) > len(own) && t.layout.userMade && t.chosen.sum == nil:
		found.askColumns(MostlyRefunds{Column: t.position(TotalField)})
	}
}

// reportGuessedMark shows how a cost was read if only the price of a litre decided it.
func reportGuessedMark(fills []*record, decimals decimals, found *findings) {
	rec, exists := lists.Find(fills, func(rec *record) bool { return rec.total.IsAmbiguous() })
	if exists && decimals.mark == 0 && !decimals.fractions {
		found.warn(MarkGuessed{Line: rec.line, Text: rec.total.Text, Value: rec.paid})
	}
}

func reportWhatWasWorkedOut(fills []*record, found *findings) {
	for _, f := range []Field{VolumeField, TotalField} {
		if lines := linesWhere(fills, func(rec *record) bool { return rec.computed == f }); lines != nil {
			found.note(WorkedOut{Field: f, Rows: len(lines)})
		}
	}
	found.noteLines(NoReading, linesWhere(fills, func(rec *record) bool { return rec.reading == 0 }))
	found.warnLines(DigitsLost, linesWhere(fills, func(rec *record) bool {
		return rec.odometer.Rounded || rec.volume.Rounded || rec.total.Rounded
	}))
}

// reportUnusualFills notes fills whose price or volume is far from the others'.
// The cause is often a missing digit or a misplaced comma.
func reportUnusualFills(fills []*record, units units, found *findings) {
	const maxRatio, minPrice, maxTimesUsual = 3, 0.2, 3
	liters := func(rec *record) float64 { return rec.bought * units.ofVolume(rec).Size() }
	var lines []int
	var volumes []float64
	for i, rec := range fills {
		volumes = append(volumes, liters(rec))
		if rec.paid <= 0 || rec.volumeUnit == cell.KilowattHours {
			continue // the price of electricity differs too much between home and road
		}
		if price := rec.paid / rec.bought; price < minPrice || ratio(price, priceAround(fills, i)) > maxRatio {
			lines = append(lines, rec.line)
		}
	}
	found.warnLines(UnusualPrice, lines)
	// The check of prices misses a very large fill if an app computed the cost from the mistyped volume.
	most := max(maxTimesUsual*median(volumes), largestCarTank)
	found.warnLines(UnusualVolume, linesWhere(fills, func(rec *record) bool { return liters(rec) > most }))
}

// highestLiterPrice is more than a litre costs in each currency.
var highestLiterPrice = map[string]float64{
	"GBP": 10, "EUR": 10, "USD": 10, "CAD": 10, "AUD": 10, "NZD": 10, "CHF": 10, "PLN": 30, "UAH": 120,
}

// reportCents warns if a cost or volume was worked out from unit prices that look like pence or cents.
func reportCents(fills []*record, style style, currency string, found *findings) {
	var prices []float64
	for _, rec := range fills {
		if rec.isComputed() {
			prices = append(prices, rec.paid/rec.bought/style.units.ofVolume(rec).Size())
		}
	}
	highest, known := highestLiterPrice[currency]
	switch {
	case style.inCents && prices == nil:
		found.note(CentsNotUsed)
	case !style.inCents && known && median(prices) > highest:
		found.warn(PricesLikeCents{Currency: currency})
	}
}

// reportCosts names the rows that may have been taken for costs by mistake.
func reportCosts(costs []*record, found *findings) {
	const leastFuel = 10 // oil comes in a few litres, and fuel in more
	if rec, exists := lists.Find(costs, func(rec *record) bool { return rec.volume.Value >= leastFuel }); exists {
		found.warn(CostWithVolume{Line: rec.line})
	}
	found.warnLines(CostByNote, linesWhere(costs, func(rec *record) bool { return rec.costByNote }))
	found.warnLines(FuelAsCost, linesWhere(costs, (*record).namesFuel))
}

// reportBusiness warns if the file does not say which of its drives were for work, since none would count in a claim.
func reportBusiness(trips []models.TripRow, records []*record, found *findings) {
	hasDrives := slices.ContainsFunc(trips, func(trip models.TripRow) bool { return !trip.IsReading() })
	if hasDrives && !slices.ContainsFunc(records, func(rec *record) bool { return rec.drive.business != 0 }) {
		found.warn(NoBusinessTrips)
	}
}
