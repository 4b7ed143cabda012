package logfile

import (
	"math"
	"slices"
	"strings"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/words"
)

// checkColumns asks for each column that a fill needs and that is not known for certain. If no answer could help, it refuses the file.
func (r *reader) checkColumns() error {
	t := r.table
	if last := slices.Max(t.columns[:]); last >= t.width {
		return models.Errorf(models.InvalidInput, "columns names column %d, but the table has only %d. %s", last+1, t.width, t.explainColumns())
	}
	if t.layout.holds != fillRow {
		return nil
	}
	var unclear []string
	for _, f := range fillFields {
		r.askIfTwoColumnsFit(f)
		switch {
		case f == dateField && t.dateByValues && len(t.chosen) == 0: // the caller has not seen this guess yet
			r.askColumns("No heading says which column holds the date. Only column %d has dates: confirm that they are those of the fills.", t.columns[f]+1)
		case t.isCertain(f):
		case !t.chosen.names(f) && r.anotherColumnMayHold(f):
			unclear = append(unclear, f.String())
		case t.lacks(f) && !r.isOptional(f):
			return models.Errorf(models.InvalidInput, "The table has no column for the %s, which every fill needs%s. Add one%s.", f,
				words.OnlyIf(f == odometerField || f == totalField, " on this QAuto"), words.OnlyIf(f == dateField, ", with dates such as 2025-03-01"))
		}
	}
	if unclear != nil {
		r.askColumns("It is not clear which column holds the %s.%s", strings.Join(unclear, ", or the "),
			words.OnlyIf(slices.Contains(unclear, volumeField.String()) && r.account.Logbook, " If the rows are other costs than fuel, give volume=0."))
	}
	return nil
}

// isCertain reports whether it is known where a value of a fill comes from.
func (t *table) isCertain(f field) bool {
	return f == volumeField && t.onlyCosts || !t.lacks(f) && t.readsWell(f)
}

// anotherColumnMayHold reports whether a question about a field could have an answer.
func (r *reader) anotherColumnMayHold(f field) bool {
	spare := r.table.spareColumns()
	mayBeCosts := f == volumeField && spare[textValue] && r.account.Logbook
	return spare[numberValue] || f == dateField && (spare[dateValue] || r.table.dateByValues) || mayBeCosts
}

// isOptional reports whether the table's records can be stored without a field.
func (r *reader) isOptional(f field) bool {
	if r.table.onlyCosts {
		return f == odometerField
	}
	return r.account.Logbook && (f == odometerField || f == totalField)
}

// spareColumns says which kinds of value the columns have that give no value of a fill.
func (t *table) spareColumns() (spare [dateValue + 1]bool) {
	for i, p := range t.profiles() {
		f := field(slices.Index(t.columns[:], i))
		if f < 0 || f == titleField || f == kindField {
			spare[p.kind()] = true
		}
	}
	return spare
}

// readsWell reports whether a column of a user's sheet has values, and most of them can be read. A few bad cells cost only their rows.
func (t *table) readsWell(f field) bool {
	if !t.layout.userMade || !t.has(f) || len(t.records) < 2 {
		return true
	}
	good, bad := 0, 0
	for _, rec := range t.records[:min(len(t.records), maxTitleRows)] {
		switch {
		case f == dateField && parseDate(rec.date, false).valid():
			good++
		case f == dateField:
			bad += min(len(rec.date.text), 1)
		case rec.number(f).isPositive(), f != odometerField && rec.number(f).isEmpty() && rec.price.isPositive():
			good++
		case math.IsNaN(rec.number(f).value):
			bad++
		}
	}
	return good > 0 && good >= bad
}

// askIfTwoColumnsFit does not pick between two columns that name a field equally well, as for two fuels or two cars side by side.
// Columns that give one value in two units are allowed.
func (r *reader) askIfTwoColumnsFit(f field) {
	t := r.table
	other := t.alternatives[f]
	if !t.layout.userMade || !t.has(f) || other == absent || t.chosen.names(f) || t.chosen.uses(other) {
		return
	}
	first, second := t.heading(f), t.headings[other]
	inTwoUnits := first.distance != second.distance || first.volume != second.volume || first.currency != second.currency
	bothFuels := f == volumeField && second.core == "" && second.name != "" && second.volume != noUnit
	if !inTwoUnits && (first.rank(f) == second.rank(f) || bothFuels) {
		r.askColumns("Columns %d and %d could both be the %s.%s", t.columns[f]+1, other+1, f, words.OnlyIf(f == volumeField, " Import one fuel at a time."))
	}
}
