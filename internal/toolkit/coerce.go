package toolkit

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"qauto-mcp/internal/models"
)

// coerce converts a value to the parameter's type. If it cannot, expected says what the value must be.
// That never quotes the value, which may be a password.
func (p parameter) coerce(raw json.RawMessage) (value any, expected string) {
	text, isString := textOf(raw)
	switch p.schema.Type {
	case "boolean":
		if flag, err := strconv.ParseBool(strings.TrimSpace(text)); err == nil {
			return flag, ""
		}
		return nil, "true or false"
	case "integer", "number":
		return p.coerceNumber(strings.TrimSpace(text), isString)
	case "array":
		return p.coerceList(text)
	}
	return p.coerceText(text, isString)
}

func (p parameter) coerceList(text string) (values []any, expected string) {
	var items []json.RawMessage
	if json.Unmarshal([]byte(text), &items) != nil {
		return nil, "a list"
	}
	p.schema = p.schema.Items
	values = make([]any, len(items))
	for i, item := range items {
		if values[i], expected = p.coerce(item); expected != "" {
			return nil, "a list, each item " + expected
		}
	}
	return values, ""
}

// groupedThousands matches "84.000", which is 84000 in much of Europe.
// As decimals, people would not write its last zero.
var groupedThousands = regexp.MustCompile(`^\+?[1-9]\d{0,2}\.\d\d0$`)

func (p parameter) coerceNumber(text string, isString bool) (value json.Number, expected string) {
	const largestExactInteger = 1<<53 - 1
	if isString && groupedThousands.MatchString(text) && !p.hasThreeDecimals() {
		return "", "written without a dot between thousands: 12500, not 12.500. " +
			"If the dot is a decimal point, leave out the zeros at the end"
	}
	number, ok := parseNumber(text)
	expected = "a number"
	if p.schema.Type == "integer" {
		expected = "a whole number"
		ok = ok && number == math.Trunc(number) && math.Abs(number) <= largestExactInteger
	}
	if ranged, isRanged := p.zero.(models.Ranged); isRanged {
		expected += ", " + ranged.Range().String()
		ok = ok && ranged.Range().Contains(number)
	}
	switch {
	case ok:
		return json.Number(models.FormatNumber(cmp.Or(number, 0))), "" // cmp.Or turns -0 into 0
	case isString && strings.ContainsAny(text, "., ") && p.schema.Type == "integer":
		expected += ", with nothing between its thousands"
	case strings.ContainsAny(text, ", "):
		expected += ", with a dot for decimals and nothing between its thousands"
	}
	return "", expected
}

// hasThreeDecimals is true for what pumps show as 41.300 or 1.650.
func (p parameter) hasThreeDecimals() bool {
	switch p.zero.(type) {
	case models.Liters, models.Price, models.Quantity, models.UnitPrice, models.Rate:
		return true
	}
	return false
}

// parseNumber takes decimal numbers as the Python server does, "007" and "1_000" too.
// It takes no NaN, Inf or hexadecimal.
func parseNumber(text string) (float64, bool) {
	if len(text) > models.MaxTextLength {
		return 0, false
	}
	number, err := strconv.ParseFloat(strings.ReplaceAll(text, "_", ""), 64)
	return number, err == nil && strings.Trim(text, "0123456789_.eE+-") == ""
}

func (p parameter) coerceText(text string, isString bool) (value, expected string) {
	number, isNumber := parseNumber(text)
	switch p.zero.(type) {
	case models.JSONText:
		return text, ""
	case models.Password, models.NewPassword, models.Document: // these stay exactly as they came
	default:
		text = strings.TrimSpace(text)
		if !isString && isNumber {
			text = models.FormatNumber(number) // the Porsche 911 often comes as a number
		}
	}
	if !isString && !isNumber {
		return "", "a string"
	}
	if length := lengthOf(p.zero); !length.Contains(float64(utf8.RuneCountInString(text))) {
		if length.Min == 0 {
			return "", fmt.Sprintf("at most %.0f characters long", length.Max)
		}
		return "", length.String() + " characters long"
	}
	switch zero := p.zero.(type) {
	case models.Date:
		date, err := models.ParseDate(text)
		if err != nil {
			return "", "a real date, written YYYY-MM-DD"
		}
		return string(date), ""
	case models.FieldNames:
		return strings.Join(models.FieldNames(text).List(), ","), "" // so "[]" is empty, like any other filler
	case models.Enumerated:
		return coerceChoice(text, zero)
	}
	return text, ""
}

func coerceChoice(text string, enum models.Enumerated) (value, expected string) {
	var synonyms map[string]string
	if synonymous, ok := enum.(models.Synonymous); ok {
		synonyms = synonymous.Synonyms()
	}
	for _, choice := range enum.Choices() {
		if strings.EqualFold(text, choice) || models.IsOneOf(text, synonyms[choice]) {
			return choice, ""
		}
	}
	return "", "one of " + strings.Join(enum.Choices(), ", ")
}
