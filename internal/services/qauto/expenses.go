package qauto

import (
	"context"
	"strings"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
)

// CheckExpense refuses an expense that this backend cannot keep whole.
func (c *Client) CheckExpense(expense models.Expense) error {
	switch details := models.DifferingFields(expense.ExpenseDetails, models.ExpenseDetails{}); {
	case c.Has.Logbook:
		return expense.Validate()
	case len(details) > 0:
		return c.CheckLogbook("a fill's " + strings.Join(details, ", "))
	case !expense.HasReading() || expense.TotalCost == 0:
		return c.CheckLogbook("a fill without a mileage or a totalCost above 0")
	}
	return expense.ValidatePlain()
}

// FindExpense looks for a stored expense with the same car, date, reading and amounts.
func (c *Client) FindExpense(
	ctx context.Context, wanted models.Expense,
) (stored models.Expense, found bool, err error) {
	expenses, err := c.ExpensesNear(ctx, wanted.CarID, wanted.ReportedAt)
	if wanted.Rate == 0 { // a currency without a rate became the account's
		wanted.Currency = ""
	}
	stored, found = lists.Find(expenses, wanted.SameValues)
	return stored, found, err
}

// SaveExpense stores an expense in the place of old, which is empty for a new one. force confirms its reading.
func (c *Client) SaveExpense(ctx context.Context, old, expense models.Expense, force bool) (models.Expense, error) {
	body := struct {
		CarID models.ID `json:"carId"`
		models.NewExpense
		// Hosted QAuto always gets false, because nobody knows what true does there.
		ForceMileage bool `json:"forceMileage"`
	}{expense.CarID, expense.WithoutIDs(), force && c.Has.Logbook}

	if old.ID == 0 {
		return write(ctx, c, post("/expenses", body), func(ctx context.Context) (models.Expense, bool, error) {
			return c.FindExpense(ctx, expense)
		})
	}
	return write(ctx, c, put("/expenses/"+old.ID.String(), body), func(ctx context.Context) (models.Expense, bool, error) {
		stored, err := Get[models.Expense](ctx, c, old.ID)
		return stored, stored != old && stored.CarID == expense.CarID && stored.SameValues(expense), err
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
