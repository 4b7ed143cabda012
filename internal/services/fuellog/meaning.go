package fuellog

import (
	"cmp"
	"math"
	"slices"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/wording"
)

// The checks in this file hold a column's name against its values, as names in a hand-kept sheet can mean two things.

// discount is how far a total may be from the unit price times the volume.
const discount = 1.25

// settleBarePrice decides whether a sheet's only money column, named just "Price", is for one litre or for the fill.
// A unit price hardly moves from one fill to the next, while a total moves with the volume.
func (r *reader) settleBarePrice(marks decimals) error {
	t := r.table
	price := t.heading(priceField)
	if !t.layout.handKept || t.has(totalField) || price.volume != noUnit || !isOneOf(price.core, "price ціна цена preis") {
		return nil
	}
	var (
		prices, perVolume []float64
		asUnit, asTotal   float64
	)
	for _, rec := range t.records {
		if !rec.price.isPositive() || !rec.volume.isPositive() {
			continue
		}
		value := rec.price.value
		if rec.price.openMark != 0 && marks.mark == otherMark(rec.price.openMark) {
			value = rec.price.inThousands()
		}
		if last := len(prices) - 1; last >= 0 {
			asUnit += math.Log(ratio(value, prices[last]))
			asTotal += math.Log(ratio(value/rec.volume.value, perVolume[last]))
		}
		prices, perVolume = append(prices, value), append(perVolume, value/rec.volume.value)
	}
	if len(prices) == 0 {
		return nil
	}
	const clearly = 2
	noise := 0.3 / float64(len(prices)) // a few rows prove less
	// Someone who always pays the same round sum has a steady total.
	movesAsUnit := asTotal > clearly*asUnit+noise && !areRoundSums(prices)
	movesAsTotal := asUnit > clearly*asTotal+noise
	tooLowForTotal, tooHighForUnit := median(perVolume) < marks.prices.Min, median(prices) > marks.prices.Max
	isUnit, isTotal := tooLowForTotal || movesAsUnit, tooHighForUnit || movesAsTotal
	// In Ukrainian and Russian the word is seldom used for a total.
	isUnit = isUnit || !isTotal && isOneOf(price.core, "ціна цена")
	switch {
	case isTotal && !isUnit:
		t.columns[totalField], t.columns[priceField] = t.columns[priceField], absent
		for _, rec := range t.records {
			rec.total, rec.price = rec.price, number{}
		}
		r.note(`The price column was read as the cost of the whole fill. If it is for one litre, name it "Price per litre".`)
	case isUnit && !isTotal:
		r.note(`The price column was read as the price of one litre or gallon. If it is for the whole fill, name it "Total cost".`)
	default:
		return models.Errorf(models.Ambiguous, `Column %d of the header on line %d could be the price of one litre or of the whole fill. `+
			`Name it "Price per litre" or "Total cost".`, t.columns[priceField]+1, t.line)
	}
	return nil
}

// countProducts counts the rows in which one number times the volume gives another, and those in which it does not.
func (t *table) countProducts(numbers func(*record) (each, total number)) (agree, differ int) {
	const inPence, inThousands = 0.01, 1000
	for _, rec := range t.records {
		each, total := numbers(rec)
		if !each.isPositive() || !total.isPositive() || !rec.volume.isPositive() {
			continue
		}
		fits := func(scale float64) bool { return ratio(each.value*rec.volume.value*scale, total.value) <= discount }
		if fits(1) || fits(inPence) || total.openMark != 0 && fits(1.0/inThousands) {
			agree++
		} else {
			differ++
		}
	}
	return agree, differ
}

