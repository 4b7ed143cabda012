package qauto

import (
	"context"

	"qauto-mcp/internal/models"
)

// CheckCalendar refuses a calendar address on a backend that cannot keep one.
func (c *Client) CheckCalendar() error {
	if c.Has.Calendar {
		return nil
	}
	return models.Errorf(models.Refused, "%s cannot keep a calendar address. Nothing was changed. "+
		"The local garage can; it is used when QAUTO_BASE_URL is unset.", c.name())
}

// NewCalendarKey replaces the account's earlier key, so one whose reply was lost does no harm.
func (c *Client) NewCalendarKey(ctx context.Context) (models.CalendarKey, error) {
	return repeatable[models.CalendarKey](ctx, c, post("/calendar", struct{}{}))
}

// EndCalendarKey ends the account's key, if it has one.
func (c *Client) EndCalendarKey(ctx context.Context) error {
	_, err := repeatable[any](ctx, c, deletion("/calendar"))
	return err
}

// Events returns the calendar that a key is for. It needs no session.
func (c *Client) Events(ctx context.Context, key models.CalendarKey) ([]models.Event, error) {
	req := post("/calendar/events", key)
	req.harmless, req.password = true, key.Secret
	return fetch[[]models.Event](ctx, c, req)
}
