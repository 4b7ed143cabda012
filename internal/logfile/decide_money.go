package logfile

import (
	"cmp"
	"math"
	"slices"

	"qauto-mcp/internal/logfile/cell"
	"qauto-mcp/internal/models"
)

// A name in a user's own sheet can mean two things, so the file's arithmetic decides.
// Each test goes by most rows, so that one bad cell never changes how a column is read.

const (
	// maxPriceRatio is how far a total may be from the unit price times the volume.
	maxPriceRatio = 1.25
	// largestCarTank is in litres.
	largestCarTank = 150
)

// decideMoneyColumns decides which columns of a user's sheet are the bill and the unit price, or asks.
func decideMoneyColumns(t *table, inOrder []*record, style style, found *findings) {
	if t.has(TotalField) && t.priceFits(style.units.volume) && decideByProducts(t, found) {
		return
	}
	var money, volumes []float64
	for _, rec := range inOrder {
		n := cmp.Or(rec.total, rec.price)
		if n.IsPositive() && rec.volume.IsPositive() && rec.Fuel.Tank() == inOrder[0].Fuel.Tank() {
			volume := style.decimals.volume(rec.volume, n)
			value, _ := style.decimals.money(n, volume, cell.Number{})
			if !t.has(TotalField) {
				value = style.decimals.amount(n)
			}
			money, volumes = append(money, value), append(volumes, volume)
		}
	}
	switch {
	case t.has(TotalField) && isRunningTotal(money, volumes):
		doubt(t, TotalField, RunningTotal{Column: t.position(TotalField), Field: TotalField}, found)
	case t.has(TotalField) && isRunningTotal(volumes, money) && slices.Max(volumes) > largestCarTank:
		doubt(t, VolumeField, RunningTotal{Column: t.position(VolumeField), Field: VolumeField}, found)
	case t.has(TotalField) != t.has(PriceField) && len(money) > 0:
		decideLoneColumn(t, money, volumes, style, found)
	}
}

// columnDoubt is a check that a column has failed.
type columnDoubt interface {
	Note
	Question
}

// doubt asks about a field's column. If the caller chose it, it is used, with a warning.
func doubt(t *table, f Field, failed columnDoubt, found *findings) {
	if t.chosen.names(f) {
		found.warn(failed)
	} else {
		found.askColumns(failed)
	}
}

// decideByProducts compares the total with the price times the volume, and reports whether that settles the columns.
func decideByProducts(t *table, found *findings) (settled bool) {
	agree, differ := t.countProducts(PriceField, TotalField)
	agreeIfSwapped, _ := t.countProducts(TotalField, PriceField)
	hasPrices := slices.ContainsFunc(t.records, func(rec *record) bool { return rec.price.IsPositive() })
	areUnequal := slices.ContainsFunc(t.records, func(rec *record) bool { return rec.price.Value != rec.total.Value })
	isExchangeRate := t.heading(PriceField).Core == "rate" && t.has(currencyField)
	total, price := t.position(TotalField), t.position(PriceField)
	switch {
	case agree > differ:
		return true
	case differ == 0 && (!t.guessed[TotalField] || !hasPrices): // no row has all three values
	case 2*agreeIfSwapped > agree+differ && !t.chosen.names(TotalField) && !t.chosen.names(PriceField):
		t.swapPriceAndTotal()
		return true
	case isExchangeRate && !t.chosen.names(PriceField):
		t.set(rateField, t.columns[PriceField])
		for _, rec := range t.records {
			rec.rate, rec.price = rec.price, cell.Number{}
		}
	case t.guessed[TotalField]:
		t.drop(TotalField)
	case t.guessed[VolumeField] && differ > agree:
		t.drop(VolumeField)
	case t.priceMayBeTotal && (t.chosen.names(TotalField) || !areUnequal):
		t.drop(PriceField)
	case t.priceMayBeTotal:
		found.askColumns(TwoColumnsFit{First: price, Second: total, Field: TotalField})
		return true
	case differ > max(agree, 1):
		doubt(t, TotalField, NotTheProduct{Total: total, Price: price, Volume: t.position(VolumeField)}, found)
		return true
	}
	return false
}

