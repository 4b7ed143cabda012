package economy

import (
	"cmp"
	"slices"

	"qauto-mcp/internal/models"
)

// fullTankError is the share of a tank by which two full fills are assumed to differ, since pumps cut off differently.
const fullTankError = 1.0 / 20

// tank is the log of one of a car's tanks, or a part of it.
type tank struct {
	fills []*fill
	spans []leg
	// legs are what the method counts: the spans, or for an estimate the drives from each reading to the next.
	legs []leg

	// These describe the tank, so every part has those of the whole log.
	fuel models.Fuel
	// readings are the legs from each reading to the next, complete or not.
	readings []leg
	// stretches cover the distance from its first reading to its last, and outside are the fills beyond those.
	stretches []stretch
	outside   []*fill
	method    models.FuelMethod
	// margin is the most fuel by which what the legs bought can differ from what they burnt.
	margin float64
	// rate is the fuel for one unit of distance over all legs. medianRate is that of the median leg.
	rate, medianRate float64
	usualFill        float64
}

// newTank joins the fills of one tank into legs, chooses its method, and marks its odd fills.
func newTank(fills []*fill) tank {
	joinTopUps(fills)
	t := tank{fills: fills, fuel: fills[0].fuel.Tank(), spans: completeLegs(legsBetween(fills, endsSpan))}
	largestFill := 0.0
	for _, f := range fills {
		t.fuel = cmp.Or(f.fuel, t.fuel) // petrol and diesel share a tank, which has the name of its latest fuel
		largestFill = max(largestFill, f.quantity)
	}

	t.readings = legsBetween(fills, endsLeg)
	if covered := distanceOf(t.spans); covered > 0 && 2*covered >= distanceOf(t.readings) {
		t.method, t.legs, t.margin = models.FullToFull, slices.Clone(t.spans), largestFill*fullTankError
	} else {
		t.method, t.legs, t.margin = models.Estimate, completeLegs(slices.Clone(t.readings)), largestFill
	}

	t.rate = ratio(sum(t.legs, leg.quantity), float64(distanceOf(t.legs)))
	t.medianRate, t.usualFill = medianRate(t.legs), usualFill(fills)
	markOddFills(fills)
	return t
}

// within returns the fills of these dates and the legs that end in them.
func (t tank) within(dates models.DateRange) tank {
	t.fills, t.spans, t.legs = within(t.fills, dates), within(t.spans, dates), within(t.legs, dates)
	return t
}

func (t tank) holds(f *fill) bool { return f.fuel.Tank() == t.fuel.Tank() }
