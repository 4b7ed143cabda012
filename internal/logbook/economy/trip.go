package economy

import (
	"math"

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

// priceTrip sets what a distance costs now: at the consumption of the latest 12 months, and the latest prices.
func (all tanks) priceTrip(car *models.CarReport, distance models.TripDistance) {
	current := all.current()
	legs := current.usualLegs()
	if recent := within(legs, lastYearOf(datesOf(legs))); current.drivingOn(recent).isKnown() {
		legs = recent
	}
	var taken []*fill
	for _, l := range legs {
		taken = append(append(taken, l.fills...), l.others...)
	}
	share := ratio(float64(distance), float64(distanceOf(legs)))
	for i, t := range all {
		car.Fuels[i].TripCost = share * quantityOf(lists.Filter(taken, t.holds)) * t.latestPrice()
		car.TripCost += car.Fuels[i].TripCost
		// A second fuel is bought seldom, so these legs may have one fill of it more or less than they burnt.
		if burns(t.fuel) && t.fuel != current.fuel && t.lastedInto(legs) {
			car.TripCostMargin += share * t.usualFill * t.latestPrice()
		}
	}
	car.TripCostMargin += car.TripCost * current.spread(legs)
}

// lastedInto reports whether a tank was still filled while another's legs were driven, or just before.
func (t tank) lastedInto(legs []leg) bool {
	return t.fills[len(t.fills)-1].date() >= legs[0].start.date().AddDays(-maxDaysOutside)
}

// spread is the share by which single tanks differ from their mean. One trip is like one tank, and not like the mean.
func (t tank) spread(legs []leg) float64 {
	const (
		// fewTanks say nothing about the seasons, which move the consumption by about seasons.
		fewTanks, seasons = 6, 0.15
		// Two standard deviations hold about 19 tanks of 20.
		deviations = 2
		// Without marks, one leg shows what was bought. It takes this many usual fills to show what was burnt.
		fillsInOne = 3
	)
	var rates []float64
	var quantity, distance float64
	for _, l := range legs {
		quantity, distance = quantity+l.quantity(), distance+float64(l.distance())
		if distance > 0 && (t.method == models.FullToFull || quantity >= fillsInOne*t.usualFill) {
			rates, quantity, distance = append(rates, quantity/distance), 0, 0
		}
	}
	driven := t.drivingOn(legs)
	least := max(fullTankError, ratio(driven.margin, driven.quantity))
	if len(rates) < fewTanks {
		return max(least, seasons)
	}
	mean := ratio(driven.quantity, float64(driven.distance))
	variance := sum(rates, func(rate float64) float64 { return (rate - mean) * (rate - mean) }) / float64(len(rates)-1)
	return max(least, deviations*math.Sqrt(variance)/mean)
}
