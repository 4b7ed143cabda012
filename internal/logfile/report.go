package logfile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/words"
)

// report says what was assumed, and what the user should check.
func (r *reader) report() {
	r.log.Format, r.log.Columns = r.table.layout.format, r.table.roles()
	slices.SortStableFunc(r.log.Problems, func(a, b models.Problem) int { return cmp.Compare(a.Line, b.Line) })
	r.noteGuessedColumns()
	r.noteGuessedMark()
	r.noteWhatWasWorkedOut()
	r.noteUnusualFills()
	r.warnOfCents()
	r.noteLines(r.table.remarks, "there is text but no fill, such as a title or the rest of a note. It is not kept.")
	if r.account.Logbook {
		r.noteUnreadDetails()
	} else {
		r.dropDetails()
	}
}

// note adds a sentence to the log's notes, once.
func (r *reader) note(format string, args ...any) {
	if sentence := fmt.Sprintf(format, args...); sentence != "" && !slices.Contains(r.log.Notes, sentence) {
		r.log.Notes = append(r.log.Notes, sentence)
	}
}

func (r *reader) warn(format string, args ...any) {
	if sentence := fmt.Sprintf(format, args...); !slices.Contains(r.log.Warnings, sentence) {
		r.log.Warnings = append(r.log.Warnings, sentence)
	}
}

// noteRows says something of the records for which it holds, if there are any.
func (r *reader) noteRows(records []*record, sentence string, holds func(*record) bool) {
	var lines []int
	for _, rec := range records {
		if holds(rec) {
			lines = append(lines, rec.line)
		}
	}
	r.noteLines(lines, sentence)
}

func (r *reader) noteLines(lines []int, sentence string) {
	if len(lines) > 0 {
		r.note("%s %s", inRows(lines), sentence)
	}
}

// inRows starts a sentence about one or more lines.
func inRows(lines []int) string {
	return fmt.Sprintf("In %s, first on line %d,", words.Count(len(lines), "row"), lines[0])
}

func (r *reader) noteGuessedColumns() {
	for _, f := range fillFields {
		if r.table.guessed[f] {
			r.note("Column %d was read as the %s, going by a part of its name. If that is wrong, set columns.", r.table.columns[f]+1, f)
		}
	}
}

// noteGuessedMark shows how a cost was read if only the price of a litre decided it.
func (r *reader) noteGuessedMark() {
	rec, found := lists.Find(r.table.records, func(rec *record) bool { return rec.total.ambiguousMark != 0 })
	if found && r.decimals.mark == 0 && !r.decimals.fractions {
		r.note("The file does not show one decimal mark, so costs were read by what fuel can cost: %s on line %d as %s.",
			quote(rec.total.text), rec.line, models.FormatNumber(rec.paid))
	}
}

func (r *reader) noteWhatWasWorkedOut() {
	records := r.table.records
	for _, f := range []field{volumeField, totalField} {
		if count := len(lists.Filter(records, func(rec *record) bool { return rec.computed == f })); count > 0 {
			r.note("In %s the %s was worked out from the unit price.", words.Count(count, "row"), f)
		}
	}
	r.noteRows(records, "there is no reading. The fuel still counts.", func(rec *record) bool { return rec.reading == 0 })
	r.noteRows(records, "there is no cost, so it is stored as 0. The fuel still counts.", func(rec *record) bool { return rec.paid == 0 })
	r.noteRows(records, "a number such as 5.03E+04 may have lost digits. Check it.", func(rec *record) bool {
		return rec.odometer.rounded || rec.volume.rounded || rec.total.rounded
	})
}

// noteUnusualFills notes fills whose price or volume is far from the others'. The cause is often a missing digit or a misplaced comma.
func (r *reader) noteUnusualFills() {
	const maxRatio, minPrice, maxTimesUsual = 3, 0.2, 3
	records := r.table.records
	var lines []int
	var volumes []float64
	for i, rec := range records {
		price := rec.paid / rec.bought
		// The price of electricity differs too much between home and road.
		if rec.paid > 0 && rec.volumeUnit != kilowattHours && (price < minPrice || ratio(price, priceAround(records, i)) > maxRatio) {
			lines = append(lines, rec.line)
		}
		volumes = append(volumes, rec.bought*r.units.ofVolume(rec).size())
	}
	r.noteLines(lines, "the cost of a litre is far from the usual. Check the volume and the total cost.")
	// The check of prices misses a very large fill if an app computed the cost from the mistyped volume.
	most := max(maxTimesUsual*median(volumes), largestCarTank)
	r.noteRows(records, "the volume is several times the usual. Check it for a lost decimal mark.", func(rec *record) bool {
		return rec.bought*r.units.ofVolume(rec).size() > most
	})
}

