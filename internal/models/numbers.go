package models

import (
	"bytes"
	"fmt"
	"math"
	"strconv"
)

// AmountDecimals is how many decimals of litres and money are kept.
const AmountDecimals = 3

type (
	// ID identifies a record.
	ID int64
	// Mileage is an odometer reading, in the account's unit.
	Mileage int
	// Liters is a volume of fuel. It is litres even on an account in miles.
	Liters float64
	// Money is an amount in the account's currency.
	Money float64
	// Price is the cost of one litre.
	Price float64
)

// Range is QAuto's.
func (ID) Range() Range { return AtLeast(1) }

// Range is QAuto's.
func (Mileage) Range() Range { return Range{0, 999_999} }

// Range is QAuto's.
func (Liters) Range() Range { return Range{0.01, 9999} }

// Range is QAuto's.
func (Money) Range() Range { return Range{0.01, 1_000_000} }

// Range is that of Money.
func (Price) Range() Range { return Money(0).Range() }

func (p Price) String() string  { return FormatNumber(p) }
func (id ID) String() string    { return strconv.FormatInt(int64(id), 10) }
func (l Liters) String() string { return FormatNumber(l) }
func (m Money) String() string  { return FormatNumber(m) }

// UnmarshalJSON also takes a number in quotes.
func (id *ID) UnmarshalJSON(text []byte) error { return decodeNumber(text, id) }

// UnmarshalJSON also takes a number in quotes.
func (m *Mileage) UnmarshalJSON(text []byte) error { return decodeNumber(text, m) }

// UnmarshalJSON also takes a number in quotes.
func (l *Liters) UnmarshalJSON(text []byte) error { return decodeNumber(text, l) }

// UnmarshalJSON also takes a number in quotes.
func (m *Money) UnmarshalJSON(text []byte) error { return decodeNumber(text, m) }

// decodeNumber is lenient because QAuto sends some numbers as strings.
func decodeNumber[T ~int | ~int64 | ~float64](text []byte, into *T) error {
	if string(text) == "null" {
		return nil
	}
	number, err := strconv.ParseFloat(string(bytes.Trim(text, `"`)), 64)
	if err != nil || math.IsNaN(number) || math.IsInf(number, 0) {
		return fmt.Errorf("%.40s is not a number", text)
	}
	*into = T(number)
	return nil
}

// Round rounds half away from zero. 1.005 becomes 1.01, although its nearest float is a little below 1.005.
func Round[T ~float64](value T, decimals int) T {
	const floatError = 1 + 1e-14
	scale := math.Pow10(decimals)
	return T(math.Round(float64(value)*scale*floatError) / scale)
}
