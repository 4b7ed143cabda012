package store

import (
	"cmp"
	"context"
	"fmt"

	"qauto-mcp/internal/models"
)

var expenses = table[models.Expense]{
	name: "expenses", owner: "user_id",
	columns: `id, car_id, reported_at, mileage, liters_thousandths, total_cost_thousandths, details`,
	fields: func(e *models.Expense) []any {
		return []any{&e.ID, &e.CarID, &e.ReportedAt, &e.Mileage, (*amount)(&e.Liters), (*amount)(&e.TotalCost), asJSON(&e.ExpenseDetails)}
	},
	edits: func(e *Edits) *[]Edit[models.Expense] { return &e.Expenses },
}

// A car's readings rise from day to day, so the one index on (car, day, reading) also orders its expenses by
// reading. Every query that a write needs takes a few rows from that index.
const (
	oldestFirst = ` ORDER BY reported_at, mileage, id`
	newestFirst = ` ORDER BY reported_at DESC, mileage DESC, id DESC`
)

// ExpenseFilter chooses among an account's expenses.
type ExpenseFilter struct {
	// Car is nil for all cars. Another account's car has no expenses.
	Car   *models.ID
	Dates models.DateRange
}

// lastDay closes a range of dates that has no end.
const lastDay models.Date = "9999-12-31"

// Expenses returns a page of an account's expenses, newest first, and how many match.
func (r Reader) Expenses(ctx context.Context, user models.ID, filter ExpenseFilter, page Page) ([]models.Expense, int, error) {
	ofCars, where, args := `user_id = $1`, `user_id = $1`, []any{user}
	if filter.Car != nil {
		ofCars, args = `user_id = $1 AND id = $2`, append(args, *filter.Car)
		where = `car_id = (SELECT id FROM cars WHERE ` + ofCars + `)`
	}
	count := `SELECT COALESCE(SUM(expense_count), 0) FROM cars WHERE ` + ofCars
	if filter.Dates != (models.DateRange{}) {
		where += fmt.Sprintf(` AND reported_at BETWEEN $%d AND $%d`, len(args)+1, len(args)+2)
		args = append(args, filter.Dates.From, cmp.Or(filter.Dates.To, lastDay))
		count = `SELECT COUNT(*) FROM expenses WHERE ` + where
	}
	return expenses.page(ctx, r, page, count, where+newestFirst, args...)
}

// CarExpenses returns all of a car's expenses, oldest first.
func (r Reader) CarExpenses(ctx context.Context, car models.ID) ([]models.Expense, error) {
	return expenses.where(ctx, r, `car_id = $1`+oldestFirst, car)
}

// ExpensesAround returns a car's expenses of some dates, oldest first. On each side it adds whole days, until they hold this many readings.
func (r Reader) ExpensesAround(ctx context.Context, car models.ID, dates models.DateRange, readings int64) ([]models.Expense, error) {
	const dayOfReading = `SELECT reported_at FROM expenses WHERE car_id = $1 AND mileage > 0 AND `
	return expenses.where(ctx, r, `car_id = $1 AND reported_at
		BETWEEN COALESCE((`+dayOfReading+`reported_at < $2`+newestFirst+` LIMIT 1 OFFSET $4), '')
		AND COALESCE((`+dayOfReading+`reported_at > $3`+oldestFirst+` LIMIT 1 OFFSET $4), '`+string(lastDay)+`')`+oldestFirst,
		car, dates.From, cmp.Or(dates.To, lastDay), readings-1)
}

// Expense returns one of an account's expenses, or ErrNotFound.
func (r Reader) Expense(ctx context.Context, user, id models.ID) (models.Expense, error) {
	return expenses.get(ctx, r, user, id)
}

// FirstExpense returns a car's oldest expense with at least this reading, if it has any.
func (r Reader) FirstExpense(ctx context.Context, car models.ID, least models.Mileage) (models.Expense, bool, error) {
	return first(expenses.where(ctx, r, `car_id = $1 AND mileage >= $2`+oldestFirst+` LIMIT 1`, car, least))
}

// AddExpense stores a new expense and returns its id.
func (tx Tx) AddExpense(ctx context.Context, user models.ID, e models.Expense) (models.ID, error) {
	return expenses.add(ctx, tx, user, e)
}

// AddExpenses stores new expenses, and gives them their ids.
func (tx Tx) AddExpenses(ctx context.Context, user models.ID, added []models.Expense) error {
	return expenses.addAll(ctx, tx, user, added)
}

// SaveExpense replaces the fields of one of an account's expenses.
func (tx Tx) SaveExpense(ctx context.Context, user models.ID, e models.Expense) error {
	return expenses.save(ctx, tx, user, e)
}

// DeleteExpense deletes one of an account's expenses.
func (tx Tx) DeleteExpense(ctx context.Context, user, id models.ID) error {
	return expenses.delete(ctx, tx, user, id)
}
