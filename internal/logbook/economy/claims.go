package economy

import (
	"cmp"
	"slices"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
)

// RoughShare is the margin, as a share of its figure, from which an estimate is rough.
const RoughShare = 0.1

// Entry is the part of either report that is about one car.
type Entry interface{ Which() models.ReportedCar }

// owned leaves out the sold cars, while any is still owned.
func owned[Car Entry](cars []Car) []Car {
	if unsold := lists.Filter(cars, func(car Car) bool { return car.Which().SoldOn == "" }); len(unsold) > 0 {
		return unsold
	}
	return cars
}

// answers are what a fuel report was probably asked for: the cost of the trip, the cheapest station or the cheapest car.
func answers(cars []models.CarReport, rivals []rival, options models.ReportOptions) (notes []Note) {
	trips := lists.Filter(owned(cars), func(car models.CarReport) bool { return car.TripCost > 0 })
	slices.SortStableFunc(trips, func(a, b models.CarReport) int { return cmp.Compare(a.TripCost, b.TripCost) })
	if len(trips) > 0 {
		notes = append(notes, TripCosts{trips})
	}
	if options.GroupBy == models.ByStation {
		notes = append(notes,
			CheapestStations{lists.Filter(cars, func(car models.CarReport) bool { return len(car.Stations) > 0 })})
	}
	if comparison, found := compare(rivals, options.Dates); found {
		notes = append(notes, CheapestToRun{comparison})
	}
	return notes
}

// Rate is a car's cost per distance, and how far that may be off.
type Rate struct {
	CarID         models.ID
	Value, Margin float64
}

// rival is a car whose Rate can be asked for any dates.
type rival struct {
	models.ReportedCar
	logged models.DateRange
	rateIn func(models.DateRange) Rate
}

// Comparison has the cheapest car and the next one. Sure says that the logs are good enough to tell them apart.
type Comparison struct {
	Best, Next Rate
	// Dates are those that the cars share, if none were asked for and they share any.
	Dates models.DateRange
	Sure  bool
}

// compare takes the latest 12 months that the cars share, unless dates are given. Old years have other prices.
func compare(cars []rival, dates models.DateRange) (Comparison, bool) {
	cars = lists.Filter(owned(cars), func(car rival) bool { return car.rateIn(dates).Value > 0 })
	if len(cars) < 2 {
		return Comparison{}, false
	}
	if dates != (models.DateRange{}) {
		return rank(cars, func(rival) models.DateRange { return dates })
	}
	shared := cars[0].logged
	for _, car := range cars {
		shared = models.DateRange{From: max(shared.From, car.logged.From), To: min(shared.To, car.logged.To)}
	}
	shared = lastYearOf(shared)
	if comparison, found := rank(cars, func(rival) models.DateRange { return shared }); found {
		comparison.Dates = shared
		return comparison, true
	}
	comparison, found := rank(cars, func(car rival) models.DateRange { return lastYearOf(car.logged) })
	comparison.Sure = false
	return comparison, found
}

// rank needs a rate of every car.
func rank(cars []rival, datesOf func(rival) models.DateRange) (Comparison, bool) {
	rates := make([]Rate, len(cars))
	for i, car := range cars {
		if rates[i] = car.rateIn(datesOf(car)); rates[i].Value == 0 {
			return Comparison{}, false
		}
		rates[i].CarID = car.CarID
	}
	slices.SortStableFunc(rates, func(a, b Rate) int { return cmp.Compare(a.Value, b.Value) })
	best := rates[0]
	if near, found := lists.Find(rates[1:],
		func(other Rate) bool { return other.Value-other.Margin <= best.Value+best.Margin }); found {
		return Comparison{Best: best, Next: near}, true
	}
	return Comparison{Best: best, Next: rates[1], Sure: true}, true
}

// runningCost takes the tanks of a whole log. Its margin also holds the fuel that suspected gaps may hide.
func (all tanks) runningCost(dates models.DateRange) Rate {
	var uncertain, spent float64
	for _, t := range all.within(dates) {
		driven := t.driving()
		hidden := sum(lists.Filter(t.legs, t.isGap),
			func(l leg) float64 { return t.medianRate*float64(l.distance()) - l.quantity() })
		uncertain += costOf(t.fills) * cmp.Or(ratio(driven.margin+hidden, driven.quantity), 1)
		spent += costOf(t.fills)
	}
	value := all.fuelCost(dates).perDistance()
	return Rate{Value: value, Margin: value * ratio(uncertain, spent)}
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
