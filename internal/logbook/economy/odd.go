package economy

import (
	"cmp"
	"math"
	"slices"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
)

const (
	// priceWindow is how many fills in a row set the usual price.
	// Their median ignores two mistakes, and follows a real rise.
	priceWindow = 5
	// oddPriceFactor is how far a price may be from the usual one,
	// and oddMixedPriceFactor the same where prices are mixed.
	oddPriceFactor, oddMixedPriceFactor = 2, 20

	// sizeWindow is how many fills in a row show what a tank can take.
	sizeWindow = 41
	// oddSizeFactor is how many times larger than all the others a fill may be.
	oddSizeFactor = 2
	// ordinaryTank is what any car may take, in litres, kWh or kg, even if its log has only top-ups so far.
	ordinaryTank = 80

	// oddSpanFactor is how many times the usual consumption a span may have. Winter or a trailer can double it.
	oddSpanFactor = 2.5
	// Not even a lorry uses more than this for one km or mile: in litres or kg, and in kWh.
	highestRate, highestElectricRate = 1.0, 2.5
)

// hasMixedPrices reports whether the price depends on where a fuel is bought:
// at home or at a rapid charger, by pump or bottle.
func hasMixedPrices(fuel models.Fuel) bool { return fuel == models.Electric || fuel == models.AdBlue }

// markOddFills marks those of one tank's fills that are far from the fills around them.
func markOddFills(fills []*fill) {
	for i, f := range fills {
		f.oddSize = f.quantity > ordinaryTank && len(fills) > 1 && f.quantity > oddSizeFactor*largestAround(fills, i)
	}
	paid := paidFills(fills)
	for i, f := range paid {
		f.oddPrice = isFarInPrice(f, medianAround(paid, i))
	}
}

// markOddSpans marks the fills that end a span with too much fuel for its distance.
func (t tank) markOddSpans() {
	limit := highestRate
	if t.fuel == models.Electric {
		limit = highestElectricRate
	}
	// A span that was partly driven on another fuel says nothing about the usual rate of this one.
	if rates := sortedRates(lists.Filter(t.spans, leg.isOnOneFuel)); len(rates) > 0 {
		limit = min(limit, oddSpanFactor*rates[(len(rates)-1)/2])
	}
	for _, span := range t.spans {
		lowestRate := ratio(span.quantity()-fullTankError*t.usualFill, float64(span.distance()))
		span.end().oddSpan = burns(t.fuel) && lowestRate > limit
	}
}

// around returns some fills in a row, with fill i as near to their middle as the ends of the list allow.
func around(fills []*fill, i, count int) []*fill {
	first := max(0, min(i-count/2, len(fills)-count))
	return fills[first:min(first+count, len(fills))]
}

func largestAround(fills []*fill, i int) float64 {
	largest := 0.0
	for _, f := range around(fills, i, sizeWindow) {
		if f != fills[i] {
			largest = max(largest, f.quantity)
		}
	}
	return largest
}

// medianAround returns the fill with the usual price. Of two it takes the cheaper, since most mistakes raise a price.
func medianAround(paid []*fill, i int) *fill {
	// A fixed capacity keeps the copy on the stack.
	window := append(make([]*fill, 0, priceWindow), around(paid, i, priceWindow)...)
	slices.SortFunc(window, func(a, b *fill) int { return cmp.Compare(a.price(), b.price()) })
	return window[(len(window)-1)/2]
}

// isFarInPrice allows more for each year between the two fills, because of inflation.
func isFarInPrice(f, usual *fill) bool {
	factor := float64(oddPriceFactor)
	if hasMixedPrices(f.fuel) {
		factor = oddMixedPriceFactor
	}
	if isNear(f.price(), usual.price(), factor) {
		return false
	}
	years := math.Abs(float64(f.ReportedAt.DaysSince(usual.ReportedAt))) / 365
	return !isNear(f.price(), usual.price(), factor+years)
}

// oddQuantity is the fuel of a leg that cannot have burnt so much, and 0 for any other.
func (l leg) oddQuantity() float64 {
	if l.end().oddSpan {
		return l.quantity()
	}
	return 0
}

func (l leg) hasNoOddFill() bool {
	isOdd := (*fill).isOdd
	return !l.start.isOdd() && !slices.ContainsFunc(l.fills, isOdd) && !slices.ContainsFunc(l.others, isOdd)
}
