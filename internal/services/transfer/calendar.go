package transfer

import (
	"context"

	"qauto-mcp/internal/calendar"
	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
)

// exportCalendar returns the reminders as they stand today.
func (t *Transfer) exportCalendar(
	ctx context.Context, caller models.Caller, request ExportRequest,
) (Export, []byte, error) {
	if err := request.Dates.Validate(); err != nil {
		return Export{}, nil, err
	}
	events, undated, err := t.upkeep.Events(ctx, caller, request.Car)
	if err != nil {
		return Export{}, nil, err
	}
	events = lists.Filter(events, func(event models.Event) bool { return request.Dates.Contains(event.Date) })
	export := Export{
		Rows: len(events), Reminders: len(events), IsCalendar: true, LeftOut: models.Counts{models.ReminderKind: undated},
	}
	return export, calendar.Write(events, t.now()), nil
}
