package qauto

import (
	"context"

	"qauto-mcp/internal/models"
)

// Costs returns every cost of one car, or of all the account's cars. A backend without a logbook has none.
func (c *Client) Costs(ctx context.Context, cars ...models.Car) ([]models.Cost, error) {
	if !c.mayHaveLogbook() {
		return nil, nil
	}
	return allPages(ctx, c, "/costs?"+onlyCar(cars), func(cost models.Cost) models.ID { return cost.ID })
}

// Cost returns one cost.
func (c *Client) Cost(ctx context.Context, id models.ID) (models.Cost, error) {
	cost, err := fetch[models.Cost](ctx, c, get("/costs/"+id.String()))
	return cost, explainMissing(err, "cost", id, "get_costs")
}

// AddCost stores a cost, unless its car has an equal one.
func (c *Client) AddCost(ctx context.Context, cost models.Cost) (models.Cost, error) {
	return repeatable[models.Cost](ctx, c, post("/costs", cost))
}

// UpdateCost replaces a cost.
func (c *Client) UpdateCost(ctx context.Context, cost models.Cost) (models.Cost, error) {
	return repeatable[models.Cost](ctx, c, put("/costs/"+cost.ID.String(), cost))
}

// DeleteCost deletes a cost.
func (c *Client) DeleteCost(ctx context.Context, id models.ID) error {
	_, err := repeatable[any](ctx, c, deletion("/costs/"+id.String()))
	return err
}
