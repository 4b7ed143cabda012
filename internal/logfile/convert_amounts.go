package logfile

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"qauto-mcp/internal/models"
)

// readAmounts sets what was bought and paid, or returns why it cannot. If one is empty, it is computed from the unit price.
func (r *reader) readAmounts(rec *record) (problem string) {
	hasPrice := !rec.price.isEmpty() && r.table.priceFits(r.units.ofVolume(rec))
	switch {
	case rec.volumeUnit == otherMeasure:
		return "The logbook counts CNG in kg and LPG in litres, and this is in another unit. Convert it."
	case hasPrice && rec.total.isEmpty() && !rec.volume.isEmpty():
		return r.computeTotal(rec)
	case hasPrice && rec.volume.isEmpty() && !rec.total.isEmpty():
		return r.computeVolume(rec)
	}
	totalProblem := r.optionalProblem(totalField, rec.total)
	if rec.price.isPositive() && rec.total.isEmpty() { // a price for another unit shows that the fill was not free
		totalProblem = numberProblem(totalField, rec.total)
	}
	if rec.volume.isEmpty() && rec.total.isPositive() && r.table.layout.userMade && r.account.Logbook {
		return numberProblem(volumeField, rec.volume) + " If it is not fuel, write its category, such as repair, in a column named Category."
	}
	if problem := cmp.Or(numberProblem(volumeField, rec.volume), totalProblem); problem != "" {
		return problem
	}
	var isCertain bool
	rec.bought = r.decimals.volume(rec.volume, rec.total)
	rec.paid, isCertain = r.decimals.money(rec.total, rec.bought, rec.price)
	return ambiguityProblem(totalField, rec.total, isCertain)
}

func (r *reader) computeTotal(rec *record) (problem string) {
	each, isCertain := r.unitPrice(rec)
	rec.bought, rec.computed = r.decimals.volume(rec.volume, rec.total), totalField
	rec.paid = models.Round(each*rec.bought, 2)
	return cmp.Or(r.optionalProblem(priceField, rec.price), ambiguityProblem(priceField, rec.price, isCertain), numberProblem(volumeField, rec.volume))
}

func (r *reader) computeVolume(rec *record) (problem string) {
	const usualFill = 30
	each, isPriceCertain := r.unitPrice(rec)
	paid, isTotalCertain := r.decimals.money(rec.total, usualFill, number{})
	rec.paid, rec.bought, rec.computed = paid, models.Round(paid/each, 2), volumeField
	return cmp.Or(numberProblem(priceField, rec.price), ambiguityProblem(priceField, rec.price, isPriceCertain),
		numberProblem(totalField, rec.total), ambiguityProblem(totalField, rec.total, isTotalCertain))
}

func (r *reader) unitPrice(rec *record) (each float64, isCertain bool) {
	each, isCertain = r.decimals.money(rec.price, 1, number{})
	if r.hints.PriceInCents {
		each /= 100
	}
	return each, isCertain
}

// priceFits reports whether the unit price is for the unit that the volume is in.
func (t *table) priceFits(volume unit) bool {
	per := t.heading(priceField).volume
	return t.has(priceField) && (per == noUnit || volume.isNotLiquid() || per.isGallon() == volume.isGallon())
}

// numberProblem says why a cell is not a positive number of its column's kind.
func numberProblem(f field, n number) string {
	const tooLarge = 1e12
	isDistance := n.unit == kilometers || n.unit == miles
	misplaced := f <= volumeField && n.currency != "" || n.unit != noUnit && (f == totalField || isDistance != (f == odometerField))
	switch {
	case n.isEmpty():
		return fmt.Sprintf("It has no %s. Fill it in.", f)
	case math.IsNaN(n.value) || misplaced || n.value > tooLarge:
		return fmt.Sprintf("The %s %s is not a plain number. Write it like 1234.5.", f, quote(n.text))
	case !n.isPositive():
		return fmt.Sprintf("The %s is %.30s, and must be above 0. Fill in the real one.", f, n.text)
	}
	return ""
}

// optionalProblem is numberProblem for a value that the logbook can do without.
func (r *reader) optionalProblem(f field, n number) string {
	mayBeFormula := n.isEmpty() && r.table.has(f) && r.table.hasUnreadCells()
	if r.account.Logbook && n.value == 0 && !mayBeFormula {
		return ""
	}
	return numberProblem(f, n)
}

// ambiguityProblem gives both meanings of a number, unless one is certain.
func ambiguityProblem(f field, n number, isCertain bool) string {
	if isCertain {
		return ""
	}
	return fmt.Sprintf("The %s %s could be %s or %s. Write it without a thousands mark, and with two or four decimals.",
		f, quote(n.text), models.FormatNumber(n.value), models.FormatNumber(n.inThousands()))
}

// checkProducts finds single rows whose total is not the unit price times the volume.
// If the total fits the other fills, it is the price that is mistyped. If it is far from both, the row is refused.
func (r *reader) checkProducts() {
	const farRatio = 2
	t := r.table
	var lines []int
	for i, rec := range t.records {
		each, _ := r.decimals.money(rec.price, 1, number{})
		expected := each * rec.bought
		if !(expected > 0) || rec.paid == 0 || rec.isComputed() || !t.priceFits(r.units.ofVolume(rec)) ||
			min(ratio(expected, rec.paid), ratio(expected/100, rec.paid)) <= maxPriceRatio {
			continue
		}
		if ratio(expected, rec.paid) > farRatio && ratio(rec.paid/rec.bought, priceAround(t.records, i)) > farRatio {
			rec.problem = fmt.Sprintf("The volume %s at the unit price %s is far from the total cost %s. Correct the wrong one.",
				quote(rec.volume.text), quote(rec.price.text), quote(rec.total.text))
		} else {
			lines = append(lines, rec.line)
		}
	}
	r.noteLines(lines, "the unit price times the volume is far from the total cost. The total was kept; check it.")
}

// priceAround is the usual price in the rows around one that have its fuel and currency. It is the row's own if there are too few.
func priceAround(records []*record, i int) float64 {
	own := records[i]
	var prices []float64
	for _, rec := range records[max(0, i-2):min(len(records), i+3)] {
		if rec.paid > 0 && rec.Fuel.Tank() == own.Fuel.Tank() && rec.currency == own.currency {
			prices = append(prices, rec.paid/rec.bought)
		}
	}
	if len(prices) < 3 {
		return own.paid / own.bought
	}
	return median(prices)
}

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

func (rec *record) hasRate() bool { return rec.rate.isPositive() && rec.rate.value != 1 }
