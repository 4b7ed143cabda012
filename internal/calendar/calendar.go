// Package calendar writes events as iCalendar (RFC 5545), for a file or for a phone that subscribes.
package calendar

import (
	"time"

	ics "github.com/arran4/golang-ical"

	"qauto-mcp/internal/models"
)

// ContentType is that of what Write returns.
const ContentType = "text/calendar; charset=utf-8"

// These are durations as the format writes them.
const (
	aWeekBefore  = "-P7D"
	refreshEvery = "PT6H"
)

// Write returns a calendar of all-day events, each with an alarm a week before.
func Write(events []models.Event, now time.Time) []byte {
	calendar := ics.NewCalendarFor("qauto-mcp")
	calendar.SetName("Car reminders")
	calendar.SetRefreshInterval(refreshEvery)
	calendar.SetXPublishedTTL(refreshEvery) // Outlook's name for the same
	for _, event := range events {
		summary := event.Title + " (" + event.Car + ")"
		entry := calendar.AddEvent(event.UID)
		entry.SetDtStampTime(now)
		entry.SetSummary(summary)
		entry.SetAllDayStartAt(event.Date.Time())
		entry.SetAllDayEndAt(event.Date.AddDays(1).Time())
		entry.SetTimeTransparency(ics.TransparencyTransparent) // the day is still free

		alarm := entry.AddAlarm()
		alarm.SetAction(ics.ActionDisplay)
		alarm.SetTrigger(aWeekBefore)
		alarm.SetDescription(summary)
	}
	// The format ends its lines with CRLF on every system.
	return []byte(calendar.Serialize(ics.WithNewLineWindows))
}
