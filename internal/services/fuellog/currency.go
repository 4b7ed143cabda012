package fuellog

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"qauto-mcp/internal/models"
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

func isAccountCurrency(code string) bool {
	return slices.Contains(models.Currency("").Choices(), strings.ToLower(code))
}

// decideCurrency returns the currency that most rows state, themselves or through the header. It is empty if none does.
func (r *reader) decideCurrency() string {
	ofHeader := cmp.Or(r.table.heading(totalField).currency, r.table.heading(priceField).currency)
	counts := map[string]int{}
	for _, rec := range r.table.records {
		// The codes of the other dollars end in D, and they share the sign.
		if rec.currency == "" || rec.currency == "USD" && strings.HasSuffix(ofHeader, "D") && strings.Contains(rec.total.text, "$") {
			rec.currency = ofHeader
		}
		if rec.currency != "" {
			counts[rec.currency]++
		}
	}
	usual := r.account.Currency.Label()
	for _, currency := range slices.Sorted(maps.Keys(counts)) {
		if counts[currency] > counts[usual] {
			usual = currency
		}
	}
	return onlyIf(counts[usual] > 0, usual)
}

// keepOneCurrency refuses the purchases in any other currency than the file's.
func (r *reader) keepOneCurrency(purchases []purchase, currency string) []purchase {
	var labelled, unlabelled []float64
	for _, p := range purchases {
		switch p.currency {
		case "":
			unlabelled = append(unlabelled, p.total/p.volume)
		case currency:
			labelled = append(labelled, p.total/p.volume)
		}
	}
	// People label the few fills that they made abroad, and not the others.
	if len(labelled) > 0 && len(unlabelled) >= len(labelled) && ratio(median(unlabelled), median(labelled)) > 2 && currency != r.account.Currency.Label() {
		currency = r.account.Currency.Label()
	}
	if currency != "" && currency != r.account.Currency.Label() {
		r.note("The file's costs are in %.10s and the account's are in %s. They were not converted. To have them labelled rightly, change the account's currency before importing.", currency, r.account.Currency.Label())
	}
	return slices.DeleteFunc(purchases, func(p purchase) bool {
		foreign := p.currency != "" && p.currency != currency
		if foreign {
			r.refuse(p.line, fmt.Sprintf("Its cost is in %.10s, and the file's other costs are in %.10s. Convert it.", p.currency, currency))
		}
		return foreign
	})
}

// median sorts values, of which there is at least one.
func median(values []float64) float64 {
	slices.Sort(values)
	return values[len(values)/2]
}
