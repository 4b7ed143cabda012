package logfile

import (
	"cmp"
	"fmt"
	"math"
	"slices"
)

// A name in a user's own sheet can mean two things, so the file's arithmetic decides.
// Each test goes by most rows, so that one bad cell never changes how a column is read.

const (
	// maxPriceRatio is how far a total may be from the unit price times the volume.
	maxPriceRatio = 1.25
	// largestCarTank is in litres.
	largestCarTank = 150
)

// decideMoneyColumns decides which columns are the bill and the unit price, or asks.
func (r *reader) decideMoneyColumns(inOrder []*record) {
	t := r.table
	if !t.layout.userMade {
		return
	}
	if t.has(totalField) && t.has(priceField) && t.priceFits(r.units.volume) && r.decideByProducts() {
		return
	}
	var money, volumes []float64
	for _, rec := range inOrder {
		n := cmp.Or(rec.total, rec.price)
		if n.isPositive() && rec.volume.isPositive() && rec.Fuel.Tank() == inOrder[0].Fuel.Tank() {
			volume := r.decimals.volume(rec.volume, n)
			value, _ := r.decimals.money(n, volume, number{})
			if !t.has(totalField) {
				value = r.decimals.amount(n)
			}
			money, volumes = append(money, value), append(volumes, volume)
		}
	}
	switch {
	case t.has(totalField) && isRunningTotal(money, volumes):
		r.askOrWarn(totalField, "only ever rises, as a running total does, so it is not the cost of each fill")
	case t.has(totalField) && isRunningTotal(volumes, money) && slices.Max(volumes) > largestCarTank:
		r.askOrWarn(volumeField, "only ever rises, as a running total does, so it is not the volume of each fill")
	case t.has(totalField) != t.has(priceField) && len(money) > 0:
		r.decideLoneColumn(money, volumes)
	}
}

// askOrWarn asks about a column. If the caller chose it, it is used, with a warning.
func (r *reader) askOrWarn(f field, reason string) {
	if t := r.table; t.chosen.names(f) {
		r.warn("Column %d %s. Check columns.", t.columns[f]+1, reason)
	} else {
		r.askColumns("Column %d %s. Say which column is the %s.", t.columns[f]+1, reason, roleNames[f])
	}
}

// decideByProducts compares the total with the unit price times the volume, and reports whether that settles the columns.
func (r *reader) decideByProducts() (settled bool) {
	t := r.table
	agree, differ := t.countProducts(priceField, totalField)
	agreeIfSwapped, _ := t.countProducts(totalField, priceField)
	hasPrices := slices.ContainsFunc(t.records, func(rec *record) bool { return rec.price.isPositive() })
	columnsAreEqual := !slices.ContainsFunc(t.records, func(rec *record) bool { return rec.price.value != rec.total.value })
	switch {
	case agree > differ:
		return true
	case differ == 0 && (!t.guessed[totalField] || !hasPrices): // no row has all three values
	case 2*agreeIfSwapped > agree+differ && !t.chosen.names(totalField) && !t.chosen.names(priceField):
		t.swapPriceAndTotal()
		return true
	case t.heading(priceField).core == "rate" && t.has(currencyField) && !t.chosen.names(priceField): // it is an exchange rate
		t.set(rateField, t.columns[priceField])
		for _, rec := range t.records {
			rec.rate, rec.price = rec.price, number{}
		}
	case t.guessed[totalField]:
		t.drop(totalField)
	case t.guessed[volumeField] && differ > agree:
		t.drop(volumeField)
	case t.priceMayBeTotal && (t.chosen.names(totalField) || columnsAreEqual):
		t.drop(priceField)
	case t.priceMayBeTotal:
		r.askColumns("Columns %d and %d could both be the total cost.", t.columns[priceField]+1, t.columns[totalField]+1)
		return true
	case differ > max(agree, 1):
		r.askOrWarn(totalField, fmt.Sprintf("is not the unit price in column %d times the volume in column %d", t.columns[priceField]+1, t.columns[volumeField]+1))
		return true
	}
	return false
}

// drop stops reading a column.
func (t *table) drop(f field) {
	t.columns[f], t.guessed[f] = absent, false
	for _, rec := range t.records {
		*rec.number(f) = number{}
	}
}

