package qauto

import (
	"context"
	"fmt"
	"slices"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
)

// Costs returns the costs of some cars in some dates, oldest first. A backend without a logbook has none.
func (c *Client) Costs(ctx context.Context, cars []models.Car, dates models.DateRange) ([]models.Cost, error) {
	if !c.Has.Logbook {
		return nil, nil
	}
	query := costsQuery(cars, models.CostFilter{Dates: dates})
	costs, err := allPages(ctx, c, query, func(cost models.Cost) models.ID { return cost.ID })
	costs = lists.Filter(costs, func(cost models.Cost) bool {
		return slices.ContainsFunc(cars, func(car models.Car) bool { return car.ID == cost.CarID })
	})
	slices.SortFunc(costs, models.OldestCostFirst)
	return costs, err
}

// ListCosts returns a part of the costs of one car, or of all the account's cars, newest first.
func (c *Client) ListCosts(
	ctx context.Context, cars []models.Car, filter models.CostFilter, offset models.Offset, limit models.PageSize,
) (models.CostPage, error) {
	path := costsQuery(cars, filter) + fmt.Sprintf("offset=%d&limit=%d", offset, limit)
	reply, err := call[[]models.Cost](ctx, c, get(path))
	if err != nil {
		return models.CostPage{}, err
	}
	return models.CostPage{Total: models.Given(reply.TotalItems, len(*reply.Data)), Costs: *reply.Data}, nil
}

func costsQuery(cars []models.Car, filter models.CostFilter) string {
	return fmt.Sprintf("/costs?%sorder=newest&from=%s&to=%s&category=%s&",
		onlyCar(cars), filter.Dates.From, filter.Dates.To, filter.Category)
}
