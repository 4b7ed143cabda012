package economy

import (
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

// tripCosts prices a distance at the latest prices, and returns each tank's part.
func (all tanks) tripCosts(distance models.TripDistance) []float64 {
	// An odd fill may be no fuel at all, so the legs on both sides of it are left out if others remain.
	legs := all.current().legs
	if usual := lists.Filter(legs, leg.hasNoOddFill); distanceOf(usual) > 0 {
		legs = usual
	}
	var taken []*fill
	for _, l := range legs {
		taken = append(append(taken, l.fills...), l.others...)
	}
	share := ratio(float64(distance), float64(distanceOf(legs)))
	costs := make([]float64, len(all))
	for i, t := range all {
		costs[i] = share * quantityOf(lists.Filter(taken, t.holds)) * t.latestPrice()
	}
	return costs
}

// current is the tank that the car runs on now: that of its last drive.
func (all tanks) current() tank {
	var current tank
	var reached models.Mileage
	for _, t := range all {
		if len(t.drives) == 0 || len(t.legs) == 0 {
			continue
		}
		if end := t.drives[len(t.drives)-1].end().Mileage; end > reached {
			current, reached = t, end
		}
	}
	return current
}
