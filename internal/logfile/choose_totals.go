package logfile

import (
	"math"
	"slices"

	"qauto-mcp/internal/logfile/cell"
)

// dropSums removes the totals rows that isTotals could not be sure of. They hold the sums of the rows above them.
func dropSums(t *table, found *findings) {
	var kept []*record
	var undated, dated, doubted []int
	above := fillsAbove{volumes: sums{0}, costs: sums{0}}
	for _, rec := range t.records {
		hasDate := cell.HasDigit(rec.date.Text)
		switch {
		case rec.kind != t.layout.holds:
			kept = append(kept, rec)
		case !hasDate && above.sumToUndated(rec):
			above.endPart()
			undated = append(undated, rec.line)
		case hasDate && above.sumToDated(rec):
			above.endPart()
			dated = append(dated, rec.line)
		default:
			if hasDate && t.layout.userMade && above.maySumTo(rec, t.has(OdometerField)) {
				doubted = append(doubted, rec.line)
			}
			above.add(rec)
			kept = append(kept, rec)
		}
	}
	t.records = kept
	found.noteLines(UndatedTotals, undated)
	found.warnLines(DatedTotals, dated)
	found.warnLines(MayBeTotals, doubted)
}

// fillsAbove are the fills, or the costs, that a totals row may add up.
type fillsAbove struct {
	fills          []*record
	volumes, costs sums
	// partFrom is the first fill after the latest totals row.
	partFrom int
}

func (a *fillsAbove) add(rec *record) {
	a.fills, a.volumes, a.costs = append(a.fills, rec), a.volumes.add(quantityOf(rec)), a.costs.add(rec.total)
}

// quantityOf never falls below 0, so its sums can be searched. A cost has only its amount to go by, and a trip its
// distance.
func quantityOf(rec *record) cell.Number {
	n := rec.volume
	switch rec.kind {
	case costRow:
		n = rec.total
	case tripRow:
		n = rec.trip
	}
	if !n.IsPositive() {
		return cell.Number{}
	}
	return n
}

func (a *fillsAbove) endPart() { a.partFrom = len(a.fills) }

// sumToUndated needs little proof, because a row without a date cannot be imported anyway.
func (a *fillsAbove) sumToUndated(rec *record) bool {
	if a.sumEitherAmount(rec) {
		return rec.odometer.IsEmpty() || len(a.fills) > 2 || rec.hasTotalsWord
	}
	return rec.hasTotalsWord && !isNextReading(a.fills, rec.odometer) && a.countSummed(rec) > 0
}

// sumToDated also needs a word for totals and no new reading, because a fill can equal a sum by chance.
func (a *fillsAbove) sumToDated(rec *record) bool {
	if !rec.hasTotalsWord || isNextReading(a.fills, rec.odometer) {
		return false
	}
	// Two equal fills are usual, so the sum of one fill counts only if the lack of a reading stands out.
	summed := a.countSummed(rec)
	return summed > 1 || summed == 1 && (a.lastHasReading() || rec.kind != fillRow) || a.sumEitherAmount(rec)
}

// maySumTo reports whether a row has two of the three signs: the sums, a word for totals, and no reading.
func (a *fillsAbove) maySumTo(rec *record, hasReadings bool) bool {
	// A list of costs may have no readings, and a word that is not known. Then all the rows above must add up.
	if summed := a.countSummed(rec); rec.kind == costRow && summed > 2 && summed == len(a.fills)-a.partFrom {
		return true
	}
	lacksReading := hasReadings && rec.odometer.IsEmpty()
	return rec.hasTotalsWord && lacksReading || a.countSummed(rec) > 1 && (rec.hasTotalsWord || lacksReading)
}

func (a *fillsAbove) lastHasReading() bool { return a.fills[len(a.fills)-1].odometer.IsPositive() }

// sumEitherAmount reports whether all fills, or those since the latest totals, add up to the row's volume or cost.
func (a *fillsAbove) sumEitherAmount(rec *record) bool {
	return slices.ContainsFunc([]int{0, a.partFrom}, func(from int) bool {
		return len(a.fills)-from > 1 && (a.volumes.fitFrom(from, rec.volume) || a.costs.fitFrom(from, rec.total))
	})
}

// countSummed is how many of the latest fills add up to both the row's volume and its cost, or 0.
func (a *fillsAbove) countSummed(rec *record) int {
	from := a.volumes.start(quantityOf(rec))
	if a.volumes.fitFrom(from, quantityOf(rec)) && (rec.total.IsEmpty() || a.costs.fitFrom(from, rec.total)) {
		return len(a.fills) - from
	}
	return 0
}

// sums are the running sums of a column: sums[n] is that of its first n fills.
type sums []float64

// sumTolerance allows for a sum that is rounded to a whole number.
const sumTolerance = 0.5

func (s sums) add(n cell.Number) sums {
	if !n.IsInvalid() {
		return append(s, s[len(s)-1]+n.Value)
	}
	return append(s, s[len(s)-1])
}

// start is the fill from which on the column comes nearest to n without passing it.
func (s sums) start(n cell.Number) int {
	from, _ := slices.BinarySearch(s, s[len(s)-1]-n.Value-sumTolerance)
	return min(from, len(s)-1)
}

// fitFrom reports whether n is the sum of the column from one fill on.
func (s sums) fitFrom(from int, n cell.Number) bool {
	near := func(value float64) bool { return math.Abs(value-(s[len(s)-1]-s[from])) <= sumTolerance }
	return n.IsPositive() && (near(n.Value) || n.IsAmbiguous() && near(n.InThousands()))
}
