package economy

import (
	"cmp"
	"maps"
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
			all = append(all, t)
		}
	}
	all.addDrives(fills)
	return all
}

// tankOf returns one of a car's tanks, if any of the car's fills went into it. It has no drives yet.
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

// addDrives cuts the whole log into drives: legs that do not overlap, each with all that any tank took on the way.
// The tank with the most legs follows the driving best, so its legs are drives.
// Before and after them, as on a car that was converted to LPG, the other tanks' legs go on.
func (all tanks) addDrives(fills []*fill) {
	lead := all.withMostLegs()
	if lead == nil {
		return
	}
	ends := endsOf(all.legsBeyond(lead.legs))
	if len(ends) == 0 {
		lead.drives = lead.legs
		return
	}
	maps.Copy(ends, endsOf(lead.legs))

	// A fill after a missed one must be among a drive's own fills, because isComplete looks only at those.
	isOwn := func(f *fill) bool { return ends[f] || lead.holds(f) || f.MissedBefore && burns(f.fuel) }
	drives := legsBetween(lists.Filter(fills, isOwn), func(f *fill) bool { return ends[f] })
	for _, f := range fills {
		if !isOwn(f) {
			addOther(drives, f)
		}
	}
	for _, drive := range drives {
		t := &all[slices.IndexFunc(all, func(t tank) bool { return t.holds(drive.end()) })]
		// No tank would report a gap on the way from one tank to another, so such a drive is not counted.
		changesTank := !t.holds(drive.start)
		if !isComplete(drive.fills) || changesTank && t.isGap(drive) {
			t.breaks = append(t.breaks, drive)
		} else {
			t.drives = append(t.drives, drive)
		}
	}
}

// withMostLegs returns nil if no tank has a leg.
func (all tanks) withMostLegs() *tank {
	var best *tank
	most := 0
	for i, t := range all {
		if burns(t.fuel) && len(t.legs) > most {
			best, most = &all[i], len(t.legs)
		}
	}
	return best
}

// legsBeyond returns the legs of any tank that were driven wholly before or after these.
func (all tanks) legsBeyond(legs []leg) []leg {
	from, to := legs[0].start.Mileage, legs[len(legs)-1].end().Mileage
	var beyond []leg
	for _, t := range all {
		if burns(t.fuel) {
			beyond = append(beyond, lists.Filter(t.legs, func(l leg) bool {
				return (l.end().Mileage <= from || l.start.Mileage >= to) && l.distance() > 0
			})...)
		}
	}
	return beyond
}

func endsOf(legs []leg) map[*fill]bool {
	ends := map[*fill]bool{}
	for _, l := range legs {
		ends[l.start], ends[l.end()] = true, true
	}
	return ends
}
