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

// With returns the bill after a user has given some of its amount, currency and rate, or has cleared its foreign side.
// No rate is ever guessed: a foreign currency that has none stays in the result, for AdoptCurrency to settle.
func (b Bill) With(paid *models.Amount, given models.BillInput, cleared models.FieldNames, own models.Currency) (Bill, error) {
	currency, err := given.Currency.Parse()
	namesCurrency, clears := given != (models.BillInput{}), cleared.Has("currency") || cleared.Has("rate")
	switch {
	case err != nil:
		return b, err
	case clears && namesCurrency:
		return b, models.Errorf(models.InvalidInput, "Nothing was changed: currency and rate go together, so one cannot be given while the other is cleared.")
	case !clears && !namesCurrency && paid == nil:
		return b, nil
	case clears, b.Currency == own:
		b.ForeignBill = models.ForeignBill{}
	case b.Currency != "" && !namesCurrency:
		return b, models.Errorf(models.Ambiguous, "Nothing was changed: this was paid in %s, so say which currency the new amount is in. Set currency to %[1]s or %s.", b.Currency.Label(), own.Label())
	}
	amount := models.Round(models.Given(paid, cmp.Or(b.Paid, b.Total)), models.AmountDecimals)
	currency = cmp.Or(currency, b.Currency, own)
	if currency == own {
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

// AdoptCurrency settles a foreign bill that has no rate. On an account with no amounts yet, storing it makes its currency
// the account's, which the note says. On any other it is refused. The result is the account's currency after the write.
func AdoptCurrency(ctx context.Context, api *qauto.Client, bill models.ForeignBill, own models.Currency) (_ models.Currency, note string, err error) {
	if bill.Currency == "" || bill.Rate > 0 {
		return own, "", nil
	}
	records, err := countAll(ctx, api)
	if err != nil {
		return own, "", err
	}
	if records.Fills+records.Costs > 0 {
		return own, "", models.Errorf(models.InvalidInput, "Nothing was stored: this account keeps costs in %s, so a bill in %s needs rate: how many %[1]s one unit of that currency cost. "+
			"Ask the user for it; none is looked up.", own.Label(), bill.Currency.Label())
	}
	return bill.Currency, fmt.Sprintf("This is the account's first amount, so its costs are now in %s.", bill.Currency.Label()), nil
}
