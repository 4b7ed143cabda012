package logfile

import (
	"math"
	"slices"
)

const totalsWords = "total totals subtotal sum summary average avg mean разом всього усього підсумок сума середнє середня " +
	"итого итог всего сумма среднее summe gesamt"

// namesTotals reports whether one of a cell's first two words is a word for totals, as in "Monthly total".
func namesTotals(c cell) bool {
	if startsWithDigit(c) {
		return false
	}
	label := splitWords(clip(c.text))
	return slices.ContainsFunc(label[:min(len(label), 2)], func(word string) bool { return isOneOf(word, totalsWords) })
}

// mayBeStation reports whether a cell's "Total" may be the chain of stations.
func (t *table) mayBeStation(r row, column int) bool {
	return column == t.columns[stationField] && firstWord(r.at(column).text) == "total"
}

// isTotals reports whether a row is plainly one of totals: it starts with a word for them, and has no date or reading of its own.
// dropSums finds the others.
func (t *table) isTotals(r row) bool {
	first, alone := firstFilled(r.cells)
	hasDate := first != t.dateColumn() && hasDigit(r.at(t.dateColumn()).text)
	if hasDate || !namesTotals(r.cells[first]) {
		return false
	}
	return alone || !t.mayBeStation(r, first) && !isNextReading(t.records, parseNumber(r.at(t.columns[odometerField])))
}

// hasTotalsWord looks in every cell of a row of a user's sheet.
func (t *table) hasTotalsWord(r row) bool {
	if !t.layout.userMade {
		return false
	}
	hasDate := hasDigit(t.dateCell(r).text)
	for column, c := range r.cells {
		if namesTotals(c) && (!hasDate || !t.mayBeStation(r, column)) {
			return true
		}
	}
	return false
}

// isNextReading reports whether a reading could follow those of the records. A totals row has none, or the last one, or a distance.
func isNextReading(records []*record, reading number) bool {
	const longestLeg = 5000
	if len(records) == 0 {
		return false
	}
	first, last := records[0].odometer, records[len(records)-1].odometer
	step := reading.value - last.value
	sameWay := step*(last.value-first.value) >= 0 // the newest fill may be the first or the last
	return reading.isPositive() && last.isPositive() && step != 0 && math.Abs(step) <= longestLeg && sameWay
}
