package fuellog

import (
	"cmp"
	"math"
	"slices"

	"qauto-mcp/internal/models"
)

// The checks in this file compare a column's name with its values, because a name in a user's own sheet can mean two things.

// maxPriceRatio is how far a total may be from the unit price times the volume.
const maxPriceRatio = 1.25

// decidePriceOrTotal decides whether a sheet's only money column, named just "Price", is for one litre or for the fill.
// A unit price changes little from one fill to the next, but a total changes with the volume.
func (r *reader) decidePriceOrTotal(marks decimals) error {
	t := r.table
	price := t.heading(priceField)
	if !t.layout.userMade || t.has(totalField) || price.volume != noUnit || !isOneOf(price.core, "price ціна цена preis") {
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
		if rec.price.ambiguousMark != 0 && marks.mark == otherMark(rec.price.ambiguousMark) {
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
	const clearFactor = 2
	noise := 0.3 / float64(len(prices)) // a few rows prove less
	// Someone who always pays the same round sum has a steady total.
	movesAsUnit := asTotal > clearFactor*asUnit+noise && !areRoundSums(prices)
	movesAsTotal := asUnit > clearFactor*asTotal+noise
	tooLowForTotal, tooHighForUnit := median(perVolume) < marks.prices.Min, median(prices) > marks.prices.Max
	isUnit, isTotal := tooLowForTotal || movesAsUnit, tooHighForUnit || movesAsTotal
	// In Ukrainian and Russian the word is seldom used for a total.
	isUnit = isUnit || !isTotal && isOneOf(price.core, "ціна цена")
	switch {
	case isTotal && !isUnit:
		t.swapPriceAndTotal()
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
		fits := func(scale float64) bool {
			return ratio(each.value*rec.volume.value*scale, total.value) <= maxPriceRatio
		}
		if fits(1) || fits(inPence) || total.ambiguousMark != 0 && fits(1.0/inThousands) {
			agree++
		} else {
			differ++
		}
	}
	return agree, differ
}

// hasCrossedNames reports whether the values show that "Cost" is for one litre and "Price" is the total.
func (t *table) hasCrossedNames() bool {
	if !t.layout.userMade || t.priceMayBeTotal || t.heading(priceField).volume != noUnit {
		return false
	}
	asNamed, _ := t.countProducts(func(rec *record) (number, number) { return rec.price, rec.total })
	crossed, neither := t.countProducts(func(rec *record) (number, number) { return rec.total, rec.price })
	return crossed > max(asNamed, neither)
}

func (t *table) swapPriceAndTotal() {
	t.columns[totalField], t.columns[priceField] = t.columns[priceField], t.columns[totalField]
	for _, rec := range t.records {
		rec.total, rec.price = rec.price, rec.total
	}
}

// areRoundSums reports whether every price is a multiple of ten, as when a driver always buys fuel for 50 euros.
func areRoundSums(prices []float64) bool {
	return !slices.ContainsFunc(prices, func(price float64) bool { return math.Mod(price, 10) != 0 })
}

// checkPrices compares each total with the unit price times the volume. The total is what was paid, so it is kept.
func (r *reader) checkPrices(purchases []purchase, marks decimals) error {
	const minPence = 30
	t := r.table
	var lines []int
	inPence := false
	for _, p := range purchases {
		each, _ := marks.money(p.price, 1, number{})
		if each > 0 && ratio(each*p.volume, p.total) > maxPriceRatio {
			lines = append(lines, p.line)
		}
		inPence = inPence || p.computed != dateField && each > minPence && cmp.Or(p.currency, r.account.Currency.Label()) == "GBP"
	}
	if inPence {
		r.note("The unit prices look like pence, but were read as pounds. If they are pence, divide them by 100 before importing.")
	}
	if !t.priceMayBeTotal || 2*len(lines) <= len(purchases) {
		r.noteLines(lines, "the unit price times the volume is far from the total cost. The total was kept; check it.")
		return nil
	}
	// "Total" beside "Cost" may be a running total.
	if slices.ContainsFunc(purchases, func(p purchase) bool { return p.price.value != p.record.total.value }) {
		return models.Errorf(models.Ambiguous, "Columns %d and %d of the header on line %d could both be the total cost. Rename or remove one.",
			t.columns[priceField]+1, t.columns[totalField]+1, t.line)
	}
	return nil
}

// checkNotTrips refuses a column of distances between fills. As readings they would be small,
// would not keep rising, and would cover too little distance for the fuel that was bought.
func (t *table) checkNotTrips(purchases []purchase, u units) error {
	const (
		longestTripKm = 2000
		// In litres per 100 km.
		unusual, impossible = 15, 30
	)
	if len(purchases) < 2 || !t.layout.userMade {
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
	trips := falls > 0 && consumption > unusual || len(kms) < 5 && median(kms) < longestTripKm/2 && consumption > impossible
	if t.heading(odometerField).rankAmong(true, odometerNames) > 0 {
		trips = consumption > impossible && falls >= max(2, len(kms)/4)
	}
	if !trips || median(kms) > longestTripKm {
		return nil
	}
	return models.Errorf(models.InvalidInput, "Column %d of the header on line %d holds trip distances, not odometer readings: its values do not "+
		`keep rising as the fuel is used. QAuto needs the reading at each fill. Add a column named "Odometer": the first reading plus the trips so far.`,
		t.columns[odometerField]+1, t.line)
}

// noteUnusualPrices notes fills whose price per litre is very low, or far from that of the rows around them.
// The cause is often a missing digit or a misplaced comma.
func (r *reader) noteUnusualPrices() {
	const maxRatio, minPrice = 3, 0.2
	fills := r.log.Fills
	price := func(i int) float64 { return float64(fills[i].TotalCost) / float64(fills[i].Liters) }
	var lines []int
	for i := range fills {
		var around []float64
		for j := max(0, i-2); j < min(len(fills), i+3); j++ {
			around = append(around, price(j))
		}
		if price(i) < minPrice || len(around) > 2 && ratio(price(i), median(around)) > maxRatio {
			lines = append(lines, fills[i].Line)
		}
	}
	r.noteLines(lines, "the cost of a litre is far from the usual. Check the volume and the total cost.")
}

// noteUnusualVolumes notes very large fills. The check of prices misses them, because apps compute the cost from the mistyped volume.
func (r *reader) noteUnusualVolumes() {
	const maxTimesUsual, largestCarTank = 4, 150
	var volumes []float64
	for _, fill := range r.log.Fills {
		volumes = append(volumes, float64(fill.Liters))
	}
	if len(volumes) == 0 {
		return
	}
	most := max(maxTimesUsual*median(volumes), largestCarTank)
	var lines []int
	for _, fill := range r.log.Fills {
		if float64(fill.Liters) > most {
			lines = append(lines, fill.Line)
		}
	}
	r.noteLines(lines, "the volume is several times the usual. Check it for a lost decimal mark.")
}