// drop stops reading a column.
func (t *table) drop(f Field) {
	t.columns[f], t.guessed[f] = absent, false
	for _, rec := range t.records {
		*rec.number(f) = cell.Number{}
	}
}

// countProducts counts the rows in which one number times the volume gives another, and those in which it does not.
func (t *table) countProducts(eachColumn, totalColumn Field) (agree, differ int) {
	const inCents, inThousands = 0.01, 1000
	for _, rec := range t.records {
		each, total := rec.number(eachColumn), rec.number(totalColumn)
		if !each.IsPositive() || !total.IsPositive() || !rec.volume.IsPositive() {
			continue
		}
		fits := func(scale float64) bool {
			return ratio(each.Value*rec.volume.Value*scale, total.Value) <= maxPriceRatio
		}
		fitsGrouped := total.IsAmbiguous() && fits(1.0/inThousands) || each.IsAmbiguous() && fits(inThousands)
		if fits(1) || fits(inCents) || fitsGrouped {
			agree++
		} else {
			differ++
		}
	}
	return agree, differ
}

func (t *table) swapPriceAndTotal() {
	t.columns[TotalField], t.columns[PriceField] = t.columns[PriceField], t.columns[TotalField]
	t.priceMayBeTotal = false
	for _, rec := range t.records {
		rec.total, rec.price = rec.price, rec.total
	}
}

// isRunningTotal reports whether values are a running total:
// they rise, and their steps follow the other column better than they do.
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
	stepsFollowOthers := spread(steps) > max(leastSpread, 2*spread(stepEach))
	return startsAtFirstFill || len(steps) > 2 && median(stepEach) >= lowestPrice && stepsFollowOthers
}

// vagueMoneyNames are used both for one litre and for the fill.
const vagueMoneyNames = "price ціна цена preis cost вартість стоимость"

// decideLoneColumn decides what a sheet's only column of money is for, if its name is vague.
// A unit price changes little from one fill to the next, but a total changes with the volume.
func decideLoneColumn(t *table, money, volumes []float64, style style, found *findings) {
	f := PriceField
	if t.has(TotalField) {
		f = TotalField
	}
	name := t.heading(f)
	isSurelyUnit := f == PriceField && (name.Volume != cell.NoUnit || style.inCents)
	if t.chosen.names(f) || isSurelyUnit || !models.IsOneOf(name.Core, vagueMoneyNames) {
		return
	}
	perVolume := make([]float64, len(money))
	for i := range money {
		perVolume[i] = money[i] / volumes[i]
	}
	const clearFactor = 2
	noise := 0.3 / float64(len(money)) // a few rows prove less
	if f == TotalField {
		noise = max(noise, 0.1)
	}
	// Someone who always pays the same round sum has a steady total.
	roundSums := !slices.ContainsFunc(money, func(sum float64) bool { return math.Mod(sum, 10) != 0 })
	movesAsUnit := len(money) > 2 && spread(perVolume) > clearFactor*spread(money)+noise && !roundSums
	movesAsTotal := len(money) > 2 && spread(money) > clearFactor*spread(perVolume)+noise
	isUnit := movesAsUnit || median(perVolume) < style.decimals.prices.Min
	isTotal := movesAsTotal || median(money) > style.decimals.prices.Max
	// In Ukrainian and Russian the word is seldom used for a total.
	isUnit = isUnit || !isTotal && models.IsOneOf(name.Core, "ціна цена")
	switch {
	case f == TotalField && (isTotal || !movesAsUnit || slices.Min(money) == slices.Max(money)):
	case f == PriceField && isTotal && !isUnit:
		t.swapPriceAndTotal()
		found.warn(LonePrice{Column: t.position(TotalField), ReadAs: TotalField})
	case f == PriceField && isUnit && !isTotal:
		found.warn(LonePrice{Column: t.position(f), ReadAs: PriceField})
	default:
		found.askColumns(PriceOrTotal{Column: t.position(f)})
	}
}
