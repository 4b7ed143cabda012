package economy

import (
	"cmp"
	"slices"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
)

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
		if t, found := tankOf(fills, models.Fuel(name)); found {
			t.stretches, t.outside = t.cutIntoStretches(), t.fillsOutside()
			all = append(all, t)
		}
	}
	return all
}

// tankOf returns one of a car's tanks, if any of the car's fills went into it.
func tankOf(fills []*fill, name models.Fuel) (t tank, found bool) {
	own := lists.Filter(fills, func(f *fill) bool { return f.fuel.Tank() == name })
	if len(own) == 0 {
		return t, false
	}
	t = newTank(own)
	for _, f := range fills {
		if !t.holds(f) {
			addOther(t.legs, f)
			addOther(t.spans, f)
			addOther(t.readings, f)
		}
	}
	t.markOddSpans()
	return t, true
}

func (all tanks) within(dates models.DateRange) tanks {
	parts := make(tanks, len(all))
	for i, t := range all {
		parts[i] = t.within(dates)
	}
	return parts
}

// mainFirst returns the tanks that have fills.
// The first is the main one: the one with the most litres, if any has litres.
func (all tanks) mainFirst() tanks {
	// Tanks of litres come first, then those of kWh or kg, and AdBlue is last.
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

// current is the tank that the car mostly runs on now. That is the one with the latest leg, unless another tank was
// filled again and again on that leg.
func (all tanks) current() tank {
	measured := lists.Filter(all, func(t tank) bool { return burns(t.fuel) && len(t.legs) > 0 })
	if len(measured) == 0 {
		return tank{}
	}
	lastLeg := func(t tank) leg { return t.legs[len(t.legs)-1] }
	current := slices.MaxFunc(measured, func(a, b tank) int {
		return cmp.Compare(lastLeg(a).end().Mileage, lastLeg(b).end().Mileage)
	})
	for _, t := range measured {
		if last := lastLeg(current); len(lists.Filter(last.others, t.holds)) > len(last.fills) {
			return t
		}
	}
	return current
}
