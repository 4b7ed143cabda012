package economy

import (
	"cmp"
	"math"
	"slices"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
)

// RoughShare is the margin, as a share of its figure, from which an estimate is rough.
const RoughShare = 0.1

// Entry is the part of either report that is about one car.
type Entry interface{ Which() models.ReportedCar }

// ranked returns the cars that have a figure, lowest first. Sold cars are left out while any is still owned.
func ranked[Car Entry](cars []Car, figure func(Car) float64) []Car {
	if owned := lists.Filter(cars, func(car Car) bool { return car.Which().SoldOn == "" }); len(owned) > 0 {
		cars = owned
	}
	cars = lists.Filter(cars, func(car Car) bool { return figure(car) > 0 })
	slices.SortStableFunc(cars, func(a, b Car) int { return cmp.Compare(figure(a), figure(b)) })
	return cars
}

// answers are what a fuel report was probably asked for: the cost of the trip, and which car is cheaper.
func answers(cars []models.CarReport) []Note {
	var notes []Note
	if trips := tripsIn(cars); len(trips) > 0 {
		notes = append(notes, TripCosts{trips})
	}
	if cars := ranked(cars, func(car models.CarReport) float64 { return car.CostPerDistance }); len(cars) > 1 {
		notes = append(notes, cheapestToRun(cars[0], cars[1:]))
	}
	return notes
}

// cheapestToRun is sure only if no margin and no gap could make another car as cheap.
func cheapestToRun(best models.CarReport, others []models.CarReport) CheapestToRun {
	rounding := math.Pow10(-PriceDecimals)
	atWorst := best.CostPerDistance*(1+MarginShare(best)+unloggedShare(best)) + rounding
	for _, other := range others {
		if other.CostPerDistance*(1-MarginShare(other)) <= atWorst {
			return CheapestToRun{Best: best, Next: other}
		}
	}
	return CheapestToRun{Best: best, Next: others[0], Sure: true}
}

// MarginShare is the margin of a car's costs, as a share of them. Each fuel weighs by what was spent on it,
// and one without a consumption is wholly uncertain.
func MarginShare(car models.CarReport) float64 {
	uncertain := sum(car.Fuels, func(f models.FuelFigures) float64 {
		return f.TotalCost * cmp.Or(ratio(f.MarginPer100Km, f.Per100Km), 1)
	})
	return ratio(uncertain, car.TotalCost)
}

// caveats says once what the figures of any of the cars rest on.
func caveats(cars []models.CarReport) []Note {
	var twoFuels, assumed, rough bool
	for _, car := range cars {
		for _, f := range MeasuredFuels(car) {
			twoFuels = twoFuels || HasTwoFuels(car)
			if f.Method == models.FullToFull {
				assumed = true
			} else if f.MarginPer100Km >= RoughShare*f.Per100Km && len(car.Tanks) == 0 {
				rough = true
			}
		}
	}
	var notes []Note
	if twoFuels {
		notes = append(notes, TwoFuels)
	}
	if assumed {
		notes = append(notes, MarginAssumed)
	}
	if rough {
		notes = append(notes, FullTanksNotMarked)
	}
	return notes
}

// mainFuel is the fuel that a car's periods give the consumption of. It is empty if no fuel moves the car.
func mainFuel(car models.CarReport) models.FuelFigures {
	if len(car.Fuels) == 0 || !burns(car.Fuels[0].Fuel) {
		return models.FuelFigures{}
	}
	return car.Fuels[0]
}

// MeasuredFuels returns the fuels that move a car and have a consumption.
func MeasuredFuels(car models.CarReport) []models.FuelFigures {
	return lists.Filter(car.Fuels, func(f models.FuelFigures) bool { return burns(f.Fuel) && f.Per100Km > 0 })
}

// HasTwoFuels reports whether more than one fuel moves a car.
func HasTwoFuels(car models.CarReport) bool {
	return len(lists.Filter(car.Fuels, func(f models.FuelFigures) bool { return burns(f.Fuel) })) > 1
}

// IsUnlikely reports whether the fills of a file have given a car a consumption that no car or lorry has.
// A second fuel, or a short log, can give any.
func IsUnlikely(car models.CarReport, newFills int) bool {
	const shortLog = 3
	likely := models.Range{Min: 1, Max: 70}
	return len(car.Fuels) == 1 && newFills > shortLog && car.LitersPer100Km > 0 && !likely.Contains(car.LitersPer100Km)
}
