package store

import (
	"cmp"
	"context"
	"fmt"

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
	// The || makes the database go down the readings, and not through all the days.
	reading: `SELECT mileage FROM costs WHERE car_id = $1 AND mileage > 0 AND paid_on || '' <= $2 ` +
		`ORDER BY mileage DESC LIMIT 1`,
	count: countCostsByCars + `user_id = $1`,
	index: indexJobs,
})

// countCostsByCars uses the count that triggers keep on each car.
const countCostsByCars = `SELECT COALESCE(SUM(cost_count), 0) FROM cars WHERE `

// Costs returns a page of the account's costs, newest first, and how many match. car is 0 for all cars.
func (g Garage) Costs(
	ctx context.Context, car models.ID, filter models.CostFilter, page models.Page,
) ([]models.Cost, int, error) {
	ofCars, where, args := `user_id = $1`, `user_id = $1`, []any{g.user}
	if car != 0 {
		ofCars, args = `user_id = $1 AND id = $2`, append(args, car)
		where = `car_id = (SELECT id FROM cars WHERE ` + ofCars + `)`
	}
	count := countCostsByCars + ofCars
	if filter.Category != "" {
		where += fmt.Sprintf(` AND category = $%d`, len(args)+1)
		args = append(args, filter.Category)
	}
	if filter != (models.CostFilter{}) {
		where += fmt.Sprintf(` AND paid_on BETWEEN $%d AND $%d`, len(args)+1, len(args)+2)
		args = append(args, filter.Dates.From, cmp.Or(filter.Dates.To, lastDay))
		count = `SELECT COUNT(*) FROM costs WHERE ` + where
	}
	return Costs.page(ctx, g, page, count, where+` ORDER BY paid_on DESC, id DESC`, args...)
}

// CostsOn returns a car's costs of one day.
func (g Garage) CostsOn(ctx context.Context, car models.ID, day models.Date) ([]models.Cost, error) {
	return Costs.where(ctx, g, `car_id = $1 AND paid_on = $2 ORDER BY id`, car, day)
}
