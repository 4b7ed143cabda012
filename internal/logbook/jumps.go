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
	case r.Today.isSince(fill.ReportedAt, car.UpdatedMileageAt) && isJump(fill.Mileage, car.InitialMileage):
		return Jump{Reading: fill.Mileage, From: car.InitialMileage}
	}
	return nil
}

// checkEntryJump judges an entry's new reading, which raises the car's mileage and brings its reminders nearer.
func (r Rules) checkEntryJump(car models.Car, old, entry models.Dated) error {
	before, now := old.Moment(), entry.Moment()
	if r.Force || now.Mileage == before.Mileage && entry.Ref().CarID == old.Ref().CarID {
		return nil
	}
	// A somewhat lower reading may be that of an old bill with no date, but not one with a digit too few.
	tooLow := r.isFarBelow(car, before, now) && 5*now.Mileage < car.Mileage
	if tooLow || isJump(car.Mileage, now.Mileage) {
		return Jump{Reading: now.Mileage, From: car.Mileage}
	}
	return nil
}

// isFarBelow takes the car's mileage as the measure, unless that is the very reading which is being corrected.
func (r Rules) isFarBelow(car models.Car, old, now models.Moment) bool {
	return now.Mileage != old.Mileage && car.Mileage != old.Mileage &&
		isJump(now.Mileage, car.Mileage) && r.Today.isSince(now.Date, car.UpdatedMileageAt)
}

// checkEnds judges the first and the last reading of a log that many fills are added to.
func (r Rules) checkEnds(stored, added []models.Expense) error {
	if ends := r.farEnds(stored, added); len(ends) > 0 {
		return ends[0].jump()
	}
	return nil
}

// farEnd is an added fill at an end of the log, and the fill next to it, which it is too far from.
type farEnd struct{ outer, inner mergedFill }

func (end farEnd) jump() Jump {
	return Jump{Reading: end.outer.Mileage, From: end.inner.Mileage, FromFill: true}
}

// farEnds looks at the last fill, and then at the first of those that remain.
func (r Rules) farEnds(stored, added []models.Expense) (ends []farEnd) {
	if r.Force {
		return nil
	}
	all := merge(stored, added)
	if last := len(all) - 1; last > 0 && all[last].added && IsJumpOverTime(all[last-1].Moment(), all[last].Moment()) {
		ends, all = append(ends, farEnd{all[last], all[last-1]}), all[:last]
	}
	if len(all) > 1 && all[0].added && IsJumpOverTime(all[0].Moment(), all[1].Moment()) {
		ends = append(ends, farEnd{all[0], all[1]})
	}
	return ends
}
