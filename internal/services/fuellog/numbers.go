package fuellog

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"qauto-mcp/internal/models"
)

// number is a cell of a numeric column, read as far as it can be without the rest of the file.
type number struct {
	text string
	// value reads an ambiguous mark as the decimal mark. It is NaN if the text is not a number.
	value float64
	// decimalMark is '.' or ',' if the way the number is written proves it.
	decimalMark byte
	// ambiguousMark is the mark in a number such as 1,234, which may mean 1.234 or 1234.
	ambiguousMark byte
	// grouped says that the number's thousands are certainly separated by a dot or a comma.
	grouped  bool
	unit     unit
	currency string
}

func (n number) isEmpty() bool    { return n.text == "" }
func (n number) isZero() bool     { return !n.isEmpty() && n.value == 0 }
func (n number) isPositive() bool { return n.value > 0 }

// inThousands is the value if the ambiguous mark groups thousands.
func (n number) inThousands() float64 { return math.Round(n.value * 1000) }

// parseNumber reads "2 200,00 ₴", "$3.500" or "40 l". Any other word beside the digits makes it invalid: "12.тра", "50k".
func parseNumber(c cell) number {
	text := fold(c.text)
	if isOneOf(text, "- — n/a na null none") {
		text = ""
	}
	n := number{text: text}
	if text == "" {
		return n
	}
	n.value = math.NaN()
	start, end := strings.IndexAny(text, digits), strings.LastIndexAny(text, digits)+1
	if start < 0 {
		return n
	}
	if start > 0 && strings.ContainsAny(text[start-1:start], ".,") && !strings.ContainsFunc(text[:start], unicode.IsLetter) {
		start-- // ".5", but not "Rs.5"
	}
	before, after := text[:start], strings.TrimSuffix(text[end:], ",-")
	if !n.readLabel(before + " " + after) {
		return n
	}
	if n.readDigits(text[start:end]); c.exact {
		n.decimalMark, n.ambiguousMark = 0, 0
	}
	if strings.ContainsAny(before, "-(") || strings.HasPrefix(after, "-") {
		n.value = -n.value
	}
	return n
}

// readLabel reports whether the text around the digits is at most a unit or a currency.
func (n *number) readLabel(text string) bool {
	if text == " " {
		return true
	}
	// A question mark is a currency sign that the file's encoding lacks.
	label := parseHeading(text)
	n.unit, n.currency = cmp.Or(label.distance, label.volume), label.currency
	if label.currency == "USD" && isOneOf(label.key, "r$ c$ ca$ a$ au$ nz$ mx$ hk$ s$") {
		n.currency = strings.ToUpper(label.key)
		return true
	}
	return (label.key == "" || label.onlyUnits()) && !strings.ContainsAny(text, `%<>~≈#*×+"`)
}

func (n *number) readDigits(text string) {
	whole, fraction := text, ""
	var mark byte
	if last := strings.LastIndexAny(text, ".,"); last >= 0 && strings.IndexByte(text, text[last]) == last {
		whole, fraction, mark = text[:last], text[last+1:], text[last]
	}
	groups := []string{whole}
	first := strings.IndexAny(whole, "., '")
	if first >= 0 {
		if groups = strings.Split(whole, whole[first:first+1]); !areThousands(groups) {
			return
		}
	}
	plain := strings.Join(groups, "")
	if strings.Trim(plain+fraction, digits) != "" {
		return
	}
	value, err := strconv.ParseFloat("0"+plain+"."+fraction, 64)
	if err != nil {
		return
	}
	n.value, n.grouped = value, first >= 0 && (whole[first] == '.' || whole[first] == ',')
	switch {
	case mark != 0 && first < 0 && areThousands([]string{whole, fraction}):
		n.ambiguousMark = mark
	case mark == 0 && n.grouped:
		n.decimalMark = otherMark(whole[first])
	default:
		n.decimalMark = mark
	}
}

// areThousands accepts 1,234,567 and India's 12,34,567.
func areThousands(groups []string) bool {
	first, last := groups[0], groups[len(groups)-1]
	for _, group := range groups[1:] {
		if len(group) != 2 && len(group) != 3 {
			return false
		}
	}
	return 1 <= len(first) && len(first) <= 3 && first[0] != '0' && len(last) == 3
}

func otherMark(mark byte) byte {
	if mark == '.' {
		return ','
	}
	return '.'
}

// wholeNumber reads a code, which a spreadsheet may have given decimals.
func wholeNumber(text string) (code int, ok bool) {
	const largestCode = 9999
	n := parseNumber(cell{text: text})
	if n.isEmpty() || n.value != math.Trunc(n.value) || n.value < 0 || n.value > largestCode {
		return 0, false
	}
	return int(n.value), true
}

