package logfile

import (
	"math"
	"slices"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/logfile/cell"
	"qauto-mcp/internal/models"
)

// checkColumns asks for each column that the table's kind needs and that is not known for certain.
// If no answer could help, it refuses the file. told is the kind that the caller has named.
func checkColumns(rows selection, account Account, told models.Records, found *findings) error {
	t := rows.table
	last := slices.Max(t.columns[:]) + 1
	for _, column := range t.chosen.sum {
		last = max(last, column, -column)
	}
	if last > t.width {
		return PastLastColumnError{Column: last, Width: t.width, Columns: t.listColumns()}
	}
	var err error
	switch {
	case t.layout.holds == fillRow:
		err = checkFillColumns(rows, account, told, found)
	case !t.layout.userMade || !account.Logbook: // without the logbook, costs and trips are left out
	case t.layout.holds == tripRow:
		err = checkTripColumns(rows, told, found)
	default:
		err = checkCostColumns(rows, found)
	}
	// Any other question shows the dates' column, and so does any that the caller has answered.
	if t.dateByValues && !found.showsColumns && t.chosen.isEmpty() && told == "" {
		found.askColumns(ConfirmDates{Column: t.position(DateField)})
	}
	return err
}

func checkFillColumns(rows selection, account Account, told models.Records, found *findings) error {
	t := rows.table
	mayBeCosts := account.Logbook && told == "" && t.layout.userMade && !t.chosen.gives(VolumeField) &&
		(!rows.isCertain(VolumeField) && !t.namesFuel(&t.header) || t.mayCountPieces())
	if mayBeCosts {
		found.askColumns(WhichRecords{MayBeTrips: account.Trips})
	}
	if column, numbered := t.tankColumn(&t.header); column != absent {
		found.askColumns(MayBeTanks{Column: column + 1, Numbered: numbered})
	}
	return checkFields(rows, fillFields, found, func(f Field) bool {
		return account.Logbook && (f == OdometerField || f == TotalField) || f == VolumeField && mayBeCosts
	})
}

func checkCostColumns(rows selection, found *findings) error {
	t := rows.table
	if t.priceMayBeTotal && !t.chosen.names(TotalField) && !t.has(VolumeField) &&
		slices.ContainsFunc(rows.costs, func(rec *record) bool { return rec.price.Value != rec.total.Value }) {
		found.askColumns(TwoColumnsFit{First: t.position(PriceField), Second: t.position(TotalField), Field: TotalField})
	}
	hasSeveral := slices.ContainsFunc(rows.costs, func(rec *record) bool { return rec.volume.Value > 1 })
	if hasSeveral && !t.has(TotalField) && !t.chosen.names(PriceField) && t.heading(PriceField).IsCalled(vagueMoneyNames) {
		found.askColumns(PriceOrTotal{Column: t.position(PriceField)})
	}
	// A caller who has given columns has seen the table.
	if t.chosen.isEmpty() && !t.has(titleField) && !t.has(kindField) && t.hasSpare(cell.KindText) {
		found.askColumns(WhichTitle{})
	}
	if t.twoColumnsFit(OdometerField) {
		found.askColumns(t.bothColumnsOf(OdometerField))
	}
	return checkFields(rows, []Field{DateField, TotalField}, found, func(f Field) bool { return f == TotalField })
}

// checkFields asks for those of some fields that another column may hold.
func checkFields(rows selection, fields []Field, found *findings, isOptional func(Field) bool) error {
	t := rows.table
	var unclear []Field
	for _, f := range fields {
		if t.twoColumnsFit(f) {
			found.askColumns(t.bothColumnsOf(f))
		}
		mayBeElsewhere := t.hasSpare(cell.KindNumber) || f == DateField && t.hasSpare(cell.KindDate)
		switch {
		case rows.isCertain(f):
		case !t.chosen.names(f) && mayBeElsewhere:
			unclear = append(unclear, f)
		case t.lacks(f) && !isOptional(f):
			return NoColumnError{Field: f}
		}
	}
	if unclear != nil {
		found.askColumns(WhichColumns{Fields: unclear})
	}
	return nil
}

