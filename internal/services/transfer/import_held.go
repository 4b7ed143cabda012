package transfer

import (
	"cmp"
	"slices"

	"qauto-mcp/internal/models"
)

// fillKey finds a stored fill: by its reading, or by its amounts where one of the two fills has no reading.
type fillKey struct {
	date         models.Date
	reading      models.Mileage
	bought, cost float64
}

func byReading(fill models.Expense) fillKey {
	return fillKey{date: fill.ReportedAt, reading: fill.Mileage}
}

func byAmounts(fill models.Expense) fillKey {
	return fillKey{date: fill.ReportedAt, bought: models.Round(fill.Bought(), 2), cost: models.Round(float64(fill.TotalCost), 2)}
}

// dropHeld returns the rows that the car does not have yet. Each stored fill stands for one row at most.
func (p *importPlan) dropHeld(rows []row) []row {
	// A fill that was stored without its fuel is known by its amounts, whatever tank the row names.
	sameFill := func(fill models.Expense, r row) bool {
		return fill.SameAmounts(r.Expense) && (fill.Fuel == "" && r.Liters > 0 || p.car.SameTank(fill, r.Expense))
	}
	sameTank := func(fill models.Expense, r row) bool { return r.HasReading() && p.car.SameTank(fill, r.Expense) }
	lacksReading := func(fill models.Expense, r row) bool {
		return (!fill.HasReading() || !r.HasReading()) && sameFill(fill, r)
	}

	// The surest matches come first, so that a weaker one cannot take their stored fill.
	taken := make([]bool, len(p.stored.fills))
	rows = p.dropMatching(rows, taken, byReading, sameFill)
	rows = p.dropMatching(rows, taken, byReading, sameTank)
	rows = p.dropMatching(rows, taken, byAmounts, lacksReading)
	slices.Sort(p.differing)
	return rows
}

// dropMatching holds each row that matches a stored fill which is not taken yet, and returns the other rows.
func (p *importPlan) dropMatching(rows []row, taken []bool, key func(models.Expense) fillKey, matches func(models.Expense, row) bool) []row {
	if len(rows) == 0 {
		return rows
	}
	free := map[fillKey][]int{}
	for i, fill := range p.stored.fills {
		if !taken[i] {
			free[key(fill)] = append(free[key(fill)], i)
		}
	}
	return slices.DeleteFunc(rows, func(r row) bool {
		candidates := free[key(r.Expense)]
		at := slices.IndexFunc(candidates, func(i int) bool { return matches(p.stored.fills[i], r) })
		if at >= 0 {
			taken[candidates[at]] = true
			p.hold(r, &p.stored.fills[candidates[at]])
			candidates[at] = candidates[0]
			free[key(r.Expense)] = candidates[1:]
		}
		return at >= 0
	})
}

// hold counts a row as present, and gives the stored fill the details that it lacks. Nothing that is stored is replaced.
func (p *importPlan) hold(r row, fill *models.Expense) {
	p.held++
	p.present += 1 + len(r.repeats)
	if !fill.SameAmounts(r.Expense) || r.HasReading() && !fill.HasReading() {
		p.differing = append(p.differing, r.Line)
	}
	if details := completed(fill.ExpenseDetails, r.ExpenseDetails); details != fill.ExpenseDetails {
		fill.ExpenseDetails = details
		p.logbook.Completed = append(p.logbook.Completed, *fill)
	}
}

// completed returns a fill's details, with the flags, fuel, station and note that only the other has.
func completed(own, other models.ExpenseDetails) models.ExpenseDetails {
	own.Full, own.MissedBefore = cmp.Or(own.Full, other.Full), own.MissedBefore || other.MissedBefore
	own.Fuel, own.Station, own.Note = cmp.Or(own.Fuel, other.Fuel), cmp.Or(own.Station, other.Station), cmp.Or(own.Note, other.Note)
	return own
}
