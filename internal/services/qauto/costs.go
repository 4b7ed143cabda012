package qauto

import (
	"context"

	"qauto-mcp/internal/models"
)

// ListCosts returns a part of the costs of one car, or of all the account's cars, newest first.
func (c *Client) ListCosts(
	ctx context.Context, cars []models.Car, filter models.CostFilter, offset models.Offset, limit models.PageSize,
) (models.CostPage, error) {
	query := newestQuery(models.CostKind, cars, filter.Dates) + "category=" + string(filter.Category) + "&"
	costs, total, err := onePage[models.Cost](ctx, c, query, offset, limit)
	return models.CostPage{Total: total, Costs: costs}, err
}
