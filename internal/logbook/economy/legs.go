package economy

import (
	"slices"
	"sort"

	"qauto-mcp/internal/models"
)

// leg is a drive from one fill of a tank to a later one. A leg from a full fill to the next full one is called a span.
type leg struct {
	start *fill
	// fills replace what the drive burnt: all of this tank after the start, up to and including the end.
	fills []*fill
	// others are what went into the car's other tanks on the way.
	others []*fill
}

func (l leg) end() *fill        { return l.fills[len(l.fills)-1] }
func (l leg) date() models.Date { return l.end().ReportedAt }
func (l leg) distance() int     { return int(l.end().Mileage - l.start.Mileage) }
func (l leg) quantity() float64 { return quantityOf(l.fills) }

func distanceOf(legs []leg) int { return sum(legs, leg.distance) }

func (l leg) isOnOneFuel() bool {
	return !slices.ContainsFunc(l.others, func(f *fill) bool { return burns(f.fuel) })
}

// isComplete is false where the user said that a fill is not in the log.
func isComplete(fills []*fill) bool {
	return !slices.ContainsFunc(fills, func(f *fill) bool { return f.MissedBefore })
}

// legsBetween cuts one tank's fills into legs, at each fill that can be the end of one.
func legsBetween(fills []*fill, isEnd func(*fill) bool) []leg {
	legs := make([]leg, 0, len(fills))
	start := -1
	for i, f := range fills {
		if !isEnd(f) {
			continue
		}
		if start >= 0 {
			legs = append(legs, leg{start: fills[start], fills: fills[start+1 : i+1]})
		}
		start = i
	}
	return legs
}

func endsLeg(f *fill) bool  { return f.trusted && !f.toppedUp }
func endsSpan(f *fill) bool { return endsLeg(f) && f.full }

// joinTopUps makes one stop of a tank's fills at one reading. Together they replace what the drive there burnt, and if
// one of them filled the tank, it is full after the last.
func joinTopUps(fills []*fill) {
	var before *fill
	for _, f := range fills {
		if !f.trusted {
			continue
		}
		if before != nil && before.Mileage == f.Mileage {
			before.toppedUp, f.full = true, f.full || before.full
		}
		before = f
	}
}

// completeLegs reuses the list that it is given.
func completeLegs(legs []leg) []leg {
	return slices.DeleteFunc(legs, func(l leg) bool { return !isComplete(l.fills) })
}

// addOther gives a fill of another tank to the leg on which it lies, if there is one.
func addOther(legs []leg, other *fill) {
	i := sort.Search(len(legs), func(i int) bool { return legs[i].end().Mileage >= other.place })
	if i < len(legs) && legs[i].start.Mileage < other.place {
		legs[i].others = append(legs[i].others, other)
	}
}

// countRuns counts the unbroken rows of legs. Inside one, the errors at the legs' ends cancel.
func countRuns(legs []leg) (runs int) {
	for i, l := range legs {
		if i == 0 || legs[i-1].end() != l.start {
			runs++
		}
	}
	return runs
}
