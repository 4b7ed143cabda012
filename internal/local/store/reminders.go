package store

import (
	"context"

	"qauto-mcp/internal/models"
)

// Reminder is a reminder as it is stored.
type Reminder struct {
	models.ReminderRule
	// Set is when it was set, and AfterCost is the latest cost that had its title then.
	Set       models.Moment `json:"set"`
	AfterCost models.ID     `json:"afterCost"`
	// DoneMileage is the car's mileage when such a cost was last logged with no reading.
	DoneMileage models.Mileage `json:"doneMileage"`
}

var reminders = table[Reminder]{
	name: "reminders", owner: "user_id",
	columns: `id, car_id, title, every_distance, every_months, due_mileage, due_date, set_on, set_at_mileage, set_after_cost, done_mileage`,
	fields: func(r *Reminder) []any {
		return []any{&r.ID, &r.CarID, &r.Title, &r.EveryDistance, &r.EveryMonths, &r.DueMileage, &r.DueDate,
			&r.Set.Date, &r.Set.Mileage, &r.AfterCost, &r.DoneMileage}
	},
	edits: func(e *Edits) *[]Edit[Reminder] { return &e.Reminders },
}

// Reminders returns the reminders of one of an account's cars, or of all of them for the car 0.
func (r Reader) Reminders(ctx context.Context, user, car models.ID) ([]Reminder, error) {
	return reminders.where(ctx, r, ofOneCarOrAll+` ORDER BY id`, user, car)
}

// Reminder returns one of an account's reminders, or ErrNotFound.
func (r Reader) Reminder(ctx context.Context, user, id models.ID) (Reminder, error) {
	return reminders.get(ctx, r, user, id)
}

// SaveReminder stores a reminder, as a new one if it has no id, and returns its id.
func (tx Tx) SaveReminder(ctx context.Context, user models.ID, r Reminder) (models.ID, error) {
	if r.ID == 0 {
		return reminders.add(ctx, tx, user, r)
	}
	return r.ID, reminders.save(ctx, tx, user, r)
}

// DeleteReminder deletes one of an account's reminders.
func (tx Tx) DeleteReminder(ctx context.Context, user, id models.ID) error {
	return reminders.delete(ctx, tx, user, id)
}
