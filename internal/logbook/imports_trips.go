package logbook

import (
	"cmp"
	"slices"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
)

// planTrips adds the trips that the car lacks. Two equal trips without readings, such as there and back, are both kept.
func (p *ImportPlan) planTrips() {
	if len(p.Trips) == 0 {
		return
	}
	valid := p.validTrips()
	gist := func(trip models.Trip) models.Trip {
		if trip.IsReading() {
			return models.Trip{Date: trip.Date, Mileage: trip.Mileage}
		}
		return models.Trip{Date: trip.Date, Distance: trip.Distance}
	}
	rows := dropHeldEntries(p, p.distinctTrips(valid), p.Stored.Trips, gist, tripLikenesses())
	p.HeldTrips = len(valid) - len(rows)

	jumps := p.jumpsAmong(valid)
	for _, row := range rows {
		if reason := cmp.Or(jumps[row.Line], p.Rules.checkLength(models.Trip{}, row.Trip)); reason != nil {
			p.RefusedTrips = append(p.RefusedTrips, RefusedRow{Source: row.Source, Reason: reason})
			continue
		}
		p.Batch.Trips = append(p.Batch.Trips, row.Trip)
		p.rememberNew(models.TripKind, row.Key)
	}
}

// validTrips returns the rows that can be Measured and whose day has come, oldest first. It refuses the rest.
func (p *ImportPlan) validTrips() (valid []models.TripRow) {
	for _, row := range p.Trips {
		var err error
		if row.Trip, err = Measured(row.Trip); err == nil {
			err = p.Rules.Today.Check(models.TripKind, row.Date)
		}
		if err != nil {
			p.RefusedTrips = append(p.RefusedTrips, RefusedRow{Source: row.Source, Reason: err})
		} else {
			valid = append(valid, row)
		}
	}
	slices.SortStableFunc(valid, func(a, b models.TripRow) int { return cmp.Compare(a.Date, b.Date) })
	return valid
}

// distinctTrips drops a row that repeats another with its readings, since no stretch is driven twice.
func (p *ImportPlan) distinctTrips(rows []models.TripRow) []models.TripRow {
	seen := map[models.Trip]bool{}
	return lists.Filter(rows, func(row models.TripRow) bool {
		repeats := seen[row.Trip] && row.Mileage > 0 && !p.Rules.Force
		seen[row.Trip] = true
		return !repeats
	})
}

// tripLikenesses are in the order of their strength. They agree with mayBeSameTrip.
func tripLikenesses() []likeness[models.Trip] {
	inWords := func(trip models.Trip) models.Trip {
		trip.ID, trip.CarID, trip.Business = 0, 0, false
		trip.Purpose, trip.Route = plainText(trip.Purpose), plainText(trip.Route)
		return trip
	}
	byReadings := func(trip models.Trip) models.Trip {
		if trip.Mileage == 0 {
			return inWords(trip)
		}
		return models.Trip{Date: trip.Date, StartMileage: trip.StartMileage, Mileage: trip.Mileage}
	}
	withoutReadings := func(trip models.Trip) models.Trip {
		if !trip.IsReading() {
			trip.StartMileage, trip.Mileage = 0, 0
		}
		return inWords(trip)
	}
	return []likeness[models.Trip]{
		{inWords, inWords}, {byReadings, byReadings}, {inWords, withoutReadings}, {withoutReadings, inWords},
	}
}

// jumpsAmong finds the mistyped readings of rows that are oldest first, by line. A trip's reading raises the car's
// mileage, so none may be far past the farthest one so far, nor stand out among its neighbours.
func (p *ImportPlan) jumpsAmong(rows []models.TripRow) map[int]error {
	if p.Rules.Force {
		return nil
	}
	rows = lists.Filter(rows, func(row models.TripRow) bool { return row.Mileage > 0 })
	isFar := func(i, j int) bool {
		earlier, later := rows[min(i, j)].Moment(), rows[max(i, j)].Moment()
		return IsJumpOverTime(earlier, later) || isJump(later.Mileage, earlier.Mileage)
	}
	jumps, farthest := map[int]error{}, p.farthestReading()
	for i, row := range rows {
		// At either end, the two neighbours are on one side.
		first := max(0, min(i-1, len(rows)-3))
		near := lists.Filter([]int{first, first + 1, first + 2}, func(j int) bool { return j != i && j < len(rows) })
		switch {
		case len(near) == 2 && isFar(i, near[0]) && isFar(i, near[1]) && !isFar(near[0], near[1]),
			len(near) == 1 && isFar(i, near[0]) && row.Mileage > rows[near[0]].Mileage:
			jumps[row.Line] = Jump{Reading: row.Mileage, From: rows[near[0]].Mileage}
		case IsJumpOverTime(farthest, row.Moment()):
			jumps[row.Line] = Jump{Reading: row.Mileage, From: farthest.Mileage}
		case row.Mileage > farthest.Mileage:
			farthest = row.Moment()
		}
	}
	return jumps
}
