package store

import (
	"context"

	"qauto-mcp/internal/models"
)

var costs = table[models.Cost]{
	name: "costs", owner: "user_id",
	columns: `id, car_id, paid_on, category, amount_thousandths, mileage, title, place, note, foreign_bill`,
	fields: func(c *models.Cost) []any {
		return []any{&c.ID, &c.CarID, &c.Date, &c.Category, (*amount)(&c.Amount), &c.Mileage, &c.Title, &c.Place, &c.Note, asJSON(&c.ForeignBill)}
	},
	edits: func(e *Edits) *[]Edit[models.Cost] { return &e.Costs },
}

// ofOneCarOrAll chooses the records of one of an account's cars, or of all of them for the car 0.
const ofOneCarOrAll = `user_id = $1 AND CAST($2 AS bigint) IN (car_id, 0)`

// Costs returns the costs of one of an account's cars, or of all of them for the car 0, in the order of their ids.
func (r Reader) Costs(ctx context.Context, user, car models.ID) ([]models.Cost, error) {
	return costs.where(ctx, r, ofOneCarOrAll+` ORDER BY id`, user, car)
}

// CostsPage returns a page of what Costs returns, and the total.
func (r Reader) CostsPage(ctx context.Context, user, car models.ID, page Page) ([]models.Cost, int, error) {
	return costs.page(ctx, r, page, `SELECT COUNT(*) FROM costs WHERE `+ofOneCarOrAll, ofOneCarOrAll+` ORDER BY id`, user, car)
}

// Cost returns one of an account's costs, or ErrNotFound.
func (r Reader) Cost(ctx context.Context, user, id models.ID) (models.Cost, error) {
	return costs.get(ctx, r, user, id)
}

// CountAmounts returns how many expenses and costs an account has.
func (r Reader) CountAmounts(ctx context.Context, user models.ID) (int, error) {
	return one(ctx, r, column[int], `SELECT COALESCE(SUM(expense_count), 0) + (SELECT COUNT(*) FROM costs WHERE user_id = $1) FROM cars WHERE user_id = $1`, user)
}

// AddCosts stores new costs, and gives them their ids.
func (tx Tx) AddCosts(ctx context.Context, user models.ID, added []models.Cost) error {
	return costs.addAll(ctx, tx, user, added)
}

// SaveCost replaces the fields of one of an account's costs.
func (tx Tx) SaveCost(ctx context.Context, user models.ID, c models.Cost) error {
	return costs.save(ctx, tx, user, c)
}

// DeleteCost deletes one of an account's costs.
func (tx Tx) DeleteCost(ctx context.Context, user, id models.ID) error {
	return costs.delete(ctx, tx, user, id)
}
