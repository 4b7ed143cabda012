package api

import (
	"encoding/json"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"qauto-mcp/internal/models"
)

// fields is a request's body. QAuto has different messages for a missing field, an empty one and a wrong type.
// It reports only the first error, so handlers read the fields one by one.
type fields map[string]json.RawMessage

// has reports whether any of these fields is there.
func (f fields) has(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return f[name] != nil })
}

// text returns a string that must be there and not empty.
func (f fields) text(name string) (string, error) {
	var text *string
	switch {
	case !f.has(name):
		return "", badRequest("%q is required", name)
	case json.Unmarshal(f[name], &text) != nil, text == nil:
		return "", badRequest("%q must be a string", name)
	case *text == "":
		return "", emptyField(name)
	}
	return *text, nil
}

// trimmed is text without the spaces around it. Spaces alone count as empty.
func (f fields) trimmed(name string) (string, error) {
	text, err := f.text(name)
	if text = strings.TrimSpace(text); err == nil && text == "" {
		return "", emptyField(name)
	}
	return text, err
}

func emptyField(name string) error { return badRequest("%q is not allowed to be empty", name) }

// unquoted returns a field's JSON without the quotes that test suites put around numbers and booleans.
func (f fields) unquoted(name string) string { return strings.Trim(string(f[name]), `"`) }

func (f fields) isTrue(name string) bool { return f.unquoted(name) == "true" }

func (f fields) number(name string) (float64, bool) {
	text := f.unquoted(name)
	number, err := strconv.ParseFloat(text, 64)
	return number, err == nil && json.Valid([]byte(text)) // ParseFloat alone would take NaN and 0x1p4
}

// integer returns a whole number. A huge one is clamped to fit an int64, and is still too large for any id or reading.
func (f fields) integer(name string) (int64, bool) {
	const limit = 1 << 53
	number, ok := f.number(name)
	return int64(min(max(number, -limit), limit)), ok && number == math.Trunc(number)
}

// requiredInteger is integer for a field that has its own errors for a missing and an invalid value.
func (f fields) requiredInteger(name string, missing, invalid error) (int64, error) {
	number, ok := f.integer(name)
	return number, f.fieldError(name, ok, missing, invalid)
}

// fieldError chooses the error of a required field, or nil if it was readable.
func (f fields) fieldError(name string, readable bool, missing, invalid error) error {
	switch {
	case readable:
		return nil
	case f.has(name):
		return invalid
	}
	return missing
}

// dateTime reads a date or an ISO timestamp, in UTC unless it names a zone.
func (f fields) dateTime(name string) (time.Time, bool) {
	text, _ := f.text(name) // an error leaves the text empty, which fits no layout
	for _, layout := range []string{time.DateOnly, time.RFC3339, "2006-01-02T15:04:05", time.DateTime} {
		if parsed, err := time.Parse(layout, text); err == nil {
			parsed = parsed.UTC()
			return parsed, 1 <= parsed.Year() && parsed.Year() <= 9999 // dates are compared as text
		}
	}
	return time.Time{}, false
}

// sizedText returns a trimmed string of its type's length, made of allowed characters. label is its name in messages.
func sizedText[T interface {
	~string
	models.Sized
}](body fields, name, label string, allowed func(rune) bool) (T, error) {
	text, err := body.trimmed(name)
	switch {
	case err != nil:
		return "", err
	case !models.FitsLength(T(text)):
		return "", badRequest("%s has to be %s characters long", label, T(text).Length())
	case strings.ContainsFunc(text, func(r rune) bool { return !allowed(r) }):
		return "", badRequest("%s is invalid", label)
	}
	return T(text), nil
}

func isLatinLetter(r rune) bool { return r <= unicode.MaxASCII && unicode.IsLetter(r) }

// isPrintable includes the joiners that Persian words and some emoji are written with.
func isPrintable(r rune) bool { return unicode.IsGraphic(r) || unicode.Is(unicode.Join_Control, r) }
