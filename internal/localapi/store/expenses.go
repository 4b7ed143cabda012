package store

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"strings"

	"qauto-mcp/internal/models"
)

// A car's readings rise from day to day, so the one index on (car, day, reading) also orders its expenses by
// reading. Every query that a write needs takes a single row from that index.
const (
	expenseColumns = `id, car_id, reported_at, mileage, liters_thousandths, total_cost_thousandths`
	selectExpenses = `SELECT ` + expenseColumns + ` FROM expenses `
	insertExpenses = `INSERT INTO expenses (user_id, car_id, reported_at, mileage, liters_thousandths, total_cost_thousandths) VALUES `
	oldestFirst    = ` ORDER BY reported_at, mileage`
	newestFirst    = ` ORDER BY reported_at DESC, mileage DESC`
)

func expenseFields(e *models.Expense) []any {
	return []any{&e.ID, &e.CarID, &e.ReportedAt, &e.Mileage, (*amount)(&e.Liters), (*amount)(&e.TotalCost)}
}

// Page is a part of a list.
type Page struct{ Offset, Limit int64 }

// ExpenseFilter chooses among an account's expenses.
type ExpenseFilter struct {
	// Car is nil for all cars. Another account's car has no expenses.
	Car   *models.ID
	Dates models.DateRange
}

// lastDay closes a range of dates that has no end.
const lastDay models.Date = "9999-12-31"

// Expenses returns a page of an account's expenses, newest first, and how many match.
// It reads both in one statement, so that they agree while another process is writing.
func (r Reader) Expenses(ctx context.Context, user models.ID, filter ExpenseFilter, page Page) ([]models.Expense, int, error) {
	cars, where, order, args := `user_id = $1`, `user_id = $1`, newestFirst+`, id DESC`, []any{user}
	if filter.Car != nil {
		cars, args = `user_id = $1 AND id = $2`, append(args, *filter.Car)
		where, order = `car_id = (SELECT id FROM cars WHERE `+cars+`)`, newestFirst
	}
	count := `SELECT COALESCE(SUM(expense_count), 0) FROM cars WHERE ` + cars
	if filter.Dates != (models.DateRange{}) {
		where += fmt.Sprintf(` AND reported_at BETWEEN $%d AND $%d`, len(args)+1, len(args)+2)
		args = append(args, filter.Dates.From, cmp.Or(filter.Dates.To, lastDay))
		count = `SELECT COUNT(*) FROM expenses WHERE ` + where
	}
	window := fmt.Sprintf(` LIMIT $%d OFFSET $%d`, len(args)+1, len(args)+2)

	var total int
	withTotal := func(e *models.Expense) []any { return append(expenseFields(e), &total) }
	expenses, err := all(ctx, r, withTotal, `SELECT `+expenseColumns+`, (`+count+`) FROM expenses WHERE `+where+order+window, append(args, page.Limit, page.Offset)...)
	if err == nil && len(expenses) == 0 && page.Offset > 0 { // past the end there is no row to carry the total
		total, err = one(ctx, r, column[int], count, args...)
	}
	return expenses, total, err
}

// ExpensesAround returns a car's expenses of some dates and the two nearest on each side, oldest first.
func (r Reader) ExpensesAround(ctx context.Context, car models.ID, dates models.DateRange) ([]models.Expense, error) {
	const ofCar = selectExpenses + `WHERE car_id = $1 AND `
	return all(ctx, r, expenseFields, `SELECT * FROM (`+ofCar+`reported_at < $2`+newestFirst+` LIMIT 2) earlier
		UNION ALL `+ofCar+`reported_at BETWEEN $2 AND $3
		UNION ALL SELECT * FROM (`+ofCar+`reported_at > $3`+oldestFirst+` LIMIT 2) later`+oldestFirst, car, dates.From, cmp.Or(dates.To, lastDay))
}

// Expense returns one of an account's expenses, or ErrNotFound.
func (r Reader) Expense(ctx context.Context, user, id models.ID) (models.Expense, error) {
	return one(ctx, r, expenseFields, selectExpenses+`WHERE user_id = $1 AND id = $2`, user, id)
}

// FirstExpense returns a car's oldest expense, if it has any.
func (tx Tx) FirstExpense(ctx context.Context, car models.ID) (models.Expense, bool, error) {
	return tx.findExpense(ctx, `WHERE car_id = $1`+oldestFirst, car)
}

