package api

import (
	"cmp"
	"encoding/json"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/local/ledger"
	"qauto-mcp/internal/models"
)

const expensesPerPage = 10

func listExpenses(r *request) (any, error) {
	query, err := r.query("carId", "page", "limit", "offset")
	if err != nil {
		return nil, err
	}
	dates, err := r.dates()
	if err != nil {
		return nil, err
	}
	var car *models.ID
	if id, given := query["carId"]; given {
		car = new(models.ID(id))
	}
	number, page := query.page(expensesPerPage)
	expenses, total, err := r.book.ListExpenses(r.Context(), car, dates, page)
	return paged{items: expenses, number: number, total: total}, err
}

// listExpensesAround gives what a new expense must be checked against, however long the log is.
func listExpensesAround(r *request) (any, error) {
	const usualReadings = 2
	query, err := r.query("carId", "readings", "page", "limit")
	if err != nil {
		return nil, err
	}
	dates, err := r.dates()
	if err != nil {
		return nil, err
	}
	readings := max(cmp.Or(query["readings"], usualReadings), 1)
	near, err := r.book.ExpensesNear(r.Context(), models.ID(query["carId"]), dates, readings)
	number, page := query.page(int64(len(near))) // without a limit, all are on the first page
	return paged{items: lists.Page(near, int(page.Offset), int(page.Limit)), number: number, total: len(near)}, err
}

func addExpense(r *request, body *body) (any, error) {
	sent := body.expense(r.plain)
	if body.err != nil {
		return nil, body.err
	}
	added, err := ledger.Expenses.Add(r.Context(), r.book, sent)
	return body.echo(added), err
}

func updateExpense(r *request, body *body) (any, error) {
	sent := body.expense(r.plain)
	if body.err != nil {
		return nil, body.err
	}
	saved, err := ledger.Expenses.Update(r.Context(), r.book, r.id(), sent)
	return body.echo(saved), err
}

func deleteExpense(r *request) (any, error) {
	_, err := ledger.Expenses.Delete(r.Context(), r.book, r.id())
	return map[string]string{"expenseId": r.id().String()}, err // a string on QAuto, unlike a deleted car's id
}

// expense reads the body of a write.
func (b *body) expense(plain bool) (expense models.Expense) {
	if !plain {
		return decode[models.Expense](b)
	}
	expense.CarID = b.id("carId", badRequest("Car id is required"), badRequest("Invalid car id type"))
	reported, ok := b.dateTime("reportedAt")
	b.require("reportedAt", ok, badRequest("Report date is required"), badRequest("Report date is invalid"))
	expense.ReportedAt, expense.Mileage = models.DateOf(reported), b.mileage()
	expense.Liters = amount[models.Liters](b, "liters", "Liters",
		badRequest("Liters field is required"), badRequest("Invalid liters type"))
	expense.TotalCost = amount[models.Money](b, "totalCost", "Total cost",
		badRequest("Total cost is required"), badRequest("Invalid total cost type"))
	return expense
}

// amount returns litres or money in the range of its type.
func amount[T interface {
	~float64
	models.Ranged
}](b *body, name, label string, missing, invalid error) T {
	number, ok := b.number(name)
	b.require(name, ok, missing, invalid)
	if !models.InRange(T(number)) {
		b.fail(badRequest("%s has to be %s", label, T(number).Range()))
	}
	return T(number)
}

// echoedExpense is the reply to a write, in which QAuto repeats two fields exactly as they were sent.
type echoedExpense struct {
	models.Expense
	CarID      json.RawMessage `json:"carId"`
	ReportedAt json.RawMessage `json:"reportedAt"`
}

func (b *body) echo(stored models.Expense) echoedExpense {
	return echoedExpense{stored, b.fields["carId"], b.fields["reportedAt"]}
}
