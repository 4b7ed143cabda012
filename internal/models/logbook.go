package models

import (
	"encoding/json"
)

// The values that several of the logbook's records share.

type (
	// Amount is money in the logbook. Unlike QAuto's Money it can be 0, and fits currencies with many digits.
	Amount float64
	// SignedAmount is the Amount of a cost, which is below 0 for a refund.
	SignedAmount float64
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

// Range is that of an Amount, each way.
func (SignedAmount) Range() Range { return Range{-Amount(0).Range().Max, Amount(0).Range().Max} }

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
