package economy

import (
	"math"

	"qauto-mcp/internal/models"
)

const (
	decimals      = 2
	priceDecimals = 3
	// oddFactor is how far a figure that rests on one tank or less may be from the car's usual consumption.
	oddFactor = 2
)

// tally holds unrounded sums. Unlike ratios, they can be added over periods and cars.
type tally struct {
	// What was bought: sums over fills.
	fills        int
	liters, cost float64

	// What was driven: sums over legs.
	distance           int
	legLiters, legCost float64
	// margin is the most litres by which legLiters can differ from what was burnt.
	margin float64
}

func (h history) tally() tally {
	sums := tally{fills: len(h.fills)}
	for _, fill := range h.fills {
		sums.liters += float64(fill.Liters)
		sums.cost += float64(fill.TotalCost)
	}
	driven := tally{margin: h.tank}
	for _, l := range h.legs {
		driven.add(tally{distance: l.distance(), legLiters: l.liters, legCost: l.cost})
	}
	if driven.distance > 0 {
		sums.add(driven)
	}
	return sums
}

func (t *tally) add(other tally) {
	t.fills += other.fills
	t.liters += other.liters
	t.cost += other.cost
	t.distance += other.distance
	t.legLiters += other.legLiters
	t.legCost += other.legCost
	t.margin += other.margin
}

// rate is the litres for one unit of distance, or 0 if unknown.
func (t tally) rate() float64 { return ratio(t.legLiters, float64(t.distance)) }

// isTopUp reports whether the rate shows how much was put in rather than how much was burnt:
// its margin is larger than the rate itself, and it is far from the usual rate.
func (t tally) isTopUp(usualRate float64) bool {
	return t.legLiters <= t.margin && (t.rate() > usualRate*oddFactor || t.rate() < usualRate/oddFactor)
}

func (t tally) figures(unit models.DistanceUnits, usualRate float64) models.Figures {
	figures := models.Figures{
		Fills:        t.fills,
		Liters:       rounded(t.liters, decimals),
		TotalCost:    rounded(t.cost, decimals),
		AveragePrice: rounded(ratio(t.cost, t.liters), priceDecimals),
		Distance:     t.distance,
	}
	if t.rate() > 0 && !t.isTopUp(usualRate) {
		hundredsOfKm := float64(t.distance) * unit.Km() / 100
		figures.LitersPer100Km = rounded(t.legLiters/hundredsOfKm, decimals)
		figures.MarginPer100Km = rounded(t.margin/hundredsOfKm, decimals)
		figures.CostPerDistance = rounded(t.legCost/float64(t.distance), priceDecimals)
	}
	return figures
}

// ratio is 0, which a report reads as unknown, where there is nothing to divide by.
func ratio(amount, per float64) float64 {
	if per <= 0 {
		return 0
	}
	return amount / per
}

// rounded keeps the first digit of a figure that would round to 0, since 0 means unknown.
func rounded(value float64, places int) float64 {
	if value > 0 && models.Round(value, places) == 0 {
		places = -int(math.Floor(math.Log10(value)))
	}
	return models.Round(value, places)
}
