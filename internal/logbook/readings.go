package logbook

import (
	"cmp"
	"math"
	"slices"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
)

// NearReadings is how many readings on each side of a fill the rules need. Each of a car's five tanks may have been
// filled at one reading, and one more may be the fill's own old one.
const NearReadings = 6

// Conflict reports whether two fills of a car cannot both be right. This is the rule that readings rise from day to
// day. Those of one day may come in any order. At one reading, different tanks may be filled, and a tank topped up.
func (r Rules) Conflict(car models.Car, a, b models.Expense) bool {
	switch {
	case !a.HasReading() || !b.HasReading():
		return false
	case a.Mileage == b.Mileage:
		return r.OneTank || SameFill(car, a, b) || car.SameTank(a, b) && !r.Force && !mayBeTopUp(a, b)
	}
	return a.ReportedAt != b.ReportedAt && (a.ReportedAt < b.ReportedAt) != (a.Mileage < b.Mileage)
}

// mayBeTopUp takes two fills of one tank at one reading. A battery is charged in any parts while the car stands. Fuel
// is topped up at once, and two tankfuls do not fit in: otherwise the second is a correction, or has a copied reading.
func mayBeTopUp(a, b models.Expense) bool {
	days := a.ReportedAt.DaysSince(b.ReportedAt)
	return a.Fuel == models.Electric || a.Full == models.No || b.Full == models.No ||
		-1 <= days && days <= 1 && !aboutAsLarge(a, b)
}

func aboutAsLarge(a, b models.Expense) bool { return isWithin(a.Bought(), b.Bought(), 0.15) }

// isWithin reports whether two amounts differ by at most a share of the larger.
func isWithin(a, b, share float64) bool { return math.Abs(a-b) <= share*max(a, b) }

// OutOfOrder is a fill whose reading does not fit the car's others.
type OutOfOrder struct {
	violation
	// With is a fill that Fill is in Conflict with. If it is of the same day, it has the same reading.
	Fill, With models.Expense
	// Previous and Next are the nearest fills on an earlier and a later day. One that there is none of has no reading.
	Previous, Next models.Expense
	// Floor is the reading that even the car's first fill must be above.
	Floor models.Mileage
	// MayBeTopUp says that With has the same reading, and that a second fill there can be stored if the user insists.
	MayBeTopUp bool
}

// Fits returns the readings that the fill could have. Its Min is above its Max if there is none.
func (v OutOfOrder) Fits() models.Range {
	fits := models.AtLeast(float64(cmp.Or(v.Previous.Mileage, v.Floor) + 1))
	if v.Next.HasReading() {
		fits.Max = float64(v.Next.Mileage - 1)
	}
	return fits
}

// checkOrder compares a fill with the car's others, which are oldest first.
func (r Rules) checkOrder(car models.Car, fill models.Expense, others []models.Expense) error {
	found := OutOfOrder{Fill: fill}
	if r.FixedStart && fill.Mileage > car.InitialMileage {
		found.Floor = car.InitialMileage
	}
	var sameDay models.Expense
	for _, other := range r.readingsFor(car, fill, others) {
		switch {
		case other.ReportedAt < fill.ReportedAt:
			found.Previous = other
		case other.ReportedAt > fill.ReportedAt:
			found.Next = cmp.Or(found.Next, other)
		case other.Mileage == fill.Mileage:
			sameDay = other
		}
	}
	for _, other := range []models.Expense{sameDay, found.Previous, found.Next} {
		if r.Conflict(car, fill, other) {
			found.With, found.MayBeTopUp = other, other.Mileage == fill.Mileage && !r.OneTank && !SameFill(car, fill, other)
			return found
		}
	}
	return nil
}

// readingsFor returns the fills that one more must fit between. It leaves out those with no reading,
// and those that it may share its reading with.
func (r Rules) readingsFor(car models.Car, fill models.Expense, others []models.Expense) []models.Expense {
	return lists.Filter(others, func(other models.Expense) bool {
		return other.HasReading() && (other.Mileage != fill.Mileage || r.Conflict(car, other, fill))
	})
}

