package garage

import (
	"context"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/qauto"
)

// switchCalendar returns the new key, if the switch is on.
func switchCalendar(
	ctx context.Context, api *qauto.Client, position models.CalendarSwitch,
) (none models.CalendarKey, _ error) {
	switch position {
	case models.CalendarOn:
		return api.NewCalendarKey(ctx)
	case models.CalendarOff:
		return none, api.EndCalendarKey(ctx)
	}
	return none, nil
}