// isCertain reports whether it is known where a value comes from.
func (s selection) isCertain(f Field) bool {
	t := s.table
	switch {
	case t.lacks(f):
		return false
	case !t.layout.userMade || !t.has(f):
		return true
	case f == TotalField && t.layout.holds == costRow && t.hasSpare(cell.KindNumber):
		// Another column may have the other bills, a part of each, or each bill beside their running total.
		column := t.profile(t.columns[f]).column(ColumnName{})
		mayBeRunning := len(s.costs) > 2 && (column.Rises || column.Falls)
		hasGaps := slices.ContainsFunc(s.costs, func(rec *record) bool { return rec.total.Value == 0 })
		hasRival := slices.ContainsFunc(t.spare(&t.header, cell.KindNumber), func(i int) bool {
			return rank(t.headingAt(i), TotalField) > 0 || rank(t.headingAt(i), PriceField) > 0
		})
		return !mayBeRunning && !hasGaps && !hasRival && !t.guessed[f]
	case t.profile(t.columns[f]).kind() == cell.KindEmpty && t.hasSpare(cell.KindNumber) && !t.hasUnreadCells():
		return false
	}
	return readsWell(s.own(), f)
}

// readsWell reports whether a field has values, and most of them can be read. A few bad cells cost only their rows.
func readsWell(records []*record, f Field) bool {
	good, bad := 0, 0
	for _, rec := range records[:min(len(records), maxTitleRows)] {
		switch {
		case f == DateField && rec.date.IsDate():
			good++
		case f == DateField:
			bad += min(len(rec.date.Text), 1)
		case rec.number(f).IsInvalid():
			bad++
		case rec.number(f).Value != 0, f != OdometerField && rec.number(f).IsEmpty() && rec.price.IsPositive():
			good++
		}
	}
	return len(records) < 2 || good > 0 && good >= bad
}

// mayCountPieces reports whether most rows name no fuel and no unit, and have a quantity that need not be litres: it is
// small, as on a list of parts, or only two amounts of money give it.
func (t *table) mayCountPieces() bool {
	const mostPieces, leastFuel = 10, 3
	volume, price := t.heading(VolumeField), t.heading(PriceField)
	if volume.HasUnit() || price.HasUnit() || volume.Name != volume.Core || price.Name != price.Core {
		return false
	}
	saysWhat := t.has(titleField) || t.has(kindField) || t.hasSpare(cell.KindText)
	mayBeMoney := !t.has(VolumeField) || volume.Core == "amount"
	pieces := lists.Filter(t.records, func(rec *record) bool {
		quantity := rec.volume.Value
		switch {
		case rec.volumeUnit != cell.NoUnit || rec.Fuel != "" || rec.Full != 0 || rec.namesFuel():
			return false
		case saysWhat:
			return mayBeMoney || quantity <= mostPieces && quantity == math.Round(quantity)
		}
		return quantity == 0 && rec.total.Value < leastFuel*rec.price.Value
	})
	return 2*len(pieces) > len(t.records)
}

// twoColumnsFit reports whether two columns name a field equally well, as for two fuels or two cars side by side.
// Columns that give one value in two units are allowed.
func (t *table) twoColumnsFit(f Field) bool {
	other := t.alternatives[f]
	if !t.layout.userMade || !t.has(f) || other == absent || t.chosen.names(f) || t.chosen.uses(other) {
		return false
	}
	first, second := t.heading(f), t.headings[other]
	if f == VolumeField && first.Volume != second.Volume && second.Volume.IsNotLiquid() {
		return t.profile(other).most > 0 && t.profile(t.columns[f]).most > 0
	}
	sameUnits := first.Distance == second.Distance && first.Volume == second.Volume && first.Currency == second.Currency
	bothFuels := f == VolumeField && second.Core == "" && second.Name != "" && second.Volume != cell.NoUnit
	return sameUnits && (rank(first, f) == rank(second, f) || bothFuels)
}

func (t *table) bothColumnsOf(f Field) TwoColumnsFit {
	return TwoColumnsFit{First: t.position(f), Second: t.alternatives[f] + 1, Field: f}
}
