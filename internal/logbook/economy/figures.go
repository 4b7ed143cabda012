package economy

import "qauto-mcp/internal/models"

// topUpFactor is how far a figure that rests on one tank or less may be from the usual consumption.
const topUpFactor = 2

// driving holds unrounded sums over legs. Unlike ratios, they can be added over cars.
type driving struct {
	distance         int
	quantity, margin float64
	// expected is the quantity at the tank's usual rate.
	expected float64
	cost     float64
}

func (t tank) driving() driving { return t.drivingOn(t.legs) }

func (t tank) drivingOn(legs []leg) driving {
	distance := distanceOf(legs)
	if distance == 0 {
		return driving{}
	}
	return driving{
		distance: distance, quantity: sum(legs, leg.quantity), margin: t.margin + sum(legs, leg.oddQuantity),
		expected: t.rate * float64(distance), cost: sum(legs, leg.cost),
	}
}

func (d driving) plus(other driving) driving {
	d.distance += other.distance
	d.quantity += other.quantity
	d.margin += other.margin
	d.expected += other.expected
	d.cost += other.cost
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
	return Rounded(us, Decimals), Rounded(uk, Decimals)
}

func per100Km(quantity float64, distance int, unit models.DistanceUnits) float64 {
	return Rounded(ratio(quantity, float64(distance)*unit.Km()/100), Decimals)
}

// totals holds the unrounded sums behind models.Figures.
type totals struct {
	// These cover all tanks.
	fills  int
	cost   float64
	driven driving

	// These cover the main tank, if it takes litres.
	liters, paidLiters, litersCost float64
	burnt                          driving
}

func (all tanks) totals() totals {
	var sums totals
	for _, t := range all {
		sums.driven = sums.driven.plus(t.drivingOn(t.drives))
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
		Fills:        t.fills,
		Liters:       Rounded(t.liters, Decimals),
		TotalCost:    Rounded(t.cost, Decimals),
		AveragePrice: Rounded(ratio(t.litersCost, t.paidLiters), PriceDecimals),
		Distance:     t.driven.distance,
	}
	figures.LitersPer100Km, figures.MarginPer100Km = t.burnt.per100Km(unit)
	if t.driven.isKnown() {
		figures.CostPerDistance = Rounded(t.driven.cost/float64(t.driven.distance), PriceDecimals)
	}
	return figures
}

func (all tanks) period(name string, unit models.DistanceUnits) models.Period {
	period := models.Period{Period: name, Figures: all.totals().figures(unit)}
	if main := all.main(); main.fuel.Unit() != models.Liter {
		period.Per100Km, period.MarginPer100Km = main.driving().per100Km(unit)
	}
	return period
}

func (t tank) figures(unit models.DistanceUnits) models.FuelFigures {
	figures := models.FuelFigures{
		Fuel: t.fuel, Unit: t.fuel.Unit(), Fills: len(t.fills), Method: t.method,
		Quantity:    Rounded(quantityOf(t.fills), Decimals),
		TotalCost:   Rounded(costOf(t.fills), Decimals),
		LatestPrice: Rounded(t.latestPrice(), PriceDecimals),
	}
	figures.Per100Km, figures.MarginPer100Km = t.driving().per100Km(unit)
	return figures
}
