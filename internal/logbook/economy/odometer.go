package economy

import (
	"cmp"
	"slices"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/logbook"
	"qauto-mcp/internal/models"
)

const (
	// A reading that is no fill's is taken for a mistake if its neighbour is further away than logbook.LongestJump
	// plus maxDailyDistance for each day between them.
	maxDailyDistance = 100
	// maxDaysOutside is how long before the first reading, or after the last, a payment still belongs to the distance.
	maxDaysOutside = 90
)

// reading is what a car's odometer showed on a day.
type reading struct {
	models.Moment
	ofFill bool
}

func (r reading) date() models.Date { return r.Date }

// odometer is all of a car's readings that fit together, oldest first.
type odometer []reading

func odometerOf(car models.Car, fills []*fill, others []models.Moment) odometer {
	var all odometer
	for _, f := range fills {
		if f.trusted {
			// Listed twice, a fill wins against another reading that disagrees with it.
			all = append(all, reading{f.Moment(), true}, reading{f.Moment(), true})
		}
	}
	for _, other := range others {
		all = append(all, reading{Moment: other})
	}
	isKnown := func(mileage models.Mileage) bool {
		return slices.ContainsFunc(all, func(r reading) bool { return r.Mileage == mileage })
	}
	// An older fill moves the start to just below itself, and that is no reading of its own.
	// Nor is a start that a lower reading follows: the car was added long after it was bought.
	isLower := func(r reading) bool {
		return r.Mileage > 0 && r.Mileage < car.InitialMileage && r.Date > car.CarCreatedAt.Date()
	}
	hasStart, wasEntered := !isKnown(car.InitialMileage+1) && !slices.ContainsFunc(all, isLower), !isKnown(car.Mileage)
	if hasStart {
		all = append(all, reading{Moment: models.Moment{Date: car.CarCreatedAt.Date(), Mileage: car.InitialMileage}})
	}
	if wasEntered {
		all = append(all, reading{Moment: models.Moment{Date: car.UpdatedMileageAt.Date(), Mileage: car.Mileage}})
	}

	owned := models.DateRange{From: car.OwnedSince(), To: car.SoldOn}
	all = lists.Filter(all, func(r reading) bool { return r.Mileage > 0 && r.Date != "" && owned.Contains(r.Date) })
	slices.SortFunc(all, func(a, b reading) int {
		return cmp.Or(cmp.Compare(a.Date, b.Date), cmp.Compare(a.Mileage, b.Mileage))
	})
	return all.inOrder().withoutFarEnds()
}

func (o odometer) inOrder() (kept odometer) {
	mileages := make([]models.Mileage, len(o))
	for i, r := range o {
		mileages[i] = r.Mileage
	}
	for i, usable := range usableReadings(mileages) {
		if usable {
			kept = append(kept, o[i])
		}
	}
	return slices.Compact(kept)
}

// withoutFarEnds catches a mistyped reading at either end, where it still fits the order.
func (o odometer) withoutFarEnds() odometer {
	isFar := func(from, to reading) bool {
		return int(to.Mileage-from.Mileage) > logbook.LongestJump+maxDailyDistance*to.Date.DaysSince(from.Date)
	}
	for len(o) > 1 && !o[len(o)-1].ofFill && isFar(o[len(o)-2], o[len(o)-1]) {
		o = o[:len(o)-1]
	}
	for len(o) > 1 && !o[0].ofFill && isFar(o[0], o[1]) {
		o = o[1:]
	}
	return o
}

// within starts at the last reading before the dates.
func (o odometer) within(dates models.DateRange) odometer {
	upToEnd := within(o, models.DateRange{To: dates.To})
	before := len(upToEnd) - len(within(upToEnd, dates))
	return upToEnd[max(0, before-1):]
}

func (o odometer) distance() int {
	if len(o) == 0 {
		return 0
	}
	return int(o[len(o)-1].Mileage - o[0].Mileage)
}

// spread returns what some costs come to for one unit of the distance, and the sum of those that lie too far outside it.
// The car was also driven on the days from a payment to the nearest reading, so those count at the measured pace.
func (o odometer) spread(costs []payment, isLastOwners func(payment) bool) (perDistance, outside float64) {
	read := datesOf(o)
	near := models.DateRange{From: read.From.AddDays(-maxDaysOutside), To: read.To.AddDays(maxDaysOutside)}
	paid, amount := read, 0.0
	for _, cost := range costs {
		if !near.Contains(cost.Date) || isLastOwners(cost) {
			outside += float64(cost.Amount)
		} else if cost.Amount != 0 {
			amount += float64(cost.Amount)
			paid = models.DateRange{From: min(paid.From, cost.Date), To: max(paid.To, cost.Date)}
		}
	}
	longer := max(1, ratio(float64(paid.To.DaysSince(paid.From)), float64(read.To.DaysSince(read.From))))
	// A refund may be for a bill of other dates, and must not make the fuel look cheaper.
	return ratio(max(0, amount), longer*float64(o.distance())), outside
}
