package economy

import (
	"maps"
	"slices"

	"qauto-mcp/internal/lists"
)

// addDrives cuts the whole log into drives: legs that do not overlap, each with all that any tank took on the way.
// The tank with the most legs follows the driving best, so its legs are drives.
// Before and after them, as on a car that was converted to LPG, the other tanks' legs go on.
func (all tanks) addDrives(fills []*fill) {
	lead := all.mostFilled()
	if lead == nil {
		return
	}
	ends := endsOf(all.legsBeyond(lead.legs))
	if len(ends) == 0 {
		lead.drives = lead.legs
		return
	}
	maps.Copy(ends, endsOf(lead.legs))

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
		if !isComplete(drive.fills) || !t.holds(drive.start) && t.isGap(drive) {
			t.breaks = append(t.breaks, drive)
		} else {
			t.drives = append(t.drives, drive)
		}
	}
}

// mostFilled is the tank with the most legs, or nil if none has any.
func (all tanks) mostFilled() *tank {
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
