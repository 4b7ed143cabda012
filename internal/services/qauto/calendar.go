package qauto

import (
	"context"

	"qauto-mcp/internal/models"
)

// CheckCalendar refuses a calendar address on a backend that cannot keep one.
func (c *Client) CheckCalendar() error { return c.checkAble(c.Has.Calendar, "keep a calendar address") }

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
