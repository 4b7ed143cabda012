package logfile

import (
	"math"
	"slices"

	"qauto-mcp/internal/logfile/cell"
	"qauto-mcp/internal/logfile/sheet"
	"qauto-mcp/internal/models"
)

const totalsWords = "total totals subtotal sum summary average avg mean summe gesamt " +
	"разом всього усього підсумок сума середнє середня итого итог всего сумма среднее"

// namesTotals reports whether one of a cell's first two words is a word for totals, as in "Monthly total".
func namesTotals(c cell.Cell) bool {
	if c.StartsWithDigit() {
		return false
	}
	terms := cell.Terms(c.Text)
	isTotalsWord := func(term string) bool { return models.IsOneOf(term, totalsWords) }
	return slices.ContainsFunc(terms[:min(len(terms), 2)], isTotalsWord)
}

// mayBeStation reports whether a cell's "Total" may be the chain of stations.
func (t *table) mayBeStation(r sheet.Row, column int) bool {
	return column == t.columns[stationField] && cell.FirstTerm(r.At(column).Text) == "total"
}

// isTotals reports whether a row is plainly one of totals: it starts with a word for them,
// and has no date or reading of its own. dropSums finds the others.
func (t *table) isTotals(r sheet.Row) bool {
	first, alone := r.FirstFilled()
	hasDate := first != t.dateColumn() && cell.HasDigit(r.At(t.dateColumn()).Text)
	if hasDate || !namesTotals(r.Cells[first]) {
		return false
	}
	reading := cell.ParseNumber(r.At(t.columns[OdometerField]))
	return alone || !t.mayBeStation(r, first) && !isNextReading(t.records, reading)
}

// hasTotalsWord looks in every cell of a row of a user's sheet.
func (t *table) hasTotalsWord(r sheet.Row) bool {
	if !t.layout.userMade {
		return false
	}
	hasDate := cell.HasDigit(t.dateCell(r).Text)
	for column, c := range r.Cells {
		if namesTotals(c) && (!hasDate || !t.mayBeStation(r, column)) {
			return true
		}
	}
	return false
}

// isNextReading reports whether a reading could follow those of the records.
// A totals row has none, or the last one, or a distance.
func isNextReading(records []*record, reading cell.Number) bool {
	const longestLeg = 5000
	if len(records) == 0 {
		return false
	}
	first, last := records[0].odometer, records[len(records)-1].odometer
	step := reading.Value - last.Value
	sameWay := step*(last.Value-first.Value) >= 0 // the newest fill may be the first or the last
	return reading.IsPositive() && last.IsPositive() && step != 0 && math.Abs(step) <= longestLeg && sameWay
}