// countProducts counts the rows in which one number times the volume gives another, and those in which it does not.
func (t *table) countProducts(eachColumn, totalColumn field) (agree, differ int) {
	const inCents, inThousands = 0.01, 1000
	for _, rec := range t.records {
		each, total := rec.number(eachColumn), rec.number(totalColumn)
		if !each.isPositive() || !total.isPositive() || !rec.volume.isPositive() {
			continue
		}
		fits := func(scale float64) bool {
			return ratio(each.value*rec.volume.value*scale, total.value) <= maxPriceRatio
		}
		if fits(1) || fits(inCents) || total.ambiguousMark != 0 && fits(1.0/inThousands) || each.ambiguousMark != 0 && fits(inThousands) {
			agree++
		} else {
			differ++
		}
	}
	return agree, differ
}

func (t *table) swapPriceAndTotal() {
	t.columns[totalField], t.columns[priceField] = t.columns[priceField], t.columns[totalField]
	t.priceMayBeTotal = false
	for _, rec := range t.records {
		rec.total, rec.price = rec.price, rec.total
	}
}

// isRunningTotal reports whether values are a running total: they rise, and their steps follow the other column better than they do.
func isRunningTotal(values, others []float64) bool {
	const enoughRows, leastSpread, usualRatio, lowestPrice = 8, 0.05, 1.5, 0.5
	// each and stepEach are the values and their steps, divided by the other column.
	var each, steps, stepEach []float64
	count := min(len(values), enoughRows)
	for i := range count {
		each = append(each, values[i]/others[i])
		if i > 0 && values[i] > values[i-1] {
			step := values[i] - values[i-1]
			steps, stepEach = append(steps, step), append(stepEach, step/others[i])
		}
	}
	rises := len(steps) == count-1 || len(steps) == count-2 && count > 3
	if count < 2 || !rises || spread(each) <= max(leastSpread, 3*spread(stepEach)) {
		return false
	}
	// The sum starts with the first fill. If it was carried over from before, only its steps can show what it is.
	startsAtFirstFill := ratio(each[0], median(stepEach)) < usualRatio
	stepsFollowOthers := len(steps) > 2 && median(stepEach) >= lowestPrice && spread(steps) > max(leastSpread, 2*spread(stepEach))
	return startsAtFirstFill || stepsFollowOthers
}

// spread is how far a value usually is from those near it, as a share.
func spread(values []float64) float64 {
	const near = 8
	var distances []float64
	for part := range slices.Chunk(values, near) {
		middle := median(part)
		for _, value := range part {
			distances = append(distances, math.Log(ratio(value, middle)))
		}
	}
	return median(distances)
}

// decideLoneColumn decides whether a sheet's only column of money, if it is named just "Price" or "Cost", is for one litre or for the fill.
// A unit price changes little from one fill to the next, but a total changes with the volume.
func (r *reader) decideLoneColumn(money, volumes []float64) {
	t := r.table
	f := priceField
	if t.has(totalField) {
		f = totalField
	}
	name := t.heading(f)
	if t.chosen.names(f) || f == priceField && (name.volume != noUnit || r.hints.PriceInCents) || !isOneOf(name.core, "price ціна цена preis cost вартість стоимость") {
		return
	}
	perVolume := make([]float64, len(money))
	for i := range money {
		perVolume[i] = money[i] / volumes[i]
	}
	const clearFactor = 2
	noise := 0.3 / float64(len(money)) // a few rows prove less
	if f == totalField {
		noise = max(noise, 0.1)
	}
	// Someone who always pays the same round sum has a steady total.
	roundSums := !slices.ContainsFunc(money, func(sum float64) bool { return math.Mod(sum, 10) != 0 })
	movesAsUnit := len(money) > 2 && spread(perVolume) > clearFactor*spread(money)+noise && !roundSums
	movesAsTotal := len(money) > 2 && spread(money) > clearFactor*spread(perVolume)+noise
	isUnit, isTotal := movesAsUnit || median(perVolume) < r.decimals.prices.Min, movesAsTotal || median(money) > r.decimals.prices.Max
	// In Ukrainian and Russian the word is seldom used for a total.
	isUnit = isUnit || !isTotal && isOneOf(name.core, "ціна цена")
	switch {
	case f == totalField && (isTotal || !movesAsUnit || slices.Min(money) == slices.Max(money)):
	case f == priceField && isTotal && !isUnit:
		t.swapPriceAndTotal()
		r.note("The price column was read as the cost of the whole fill. If it is for one litre, set columns to unitPrice=%d.", t.columns[totalField]+1)
	case f == priceField && isUnit && !isTotal:
		r.note("The price column was read as the price of one litre or gallon. If it is for the whole fill, set columns to total=%d.", t.columns[f]+1)
	default:
		r.askColumns("Column %d could be the price of one litre (unitPrice) or of the whole fill (total).", t.columns[f]+1)
	}
}
