package economy

import (
	"cmp"
	"slices"

	"qauto-mcp/internal/lists"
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
	// drives are those of the whole car that end at a fill of this tank; see addDrives.
	drives []leg
	// breaks would be drives, but their fuel is not all logged.
	breaks []leg

	// These describe the tank, so every part has those of the whole log.
	fuel   models.Fuel
	method models.FuelMethod
	// margin is the most fuel by which what the legs bought can differ from what they burnt.
	margin float64
	// rate is the fuel for one unit of distance over all legs. medianRate is that of the median leg.
	rate, medianRate float64
	usualFill        float64
}

// newTank joins the fills of one tank into legs, chooses its method, and marks its odd fills.
func newTank(fills []*fill) tank {
	allLegs := legsBetween(fills, endsLeg)
	whole := sum(allLegs, leg.distance)
	t := tank{
		fills: fills, spans: completeLegs(legsBetween(fills, endsSpan)), legs: completeLegs(allLegs),
		fuel: fills[0].fuel.Tank(), method: models.Estimate,
	}
	for _, f := range fills {
		t.fuel = cmp.Or(f.fuel, t.fuel)
		t.margin = max(t.margin, f.quantity)
	}
	if covered := sum(t.spans, leg.distance); covered > 0 && 2*covered >= whole {
		t.method, t.legs, t.margin = models.FullToFull, slices.Clone(t.spans), t.margin*fullTankError
	}
	t.rate = ratio(sum(t.legs, leg.quantity), float64(sum(t.legs, leg.distance)))
	t.medianRate, t.usualFill = medianRate(t.legs), usualFill(fills)
	markOddFills(fills)
	return t
}

// within returns the fills of these dates and the legs that end in them.
func (t tank) within(dates models.DateRange) tank {
	t.fills, t.spans = within(t.fills, dates), within(t.spans, dates)
	t.legs, t.drives = within(t.legs, dates), within(t.drives, dates)
	return t
}

func (t tank) holds(f *fill) bool { return f.fuel.Tank() == t.fuel.Tank() }

// burns is false for AdBlue, which is bought like a fuel but does not move the car.
func burns(fuel models.Fuel) bool { return fuel != models.AdBlue }

// inLiters reports whether a fuel belongs in a report's litre figures.
func inLiters(fuel models.Fuel) bool { return burns(fuel) && fuel.Unit() == models.Liter }

// tanks are all the tanks of one car.
type tanks []tank

// tanksOf splits a car's fills by tank.
func tanksOf(fills []*fill) tanks {
	var all tanks
	for _, name := range models.Fuel("").Choices() {
		isOwn := func(f *fill) bool { return f.fuel.Tank() == models.Fuel(name) }
		own := lists.Filter(fills, isOwn)
		if len(own) == 0 {
			continue
		}
		t := newTank(own)
		for _, f := range fills {
			if !isOwn(f) {
				addOther(t.legs, f)
				addOther(t.spans, f)
			}
		}
		t.markOddSpans()
		all = append(all, t)
	}
	all.addDrives(fills)
	return all
}

func (all tanks) within(dates models.DateRange) tanks {
	parts := make(tanks, len(all))
	for i, t := range all {
		parts[i] = t.within(dates)
	}
	return parts
}

// mainFirst returns the tanks that have fills. The first is the main one: the one with the most litres, if any has litres.
func (all tanks) mainFirst() tanks {
	rank := func(t tank) float64 {
		switch {
		case inLiters(t.fuel):
			return quantityOf(t.fills)
		case burns(t.fuel):
			return -1
		}
		return -2
	}
	filled := lists.Filter(all, func(t tank) bool { return len(t.fills) > 0 })
	slices.SortStableFunc(filled, func(a, b tank) int { return cmp.Compare(rank(b), rank(a)) })
	return filled
}

// main is the first tank, or an empty one.
func (all tanks) main() tank {
	if len(all) == 0 {
		return tank{method: models.Estimate}
	}
	return all[0]
}
