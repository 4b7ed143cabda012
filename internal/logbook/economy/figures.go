package economy

import (
	"math"

	"qauto-mcp/internal/models"
)

// topUpFactor is how far a figure that rests on one tank or less may be from the usual consumption.
const topUpFactor = 2

// driving holds unrounded sums over legs. Unlike ratios, they can be added over cars.
type driving struct {
	distance         int
	quantity, margin float64
	// expected is the quantity at the tank's usual rate.
	expected float64
}

func (t tank) driving() driving { return t.drivingOn(t.legs) }

func (t tank) drivingOn(legs []leg) driving {
	distance := distanceOf(legs)
	if distance == 0 {
		return driving{}
	}
	margin := t.margin
	if t.method == models.Estimate { // after each missed fill, the tank's level is unknown once more
		margin *= max(1, math.Sqrt(float64(countRuns(legs))/2))
	}
	return driving{
		distance: distance, quantity: sum(legs, leg.quantity), margin: margin + sum(legs, leg.oddQuantity),
		expected: t.rate * float64(distance),
	}
}

func (d driving) plus(other driving) driving {
	d.distance += other.distance
	d.quantity += other.quantity
	d.margin += other.margin
	d.expected += other.expected
	return d
}

// isKnown is false without a distance. It is also false for a top-up, which shows what was put in
// and not what was burnt: there the quantity is within its own margin, and far from the expected one.
func (d driving) isKnown() bool {
	return d.quantity > d.margin || d.quantity > 0 && isNear(d.quantity, d.expected, topUpFactor)
}

// per100Km returns the consumption and its margin, or zeros if it is not known.
func (d driving) per100Km(unit models.DistanceUnits) (consumption, margin float64) {
	if !d.isKnown() {
		return 0, 0
	}
	return per100Km(d.quantity, d.distance, unit), per100Km(d.margin, d.distance, unit)
}

// mpg returns miles per US gallon and per UK gallon, or zeros if the consumption is not known.
func (d driving) mpg(unit models.DistanceUnits) (us, uk float64) {
	if !d.isKnown() {
		return 0, 0
	}
	milesPerLiter := float64(d.distance) * unit.Km() / models.KmPerMile / d.quantity
	us, uk = milesPerLiter*models.LitersPerUSGallon, milesPerLiter*models.LitersPerUKGallon
	return us, uk
}

func per100Km(quantity float64, distance int, unit models.DistanceUnits) float64 {
	return ratio(quantity, float64(distance)*unit.Km()/100)
}

// totals holds the unrounded sums behind models.Figures.
type totals struct {
	// These cover all tanks.
	fills  int
	cost   float64
	driven fuelCost

	// These cover the main tank, if it takes litres.
	liters, paidLiters, litersCost float64
	burnt                          driving
}

// totals takes the tanks of a whole log.
func (all tanks) totals(dates models.DateRange) totals {
	sums := totals{driven: all.fuelCost(dates)}
	all = all.within(dates).mainFirst()
	for _, t := range all {
		sums.fills += len(t.fills)
		sums.cost += costOf(t.fills)
	}
	if main := all.main(); inLiters(main.fuel) {
		sums.liters, sums.paidLiters = quantityOf(main.fills), quantityOf(paidFills(main.fills))
		sums.litersCost = costOf(main.fills)
		sums.burnt = main.driving()
	}
	return sums
}

func (t *totals) add(other totals) {
	t.fills += other.fills
	t.cost += other.cost
	t.driven = t.driven.plus(other.driven)
	t.liters += other.liters
	t.paidLiters += other.paidLiters
	t.litersCost += other.litersCost
	t.burnt = t.burnt.plus(other.burnt)
}

func (t totals) figures(unit models.DistanceUnits) models.Figures {
	figures := models.Figures{
		Fills:           t.fills,
		Liters:          t.liters,
		TotalCost:       t.cost,
		AveragePrice:    ratio(t.litersCost, t.paidLiters),
		Distance:        t.driven.measured,
		CostPerDistance: t.driven.perDistance(),
	}
	figures.LitersPer100Km, figures.MarginPer100Km = t.burnt.per100Km(unit)
	return figures
}

// period gives the consumption of the fuel that the car took most of then.
func (all tanks) period(name string, dates models.DateRange, unit models.DistanceUnits) models.Period {
	period := models.Period{Period: name, Figures: all.totals(dates).figures(unit)}
	main := all.within(dates).mainFirst().main()
	if len(all) > 1 || main.fuel.Unit() != models.Liter {
		period.Fuel = main.fuel
	}
	if main.fuel.Unit() != models.Liter {
		period.Per100Km, period.MarginPer100Km = main.driving().per100Km(unit)
		period.Quantity, period.AveragePrice = quantityOf(main.fills), averagePrice(main.fills)
	}
	return period
}

func (t tank) figures(unit models.DistanceUnits) models.FuelFigures {
	figures := models.FuelFigures{
		Fuel: t.fuel, Unit: t.fuel.Unit(), Fills: len(t.fills), Method: t.method,
		Quantity:    quantityOf(t.fills),
		TotalCost:   costOf(t.fills),
		LatestPrice: t.latestPrice(),
	}
	figures.Per100Km, figures.MarginPer100Km = t.driving().per100Km(unit)
	return figures
}
