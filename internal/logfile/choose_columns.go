package logfile

import (
	"slices"

	"qauto-mcp/internal/logfile/cell"
)

// checkColumns asks for each column that a fill needs and that is not known for certain.
// If no answer could help, it refuses the file.
func checkColumns(t *table, account Account, found *findings) error {
	if last := slices.Max(t.columns[:]); last >= t.width {
		return PastLastColumnError{Column: last + 1, Width: t.width, Columns: t.listColumns()}
	}
	if t.layout.holds != fillRow {
		return nil
	}
	var unclear []Field
	for _, f := range fillFields {
		if t.twoColumnsFit(f) {
			found.askColumns(TwoColumnsFit{First: t.position(f), Second: t.alternatives[f] + 1, Field: f})
		}
		switch {
		case f == DateField && t.dateByValues && len(t.chosen) == 0: // the caller has not seen this guess yet
			found.askColumns(ConfirmDates{Column: t.position(f)})
		case t.isCertain(f):
		case !t.chosen.names(f) && t.anotherColumnMayHold(f, account):
			unclear = append(unclear, f)
		case t.lacks(f) && !t.isOptional(f, account):
			return NoColumnError{Field: f}
		}
	}
	if unclear != nil {
		mayBeCosts := slices.Contains(unclear, VolumeField) && account.Logbook
		found.askColumns(WhichColumns{Fields: unclear, MayBeCosts: mayBeCosts})
	}
	return nil
}

// isCertain reports whether it is known where a value of a fill comes from.
func (t *table) isCertain(f Field) bool {
	return f == VolumeField && t.onlyCosts || !t.lacks(f) && t.readsWell(f)
}

// anotherColumnMayHold reports whether a question about a field could have an answer.
func (t *table) anotherColumnMayHold(f Field, account Account) bool {
	spare := t.spareColumns()
	mayBeCosts := f == VolumeField && spare[cell.KindText] && account.Logbook
	return spare[cell.KindNumber] || f == DateField && (spare[cell.KindDate] || t.dateByValues) || mayBeCosts
}

// isOptional reports whether the table's records can be stored without a field.
func (t *table) isOptional(f Field, account Account) bool {
	if t.onlyCosts {
		return f == OdometerField
	}
	return account.Logbook && (f == OdometerField || f == TotalField)
}

// spareColumns says which kinds of value the columns have that give no value of a fill.
func (t *table) spareColumns() (spare [cell.KindCount]bool) {
	for i, p := range t.profiles() {
		f := Field(slices.Index(t.columns[:], i))
		if f < 0 || f == titleField || f == kindField {
			spare[p.kind()] = true
		}
	}
	return spare
}

// readsWell reports whether a column of a user's sheet has values, and most of them can be read.
// A few bad cells cost only their rows.
func (t *table) readsWell(f Field) bool {
	if !t.layout.userMade || !t.has(f) || len(t.records) < 2 {
		return true
	}
	good, bad := 0, 0
	for _, rec := range t.records[:min(len(t.records), maxTitleRows)] {
		switch {
		case f == DateField && rec.date.IsDate():
			good++
		case f == DateField:
			bad += min(len(rec.date.Text), 1)
		case rec.number(f).IsPositive(), f != OdometerField && rec.number(f).IsEmpty() && rec.price.IsPositive():
			good++
		case rec.number(f).IsInvalid():
			bad++
		}
	}
	return good > 0 && good >= bad
}

// twoColumnsFit reports whether two columns name a field equally well, as for two fuels or two cars side by side.
// Columns that give one value in two units are allowed.
func (t *table) twoColumnsFit(f Field) bool {
	other := t.alternatives[f]
	if !t.layout.userMade || !t.has(f) || other == absent || t.chosen.names(f) || t.chosen.uses(other) {
		return false
	}
	first, second := t.heading(f), t.headings[other]
	sameUnits := first.Distance == second.Distance && first.Volume == second.Volume && first.Currency == second.Currency
	bothFuels := f == VolumeField && second.Core == "" && second.Name != "" && second.Volume != cell.NoUnit
	return sameUnits && (rank(first, f) == rank(second, f) || bothFuels)
}
