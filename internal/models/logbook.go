package models

import (
	"encoding/json"
	"strings"

	"golang.org/x/text/currency"
)

// The values that several of the logbook's records share.

type (
	// Amount is money in the logbook. Unlike QAuto's Money it can be 0, and fits currencies with many digits.
	Amount float64
	// Rate is how much of the account's currency one unit of another costs.
	Rate float64
	// Quantity is an amount of fuel in some Unit.
	Quantity float64
	// UnitPrice is the cost of one Unit.
	UnitPrice float64
	// Note is free text about a record.
	Note string
)

// Range keeps thousandths exact in a float.
func (Amount) Range() Range { return Range{0, 1e11} }

// Range fits any pair of currencies.
func (Rate) Range() Range { return Range{1e-7, 1e7} }

// Range is that of Liters.
func (Quantity) Range() Range { return Liters(0).Range() }

// Range includes free fuel.
func (UnitPrice) Range() Range { return Range{0, 1e7} }

// Length leaves room for a workshop's list of parts.
func (Note) Length() Range { return Range{0, 2000} }

func (a Amount) String() string   { return FormatNumber(a) }
func (r Rate) String() string     { return FormatNumber(r) }
func (q Quantity) String() string { return FormatNumber(q) }

// ForeignBill is what was paid in another currency than the account's. It is empty for any other bill.
type ForeignBill struct {
	Paid     Amount   `json:"paid,omitempty" jsonschema:"A foreign bill, in its currency."`
	Currency Currency `json:"currency,omitempty" jsonschema:"Currency of paid."`
	Rate     Rate     `json:"rate,omitempty" jsonschema:"Account's currency for one of that."`
}

// Costing returns the bill after its cost in the account's currency was corrected. What was paid stays, so the rate changes.
func (b ForeignBill) Costing(total Amount) ForeignBill {
	if b.Paid > 0 {
		b.Rate = Round(Rate(total/b.Paid), 9)
	}
	return b
}

// CurrencyName is any currency, as a user gives it: "CZK", "euros".
type CurrencyName string

// Length leaves room for a word.
func (CurrencyName) Length() Range { return Range{0, 20} }

// Parse returns the currency that a name means. The empty name means none.
func (n CurrencyName) Parse() (Currency, error) {
	for code, words := range Currency("").Synonyms() {
		if IsOneOf(string(n), words) {
			return Currency(code), nil
		}
	}
	if unit, err := currency.ParseISO(string(n)); n != "" && (err != nil || unit == currency.XXX) {
		return "", Errorf(InvalidInput, "currency must be an ISO 4217 code, such as EUR or CZK.")
	}
	return Currency(strings.ToLower(string(n))), nil
}

// Flag is true, false or not known. Unlike a *bool it can be compared with ==. In JSON it is a boolean, or is left out.
type Flag int8

// The known values of a Flag.
const (
	Yes Flag = 1
	No  Flag = -1
)

// FlagOf returns the Flag of an optional argument.
func FlagOf(given *bool) Flag {
	switch {
	case given == nil:
		return 0
	case *given:
		return Yes
	}
	return No
}

// MarshalJSON writes true or false.
func (f Flag) MarshalJSON() ([]byte, error) { return json.Marshal(f == Yes) }

// UnmarshalJSON reads true, false or null.
func (f *Flag) UnmarshalJSON(text []byte) error {
	var given *bool
	err := json.Unmarshal(text, &given)
	*f = FlagOf(given)
	return err
}
