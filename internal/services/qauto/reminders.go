package qauto

import (
	"context"

	"qauto-mcp/internal/models"
)

// Reminders returns the reminders of one car, or of all the account's cars. A backend without a logbook has none.
func (c *Client) Reminders(ctx context.Context, cars ...models.Car) ([]models.RunningReminder, error) {
	if !c.mayHaveLogbook() {
		return nil, nil
	}
	return fetch[[]models.RunningReminder](ctx, c, get("/reminders?"+onlyCar(cars)))
}

// SetReminder stores a reminder in the place of its car's one with that title.
func (c *Client) SetReminder(ctx context.Context, rule models.ReminderRule, today models.Date) (models.RunningReminder, error) {
	return repeatable[models.RunningReminder](ctx, c, put("/reminders", models.NewReminder{ReminderRule: rule, SetOn: today}))
}

// DeleteReminder deletes a reminder.
func (c *Client) DeleteReminder(ctx context.Context, id models.ID) error {
	_, err := repeatable[any](ctx, c, deletion("/reminders/"+id.String()))
	return err
}
