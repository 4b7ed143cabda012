package qauto

import (
	"context"
	"fmt"

	"qauto-mcp/internal/models"
)

// ExpensesToReport returns at least the cars' expenses of some dates, and enough around them to know each car.
func (c *Client) ExpensesToReport(
	ctx context.Context, cars []models.Car, dates models.DateRange,
) ([]models.Expense, error) {
	const (
		// readings reach back to the last fill of a second fuel, and show what is usual for the car.
		readings = 50
		// Past longestRange the whole log is read, because its pages cost less.
		longestRange = 400
	)
	if !c.Has.Ranges || dates.From == "" || dates.To != "" && dates.To.DaysSince(dates.From) > longestRange {
		return c.ExpensesOf(ctx, cars)
	}
	var all []models.Expense
	for _, car := range cars {
		query := fmt.Sprintf("/expenses/around?carId=%d&from=%s&to=%s&readings=%d&", car.ID, dates.From, dates.To, readings)
		own, err := allPages(ctx, c, query, expenseID)
		if err != nil {
			return nil, err
		}
		all = append(all, own...)
	}
	return all, nil
}
