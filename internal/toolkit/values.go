package toolkit

import (
	"cmp"
	"encoding/json"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"qauto-mcp/internal/models"
)

// mendValue returns one argument as its schema wants it or, as fault, what it must be.
// A fault never quotes the value, which may be a password.
func (s *schema) mendValue(value json.RawMessage) (mended json.RawMessage, fault string) {
	text, isString := stringIn(value)
	if !isString {
		text = string(value)
	}
	if s.tag.Get("mend") == "" {
		text = strings.TrimSpace(text)
	}
	var result any
	switch s.Type {
	case "boolean":
		result, fault = mendBoolean(text)
	case "integer", "number":
		result, fault = s.mendNumber(text)
	default:
		if number, isNumber := numberIn(text); !isString && isNumber && s.tag.Get("mend") == "" {
			text = models.FormatNumber(number) // the Porsche 911 often comes as a number
		} else if !isString && !isNumber && s.tag.Get("mend") != "json" {
			return nil, "a string"
		}
		result, fault = s.mendString(text)
	}
	mended, _ = json.Marshal(result) // a bool, a finite number or a string
	return mended, fault
}

func mendBoolean(text string) (value bool, fault string) {
	value, err := strconv.ParseBool(text)
	if err != nil {
		return false, "true or false"
	}
	return value, ""
}

func (s *schema) mendNumber(text string) (value json.Number, fault string) {
	const largestExactInteger = 1<<53 - 1
	number, ok := numberIn(text)
	wanted := "a number"
	if s.Type == "integer" {
		wanted = "a whole number"
		ok = ok && number == math.Trunc(number) && math.Abs(number) <= largestExactInteger
	}
	if s.limits != nil {
		wanted += ", " + s.limits.String()
		ok = ok && s.limits.Contains(number)
	}
	if ok {
		return json.Number(models.FormatNumber(cmp.Or(number, 0))), "" // cmp.Or turns -0 into 0
	}
	if strings.ContainsAny(text, ", ") {
		wanted += ", with a dot for decimals and no grouping"
	}
	return "0", wanted
}

// numberIn takes decimal numbers as Python's server does, "007" and "1_000" too: no NaN, no Inf, no hexadecimal.
func numberIn(text string) (float64, bool) {
	number, err := strconv.ParseFloat(strings.ReplaceAll(text, "_", ""), 64)
	return number, err == nil && strings.Trim(text, "0123456789_.eE+-") == ""
}

func (s *schema) mendString(text string) (value, fault string) {
	switch {
	case s.Format == "date":
		date, err := models.ParseDate(text)
		if err != nil {
			return "", "a real date, written YYYY-MM-DD"
		}
		return string(date), ""
	case s.Enum != nil:
		if i := slices.IndexFunc(s.Enum, func(choice string) bool { return strings.EqualFold(choice, text) }); i >= 0 {
			return s.Enum[i], ""
		}
		for choice, words := range s.synonyms {
			if slices.Contains(strings.Fields(words), strings.ToLower(text)) {
				return choice, ""
			}
		}
		return "", "one of " + strings.Join(s.Enum, ", ")
	case s.limits != nil && !s.limits.Contains(float64(utf8.RuneCountInString(text))):
		return "", s.limits.String() + " characters long"
	}
	return text, ""
}
