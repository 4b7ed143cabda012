package logfile

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// number is a cell of a numeric column, read as far as it can be without the rest of the file.
type number struct {
	// text is as the file has it.
	text string
	// value reads an ambiguous mark as the decimal mark. It is NaN if the text is not a number.
	value float64
	// decimalMark is '.' or ',' if the way the number is written proves it.
	decimalMark byte
	// ambiguousMark is the mark in a number such as 1,234, which may mean 1.234 or 1234.
	ambiguousMark byte
	// grouped says that the number's thousands are certainly separated by a dot or a comma.
	grouped bool
	// rounded says that an exponent stands for digits which are not written, as in 5.03E+04.
	rounded  bool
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
	if c.text == "" {
		return number{}
	}
	text := fold(c.text)
	if text == "" || isOneOf(text, "- — n/a na null none") {
		return number{}
	}
	n := number{text: clip(c.text), value: math.NaN()}
	if strings.Contains(text, "e") && n.readExponent(text) {
		return n
	}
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
	n.readDigits(text[start:end])
	if c.exact {
		n.decimalMark, n.ambiguousMark = 0, 0
	}
	if strings.ContainsAny(before, "-(") || strings.HasPrefix(after, "-") {
		n.value = -n.value
	}
	return n
}

var withExponent = lazyRegexp(`^(-?\d(?:[.,](\d+))?)e([+-]?\d\d?)$`)

// readExponent reports whether the text is a number such as 4.025E+01.
func (n *number) readExponent(text string) bool {
	parts := withExponent().FindStringSubmatch(text)
	if parts != nil {
		n.value, _ = strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64) // the pattern allows only valid numbers
		n.rounded = atoi(parts[3]) > len(parts[2])
	}
	return parts != nil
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

// readDigits reads digits with their marks, such as 1.234,50. It leaves the value NaN if they are no number.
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

// ratio is how many times the larger of two positive numbers is the smaller.
func ratio(a, b float64) float64 { return math.Max(a/b, b/a) }

// median is 0 for no values.
func median(values []float64) float64 {
	if len(values) == 0 {
		return 0
	}
	return slices.Sorted(slices.Values(values))[len(values)/2]
}
