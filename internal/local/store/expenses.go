package store

import (
	"cmp"
	"context"
	"fmt"

	"qauto-mcp/internal/models"
)

// Expenses is the table of fills.
var Expenses = register(Table[models.Expense]{
	columns: `id, car_id, reported_at, mileage, liters_thousandths, total_cost_thousandths, details`,
	fields: func(e *models.Expense) []any {
		return []any{
			&e.ID, &e.CarID, &e.ReportedAt, &e.Mileage, (*amount)(&e.Liters), (*amount)(&e.TotalCost),
			asJSON(&e.ExpenseDetails),
		}
	},
	reading: `SELECT mileage FROM expenses WHERE car_id = $1 AND reported_at <= $2 AND mileage > 0` +
		newestFirst + ` LIMIT 1`,
	tally: "expense_count",
})

// A car's readings rise from day to day, so the one index on (car, day, reading) also orders its expenses by
// reading. Every query that a write needs takes a few rows from that index.
const (
	oldestFirst = ` ORDER BY reported_at, mileage, id`
	newestFirst = ` ORDER BY reported_at DESC, mileage DESC, id DESC`
)

// lastDay closes a range of dates that has no end.
const lastDay models.Date = "9999-12-31"

// Expenses returns a page of the account's expenses, newest first, and how many match. car is nil for all cars.
func (g Garage) Expenses(
	ctx context.Context, car *models.ID, dates models.DateRange, page models.Page,
) ([]models.Expense, int, error) {
	ofCars, where, args := `user_id = $1`, `user_id = $1`, []any{g.user}
	if car != nil {
		ofCars, args = `user_id = $1 AND id = $2`, append(args, *car)
		where = `car_id = (SELECT id FROM cars WHERE ` + ofCars + `)`
	}
	count := Expenses.tallyOf(ofCars)
	if dates != (models.DateRange{}) {
		where += fmt.Sprintf(` AND reported_at BETWEEN $%d AND $%d`, len(args)+1, len(args)+2)
		args = append(args, dates.From, cmp.Or(dates.To, lastDay))
		count = `SELECT COUNT(*) FROM expenses WHERE ` + where
	}
	return Expenses.page(ctx, g, page, count, where+newestFirst, args...)
}

// ExpensesOf returns all of a car's expenses, oldest first.
func (g Garage) ExpensesOf(ctx context.Context, car models.ID) ([]models.Expense, error) {
	return Expenses.where(ctx, g, `car_id = $1`+oldestFirst, car)
}

// ExpensesAround returns a car's expenses of some dates, oldest first. On each side it adds whole days, until they
// hold this many readings.
func (g Garage) ExpensesAround(
	ctx context.Context, car models.ID, dates models.DateRange, readings int64,
) ([]models.Expense, error) {
	const (
		ownCar       = `car_id = (SELECT id FROM cars WHERE id = $1 AND user_id = $6)`
		dayOfReading = `SELECT reported_at FROM expenses WHERE car_id = $1 AND mileage > 0 AND `
		from         = `COALESCE((` + dayOfReading + `reported_at < $2` + newestFirst + ` LIMIT 1 OFFSET $4), '')`
		to           = `COALESCE((` + dayOfReading + `reported_at > $3` + oldestFirst + ` LIMIT 1 OFFSET $4), $5)`
	)
	return Expenses.where(ctx, g, ownCar+` AND reported_at BETWEEN `+from+` AND `+to+oldestFirst,
		car, dates.From, cmp.Or(dates.To, lastDay), readings-1, lastDay, g.user)
}

// FirstExpense returns a car's oldest expense with at least this reading, as a list of one or none.
func (g Garage) FirstExpense(ctx context.Context, car models.ID, least models.Mileage) ([]models.Expense, error) {
	return Expenses.where(ctx, g, `car_id = $1 AND mileage >= $2`+oldestFirst+` LIMIT 1`, car, least)
}
