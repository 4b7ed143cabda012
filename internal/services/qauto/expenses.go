package qauto

import (
	"context"
	"fmt"
	"slices"

	"qauto-mcp/internal/models"
)

// Expenses returns every fill of a car, oldest first.
func (c *Client) Expenses(ctx context.Context, carID models.ID) ([]models.Expense, error) {
	query := fmt.Sprintf("/expenses?carId=%d&", carID)
	// A backend without models.LongPages might refuse a parameter that it does not know.
	if c.Supports(models.LongPages) {
		query += fmt.Sprintf("limit=%d&", models.LongestPage)
	}
	fills, err := allPages(ctx, c, query, func(fill models.Expense) models.ID { return fill.ID })
	fills = slices.DeleteFunc(fills, func(fill models.Expense) bool { return fill.CarID != carID })
	slices.SortFunc(fills, models.OldestFirst)
	return fills, err
}

// Expense returns one fill.
func (c *Client) Expense(ctx context.Context, id models.ID) (models.Expense, error) {
	return fetch[models.Expense](ctx, c, get("/expenses/"+id.String()))
}

// AddExpense stores a fill.
func (c *Client) AddExpense(ctx context.Context, fill models.Expense) (models.Expense, error) {
	return fetch[models.Expense](ctx, c, post("/expenses", expenseBodyOf(fill)))
}

// UpdateExpense replaces a fill.
func (c *Client) UpdateExpense(ctx context.Context, fill models.Expense) (models.Expense, error) {
	return fetch[models.Expense](ctx, c, put("/expenses/"+fill.ID.String(), expenseBodyOf(fill)))
}

// DeleteExpense deletes a fill.
func (c *Client) DeleteExpense(ctx context.Context, id models.ID) error {
	return perform(ctx, c, remove("/expenses/"+id.String()))
}

type expenseBody struct {
	CarID      models.ID      `json:"carId"`
	ReportedAt models.Date    `json:"reportedAt"`
	Mileage    models.Mileage `json:"mileage"`
	Liters     models.Liters  `json:"liters"`
	TotalCost  models.Money   `json:"totalCost"`
	// Nobody has seen what true does.
	ForceMileage bool `json:"forceMileage"`
}

func expenseBodyOf(fill models.Expense) expenseBody {
	return expenseBody{CarID: fill.CarID, ReportedAt: fill.ReportedAt, Mileage: fill.Mileage, Liters: fill.Liters, TotalCost: fill.TotalCost}
}
