package store

import "qauto-mcp/internal/models"

// Trips is the table of trips.
var Trips = register(Table[models.Trip]{
	columns: `id, car_id, driven_on, start_mileage, mileage, distance_thousandths, purpose, route, business`,
	fields: func(t *models.Trip) []any {
		return []any{
			&t.ID, &t.CarID, &t.Date, &t.StartMileage, &t.Mileage, (*amount)(&t.Distance), &t.Purpose, &t.Route, &t.Business,
		}
	},
	day: "driven_on",
})