// decimals reads numbers such as 1,234, which may mean 1.234 or 1234.
type decimals struct {
	// mark is the file's decimal mark; 0 if it shows none, or both.
	mark byte
	// odometerMark is the decimal mark of the readings, if some show three decimals, as 1000.000 does.
	odometerMark byte
	// fractions says that no number of the file has grouped thousands.
	fractions bool
	// prices is what a litre or a gallon can cost. Max is less than 1,000 times Min, so only one meaning of a number fits.
	prices models.Range
}

func decideDecimals(t *table, currency string) decimals {
	var proven, ofOdometer, implied marks
	grouped := false
	for _, rec := range t.records {
		if rec.problem != "" {
			continue
		}
		for _, n := range []*number{&rec.odometer, &rec.volume, &rec.total, &rec.price} {
			proven.add(n.decimalMark)
			grouped = grouped || n.grouped
		}
		if text := rec.odometer.text; len(text)-strings.LastIndexByte(text, rec.odometer.decimalMark) > len(".00") {
			ofOdometer.add(rec.odometer.decimalMark)
		}
		if !models.InRange(models.Liters(rec.volume.inThousands())) {
			proven.add(rec.volume.ambiguousMark)
		}
		if rec.odometer.ambiguousMark != 0 {
			implied.add(otherMark(rec.odometer.ambiguousMark))
		}
	}
	d := decimals{mark: proven.only(), odometerMark: ofOdometer.only(), prices: models.Range{Min: 0.25, Max: 200}}
	d.fractions = t.layout.ungrouped && !grouped && implied == marks{}
	if proven == (marks{}) {
		d.mark = implied.only()
	}
	if currency != "" && !isAccountCurrency(currency) {
		d.prices = models.AtLeast(d.prices.Min) // a litre costs thousands of won or rupiah
	}
	return d
}

type marks struct{ dot, comma bool }

func (m *marks) add(mark byte) { m.dot, m.comma = m.dot || mark == '.', m.comma || mark == ',' }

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
func (d decimals) odometer(n number) float64 {
	if n.ambiguousMark != 0 && n.ambiguousMark != d.odometerMark {
		return n.inThousands()
	}
	return n.value
}

// volume takes 1,050 as thousands only if the file's mark says so and the total is enough for that much fuel.
func (d decimals) volume(n, total number) float64 {
	if n.ambiguousMark == 0 || d.fractions || d.mark != otherMark(n.ambiguousMark) {
		return n.value
	}
	paid := total.value
	if total.ambiguousMark == n.ambiguousMark {
		paid = total.inThousands()
	}
	if paid < n.inThousands()*d.prices.Min {
		return n.value
	}
	return n.inThousands()
}

// money reads what a quantity of fuel cost. The unit price, if the row has a certain one, decides.
// Otherwise the file's decimal mark decides, unless only the other meaning gives a realistic price.
func (d decimals) money(n number, quantity float64, price number) (value float64, isCertain bool) {
	if n.ambiguousMark == 0 {
		return n.value, true
	}
	small, large := n.value, n.inThousands()
	if price.ambiguousMark == 0 && price.isPositive() && quantity > 0 {
		for _, reading := range []float64{small, large} {
			if ratio(reading, price.value*quantity) < 2 {
				return reading, true
			}
		}
	}
	smallFits, largeFits := d.prices.Contains(small/quantity), d.prices.Contains(large/quantity)
	switch {
	case d.fractions && d.mark != otherMark(n.ambiguousMark):
		return small, true
	case d.mark == n.ambiguousMark:
		return small, smallFits || !largeFits
	case d.mark != 0:
		return large, largeFits || !smallFits
	case smallFits:
		return small, !largeFits
	}
	return large, largeFits
}

// ratio is how many times the larger of two positive numbers is the smaller.
func ratio(a, b float64) float64 { return math.Max(a/b, b/a) }

// noteGuessedMark shows how a cost was read if only the price of a litre decided it.
func (r *reader) noteGuessedMark(purchases []purchase, d decimals) {
	i := slices.IndexFunc(purchases, func(p purchase) bool { return p.record.total.ambiguousMark != 0 })
	if i >= 0 && d.mark == 0 && !d.fractions {
		r.note("The file does not show one decimal mark, so costs were read by what fuel can cost: %s on line %d as %s.",
			quote(purchases[i].record.total.text), purchases[i].line, models.FormatNumber(purchases[i].total))
	}
}
