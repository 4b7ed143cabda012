package logfile

import (
	"math"

	"qauto-mcp/internal/logfile/cell"
	"qauto-mcp/internal/models"
)

// readAmounts sets what a fill bought and paid, or refuses it. If one is empty, it is computed from the unit price.
func readAmounts(t *table, rec *record, style style, account Account) {
	hasPrice := !rec.price.IsEmpty() && t.priceFits(style.units.ofVolume(rec))
	switch {
	case rec.volumeUnit == cell.OtherMeasure:
		rec.refuse(GasInOtherUnit)
	case hasPrice && rec.total.IsEmpty() && !rec.volume.IsEmpty():
		if !t.mayLack(PriceField, rec.price, account) {
			rec.refuse(checkNumber(PriceField, rec.price))
		}
		computeTotal(rec, style)
	case hasPrice && rec.volume.IsEmpty() && !rec.total.IsEmpty():
		computeVolume(rec, style)
	case rec.volume.IsEmpty() && rec.total.IsPositive() && t.layout.userMade && account.Logbook:
		rec.refuse(AmountWithoutVolume)
	default:
		rec.refuse(checkNumber(VolumeField, rec.volume))
		wasNotFree := rec.price.IsPositive() && rec.total.IsEmpty() // it has a price, though for another unit
		if wasNotFree || !t.mayLack(TotalField, rec.total, account) {
			rec.refuse(checkNumber(TotalField, rec.total))
		}
		rec.bought = style.decimals.volume(rec.volume, rec.total)
		rec.paid = readMoney(rec, TotalField, rec.bought, rec.price, style.decimals)
	}
}

func computeTotal(rec *record, style style) {
	each := readUnitPrice(rec, style)
	rec.refuse(checkNumber(VolumeField, rec.volume))
	rec.bought, rec.computed = style.decimals.volume(rec.volume, rec.total), TotalField
	rec.paid = models.Round(each*rec.bought, 2)
}

func computeVolume(rec *record, style style) {
	const usualFill = 30
	rec.refuse(checkNumber(PriceField, rec.price))
	each := readUnitPrice(rec, style)
	rec.refuse(checkNumber(TotalField, rec.total))
	rec.paid = readMoney(rec, TotalField, usualFill, cell.Number{}, style.decimals)
	rec.bought, rec.computed = models.Round(rec.paid/each, 2), VolumeField
}

func readUnitPrice(rec *record, style style) float64 {
	each := readMoney(rec, PriceField, 1, cell.Number{}, style.decimals)
	if style.inCents {
		return each / 100
	}
	return each
}

// readMoney reads what a quantity of fuel cost. It refuses the record if the number has two meanings.
func readMoney(rec *record, f Field, quantity float64, price cell.Number, decimals decimals) float64 {
	value, isCertain := decimals.money(*rec.number(f), quantity, price)
	if !isCertain {
		rec.refuse(AmbiguousNumber{Field: f, Number: *rec.number(f)})
	}
	return value
}

// addUpParts gives a record the total of the columns that the caller has named, now that each can be read.
func addUpParts(rec *record, decimals decimals) {
	if rec.parts == nil {
		return
	}
	rec.total.Value, rec.total.AmbiguousMark = 0, 0
	for _, part := range rec.parts {
		rec.refuse(checkAmount(part))
		rec.total.Value += decimals.amount(part)
	}
}

// checkAmount is checkNumber for money that may be 0, or have a minus.
func checkAmount(n cell.Number) Reason {
	if n.Value = math.Abs(n.Value); n.Value == 0 {
		return nil
	}
	return checkNumber(TotalField, n)
}

// readCostAmount sets what was paid for a cost, or refuses it. Money that came in is below 0.
func readCostAmount(t *table, rec *record, decimals decimals, bills *exchange, found *findings) {
	amount, pieces := rec.total, 1.0
	if amount.IsEmpty() {
		amount = rec.price
		if t.has(PriceField) && rec.volume.IsPositive() {
			pieces = rec.volume.Value
		}
	}
	if amount.IsEmpty() && t.hasUnreadCells() {
		rec.refuse(Missing{Field: TotalField})
	}
	rec.refuse(checkAmount(amount))
	rec.paid = pieces * decimals.amount(amount)
	if rec.category == models.Sale {
		rec.paid = math.Abs(rec.paid)
	} else if rec.isIncome {
		rec.paid = -math.Abs(rec.paid)
	}
	bills.convert(rec, 0, found)
	if !models.InRange(models.SignedAmount(rec.paid)) {
		rec.refuse(AmountTooLarge{Text: rec.total.Text})
	}
}

// priceFits reports whether the table has a unit price, for the unit that the volume is in.
func (t *table) priceFits(volume cell.Unit) bool {
	per := t.heading(PriceField).Volume
	isLiquid := volume == cell.Liters || volume.IsGallon()
	return t.has(PriceField) &&
		(per == cell.NoUnit || !isLiquid || !per.IsNotLiquid() && per.IsGallon() == volume.IsGallon())
}

// mayLack reports whether a number is empty or 0, and the garage can do without it.
func (t *table) mayLack(f Field, n cell.Number, account Account) bool {
	mayBeFormula := n.IsEmpty() && t.has(f) && t.hasUnreadCells()
	return account.Logbook && n.Value == 0 && !mayBeFormula
}

// checkNumber says why a cell is not a positive number of its column's kind. It is nil if it is one.
func checkNumber(f Field, n cell.Number) Reason {
	const tooLarge = 1e12
	isDistance := f == OdometerField || f == StartField || f == TripField
	wrongCurrency := n.Currency != "" && (isDistance || f == VolumeField)
	wrongUnit := n.Unit != cell.NoUnit && (f == TotalField || n.Unit.IsDistance() != isDistance)
	switch {
	case n.IsEmpty():
		return Missing{Field: f}
	case n.IsInvalid() || wrongCurrency || wrongUnit || n.Value > tooLarge:
		return NotANumber{Field: f, Text: n.Text}
	case !n.IsPositive():
		return NotPositive{Field: f, Text: n.Text}
	}
	return nil
}

// checkProducts finds single rows whose total is not the unit price times the volume.
// If the total fits the other fills, it is the price that is mistyped. If it is far from both, the row is refused.
func checkProducts(t *table, style style, found *findings) {
	const farRatio = 2
	var lines []int
	for i, rec := range t.records {
		each, _ := style.decimals.money(rec.price, 1, cell.Number{})
		expected := each * rec.bought
		if !(expected > 0) || rec.paid == 0 || rec.isComputed() || !t.priceFits(style.units.ofVolume(rec)) ||
			min(ratio(expected, rec.paid), ratio(expected/100, rec.paid)) <= maxPriceRatio {
			continue
		}
		if ratio(expected, rec.paid) > farRatio && ratio(rec.paid/rec.bought, priceAround(t.records, i)) > farRatio {
			rec.refuse(FarFromProduct{Volume: rec.volume.Text, Price: rec.price.Text, Total: rec.total.Text})
		} else {
			lines = append(lines, rec.line)
		}
	}
	found.noteLines(TotalAgainstPrice, lines)
}

// priceAround is the usual price in the rows around one that have its fuel and currency.
// It is the row's own if there are too few.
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
