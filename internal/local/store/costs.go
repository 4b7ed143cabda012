package store

import "qauto-mcp/internal/models"

// Costs is the table of costs.
var Costs = register(Table[models.Cost]{
	columns: `id, car_id, paid_on, category, amount_thousandths, mileage, title, place, note, foreign_bill`,
	fields: func(c *models.Cost) []any {
		return []any{
			&c.ID, &c.CarID, &c.Date, &c.Category, (*amount)(&c.Amount), &c.Mileage, &c.Title, &c.Place, &c.Note,
			asJSON(&c.ForeignBill),
		}
	},
	reading: `SELECT MAX(mileage) FROM costs WHERE car_id = $1 AND paid_on <= $2`,
})