// uncrossPrices swaps "Cost" and "Price" where the values show that the cost is a litre's and the price is the bill.
func (t *table) uncrossPrices() {
	if !t.layout.handKept || t.priceIsRival || t.heading(priceField).volume != noUnit {
		return
	}
	asNamed, _ := t.countProducts(func(rec *record) (number, number) { return rec.price, rec.total })
	crossed, neither := t.countProducts(func(rec *record) (number, number) { return rec.total, rec.price })
	if crossed <= max(asNamed, neither) {
		return
	}
	t.columns[totalField], t.columns[priceField] = t.columns[priceField], t.columns[totalField]
	for _, rec := range t.records {
		rec.total, rec.price = rec.price, rec.total
	}
}

// areRoundSums reports whether every price is a multiple of ten, as when a driver asks for "50 euros' worth".
func areRoundSums(prices []float64) bool {
	return !slices.ContainsFunc(prices, func(price float64) bool { return math.Mod(price, 10) != 0 })
}

// checkPrices compares each total with the unit price times the volume. The total is what was paid, so it stands.
func (r *reader) checkPrices(purchases []purchase, marks decimals) error {
	const surelyPence = 30
	t := r.table
	var lines []int
	inPence := false
	for _, p := range purchases {
		each, _ := marks.money(p.price, 1, number{})
		if each > 0 && ratio(each*p.volume, p.total) > discount {
			lines = append(lines, p.line)
		}
		inPence = inPence || p.computed != dateField && each > surelyPence && cmp.Or(p.currency, r.account.Currency.Label()) == "GBP"
	}
	if inPence {
		r.note("The unit prices look like pence, but were read as pounds. If they are pence, divide them by 100 before importing.")
	}
	switch {
	case t.priceIsRival && 2*len(lines) > len(purchases):
		// "Total" beside "Cost" may be a running total.
		same := !slices.ContainsFunc(purchases, func(p purchase) bool { return p.price.value != p.record.total.value })
		if !same {
			return models.Errorf(models.Ambiguous, "Columns %d and %d of the header on line %d could both be the total cost. Rename or remove one.",
				t.columns[priceField]+1, t.columns[totalField]+1, t.line)
		}
	case len(lines) > 0:
		r.note("In %s, first on line %d, the unit price times the volume is far from the total cost. The total was kept; check it.",
			wording.Count(len(lines), "row"), lines[0])
	}
	return nil
}

// checkNotTrips refuses a column of distances between fills. As readings they would be small,
// would not keep rising, and would span far too short a way for the fuel that was bought.
func (t *table) checkNotTrips(purchases []purchase, u units) error {
	const (
		longestTripKm = 2000
		// In litres per 100 km.
		unusual, absurd = 15, 30
	)
	if len(purchases) < 2 || !t.layout.handKept {
		return nil
	}
	byDate := slices.SortedFunc(slices.Values(purchases), func(a, b purchase) int {
		return cmp.Or(cmp.Compare(a.day, b.day), cmp.Compare(a.reading, b.reading))
	})
	var (
		kms   []float64
		fuel  float64
		falls int
	)
	for i, p := range byDate {
		kms = append(kms, p.reading*u.ofDistance(p.record).size())
		if i > 0 && (p.day != byDate[i-1].day || p.reading != byDate[i-1].reading) {
			fuel += p.volume * u.ofVolume(p.record).size()
			if p.reading <= byDate[i-1].reading {
				falls++
			}
		}
	}
	consumption := 100 * fuel / (slices.Max(kms) - slices.Min(kms))
	// A few short trips can rise by chance.
	trips := falls > 0 && consumption > unusual || len(kms) < 5 && median(kms) < longestTripKm/2 && consumption > absurd
	if t.heading(odometerField).rankAmong(true, odometerNames) > 0 {
		trips = consumption > absurd && falls >= max(2, len(kms)/4)
	}
	if !trips || median(kms) > longestTripKm {
		return nil
	}
	return models.Errorf(models.InvalidInput, "Column %d of the header on line %d holds trip distances, not odometer readings: its values do not "+
		`keep rising as the fuel is used. QAuto needs the reading at each fill. Add a column named "Odometer": the first reading plus the trips so far.`,
		t.columns[odometerField]+1, t.line)
}
