package store

import (
	"context"

	"qauto-mcp/internal/models"
)

// Costs is the table of costs.
var Costs = register(Table[models.Cost]{
	columns: `id, car_id, paid_on, category, amount_thousandths, mileage, title, place, note, foreign_bill, jobs`,
	fields: func(c *models.Cost) []any {
		return []any{
			&c.ID, &c.CarID, &c.Date, &c.Category, (*amount)(&c.Amount), &c.Mileage, &c.Title, &c.Place, &c.Note,
			asJSON(&c.ForeignBill), &c.Jobs,
		}
	},
	day:   "paid_on",
	tally: "cost_count",
	index: indexJobs,
})

// CostsOfCategory is Costs.Newest for one category.
func (g Garage) CostsOfCategory(
	ctx context.Context, car models.ID, filter models.CostFilter, page models.Page,
) ([]models.Cost, int, error) {
	return Costs.newestWith(ctx, g, car, filter.Dates, page, "category", filter.Category)
}
