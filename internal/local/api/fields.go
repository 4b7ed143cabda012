package api

import (
	"encoding/json"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"qauto-mcp/internal/local/ledger"
	"qauto-mcp/internal/models"
)

// body is a request's body. QAuto has different messages for a missing field, an empty one and a wrong type, and
// reports only the first mistake. So a handler reads the fields in QAuto's order, and then looks at err once.
type body struct {
	json   []byte
	fields map[string]json.RawMessage
	err    error
}

// fail keeps the first mistake.
func (b *body) fail(err error) {
	if b.err == nil {
		b.err = err
	}
}

// has reports whether any of these fields is there.
func (b *body) has(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return b.fields[name] != nil })
}

// require fails for a field that could not be read.
func (b *body) require(name string, readable bool, missing, invalid error) {
	switch {
	case readable:
	case b.has(name):
		b.fail(invalid)
	default:
		b.fail(missing)
	}
}

// text returns a string that must be there and not empty.
func (b *body) text(name string) string {
	var text *string
	switch {
	case !b.has(name):
		b.fail(badRequest("%q is required", name))
	case json.Unmarshal(b.fields[name], &text) != nil, text == nil:
		b.fail(badRequest("%q must be a string", name))
	case *text == "":
		b.fail(emptyField(name))
	default:
		return *text
	}
	return ""
}

// trimmed is text without the spaces around it. Spaces alone count as empty.
func (b *body) trimmed(name string) string {
	text := strings.TrimSpace(b.text(name))
	if text == "" {
		b.fail(emptyField(name))
	}
	return text
}

func emptyField(name string) error { return badRequest("%q is not allowed to be empty", name) }

// unquoted returns a field's JSON without the quotes that test suites put around numbers and booleans.
func (b *body) unquoted(name string) string { return strings.Trim(string(b.fields[name]), `"`) }

func (b *body) isTrue(name string) bool { return b.unquoted(name) == "true" }

func (b *body) number(name string) (float64, bool) {
	text := b.unquoted(name)
	number, err := strconv.ParseFloat(text, 64)
	return number, err == nil && json.Valid([]byte(text)) // ParseFloat alone would take NaN and 0x1p4
}

// integer returns a whole number. A huge one is clamped to fit an int64, and is still too large for any id or reading.
func (b *body) integer(name string) (int64, bool) {
	const limit = 1 << 53
	number, ok := b.number(name)
	return int64(min(max(number, -limit), limit)), ok && number == math.Trunc(number)
}

// id returns an id that must be there.
func (b *body) id(name string, missing, invalid error) models.ID {
	number, ok := b.integer(name)
	b.require(name, ok, missing, invalid)
	return models.ID(number)
}

func (b *body) mileage() models.Mileage {
	number, ok := b.integer("mileage")
	b.require("mileage", ok, badRequest("Mileage is required"), badRequest("Invalid mileage type"))
	if !models.InRange(models.Mileage(number)) {
		b.fail(ledger.ErrMileageRange)
	}
	return models.Mileage(number)
}

// dateTime reads a date or an ISO timestamp, in UTC unless it names a zone.
func (b *body) dateTime(name string) (time.Time, bool) {
	var text string
	_ = json.Unmarshal(b.fields[name], &text) // an error leaves the text empty, which fits no layout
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
}](b *body, name, label string, allowed func(rune) bool) T {
	text := T(b.trimmed(name))
	if !models.FitsLength(text) {
		b.fail(badRequest("%s has to be %s characters long", label, text.Length()))
	}
	if strings.ContainsFunc(string(text), func(r rune) bool { return !allowed(r) }) {
		b.fail(badRequest("%s is invalid", label))
	}
	return text
}

// decode reads the whole body as one of the logbook's records. The ledger checks its values.
func decode[T any](b *body) (record T) {
	if json.Unmarshal(b.json, &record) != nil {
		b.fail(badRequest("A field has the wrong type, or a date is not written YYYY-MM-DD"))
	}
	for _, name := range []string{"carId", "mileage", "dueMileage"} { // their types would drop a fraction
		if number, ok := b.number(name); ok && number != math.Trunc(number) {
			b.fail(badRequest("%q must be an integer", name))
		}
	}
	return record
}
