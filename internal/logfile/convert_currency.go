package logfile

import (
	"slices"

	"qauto-mcp/internal/models"
)

// exchange brings the bills of a file to one currency.
type exchange struct {
	currency string
	// inverted says that the file's rates give the foreign currency for one of its own.
	inverted bool
}

// exchangeFills converts the fills that were paid abroad, and returns the exchange for the file's other bills.
// stated is the currency that most rows state, or empty.
func exchangeFills(fills []*record, stated string, own models.Currency, found *findings) exchange {
	prices := map[string][]float64{}
	for _, rec := range fills {
		if rec.paid > 0 {
			prices[rec.currency] = append(prices[rec.currency], rec.paid/rec.bought)
		}
	}
	// People label the few fills that they made abroad, and not the others.
	labelled, unlabelled := prices[stated], prices[""]
	areFew := len(labelled) > 0 && len(unlabelled) >= len(labelled)
	bills := exchange{currency: stated}
	if stated == "" || areFew && ratio(median(unlabelled), median(labelled)) > 2 {
		bills.currency = own.Label()
	}
	usualPrice := median(slices.Concat(prices[bills.currency], unlabelled))
	for _, rec := range fills {
		bills.convert(rec, usualPrice*rec.bought, found)
	}
	return bills
}

// convert takes a bill in another currency at the row's own rate, or refuses it.
// expected is about what the result should be, or 0.
func (e *exchange) convert(rec *record, expected float64, found *findings) {
	if rec.currency == "" || rec.currency == e.currency || rec.paid == 0 || rec.problem != nil {
		return
	}
	rate := rec.rate.Value
	if !rec.hasRate() || !models.InRange(models.Rate(rate)) {
		rec.refuse(NoRate{Bill: rec.currency, File: e.currency})
		return
	}
	// Some people write a rate the other way round.
	const usualRatio, oddRatio, nearRatio = 1.5, 1.2, 1.1
	switch asWritten, inverted := ratio(rec.paid*rate, expected), ratio(rec.paid/rate, expected); {
	case expected == 0:
		if e.inverted {
			rate = 1 / rate
		}
	case asWritten > usualRatio && inverted <= usualRatio:
		rate, e.inverted = 1/rate, true
	case asWritten > oddRatio && inverted < nearRatio:
		// With a rate near 1, fuel that is cheaper abroad looks the same.
		found.warnOnce(RatesInDoubt{From: rec.currency, To: e.currency})
	}
	if code, err := models.CurrencyName(rec.currency).Parse(); err == nil {
		paid := models.Amount(models.Round(rec.paid, models.AmountDecimals))
		rec.ForeignBill = models.ForeignBill{Paid: paid, Currency: code, Rate: models.Rate(models.Round(rate, 7))}
	}
	found.warnOnce(BillsConverted{From: rec.currency, To: e.currency})
	rec.paid, rec.currency = models.Round(rec.paid*rate, 2), ""
}
