package qauto

import (
	"context"

	"qauto-mcp/internal/models"
)

// SetReminder stores a reminder in the place of its car's one with that title.
func (c *Client) SetReminder(
	ctx context.Context, rule models.ReminderRule, today models.Date,
) (models.RunningReminder, error) {
	body := models.NewReminder{ReminderRule: rule, SetOn: today}
	return repeatable[models.RunningReminder](ctx, c, put("/reminders", body))
}
