package models

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// The rules of the logbook's records. A service checks them to word its refusal, and the local API checks them for every client.

// MaxReminders is the most reminders of one car.
const MaxReminders = 100

// ValidateForLogbook is Validate for a backend that also keeps fills with no reading, no cost or no litres.
func (e Expense) ValidateForLogbook() error {
	inLiters := e.Fuel.Unit() == Liter
	switch {
	case e.ReportedAt == "":
		return Errorf(InvalidInput, "A fill needs a date.")
	case inLiters && !InRange(e.Liters):
		return Errorf(InvalidInput, "The litres must be %s, not %s.", e.Liters.Range(), e.Liters)
	case !inLiters && (e.Liters != 0 || e.Unit != e.Fuel.Unit()):
		return Errorf(InvalidInput, "A fill of %s is counted in %s, with no litres.", e.Fuel.Label(), e.Fuel.Unit().Label())
	case (e.Unit == "") != (e.Quantity == 0), inLiters && e.Unit != "" && e.Unit.Liters() == 0:
		return Errorf(InvalidInput, "A quantity needs a unit that fits its fuel.")
	}
	return cmp.Or(
		checkNumber("The odometer reading", e.Mileage), checkNumber("The total cost", Amount(e.TotalCost)),
		checkNumber("quantity", e.Quantity), checkChoice("unit", e.Unit), checkChoice("fuel", e.Fuel),
		checkLine("station", e.Station), checkNote(e.Note), e.validate(),
	)
}

// Validate checks a cost's values.
func (c Cost) Validate() error {
	if c.Date == "" || c.Category == "" {
		return Errorf(InvalidInput, "A cost needs a date and a category.")
	}
	return cmp.Or(
		checkChoice("category", c.Category), checkNumber("The amount", c.Amount), checkNumber("The odometer reading", c.Mileage),
		checkLine("title", c.Title), checkLine("place", c.Place), checkNote(c.Note), c.validate(),
	)
}

// Validate checks a reminder's values.
func (r ReminderRule) Validate() error {
	if strings.TrimSpace(r.Title) == "" || r.Schedule == (Schedule{}) {
		return Errorf(InvalidInput, "A reminder needs a title, and at least one of everyDistance, everyMonths, dueMileage and dueDate.")
	}
	return cmp.Or(checkLine("title", r.Title), checkNumber("everyDistance", r.EveryDistance), checkNumber("everyMonths", r.EveryMonths), checkNumber("dueMileage", r.DueMileage))
}

// Validate checks a car's details.
func (d CarDetails) Validate() error {
	if d.Fuel == AdBlue {
		return Errorf(InvalidInput, "No car runs on AdBlue. Give the car's fuel as diesel, and name adblue on those fills.")
	}
	return cmp.Or(checkLine("nickname", d.Nickname), checkLine("plate", d.Plate), checkNumber("year", d.Year), checkChoice("fuel", d.Fuel))
}

func (b ForeignBill) validate() error {
	if code, err := CurrencyName(b.Currency).Parse(); err != nil || code != b.Currency || b.Currency == "" && b != (ForeignBill{}) {
		return Errorf(InvalidInput, "A foreign bill needs its currency, as an ISO 4217 code in small letters.")
	}
	return cmp.Or(checkNumber("rate", b.Rate), checkNumber("paid", b.Paid))
}

// checkNumber and checkChoice pass a value that was left out.
func checkNumber[T interface {
	~int | ~float64
	Ranged
}](name string, value T) error {
	if value != 0 && !InRange(value) {
		return Errorf(InvalidInput, "%s must be %s, not %s.", name, value.Range(), FormatNumber(float64(value)))
	}
	return nil
}

func checkChoice[T interface {
	~string
	Enumerated
}](name string, value T) error {
	if value != "" && !slices.Contains(value.Choices(), string(value)) {
		return Errorf(InvalidInput, "%s must be one of %s.", name, strings.Join(value.Choices(), ", "))
	}
	return nil
}

// checkLine refuses control characters, which a terminal would obey and PostgreSQL cannot always store.
func checkLine(name, text string) error {
	if utf8.RuneCountInString(text) > MaxTextLength || strings.ContainsFunc(text, unicode.IsControl) {
		return Errorf(InvalidInput, "%s must be one line of at most %d characters, with no control characters.", name, MaxTextLength)
	}
	return nil
}

func checkNote(note Note) error {
	if !FitsLength(note) || strings.ContainsFunc(string(note), func(r rune) bool { return unicode.IsControl(r) && !unicode.IsSpace(r) }) {
		return Errorf(InvalidInput, "note must be at most %.0f characters long, with no control characters.", note.Length().Max)
	}
	return nil
}
