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

// dropHeld returns the rows that the car does not have yet. Each stored fill stands for one row at most.
// This takes more than SameFill does, because the user may have logged the fill by hand, or in another app too.
func (p *ImportPlan) dropHeld(rows []Row) []Row {
	samePurchase := func(fill, row models.Expense) bool {
		if fill.Fuel == "" && row.Liters > 0 {
			row.Fuel = "" // a fill that was stored without its fuel is known by its amounts alone
		}
		return SamePurchase(p.Car, fill, row)
	}
	sameTank := func(fill, row models.Expense) bool { return p.Rules.Conflict(p.Car, fill, row) }
	lacksReading := func(fill, row models.Expense) bool {
		return (!fill.HasReading() || !row.HasReading()) && samePurchase(fill, row)
	}

	// The surest matches come first, so that a weaker one cannot take their stored fill.
	fills := claimsOn(p, p.Stored.Fills)
	taken := fills.taken
	rows = p.dropKnownFills(rows, fills, fills.imported)
	rows = p.dropMatching(rows, taken, byReading, samePurchase)
	rows = p.dropMatching(rows, taken, byReading, sameTank)
	rows = p.dropMatching(rows, taken, byAmounts, lacksReading)
	slices.Sort(p.DifferingFills)
	return p.dropKnownFills(rows, fills, fills.former)
}

// dropMatching holds each row that matches a stored fill which is not taken yet, and returns the other rows.
func (p *ImportPlan) dropMatching(
	rows []Row, taken map[models.ID]bool, findBy func(models.Expense) fillKey, matches func(fill, row models.Expense) bool,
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
	return slices.DeleteFunc(rows, func(row Row) bool {
		key := findBy(row.Expense)
		candidates := free[key]
		at := slices.IndexFunc(candidates, func(i int) bool { return matches(p.Stored.Fills[i], row.Expense) })
		if at < 0 {
			return false
		}
		taken[p.Stored.Fills[candidates[at]].ID] = true
		p.hold(row, &p.Stored.Fills[candidates[at]])
		candidates[at] = candidates[0]
		free[key] = candidates[1:]
		return true
	})
}

// hold counts a row as held by a stored fill.
func (p *ImportPlan) hold(row Row, fill *models.Expense) {
	p.HeldFills += 1 + len(row.Repeats)
	if !fill.SameAmounts(row.Expense) || row.HasReading() && !fill.HasReading() {
		p.DifferingFills = append(p.DifferingFills, row.Line)
	}
	p.complete(fill, row)
}

// complete gives a stored fill the details that it lacks and its row has. Nothing that is stored is replaced.
func (p *ImportPlan) complete(fill *models.Expense, row Row) {
	p.remember(row.Key, fill.Ref())
	if details := completed(fill.ExpenseDetails, row.ExpenseDetails); details != fill.ExpenseDetails {
		fill.ExpenseDetails = details
		p.Batch.Completed = append(p.Batch.Completed, *fill)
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
