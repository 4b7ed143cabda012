package transfer

import (
	"context"
	"strings"

	"qauto-mcp/internal/calendar"
	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
)

const calendarEnding = "." + string(models.ICS)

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

// ServesCalendars reports whether a phone can subscribe to this server.
func (t *Transfer) ServesCalendars() bool { return t.publicURL != nil }

// CalendarURL returns the address at which this server gives a key's calendar.
func (t *Transfer) CalendarURL(key models.CalendarKey) models.CalendarURL {
	return models.CalendarURL(t.publicURL.JoinPath(models.CalendarPath, key.Secret+calendarEnding).String())
}

// SubscribedCalendar returns the calendar whose address ends in a file name. The error is NotFound for a wrong one.
func (t *Transfer) SubscribedCalendar(ctx context.Context, name string) ([]byte, error) {
	secret, isCalendar := strings.CutSuffix(name, calendarEnding)
	if !isCalendar || strings.TrimSpace(secret) == "" || len(secret) > models.MaxTextLength {
		return nil, models.Errorf(models.NotFound, "That is no calendar's address.")
	}
	events, err := t.sessions.Guest().Events(ctx, models.CalendarKey{Secret: secret})
	if err != nil {
		return nil, err
	}
	return calendar.Write(events, t.now()), nil
}
