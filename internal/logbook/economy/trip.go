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

// priceTrip sets what a distance costs at the latest prices, and each tank's part of that.
func (all tanks) priceTrip(car *models.CarReport, distance models.TripDistance) {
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
	total := 0.0
	for i, t := range all {
		cost := share * quantityOf(lists.Filter(taken, t.holds)) * t.latestPrice()
		car.Fuels[i].TripCost = Rounded(cost, Decimals)
		total += cost
	}
	car.TripCost = Rounded(total, Decimals)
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

// Trip tells how far a car's TripCost can be trusted.
type Trip struct {
	Car    models.CarReport
	Margin float64
	// Fuels are those that the trip burns.
	Fuels []models.FuelFigures
	// IfFillsMissing is the higher cost if the suspected gaps are real, or 0.
	IfFillsMissing float64
}

// tripsIn returns the trip in each car that has a price for it, cheapest first.
func tripsIn(cars []models.CarReport) []Trip {
	isBurnt := func(f models.FuelFigures) bool { return burns(f.Fuel) && f.TripCost > 0 }
	var trips []Trip
	for _, car := range ranked(cars, func(car models.CarReport) float64 { return car.TripCost }) {
		trip := Trip{Car: car, Margin: car.TripCost * MarginShare(car), Fuels: lists.Filter(car.Fuels, isBurnt)}
		if rise := ratio(car.LitersPer100KmWithoutGaps, car.LitersPer100Km); rise > 1 {
			trip.IfFillsMissing = car.TripCost * rise
		}
		trips = append(trips, trip)
	}
	return trips
}
