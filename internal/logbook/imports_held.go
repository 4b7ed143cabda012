package logbook

import (
	"reflect"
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
	bought, cost := models.Round(fill.Bought(), 2), models.Round(float64(fill.TotalCost), 2)
	return fillKey{date: fill.ReportedAt, bought: bought, cost: cost}
}

func byDay(fill models.Expense) fillKey { return fillKey{date: fill.ReportedAt} }

// dropHeld returns the rows that the car does not have yet. Each stored fill stands for one row at most.
// This takes more than SameFill does, because the user may have logged the fill by hand, or in another app too.
func (p *ImportPlan) dropHeld(rows []Row) []Row {
	samePurchase := func(fill models.Expense, row Row) bool {
		if fill.Fuel == "" && row.Liters > 0 {
			row.Fuel = "" // a fill that was stored without its fuel is known by its amounts alone
		}
		return SamePurchase(p.Car, fill, row.Expense)
	}
	// What was typed by hand is seldom exactly what an app has.
	alike := func(fill models.Expense, row Row) bool {
		sameBill := fill.TotalCost > 0 && fill.TotalCost == row.TotalCost
		isNear := p.Car.SameTank(fill, row.Expense) && (sameBill || aboutAsLarge(fill, row.Expense))
		return row.HasReading() && (p.Rules.OneTank || isNear)
	}
	lacksReading := func(fill models.Expense, row Row) bool {
		return (!fill.HasReading() || !row.HasReading() || row.ReadingWorkedOut) && samePurchase(fill, row)
	}
	twins := func(fill models.Expense, row Row) bool { return areTwins(p.Car, fill, row.Expense) }

	// The surest matches come first, so that a weaker one cannot take their stored fill.
	fills := claimsOn(p, p.Stored.Fills)
	taken := fills.taken
	rows = p.dropKnownFills(rows, fills, fills.imported)
	rows = p.dropMatching(rows, taken, byReading, samePurchase)
	rows = p.dropMatching(rows, taken, byReading, alike)
	rows = p.dropMatching(rows, taken, byAmounts, lacksReading)
	rows = p.dropMatching(rows, taken, byDay, twins)
	return p.dropKnownFills(rows, fills, fills.former)
}

// dropMatching holds each row that matches a stored fill which is not taken yet, and returns the other rows.
// One whose fill lacks its reading stays among them, until it is known whether that reading is in order.
func (p *ImportPlan) dropMatching(
	rows []Row, taken map[models.ID]bool, findBy func(models.Expense) fillKey,
	matches func(models.Expense, Row) bool,
) []Row {
	if len(rows) == 0 {
		return rows
	}
	free := map[fillKey][]int{}
	for i, fill := range p.Stored.Fills {
		if !taken[fill.ID] {
			free[findBy(fill)] = append(free[findBy(fill)], i)
		}
	}
	others := rows[:0]
	for _, row := range rows {
		key := findBy(row.Expense)
		candidates := free[key]
		at := slices.IndexFunc(candidates[:min(len(candidates), mostCompared)], func(i int) bool {
			return matches(p.Stored.Fills[i], row)
		})
		if at < 0 || row.twin != nil {
			others = append(others, row)
			continue
		}
		fill := &p.Stored.Fills[candidates[at]]
		taken[fill.ID], candidates[at], free[key] = true, candidates[0], candidates[1:]
		if row.HasReading() && !fill.HasReading() {
			row.twin = fill
			others = append(others, row)
		} else {
			p.hold(row, fill)
		}
	}
	return others
}

// hold counts a row as held by a stored fill.
func (p *ImportPlan) hold(row Row, fill *models.Expense) {
	p.HeldFills += 1 + len(row.Repeats)
	if !fill.SameAmounts(row.Expense) {
		p.DifferingFills = append(p.DifferingFills, row.Line)
	}
	p.complete(fill, row)
}

// complete gives a stored fill what it lacks and its row has. Nothing that is stored is replaced.
func (p *ImportPlan) complete(fill *models.Expense, row Row) {
	p.remember(row.Key, fill.Ref())
	p.standsFor(models.FillKind, holder{id: fill.ID}, row.Line, row.Repeats...)
	if row.twin == nil {
		row.Mileage = 0 // the user has cleared it
	}
	if joined := Joined(*fill, row.Expense); joined != *fill {
		*fill = joined
		p.Batch.Completed = append(p.Batch.Completed, joined)
	}
}

// completed returns a fill's details, with those that only the other has. It walks the fields, so a new one is not
// forgotten. The details of the amounts stay as they are, because they must agree with the fill's litres and cost.
func completed(own, other models.ExpenseDetails) models.ExpenseDetails {
	other.Quantity, other.Unit, other.UnitPrice, other.ForeignBill = 0, "", 0, models.ForeignBill{}
	to, from := reflect.ValueOf(&own).Elem(), reflect.ValueOf(other)
	for i := range to.NumField() {
		if to.Field(i).IsZero() {
			to.Field(i).Set(from.Field(i))
		}
	}
	return own
}
