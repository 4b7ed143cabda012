package logbook

import (
	"slices"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
)

// stop is the rows that share one reading. They are kept or refused together.
type stop []Row

// keepInOrder refuses the rows whose readings do not fit the stored fills or each other.
func (p *ImportPlan) keepInOrder(rows []Row) []Row {
	stored := lists.Filter(p.Stored.Fills, models.Expense.HasReading)
	o := ordering{ImportPlan: p}
	var stops []stop
	for _, row := range rows {
		last := len(stops) - 1
		if !row.HasReading() {
			o.kept = append(o.kept, row)
		} else if fill, found := p.conflictIn(stored, row); found {
			o.refuseStop(stop{row}, OutOfOrder{Fill: row.Expense, With: fill}, models.FillRow{Expense: fill})
		} else if last >= 0 && p.belongsTo(stops[last], row) {
			stops[last] = append(stops[last], row)
		} else {
			stops = append(stops, stop{row})
		}
	}
	for _, stop := range o.dropFarEnds(o.keepRising(stops), stored) {
		o.kept = append(o.kept, stop...)
	}
	slices.SortFunc(o.kept, oldestRowFirst)
	return o.kept
}

// ordering collects the rows that keepInOrder keeps.
type ordering struct {
	*ImportPlan
	kept []Row
}

// canLoseReading is true for a row that is right even if its reading is not: we worked that out, or the fill is stored.
func (p *ImportPlan) canLoseReading(row Row) bool {
	return row.ReadingWorkedOut && !p.FillsOnly || row.twin != nil
}

// conflictIn compares a row with the stored fills around it.
func (p *ImportPlan) conflictIn(stored []models.Expense, row Row) (fill models.Expense, found bool) {
	const near = NearReadings - 1 // a row has no old reading of its own
	at, _ := slices.BinarySearchFunc(stored, row.Expense, models.OldestFirst)
	return lists.Find(stored[max(0, at-near):min(len(stored), at+near)], func(fill models.Expense) bool {
		return p.Rules.Conflict(p.Car, fill, row.Expense)
	})
}

func (p *ImportPlan) belongsTo(s stop, row Row) bool {
	return s[0].Mileage == row.Mileage && !slices.ContainsFunc(s[max(0, len(s)-NearReadings):], p.conflictsWith(row))
}

func (o *ordering) refuseStop(s stop, reason error, other models.FillRow) {
	for _, row := range s {
		if !o.canLoseReading(row) {
			o.refuse(row, reason, other)
			continue
		}
		if row.twin == nil {
			o.DroppedTrips = append(o.DroppedTrips, row.Line)
		}
		row.Mileage = 0
		o.kept = append(o.kept, row)
	}
}

func firstFills(stops []stop) []models.Expense {
	fills := make([]models.Expense, len(stops))
	for i, stop := range stops {
		fills[i] = stop[0].Expense
	}
	return fills
}

// keepRising keeps as many stops as can have rising readings, so that one wrong date or reading loses only its own.
// If they were taken one by one, a single reading that is too high would block every row after it.
func (o *ordering) keepRising(stops []stop) (kept []stop) {
	fills := firstFills(stops)
	rise := longestRise(fills)
	for i, stop := range stops {
		at, isKept := slices.BinarySearch(rise, i)
		if isKept {
			kept = append(kept, stop)
			continue
		}
		// There may be none: it fits now that a tie was broken, but too many rows near it are wrong to trust it.
		var other models.FillRow
		neighbours := rise[max(0, at-1):min(len(rise), at+1)]
		if j, found := lists.Find(neighbours, func(j int) bool { return stopsConflict(fills[j], fills[i]) }); found {
			other = stops[j][0].FillRow
		}
		o.refuseStop(stop, OutOfOrder{Fill: fills[i], With: other.Expense}, other)
	}
	return kept
}

// dropFarEnds refuses a last or first stop that looks mistyped. A digit too many in the last row still rises.
func (o *ordering) dropFarEnds(stops []stop, stored []models.Expense) []stop {
	indexOf := func(fill mergedFill) int {
		return slices.IndexFunc(stops, func(s stop) bool { return s[0].Mileage == fill.Mileage })
	}
	for _, end := range o.Rules.farEnds(stored, firstFills(stops)) {
		nearest := models.FillRow{Expense: *end.inner.Expense}
		if end.inner.added {
			nearest = stops[indexOf(end.inner)][0].FillRow
		}
		at := indexOf(end.outer)
		o.refuseStop(stops[at], end.jump(), nearest)
		stops = slices.Delete(stops, at, at+1)
	}
	return stops
}
