package economy

import (
	"slices"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
)

const (
	// minLegsForGaps is enough legs that a single odd one cannot be their median.
	minLegsForGaps = 3
	// gapFills is how many usual fills a leg must need before a missed one is suspected.
	gapFills = 1.5
	// maxListedGaps keeps the report of a badly kept log short; its note has the full count.
	maxListedGaps = 10
)

// isGap reports whether a leg is too long for the fuel that could have been bought for it.
func (t tank) isGap(l leg) bool {
	if !l.isOnOneFuel() {
		return false // the car may have run on its other fuel
	}
	needed := float64(l.distance()) * t.medianRate
	// A usual fill at each stop can explain the leg, and so can a large fill at either end.
	limit := max(gapFills*t.usualFill*float64(len(l.fills)), gapFills*l.quantity(), l.start.quantity)
	// Rounded, so that float error cannot flag a leg that is exactly at the limit.
	return models.Round(ratio(needed, limit), 9) > 1
}

// suspectedGaps finds the legs where a fill may be missing, and the consumption without those.
func (t tank) suspectedGaps(unit models.DistanceUnits) SuspectedGaps {
	gaps := []models.Gap{}
	var rest []leg
	for _, l := range t.legs {
		if t.isGap(l) {
			gaps = append(gaps, models.Gap{FromMileage: l.start.Mileage, ToMileage: l.end().Mileage})
		} else {
			rest = append(rest, l)
		}
	}
	found := SuspectedGaps{Count: len(gaps), Listed: latest(gaps, maxListedGaps), Fuel: t.fuel}
	if len(gaps) > 0 && burns(t.fuel) {
		found.Per100KmWithout, _ = t.drivingOn(rest).per100Km(unit)
	}
	return found
}

// usualLegs leaves out the suspected gaps and the legs next to an odd fill, if others remain.
func (t tank) usualLegs() []leg {
	if usual := lists.Filter(t.legs, func(l leg) bool { return l.hasNoOddFill() && !t.isGap(l) }); distanceOf(usual) > 0 {
		return usual
	}
	return t.legs
}

// medianRate is 0 with too few legs.
func medianRate(legs []leg) float64 {
	rates := sortedRates(legs)
	if len(rates) < minLegsForGaps {
		return 0
	}
	return (rates[(len(rates)-1)/2] + rates[len(rates)/2]) / 2
}

// sortedRates returns each leg's fuel for one unit of distance, lowest first.
func sortedRates(legs []leg) []float64 {
	rates := make([]float64, 0, len(legs))
	for _, l := range legs {
		if l.distance() > 0 {
			rates = append(rates, l.quantity()/float64(l.distance()))
		}
	}
	slices.Sort(rates)
	return rates
}

// usualFill is the largest quantity but for the top tenth, so that neither top-ups nor one large fill can move it.
func usualFill(fills []*fill) float64 {
	quantities := make([]float64, len(fills))
	for i, f := range fills {
		quantities[i] = f.quantity
	}
	slices.Sort(quantities)
	return quantities[(len(quantities)-1)*9/10]
}
