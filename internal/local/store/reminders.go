package store

import "qauto-mcp/internal/models"

// Reminders is the table of reminders.
var Reminders = register(Table[models.KeptReminder]{
	columns: `id, car_id, title, every_distance, every_months, due_mileage, due_date, ` +
		`set_on, set_at_mileage, set_after_cost, done_mileage, lost_mileage`,
	fields: func(r *models.KeptReminder) []any {
		return []any{
			&r.ID, &r.CarID, &r.Title, &r.EveryDistance, &r.EveryMonths, &r.DueMileage, &r.DueDate,
			&r.Set.Date, &r.Set.Mileage, &r.AfterCost, &r.DoneMileage, &r.LostMileage,
		}
	},
	following: func(r *models.KeptReminder) []any { return []any{&r.Set.Mileage, &r.DoneMileage, &r.LostMileage} },
})
