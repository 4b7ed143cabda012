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
	// WhoseCurrency is a bill that may be foreign, or may name the currency of the account's earlier amounts too.
	WhoseCurrency struct {
		violation
		Named models.Currency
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

// NotesOnCurrency tells when a bill has changed the account's settings from one currency to another.
func NotesOnCurrency(before, after models.Settings) []Note {
	if before.Currency == after.Currency {
		return nil
	}
	return []Note{CurrencyAdopted{Currency: after.Currency}}
}

// Bill is the money side of a fill or a cost.
type Bill struct {
	// Total is in the account's currency.
	Total models.Amount
	models.ForeignBill
}

// With returns the bill after a user has given some of its amount, currency and rate, or has cleared its foreign side.
// A currency that has no rate stays in the result if it is foreign or may become the account's, for SettleBill.
func (b Bill) With(
	paid *models.Amount, given models.BillInput, cleared models.FieldNames, settings models.Settings,
) (Bill, error) {
	own := settings.Currency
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
		bill := Bill{Total: amount}
		if settings.CurrencyIsDefault {
			bill.Currency = currency
		}
		return bill, checkOwnBill(foreign)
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

// SettleBill returns what is stored of a new or changed bill, and the account's settings after that.
// While the user has named no currency, a bill without a rate names it. A chosen currency is never replaced.
// records counts the account's records, and is needed only for a bill that LacksRate.
func SettleBill(
	bill models.ForeignBill, settings models.Settings, records models.Counts,
) (models.ForeignBill, models.Settings, error) {
	switch {
	case bill.Currency == settings.Currency:
		return models.ForeignBill{}, settings.Choosing(bill.Currency), checkOwnBill(bill)
	case !bill.LacksRate():
		return bill, settings, nil
	case !settings.CurrencyIsDefault:
		return bill, settings, NeedsRate{Own: settings.Currency, Foreign: bill.Currency}
	case records.Amounts() > 0:
		return bill, settings, WhoseCurrency{Named: bill.Currency}
	}
	return models.ForeignBill{}, settings.Choosing(bill.Currency), nil
}

// CheckSettled refuses a bill that SettleBill would refuse or change. It is for records that are added together.
func CheckSettled(bill models.ForeignBill, settings models.Settings) error {
	switch {
	case bill.Currency == settings.Currency && bill.Rate != 0:
		return checkOwnBill(bill)
	case bill.LacksRate():
		return NeedsRate{Own: settings.Currency, Foreign: bill.Currency}
	}
	return nil
}
