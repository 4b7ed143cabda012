package economy

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
)

// What fuel costs for a distance. Each tank's cost lies along the odometer, so tanks that are filled at different
// times can be added up over any part of it.

// section is a part of the odometer.
type section struct{ from, to models.Mileage }

func (s section) length() int { return int(max(0, s.to-s.from)) }

func (s section) overlap(other section) section {
	return section{max(s.from, other.from), min(s.to, other.to)}
}

// lengthOfAll counts each km once. It sorts its argument.
func lengthOfAll(sections []section) (length int) {
	slices.SortFunc(sections, func(a, b section) int { return cmp.Compare(a.from, b.from) })
	var reached models.Mileage
	for _, s := range sections {
		length += section{max(s.from, reached), s.to}.length()
		reached = max(reached, s.to)
	}
	return length
}

// stretch is a section between two readings of one tank.
type stretch struct {
	section
	// measured says that it is one of the tank's legs. priced says that all its fuel is logged; otherwise cost is a guess.
	measured, priced bool
	cost             float64
	onOneFuel        bool
}

func (t tank) cutIntoStretches() (stretches []stretch) {
	of := func(l leg) stretch {
		missed := lists.Filter(l.fills, func(f *fill) bool { return f.MissedBefore })
		return stretch{
			section: section{l.start.Mileage, l.end().Mileage}, onOneFuel: l.isOnOneFuel(),
			cost: costOf(l.fills) + costOf(missed), // a missed fill was perhaps like the next one
		}
	}
	legs := t.legs
	var reached models.Mileage
	for _, between := range t.readings {
		if len(legs) > 0 && legs[0].start == between.start {
			s := of(legs[0])
			// Between two full tanks, too little fuel can only mean a missing fill.
			s.measured, s.priced = true, t.method == models.Estimate || !t.isGap(legs[0])
			stretches, reached, legs = append(stretches, s), s.to, legs[1:]
		} else if between.end().Mileage > reached {
			stretches = append(stretches, of(between))
		}
	}
	return stretches
}

// fillsOutside returns the fills that are on no stretch. The first of a tank that has legs replaced fuel from before the
// log, so it is left out.
func (t tank) fillsOutside() []*fill {
	if len(t.legs) == 0 {
		return t.fills
	}
	first, last := slices.Index(t.fills, t.readings[0].start), slices.Index(t.fills, t.readings[len(t.readings)-1].end())
	return slices.Concat(t.fills[1:first+1], t.fills[last+1:])
}

// stretchesIn returns those that end in a section, or run through it.
func (t tank) stretchesIn(window section) []stretch {
	first := sort.Search(len(t.stretches), func(i int) bool { return t.stretches[i].to > window.from })
	rest := t.stretches[first:]
	count := sort.Search(len(rest), func(i int) bool { return rest[i].from >= window.to && rest[i].to > window.to })
	return rest[:count]
}

// costOver returns what a tank's fuel cost over a section. A car takes less of it where it has another fuel too, so
// the two kinds of stretch are kept apart.
func (t tank) costOver(window section) (cost float64) {
	stretches := t.stretchesIn(window)
	for _, onOneFuel := range []bool{true, false} {
		var priced, unpriced fuelCost
		for _, s := range stretches {
			part := fuelCost{cost: s.cost, covered: s.overlap(window).length()}
			if part.covered < s.length() {
				part.cost *= float64(part.covered) / float64(s.length())
			}
			switch {
			case s.onOneFuel != onOneFuel:
			case s.priced:
				priced = priced.plus(part)
			default:
				unpriced = unpriced.plus(part)
			}
		}
		// Where a receipt is missing, the fuel cost what it did elsewhere. A short stretch says too little of a second fuel.
		const longest = 2
		if priced.covered > 0 && (onOneFuel || unpriced.covered <= longest*priced.covered) {
			unpriced.cost = priced.perDistance() * float64(unpriced.covered)
		}
		cost += priced.cost + unpriced.cost
	}
	return cost
}

// fuelCost is what all of a car's tanks cost over the distance that they cover together.
type fuelCost struct {
	cost    float64
	covered int
	// measured is the part of covered that has no missing fill.
	measured int
}

func (f fuelCost) plus(other fuelCost) fuelCost {
	return fuelCost{f.cost + other.cost, f.covered + other.covered, f.measured + other.measured}
}

func (f fuelCost) perDistance() float64 { return ratio(f.cost, float64(f.covered)) }

// fuelCost takes the tanks of a whole log. It has no cost if the dates have no more than a top-up.
func (all tanks) fuelCost(dates models.DateRange) (total fuelCost) {
	window := all.window(dates)
	var covered, measured []section
	var unmeasured []*fill
	for _, t := range all {
		unmeasured = append(unmeasured, within(t.outside, dates)...)
		if len(t.legs) == 0 {
			continue
		}
		total.cost += t.costOver(window)
		for _, s := range t.stretchesIn(window) {
			if burns(t.fuel) {
				covered = append(covered, s.overlap(window))
			}
			if burns(t.fuel) && s.measured {
				measured = append(measured, s.overlap(window))
			}
		}
	}
	total.covered, total.measured = lengthOfAll(covered), lengthOfAll(measured)
	// Such a fill has no distance of its own, but another tank's readings may show where it was.
	total.cost += costOf(lists.Filter(unmeasured, func(f *fill) bool {
		return slices.ContainsFunc(covered, func(s section) bool { return s.from < f.place && f.place <= s.to })
	}))
	if !all.within(dates).hasConsumption() {
		return fuelCost{measured: total.measured}
	}
	return total
}

func (all tanks) hasConsumption() bool {
	return slices.ContainsFunc(all, func(t tank) bool { return burns(t.fuel) && t.driving().isKnown() })
}

// window is the section of some dates: from the end of the last leg before them, to the end of the last one in them.
func (all tanks) window(dates models.DateRange) section {
	endBy := func(day models.Date) (end models.Mileage) {
		for _, t := range all {
			if legs := within(t.legs, models.DateRange{To: day}); burns(t.fuel) && len(legs) > 0 {
				end = max(end, legs[len(legs)-1].end().Mileage)
			}
		}
		return end
	}
	window := section{to: math.MaxInt32}
	if dates.From != "" {
		window.from = endBy(dates.From.AddDays(-1))
	}
	if dates.To != "" {
		window.to = endBy(dates.To)
	}
	return window
}
