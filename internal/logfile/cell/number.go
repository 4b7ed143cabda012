package cell

import (
	"cmp"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"qauto-mcp/internal/models"
)

// Number is a cell of a numeric column, read as far as it can be without the rest of the file.
type Number struct {
	// Text is as the file has it.
	Text string
	// Value reads an ambiguous mark as the decimal mark. It is NaN if the text is not a number.
	Value float64
	// DecimalMark is '.' or ',' if the way the number is written proves it.
	DecimalMark byte
	// AmbiguousMark is the mark in a number such as 1,234, which may mean 1.234 or 1234.
	AmbiguousMark byte
	// Grouped says that the number's thousands are certainly separated by a dot or a comma.
	Grouped bool
	// Rounded says that an exponent stands for digits which are not written, as in 5.03E+04.
	Rounded  bool
	Unit     Unit
	Currency string
}

// IsEmpty is true for a dash or "n/a" too.
func (n Number) IsEmpty() bool { return n.Text == "" }

// IsInvalid reports whether the cell has a text that is no number.
func (n Number) IsInvalid() bool { return math.IsNaN(n.Value) }

// IsZero reports whether a 0 is written.
func (n Number) IsZero() bool { return !n.IsEmpty() && n.Value == 0 }

// IsPositive is false for a number that is empty or invalid.
func (n Number) IsPositive() bool { return n.Value > 0 }

// IsAmbiguous reports whether the number may also mean InThousands.
func (n Number) IsAmbiguous() bool { return n.AmbiguousMark != 0 }

// InThousands is the value if the ambiguous mark groups thousands.
func (n Number) InThousands() float64 { return math.Round(n.Value * 1000) }

// ParseNumber reads "2 200,00 ₴", "$3.500" or "40 l".
// Any other word beside the digits makes it invalid: "12.тра", "50k".
func ParseNumber(c Cell) Number {
	if c.Text == "" {
		return Number{}
	}
	text := Fold(c.Text)
	if text == "" || models.IsOneOf(text, "- — n/a na null none free") {
		return Number{}
	}
	n := Number{Text: Clip(c.Text), Value: math.NaN()}
	if strings.Contains(text, "e") && n.readExponent(text) {
		return n
	}
	start, end := strings.IndexAny(text, Digits), strings.LastIndexAny(text, Digits)+1
	if start < 0 {
		return n
	}
	afterMark := start > 0 && (text[start-1] == '.' || text[start-1] == ',')
	if afterMark && !strings.ContainsFunc(text[:start], unicode.IsLetter) {
		start-- // ".5", but not "Rs.5"
	}
	before, after := text[:start], strings.TrimSuffix(text[end:], ",-")
	if strings.Contains(before, "/") || !n.readLabel(before+" "+after) { // "l/100 km" is a heading
		return n
	}
	n.readDigits(text[start:end])
	if c.Exact {
		n.DecimalMark, n.AmbiguousMark = 0, 0
	}
	if strings.ContainsAny(before, "-(") || strings.HasPrefix(after, "-") {
		n.Value = -n.Value
	}
	return n
}

var withExponent = regexp.MustCompile(`^(-?\d(?:[.,](\d+))?)e([+-]?\d\d?)$`)

// readExponent reports whether the text is a number such as 4.025E+01.
func (n *Number) readExponent(text string) bool {
	parts := withExponent.FindStringSubmatch(text)
	if parts == nil {
		return false
	}
	n.Value, _ = strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64) // the pattern allows only valid numbers
	n.Rounded = atoi(parts[3]) > len(parts[2])
	return true
}

// readLabel reports whether the text around the digits is at most a unit or a currency.
func (n *Number) readLabel(text string) bool {
	if text == " " {
		return true
	}
	// A question mark is a currency sign that the file's encoding lacks.
	label := ParseHeading(text)
	n.Unit, n.Currency = cmp.Or(label.Distance, label.Volume), label.Currency
	if label.Currency == "$" && models.IsOneOf(label.Key, "r$ c$ ca$ a$ au$ nz$ mx$ hk$ s$") {
		n.Currency = strings.ToUpper(label.Key)
		return true
	}
	return (label.Key == "" || label.OnlyUnits()) && !strings.ContainsAny(text, `%<>~≈#*×+"`)
}

// readDigits reads digits with their marks, such as 1.234,50. It leaves the value NaN if they are no number.
func (n *Number) readDigits(text string) {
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
	if strings.Trim(plain+fraction, Digits) != "" {
		return
	}
	value, err := strconv.ParseFloat("0"+plain+"."+fraction, 64)
	if err != nil {
		return
	}
	n.Value, n.Grouped = value, first >= 0 && (whole[first] == '.' || whole[first] == ',')
	switch {
	case mark != 0 && first < 0 && areThousands([]string{whole, fraction}):
		n.AmbiguousMark = mark
	case mark == 0 && n.Grouped:
		n.DecimalMark = OtherMark(whole[first])
	default:
		n.DecimalMark = mark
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

// OtherMark returns a comma for a dot, and a dot for anything else.
func OtherMark(mark byte) byte {
	if mark == '.' {
		return ','
	}
	return '.'
}

// WholeNumber reads a code, which a spreadsheet may have given decimals.
func WholeNumber(text string) (code int, ok bool) {
	const largestCode = 9999
	n := ParseNumber(Cell{Text: text})
	if n.IsEmpty() || n.Value != math.Trunc(n.Value) || n.Value < 0 || n.Value > largestCode {
		return 0, false
	}
	return int(n.Value), true
}
