package qauto

import (
	"context"
	"strings"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
)

// Expense returns one expense.
func (c *Client) Expense(ctx context.Context, id models.ID) (models.Expense, error) {
	expense, err := fetch[models.Expense](ctx, c, get("/expenses/"+id.String()))
	return expense, explainMissing(err, "fill", id, "get_expenses")
}

// CheckExpense refuses an expense that this backend cannot keep whole.
func (c *Client) CheckExpense(expense models.Expense) error {
	switch details := models.DifferingFields(expense.ExpenseDetails, models.ExpenseDetails{}); {
	case c.HasLogbook():
		return expense.ValidateForLogbook()
	case len(details) > 0:
		return c.CheckLogbook("a fill's " + strings.Join(details, ", "))
	case !expense.HasReading() || expense.TotalCost == 0:
		return c.CheckLogbook("a fill without a mileage or a totalCost above 0")
	}
	return expense.Validate()
}

// FindExpense looks for a stored expense with the same car, date, reading and amounts.
func (c *Client) FindExpense(ctx context.Context, wanted models.Expense) (stored models.Expense, found bool, err error) {
	expenses, err := c.ExpensesNear(ctx, wanted.CarID, wanted.ReportedAt)
	if wanted.Rate == 0 { // a currency without a rate became the account's
		wanted.Currency = ""
	}
	stored, found = lists.Find(expenses, wanted.SameValues)
	return stored, found, err
}

// AddExpense stores a new expense.
func (c *Client) AddExpense(ctx context.Context, expense models.Expense) (models.Expense, error) {
	return write(ctx, c, post("/expenses", expenseBodyOf(expense)), func(ctx context.Context) (models.Expense, bool, error) {
		return c.FindExpense(ctx, expense)
	})
}

// UpdateExpense turns old into wanted.
func (c *Client) UpdateExpense(ctx context.Context, old, wanted models.Expense) (models.Expense, error) {
	return write(ctx, c, put("/expenses/"+old.ID.String(), expenseBodyOf(wanted)), func(ctx context.Context) (models.Expense, bool, error) {
		stored, err := c.Expense(ctx, old.ID)
		return stored, stored != old && stored.CarID == wanted.CarID && stored.SameValues(wanted), err
	})
}

// DeleteExpense deletes an expense.
func (c *Client) DeleteExpense(ctx context.Context, id models.ID) error {
	path := "/expenses/" + id.String()
	return c.remove(ctx, path, path, models.NotFound)
}

// KeepsMileageOf reports whether a car still shows the reading of an expense that was lowered or deleted.
// Only hosted QAuto does that: the local garage lowers the car's mileage again.
func (c *Client) KeepsMileageOf(ctx context.Context, old models.Expense) bool {
	if c.isLocalGarage() {
		return false
	}
	car, err := c.Car(ctx, old.CarID)
	return err == nil && car.Mileage == old.Mileage
}

type expenseBody struct {
	CarID models.ID `json:"carId"`
	models.ExpenseValues
	models.ExpenseDetails
	// ForceMileage stays false, because nobody knows what true does.
	ForceMileage bool `json:"forceMileage"`
}

func expenseBodyOf(expense models.Expense) expenseBody {
	return expenseBody{CarID: expense.CarID, ExpenseValues: expense.ExpenseValues, ExpenseDetails: expense.ExpenseDetails}
}
