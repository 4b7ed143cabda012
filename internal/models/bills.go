package models

import (
	"errors"
	"strings"

	"golang.org/x/text/currency"
)

// ForeignBill is what was paid in another currency than the account's. It is empty for any other bill.
type ForeignBill struct {
	Paid     Amount   `json:"paid,omitempty" jsonschema:"A foreign bill, in its currency."`
	Currency Currency `json:"currency,omitempty" jsonschema:"Currency of paid."`
	Rate     Rate     `json:"rate,omitempty" jsonschema:"Account's currency for one of that."`
}

// Costing returns the bill after its cost in the account's currency was corrected. What was paid stays, so the rate
// changes.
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

// BillInput says that an amount was paid in another currency.
type BillInput struct {
	Currency CurrencyName `json:"currency,omitempty" jsonschema:"ISO code of the bill, if stated."`
	Rate     Rate         `json:"rate,omitempty" mistaken:"exchangeRate" jsonschema:"Account currency per 1 foreign."`
}

// LacksRate is true for a bill that names a currency, and not what that is worth. No such bill is stored.
func (b ForeignBill) LacksRate() bool { return b.Currency != "" && b.Rate == 0 }

func (b ForeignBill) validate() error {
	code, err := CurrencyName(b.Currency).Parse()
	if err != nil || code != b.Currency || b.Currency == "" && b != (ForeignBill{}) {
		return Errorf(InvalidInput, "A foreign bill needs its currency, as an ISO 4217 code in small letters.")
	}
	return errors.Join(checkNumber("rate", b.Rate), checkNumber("paid", b.Paid))
}
