package cell

import (
	"strings"

	"golang.org/x/text/currency"

	"qauto-mcp/internal/models"
)

// Heading is the name of a column, taken apart: "Fuel price, грн/л".
// The label beside a number, such as "грн/л", is read as a heading without a name.
type Heading struct {
	// Key is all its words run together: "fuelpriceгрнл".
	Key string
	// Name is the key without units: "fuelprice".
	Name string
	// Core is the name without the words that any column of a fuel log may have: "price".
	Core string

	Distance, Volume Unit
	Currency         string
	// PerUnit says that something is divided by a unit.
	PerUnit bool
}

const (
	perWords     = "/ per за pro"
	ignoredWords = "optional in of the at on 1 в у на з с по utc dd mm yy yyyy d m y дд мм рр рррр гг гггг"
	fuelWords    = "fuel gas gasoline petrol diesel lpg fill filled up fillup refuel refill refueling refuelling " +
		"fueling purchase purchased bought added pumped pump reading current incl vat " +
		"заправки заправка заправці заправке паливо палива пальне пального топливо топлива " +
		"бензин бензину бензина газ газу газа дизель дп дт поточний текущий пдв ндс"
	usWords = "us usa сша"
	ukWords = "uk imp imperial"
)

// ParseHeading sorts the words of a text into units, a currency and a name.
func ParseHeading(text string) Heading {
	var h Heading
	if text == "" {
		return h
	}
	gallon, per, code := Gallons, false, bracketedCurrency(text)
	for _, term := range Terms(text) {
		if term != "/" {
			h.Key += term
		}
		unit, money := unitNamed(term), currencyNamed(term)
		if money == "" && strings.EqualFold(term, code) {
			money = code
		}
		switch {
		case unit.IsDistance():
			h.Distance, h.PerUnit = unit, per
		case unit != NoUnit:
			translated := unit == h.Volume && h.Currency == "" // "Litres / Літри"
			h.Volume, h.PerUnit = unit, per && !translated
		case money != "":
			// In "CAD $" the code says more than the sign.
			if h.Currency == "" || term != "$" {
				h.Currency = money
			}
		case models.IsOneOf(term, perWords):
			per = true
		case models.IsOneOf(term, usWords):
			gallon = USGallons
		case models.IsOneOf(term, ukWords):
			gallon = UKGallons
		case models.IsOneOf(term, fuelWords):
			h.Name += term
		case !models.IsOneOf(term, ignoredWords):
			h.Name += term
			h.Core += term
		}
	}
	if h.Volume == Gallons {
		h.Volume = gallon
	}
	if h.Core == "mpg" {
		h.Distance, h.PerUnit = Miles, true
	}
	return h
}

// bracketedCurrency returns the code that ends a name such as "Total (KES)".
// Without brackets many codes are ordinary words.
func bracketedCurrency(text string) string {
	_, rest, _ := strings.Cut(text, "(")
	code, closed := strings.CutSuffix(rest, ")")
	if !closed || code != strings.ToUpper(code) {
		return ""
	}
	if _, err := currency.ParseISO(code); err != nil {
		return ""
	}
	return code
}

// HasUnit reports whether the heading names a unit of distance or of fuel.
func (h Heading) HasUnit() bool { return h.Distance != NoUnit || h.Volume != NoUnit }

// OnlyUnits reports whether the heading names a unit or a currency, and nothing else.
func (h Heading) OnlyUnits() bool { return h.Name == "" && (h.HasUnit() || h.Currency != "") }

// IsCalled reports whether the heading, with or without its units, is in a list of names.
func (h Heading) IsCalled(names string) bool {
	return models.IsOneOf(h.Key, names) || models.IsOneOf(h.Name, names)
}