// CheckOrder refuses fills that are added together, if one does not fit the stored ones or another of them.
// Stored fills are not compared with each other: a change of the car's fuel can make two of them one tank.
func (r Rules) CheckOrder(car models.Car, stored, added []models.Expense) error {
	all := merge(stored, added)
	for i, later := range all {
		// In this order a fill can conflict only with the one before it, or with those that have its reading.
		for j := i - 1; j >= max(0, i-NearReadings) && (j == i-1 || all[j].Mileage == later.Mileage); j-- {
			if earlier := all[j]; (earlier.added || later.added) && r.Conflict(car, *earlier.Expense, *later.Expense) {
				return OutOfOrder{Fill: *later.Expense, With: *earlier.Expense}
			}
		}
	}
	return nil
}

// ShareReading reports whether an added fill has the reading of a stored one.
func ShareReading(stored, added []models.Expense) bool {
	taken := map[models.Mileage]bool{}
	for _, fill := range stored {
		taken[fill.Mileage] = fill.HasReading()
	}
	return slices.ContainsFunc(added, func(fill models.Expense) bool { return taken[fill.Mileage] })
}

// mergedFill is a fill that is stored, or is being added.
type mergedFill struct {
	*models.Expense
	added bool
}

// merge returns the fills that have a reading, oldest first.
func merge(stored, added []models.Expense) (all []mergedFill) {
	for i := range stored {
		all = append(all, mergedFill{&stored[i], false})
	}
	for i := range added {
		all = append(all, mergedFill{&added[i], true})
	}
	all = slices.DeleteFunc(all, func(fill mergedFill) bool { return !fill.HasReading() })
	slices.SortFunc(all, func(a, b mergedFill) int { return models.OldestFirst(*a.Expense, *b.Expense) })
	return all
}

// SincePrevious returns the distance from the car's fill before this one, or 0 if that is not known.
func SincePrevious(car models.Car, fill models.Expense, others []models.Expense) models.Mileage {
	if _, isTopUp := sharingReading(car, fill, others); isTopUp {
		return 0
	}
	if previous, _ := (Rules{}).around(car, fill, others); previous.HasReading() {
		return fill.Mileage - previous.Mileage
	}
	return 0
}

// sharingReading returns another fill of the same tank at a fill's reading.
func sharingReading(car models.Car, fill models.Expense, others []models.Expense) (other models.Expense, found bool) {
	return lists.Find(others, func(other models.Expense) bool {
		return fill.HasReading() && other.Mileage == fill.Mileage && car.SameTank(other, fill)
	})
}

// around returns the fills with the nearest lower and higher reading. One that there is none of has no reading.
func (r Rules) around(car models.Car, fill models.Expense, others []models.Expense) (previous, next models.Expense) {
	for _, other := range r.readingsFor(car, fill, others) {
		if other.Mileage > fill.Mileage {
			return previous, other
		}
		previous = other
	}
	return previous, next
}

// BeforeStart is a fill that is older than its car's log, where the log cannot be moved.
type BeforeStart struct {
	violation
	Car  models.Car
	Fill models.Expense
}

// BelowStart is a fill at or below the reading at which its car's log starts, where that cannot be lowered.
type BelowStart BeforeStart

// CheckAlone refuses a fill whatever the others are. QAuto reports these mistakes first, in this order.
func (r Rules) CheckAlone(car models.Car, old, fill models.Expense) error {
	if err := r.CheckDayOf(old, fill); err != nil {
		return err
	}
	if r.FixedStart && fill.ReportedAt < car.CarCreatedAt.Date() {
		return BeforeStart{Car: car, Fill: fill}
	}
	return r.CheckAboveStart(car, fill)
}

// CheckAboveStart refuses a reading that no client of hosted QAuto can make room for: it can move only the date.
func (r Rules) CheckAboveStart(car models.Car, fill models.Expense) error {
	if r.FixedStart && fill.Mileage <= car.InitialMileage {
		return BelowStart{Car: car, Fill: fill}
	}
	return nil
}
