package qauto

import (
	"context"
	"fmt"
	"net/http"
	"slices"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
)

// With Has.Ranges only the rows that are needed are asked for. Without it, a car's whole log has to be read.

// Expenses returns every expense of a car, oldest first.
func (c *Client) Expenses(ctx context.Context, carID models.ID) ([]models.Expense, error) {
	expenses, err := allPages(ctx, c, fmt.Sprintf("/expenses?carId=%d&", carID), expenseID)
	expenses = slices.DeleteFunc(expenses, func(expense models.Expense) bool { return expense.CarID != carID })
	slices.SortFunc(expenses, models.OldestFirst)
	return expenses, err
}

// ExpensesOf returns every expense of several cars, oldest first.
// It asks car by car, because nobody knows whether hosted QAuto's list of all expenses is whole.
func (c *Client) ExpensesOf(ctx context.Context, cars []models.Car) ([]models.Expense, error) {
	var all []models.Expense
	for _, car := range cars {
		expenses, err := c.Expenses(ctx, car.ID)
		if err != nil {
			return nil, err
		}
		all = append(all, expenses...)
	}
	slices.SortFunc(all, models.OldestFirst)
	return all, nil
}

// ExpensesNear returns at least a car's expenses within two days of a date, and the nearest on each side of those,
// oldest first.
func (c *Client) ExpensesNear(ctx context.Context, carID models.ID, day models.Date) ([]models.Expense, error) {
	if !c.Has.Ranges {
		return c.Expenses(ctx, carID)
	}
	const readings = 20 // enough to know the car's usual price, and to reach back to its last full tank
	query := fmt.Sprintf("/expenses/around?carId=%d&from=%s&to=%s&readings=%d&", carID, day.AddDays(-2), day.AddDays(2),
		readings)
	return allPages(ctx, c, query, expenseID) // any number of fills with no reading may lie between the readings
}

func expenseID(expense models.Expense) models.ID { return expense.ID }

// ListExpenses returns a part of the expenses of one car, or of all the account's cars.
func (c *Client) ListExpenses(
	ctx context.Context, cars []models.Car, query models.ExpenseQuery,
) (models.ExpensePage, error) {
	if c.Has.Ranges && query.Matches == nil {
		path := fmt.Sprintf("/expenses?%sfrom=%s&to=%s&offset=%d&limit=%d", onlyCar(cars), query.Dates.From, query.Dates.To,
			query.Offset, query.Limit)
		reply, err := call[[]models.Expense](ctx, c, get(path))
		if err != nil {
			return models.ExpensePage{}, err
		}
		if reply.TotalItems == nil {
			return models.ExpensePage{}, c.notTheAPI(get(path), response{status: http.StatusOK})
		}
		return models.ExpensePage{Total: *reply.TotalItems, Expenses: *reply.Data}, nil
	}
	all, err := c.ExpensesOf(ctx, cars)
	all = lists.Filter(all, func(expense models.Expense) bool {
		return query.Dates.Contains(expense.ReportedAt) && (query.Matches == nil || query.Matches(expense))
	})
	slices.Reverse(all)
	return models.ExpensePage{Total: len(all), Expenses: lists.Page(all, int(query.Offset), int(query.Limit))}, err
}
