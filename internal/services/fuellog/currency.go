package fuellog

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/wording"
)

// currencyNamed returns the currency code for a word or sign. A sign of several currencies is returned as it is.
func currencyNamed(word string) string {
	for _, names := range []string{
		"uah ₴ грн гр гривень гривні гривен гривны гривнях гривнах", "usd $ dollar dollars дол долл", "eur € euro euros євро евро",
		"gbp £ pounds", "pln zł zl", "rub ₽ руб р рубли рублей рублях", "czk kč", "huf ft", "inr ₹ rs", "ron lei", "kzt ₸ тг", "bgn лв",
	} {
		if isOneOf(word, names) {
			return strings.ToUpper(names[:3])
		}
	}
	const others = "cad aud nzd chf sek nok dkk isk kr jpy cny krw brl mxn ars zar try byn mdl gel ils thb idr myr php sgd hkd aed rsd din hrk rm rp"
	if isOneOf(word, others) || strings.ContainsFunc(word, func(r rune) bool { return unicode.Is(unicode.Sc, r) }) {
		return strings.ToUpper(word)
	}
	return ""
}

// isQAutoCurrency reports whether QAuto offers a currency. In each of those a litre costs less than 200.
func isQAutoCurrency(code string) bool {
	return slices.Contains(models.Currency("").Choices(), strings.ToLower(code))
}

// decideCurrency returns the currency that most rows state, themselves or through the header. It is empty if none does.
func (r *reader) decideCurrency(records []*record) string {
	ofHeader := cmp.Or(r.table.heading(totalField).currency, r.table.heading(priceField).currency)
	counts := map[string]int{}
	for _, rec := range records {
		// The codes of the other dollars end in D, and they share the sign.
		if rec.currency == "" || rec.currency == "USD" && strings.HasSuffix(ofHeader, "D") && strings.Contains(rec.total.text, "$") {
			rec.currency = ofHeader
		}
		if rec.currency != "" && !rec.hasRate() {
			counts[rec.currency]++
		}
	}
	usual := r.account.Currency.Label()
	for _, currency := range slices.Sorted(maps.Keys(counts)) {
		if counts[currency] > counts[usual] {
			usual = currency
		}
	}
	return wording.OnlyIf(counts[usual] > 0, usual)
}

func (rec *record) hasRate() bool { return rec.rate.isPositive() && rec.rate.value != 1 }

// exchangeFills brings all fills to one currency, which becomes the reader's.
func (r *reader) exchangeFills() {
	own := r.account.Currency.Label()
	prices := map[string][]float64{}
	for _, rec := range r.table.records {
		if rec.paid > 0 {
			prices[rec.currency] = append(prices[rec.currency], rec.paid/rec.bought)
		}
	}
	// People label the few fills that they made abroad, and not the others.
	labelled, unlabelled := prices[r.currency], prices[""]
	if r.currency == "" || len(labelled) > 0 && len(unlabelled) >= len(labelled) && ratio(median(unlabelled), median(labelled)) > 2 {
		r.currency = own
	}
	if r.currency != own {
		r.note("The file's costs are in %.10s and the account's are in %s. They were not converted. "+
			"To have them labelled rightly, change the account's currency before importing.", r.currency, own)
	}
	usualPrice := median(slices.Concat(prices[r.currency], unlabelled))
	for _, rec := range r.table.records {
		r.exchange(rec, usualPrice*rec.bought)
	}
}

// exchange converts a bill in another currency at the row's own rate, or refuses it. expected is about what the result should be, or 0.
func (r *reader) exchange(rec *record, expected float64) {
	if rec.currency == "" || rec.currency == r.currency || rec.paid == 0 || rec.problem != "" {
		return
	}
	rate := rec.rate.value
	if !rec.hasRate() || !models.InRange(models.Rate(rate)) {
		rec.problem = fmt.Sprintf("Its cost is in %.10s, and the file's other costs are in %.10s. Convert it, or add a column named \"Exchange rate\".", rec.currency, r.currency)
		return
	}
	// Some people write a rate the other way round.
	const usualRatio, oddRatio, nearRatio = 1.5, 1.2, 1.1
	switch asWritten, inverted := ratio(rec.paid*rate, expected), ratio(rec.paid/rate, expected); {
	case expected == 0:
		if r.ratesInverted {
			rate = 1 / rate
		}
	case asWritten > usualRatio && inverted <= usualRatio:
		rate, r.ratesInverted = 1/rate, true
	case asWritten > oddRatio && inverted < nearRatio:
		// With a rate near 1, fuel that is cheaper abroad looks the same.
		r.warn("Check the rates for %.10s: they were read as %.10s for one %[1]s, but the other way round fits the usual price better.", rec.currency, r.currency)
	}
	if code, err := models.CurrencyName(rec.currency).Parse(); err == nil && code != r.account.Currency {
		rec.ForeignBill = models.ForeignBill{Paid: models.Amount(models.Round(rec.paid, models.AmountDecimals)), Currency: code, Rate: models.Rate(models.Round(rate, 7))}
	}
	r.note("Bills in %.10s were converted to %.10s at the rates in the file.", rec.currency, r.currency)
	rec.paid, rec.currency = models.Round(rec.paid*rate, 2), ""
}
