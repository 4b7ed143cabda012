package logbook

import (
	"slices"

	"qauto-mcp/internal/models"
)

// LongestJump is how far a reading may be from the last before it is taken for a typo.
// Hosted QAuto never lowers a car's mileage, so a typo that gets in stays.
const LongestJump = 10_000

// isJump is the rule on a mistyped reading: it has a digit too many, or the one before it has a digit too few.
// A reading of 0 is not known, so nothing is far from it.
func isJump(from, to models.Mileage) bool { return from > 0 && to > 0 && to-from > LongestJump }

// IsJumpOverTime is isJump for a history, which allows a long way in a long time: people stop logging for a year.
func IsJumpOverTime(from, to models.Moment) bool {
	const mostInADay = 500
	return isJump(from.Mileage, to.Mileage) && int(to.Mileage-from.Mileage) > mostInADay*to.Date.DaysSince(from.Date)
}

// Jump is a reading that looks mistyped.
type Jump struct {
	violation
	// From is the known reading that it is far from. It is higher if Reading has a digit too few.
	Reading, From models.Mileage
	// FromFill says that From is a fill's reading, and not the car's own.
	FromFill bool
}

// checkJump judges a new reading at either end of the log. Between two fills, the order of readings is enough.
func (r Rules) checkJump(car models.Car, fill models.Expense, others []models.Expense) error {
	isKnown := slices.ContainsFunc(others, func(other models.Expense) bool { return other.Mileage == fill.Mileage })
	if r.Force || isKnown {
		return nil
	}
	switch previous, next := r.around(car, fill, others); {
	case !next.HasReading() && isJump(previous.Mileage, fill.Mileage):
		return Jump{Reading: fill.Mileage, From: previous.Mileage, FromFill: true}
	case !next.HasReading() && !previous.HasReading() && isJump(car.Mileage, fill.Mileage):
		return Jump{Reading: fill.Mileage, From: car.Mileage}
	case fill.ReportedAt >= car.UpdatedMileageAt.Date() && isJump(fill.Mileage, car.InitialMileage):
		return Jump{Reading: fill.Mileage, From: car.InitialMileage}
	}
	return nil
}

// checkEnds judges the first and the last reading of a log that many fills are added to.
func (r Rules) checkEnds(stored, added []models.Expense) error {
	all := merge(stored, added)
	if r.Force || len(all) < 2 {
		return nil
	}
	first, second, beforeLast, last := all[0], all[1], all[len(all)-2], all[len(all)-1]
	switch {
	case last.added && IsJumpOverTime(beforeLast.Moment(), last.Moment()):
		return Jump{Reading: last.Mileage, From: beforeLast.Mileage, FromFill: true}
	case first.added && IsJumpOverTime(first.Moment(), second.Moment()):
		return Jump{Reading: first.Mileage, From: second.Mileage, FromFill: true}
	}
	return nil
}
