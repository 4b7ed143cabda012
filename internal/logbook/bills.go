package logbook

import (
	"cmp"

	"qauto-mcp/internal/models"
)

// The violations of a bill's rules. Own is the account's currency.
type (
	// NeedsRate is a bill in another currency that does not say what that is worth. No rate is ever guessed.
	NeedsRate struct {
		violation
		Own, Foreign models.Currency
	}
	// NeedlessRate is a rate on a bill in the account's own currency.
	NeedlessRate struct {
		violation
		Own models.Currency
	}
	// WhichCurrency is a new amount of a foreign bill that does not name its currency.
	WhichCurrency struct {
		violation
		Own, Foreign models.Currency
	}
	// ClearedAndGiven is a correction that clears one of currency and rate, and gives the other.
	ClearedAndGiven struct{ violation }
)

// CurrencyAdopted is the account's first amount, whose currency has become the account's.
type CurrencyAdopted struct {
	note
	Currency models.Currency
}

// Bill is the money side of a fill or a cost.
type Bill struct {
	// Total is in the account's currency.
	Total models.Amount
	models.ForeignBill
}

// With returns the bill after a user has given some of its amount, currency and rate, or has cleared its foreign side.
// A foreign currency that has no rate stays in the result, for SettleBill.
func (b Bill) With(
	paid *models.Amount, given models.BillInput, cleared models.FieldNames, own models.Currency,
) (Bill, error) {
	currency, err := given.Currency.Parse()
	namesCurrency, clears := given != (models.BillInput{}), cleared.Has("currency") || cleared.Has("rate")
	switch {
	case err != nil:
		return b, err
	case clears && namesCurrency:
		return b, ClearedAndGiven{}
	case !clears && !namesCurrency && paid == nil:
		return b, nil
	case clears, b.Currency == own:
		b.ForeignBill = models.ForeignBill{}
	case b.Currency != "" && !namesCurrency:
		return b, WhichCurrency{Own: own, Foreign: b.Currency}
	}

	amount := models.Round(models.Given(paid, cmp.Or(b.Paid, b.Total)), models.AmountDecimals)
	foreign := models.ForeignBill{Currency: cmp.Or(currency, b.Currency, own), Rate: given.Rate}
	if foreign.Currency == own {
		return Bill{Total: amount}, checkOwnBill(foreign)
	}
	if foreign.Currency == b.Currency {
		foreign.Rate = cmp.Or(foreign.Rate, b.Rate)
	}
	if foreign.LacksRate() {
		return Bill{amount, foreign}, nil
	}
	foreign.Paid = amount
	return Bill{models.Round(amount*models.Amount(foreign.Rate), 2), foreign}, nil
}

func checkOwnBill(bill models.ForeignBill) error {
	if bill.Rate != 0 && bill.Rate != 1 {
		return NeedlessRate{Own: bill.Currency}
	}
	return nil
}

// SettleBill returns what is stored of a new or changed bill, and the account's currency after that.
// On an account with no amounts yet, a currency without a rate becomes the account's. On any other it is refused.
// records counts the account's records, and is needed only for a bill that LacksRate.
func SettleBill(
	bill models.ForeignBill, own models.Currency, records models.Counts,
) (models.ForeignBill, models.Currency, error) {
	switch {
	case bill.Currency == own:
		return models.ForeignBill{}, own, checkOwnBill(bill)
	case !bill.LacksRate():
		return bill, own, nil
	case records.Amounts() > 0:
		return bill, own, NeedsRate{Own: own, Foreign: bill.Currency}
	}
	return models.ForeignBill{}, bill.Currency, nil
}