// LastExpense returns a car's newest expense, which has its highest reading, if it has any.
func (tx Tx) LastExpense(ctx context.Context, car models.ID) (models.Expense, bool, error) {
	return tx.findExpense(ctx, `WHERE car_id = $1`+newestFirst, car)
}

// ExpenseBefore returns the car's last other expense on an earlier day than e, if there is one.
func (tx Tx) ExpenseBefore(ctx context.Context, e models.Expense) (models.Expense, bool, error) {
	return tx.findExpense(ctx, `WHERE car_id = $1 AND id <> $2 AND reported_at < $3`+newestFirst, e.CarID, e.ID, e.ReportedAt)
}

// ExpenseAfter returns the car's first other expense on a later day than e, if there is one.
func (tx Tx) ExpenseAfter(ctx context.Context, e models.Expense) (models.Expense, bool, error) {
	return tx.findExpense(ctx, `WHERE car_id = $1 AND id <> $2 AND reported_at > $3`+oldestFirst, e.CarID, e.ID, e.ReportedAt)
}

// HasTwin reports whether the car has another expense with the day and the reading of e.
func (tx Tx) HasTwin(ctx context.Context, e models.Expense) (bool, error) {
	_, found, err := tx.findExpense(ctx, `WHERE car_id = $1 AND id <> $2 AND reported_at = $3 AND mileage = $4`,
		e.CarID, e.ID, e.ReportedAt, e.Mileage)
	return found, err
}

func (tx Tx) findExpense(ctx context.Context, clauses string, args ...any) (models.Expense, bool, error) {
	return first(all(ctx, tx.Reader, expenseFields, selectExpenses+clauses+` LIMIT 1`, args...))
}

// AddExpense stores a new expense and returns its id.
func (tx Tx) AddExpense(ctx context.Context, user models.ID, e models.Expense) (models.ID, error) {
	return one(ctx, tx.Reader, column[models.ID], insertExpenses+`($1, $2, $3, $4, $5, $6) RETURNING id`, expenseValues(user, e)...)
}

// ExpensesPerInsert is the most expenses for one call of AddExpenses.
func (tx Tx) ExpensesPerInsert() int { return tx.store.engine.rowsPerInsert() }

// AddExpenses stores new expenses of one car in one statement.
func (tx Tx) AddExpenses(ctx context.Context, user, car models.ID, expenses []models.Expense) error {
	rows, args := make([]string, len(expenses)), []any{user, car}
	for i, e := range expenses {
		n := len(args)
		rows[i] = fmt.Sprintf(`($1, $2, $%d, $%d, $%d, $%d)`, n+1, n+2, n+3, n+4)
		args = append(args, expenseValues(user, e)[2:]...)
	}
	return tx.exec(ctx, insertExpenses+strings.Join(rows, ", "), args...)
}

// SaveExpense replaces the fields of one of an account's expenses.
func (tx Tx) SaveExpense(ctx context.Context, user models.ID, e models.Expense) error {
	return tx.exec(ctx, `UPDATE expenses SET car_id = $2, reported_at = $3, mileage = $4, liters_thousandths = $5,
		total_cost_thousandths = $6 WHERE user_id = $1 AND id = $7`, append(expenseValues(user, e), e.ID)...)
}

// DeleteExpense deletes one of an account's expenses.
func (tx Tx) DeleteExpense(ctx context.Context, user, id models.ID) error {
	return tx.exec(ctx, `DELETE FROM expenses WHERE user_id = $1 AND id = $2`, user, id)
}

func expenseValues(user models.ID, e models.Expense) []any {
	return []any{user, e.CarID, e.ReportedAt, e.Mileage, amount(e.Liters).thousandths(), amount(e.TotalCost).thousandths()}
}

// amount is litres or money. It is stored in thousandths, so that no digit is lost.
type amount float64

func (a amount) thousandths() int64 {
	return int64(math.Round(float64(a) * math.Pow10(models.AmountDecimals)))
}

// Scan implements sql.Scanner.
func (a *amount) Scan(stored any) error {
	thousandths, ok := stored.(int64)
	if !ok {
		return fmt.Errorf("an amount is a %T, not a whole number", stored)
	}
	*a = amount(float64(thousandths) / math.Pow10(models.AmountDecimals))
	return nil
}