// highestLiterPrice is more than a litre costs in each currency.
var highestLiterPrice = map[string]float64{"GBP": 10, "EUR": 10, "USD": 10, "CAD": 10, "AUD": 10, "NZD": 10, "CHF": 10, "PLN": 30, "UAH": 120}

// warnOfCents warns if a cost or volume was worked out from unit prices that look like pence or cents.
func (r *reader) warnOfCents() {
	var prices []float64
	for _, rec := range r.table.records {
		if rec.isComputed() {
			prices = append(prices, rec.paid/rec.bought/r.units.ofVolume(rec).size())
		}
	}
	highest, known := highestLiterPrice[r.currency]
	switch {
	case r.hints.PriceInCents && prices == nil:
		r.note("Nothing was worked out from a unit price, so priceInCents was not used. It does not change a total cost.")
	case !r.hints.PriceInCents && known && median(prices) > highest:
		r.warn("The unit prices look like pence or cents, but were read as %s. If they are pence or cents, set priceInCents.", r.currency)
	}
}

// noteUnreadDetails names the words and the columns that were not understood.
func (r *reader) noteUnreadDetails() {
	t := r.table
	if rec, found := lists.Find(t.records, func(rec *record) bool { return rec.unreadFlag != "" }); found {
		r.warn("The flag %s on line %d is not known, so such fills are unmarked. Write yes or no.", quote(rec.unreadFlag), rec.line)
	}
	isUnknown := func(rec *record) bool {
		return rec.Fuel == "" && rec.fuelName != "" && t.heading(fuelField).key != "tags"
	}
	if rec, found := lists.Find(t.records, isUnknown); found {
		r.noteRows(t.records, "a fuel such as "+quote(rec.fuelName)+" is not known, and counts as the car's own. If it is another, write one of "+
			strings.Join(models.Fuel("").Choices(), ", ")+".", isUnknown)
	}
	r.noteRows(t.records, "CNG has no unit of its own, and was read as kg.", func(rec *record) bool { return rec.volumeUnit == assumedKilograms })

	var unread []string
	for i := range t.width {
		if (t.nameOf(i) != "" || slices.Contains(t.unnamed, i)) && !slices.Contains(t.columns[:], i) && i != t.alternatives[stationField] {
			unread = append(unread, t.describeColumn(i))
		}
	}
	switch {
	case unread == nil || t.layout.format == OwnFormat:
	case t.layout.userMade:
		r.note("These other columns were not read: %s. To keep one, give columns its role: full, partial, missed, fuel, station, note, category or title.",
			words.Shorten(strings.Join(unread, ", "), 400))
	default:
		r.note("The file's other columns, such as times, tags and its own economy figures, are not kept.")
	}
}

// dropDetails leaves each fill the four values that QAuto keeps, and says what that loses.
func (r *reader) dropDetails() {
	var lost []string
	check := func(name string, has func(Fill) bool) {
		if slices.ContainsFunc(r.log.Fills, has) {
			lost = append(lost, name)
		}
	}
	check("flags", func(f Fill) bool { return f.Full != 0 || f.MissedBefore })
	check("fuel types", func(f Fill) bool { return f.Fuel != "" })
	check("notes", func(f Fill) bool { return f.Note != "" })
	check("stations", func(f Fill) bool { return f.Station != "" })
	if (len(r.table.names) > len(fillFields) || r.table.unnamed != nil) && r.table.layout.format != OwnFormat {
		lost = append(lost, "other columns")
	}
	if lost != nil {
		r.note("This QAuto keeps a fill's date, reading, litres and total cost. It does not keep the file's %s.", strings.Join(lost, ", "))
	}
	for i := range r.log.Fills {
		r.log.Fills[i].ExpenseDetails = models.ExpenseDetails{}
	}
}
