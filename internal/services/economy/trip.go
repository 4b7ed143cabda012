package economy

import (
	"slices"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
)

// mixedPriceFills is how many fills make the latest price of a fuel with mixed prices.
const mixedPriceFills = 10

// latestPrice is that of the last fill that was paid for at a believable price, or 0 if there is none.
func (t tank) latestPrice() float64 {
	fills := lists.Filter(paidFills(t.fills), func(f *fill) bool { return !f.oddPrice })
	if hasMixedPrices(t.fuel) {
		fills = latest(fills, mixedPriceFills)
	} else {
		fills = latest(fills, 1)
	}
	return ratio(costOf(fills), quantityOf(fills))
}

// tripCost prices a distance: all that the car took over its legs, at the latest prices.
func (all tanks) tripCost(distance models.TripDistance) float64 {
	prices := map[models.Fuel]float64{}
	for _, t := range all {
		prices[t.fuel.Tank()] = t.latestPrice()
	}
	atLatestPrice := func(f *fill) float64 { return f.Bought() * prices[f.fuel.Tank()] }

	// An odd fill may be no fuel at all, so the legs on both sides of it are left out if others remain.
	legs := all.mostFilled().legs
	if sound := lists.Filter(legs, leg.isSound); sum(sound, leg.distance) > 0 {
		legs = sound
	}
	cost := sum(legs, func(l leg) float64 { return sum(l.fills, atLatestPrice) + sum(l.others, atLatestPrice) })
	return float64(distance) * ratio(cost, float64(sum(legs, leg.distance)))
}

func (l leg) isSound() bool {
	return !l.start.isOdd() && !slices.ContainsFunc(l.fills, (*fill).isOdd) && !slices.ContainsFunc(l.others, (*fill).isOdd)
}
