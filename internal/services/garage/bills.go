package garage

import (
	"cmp"
	"context"
	"fmt"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/qauto"
)

// Bill is the money side of a fill or a cost.
type Bill struct {
	// Total is in the account's currency.
	Total models.Amount
	models.ForeignBill
}

// AsPaid is the amount on the receipt.
func (b Bill) AsPaid() models.Amount { return cmp.Or(b.Paid, b.Total) }

// With returns the bill after a user has given some of its amount, currency and rate. No rate is ever guessed.
// A foreign currency that has none stays in the result, for CheckRate.
func (b Bill) With(paid *models.Amount, given models.BillInput, own models.Currency) (Bill, error) {
	currency, err := given.Currency.Parse()
	switch {
	case err != nil:
		return b, err
	case paid == nil && given == (models.BillInput{}):
		return b, nil
	case b.Currency != "" && given == (models.BillInput{}):
		return b, models.Errorf(models.Ambiguous, "Nothing was changed: this was paid in %s, so say which currency the new amount is in. Set currency to %[1]s or %s.", b.Currency.Label(), own.Label())
	}
	amount := models.Round(models.Given(paid, b.AsPaid()), models.AmountDecimals)
	if currency = cmp.Or(currency, b.Currency, own); currency == own {
		if given.Rate != 0 && given.Rate != 1 {
			return b, models.Errorf(models.InvalidInput, "Nothing was stored: rate is for a bill in another currency than the account's, which is %s. Give that currency too, or leave rate out.", own.Label())
		}
		return Bill{Total: amount}, nil
	}
	rate := given.Rate
	if currency == b.Currency {
		rate = cmp.Or(rate, b.Rate)
	}
	if rate == 0 {
		return Bill{Total: amount, ForeignBill: models.ForeignBill{Currency: currency}}, nil
	}
	return Bill{Total: models.Round(amount*models.Amount(rate), 2), ForeignBill: models.ForeignBill{Paid: amount, Currency: currency, Rate: rate}}, nil
}

// AfterClear drops the whole foreign bill if its currency or its rate was emptied. The cost in the account's currency stays.
func AfterClear(bill models.ForeignBill, cleared models.FieldNames) models.ForeignBill {
	if cleared.Has("currency") || cleared.Has("rate") {
		return models.ForeignBill{}
	}
	return bill
}

// CheckRate refuses a foreign bill that has no rate, unless the account has no amounts yet. Then storing the bill
// makes its currency the account's: settings is changed to match, and the note says so.
func CheckRate(ctx context.Context, api *qauto.Client, bill models.ForeignBill, settings *models.Settings) (note string, err error) {
	if bill.Currency == "" || bill.Rate > 0 {
		return "", nil
	}
	records, err := countAll(ctx, api)
	if err != nil {
		return "", err
	}
	if records.Expenses+records.Costs > 0 {
		return "", models.Errorf(models.InvalidInput, "Nothing was stored: this account keeps costs in %s, so a bill in %s needs rate: how many %[1]s one unit of that currency cost. "+
			"Ask the user for it; none is looked up.", settings.Currency.Label(), bill.Currency.Label())
	}
	settings.Currency = bill.Currency
	return fmt.Sprintf("This is the account's first amount, so its costs are now in %s.", bill.Currency.Label()), nil
}
