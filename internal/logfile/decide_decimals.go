package logfile

import (
	"slices"
	"strings"

	"qauto-mcp/internal/logfile/cell"
	"qauto-mcp/internal/models"
)

// decimals reads numbers such as 1,234, which may mean 1.234 or 1234.
type decimals struct {
	// mark is the file's decimal mark; 0 if it shows none, or both.
	mark byte
	// odometerMark is the decimal mark of the readings, if some show three decimals, as 1000.000 does.
	odometerMark byte
	// fractions says that no number of the file has grouped thousands.
	fractions bool
	// prices is what a litre or a gallon can cost.
	// Max is less than 1,000 times Min, so only one meaning of a number fits.
	prices models.Range
}

// decideDecimals collects what the numbers of a table show of its decimal mark.
func decideDecimals(t *table, records []*record, currency string) decimals {
	// A number such as 8,75 proves its mark. A reading such as 12.480 only implies the other one.
	var proven, ofOdometer, implied marks
	grouped, ambiguousTotals, ambiguousPrices := false, map[byte]int{}, map[byte]int{}
	for _, rec := range records {
		if rec.problem != nil {
			continue
		}
		for _, n := range []*cell.Number{&rec.odometer, &rec.volume, &rec.total, &rec.price} {
			proven.add(n.DecimalMark)
			grouped = grouped || n.Grouped
		}
		if rec.kind == tripRow {
			proven.add(rec.trip.DecimalMark)
		}
		text := rec.odometer.Text
		if len(text)-strings.LastIndexByte(text, rec.odometer.DecimalMark) > len(".00") {
			ofOdometer.add(rec.odometer.DecimalMark)
		}
		if rec.kind == fillRow && !models.InRange(models.Liters(rec.volume.InThousands())) {
			proven.add(rec.volume.AmbiguousMark) // no fill has so many thousands of litres
		}
		ambiguousTotals[rec.total.AmbiguousMark]++
		ambiguousPrices[rec.price.AmbiguousMark]++
		if rec.odometer.IsAmbiguous() {
			implied.add(cell.OtherMark(rec.odometer.AmbiguousMark))
		}
	}
	d := decimals{mark: proven.only(), odometerMark: ofOdometer.only(), prices: models.Range{Min: 0.25, Max: 200}}
	d.fractions = t.layout.ungrouped && !grouped && implied == marks{}
	if proven == (marks{}) {
		d.mark = implied.only()
	}
	// A litre costs thousands of won or pesos.
	// The file shows that if it keeps writing money with its thousands mark.
	thousands := cell.OtherMark(d.mark)
	keepsGrouping := ambiguousTotals[thousands] > 1 || ambiguousPrices[thousands] > 1 && proven != marks{}
	if !isQAutoCurrency(currency) || d.mark != 0 && keepsGrouping {
		d.prices = models.AtLeast(d.prices.Min)
	}
	return d
}

// marks is a set of decimal marks.
type marks struct{ dot, comma bool }

func (m *marks) add(mark byte) { m.dot, m.comma = m.dot || mark == '.', m.comma || mark == ',' }

// only is 0 unless the set has exactly one mark.
func (m marks) only() byte {
	switch {
	case m.dot == m.comma:
		return 0
	case m.dot:
		return '.'
	}
	return ','
}

// odometer takes 12.480 as thousands, because hardly any log gives a reading three decimals.
func (d decimals) odometer(n cell.Number) float64 {
	if n.IsAmbiguous() && n.AmbiguousMark != d.odometerMark {
		return n.InThousands()
	}
	return n.Value
}

// volume takes 1,050 as thousands only if the file's mark says so and the total is enough for that much fuel.
func (d decimals) volume(n, total cell.Number) float64 {
	if !n.IsAmbiguous() || d.fractions || d.mark != cell.OtherMark(n.AmbiguousMark) {
		return n.Value
	}
	paid := total.Value
	if total.AmbiguousMark == n.AmbiguousMark {
		paid = total.InThousands()
	}
	if paid < n.InThousands()*d.prices.Min {
		return n.Value
	}
	return n.InThousands()
}

// money reads what a quantity of fuel cost. The unit price, if the row has a certain one, decides.
// Otherwise the file's decimal mark decides, unless only the other meaning gives a realistic price.
func (d decimals) money(n cell.Number, quantity float64, price cell.Number) (value float64, isCertain bool) {
	if !n.IsAmbiguous() {
		return n.Value, true
	}
	small, large := n.Value, n.InThousands()
	if !price.IsAmbiguous() && price.IsPositive() && quantity > 0 {
		for _, reading := range []float64{small, large} {
			if ratio(reading, price.Value*quantity) < 2 {
				return reading, true
			}
		}
	}
	smallFits, largeFits := d.prices.Contains(small/quantity), d.prices.Contains(large/quantity)
	switch {
	case d.fractions && d.mark != cell.OtherMark(n.AmbiguousMark):
		return small, true
	case d.mark == n.AmbiguousMark:
		return small, smallFits || !largeFits
	case d.mark != 0:
		return large, largeFits || !smallFits
	case smallFits:
		return small, !largeFits
	}
	return large, largeFits
}

// amount reads a sum of money that has no volume to be compared with. Few sums have three decimals.
func (d decimals) amount(n cell.Number) float64 {
	if !n.IsAmbiguous() || d.mark == n.AmbiguousMark || d.mark == 0 && d.fractions {
		return n.Value
	}
	return n.InThousands()
}

// distance reads how far a trip went. Either meaning of 1,234 may be right, so only the file's mark can decide.
func (d decimals) distance(n cell.Number) (value float64, isCertain bool) {
	return d.amount(n), !n.IsAmbiguous() || d.mark != 0 || d.fractions
}

// isQAutoCurrency reports whether QAuto offers a currency. In each of those a litre costs less than 200.
func isQAutoCurrency(code string) bool {
	return slices.Contains(models.Currency("").Choices(), strings.ToLower(code))
}
