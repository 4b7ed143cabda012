package wording

import (
	"fmt"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/words"
)

// Calendar says what an exported calendar holds. path is empty if no file was written.
func Calendar(path models.Path, events, undated int) string {
	text := fmt.Sprintf("Exported %s as a calendar. Save it as an .ics file, and open that.",
		words.Count(events, "reminder"))
	if path != "" {
		text = fmt.Sprintf("Wrote %s to %s. Open it to add them to a calendar.", words.Count(events, "reminder"), path)
	}
	if undated > 0 {
		text += fmt.Sprintf(" It leaves out %d with no day: to-dos, and distances on a car with too few readings.", undated)
	}
	return text + " A file does not follow later changes."
}

// CalendarSwitched says what turning the calendar on or off has done. It leaves the secret address to the data.
func CalendarSwitched(position models.CalendarSwitch) string {
	switch position {
	case models.CalendarOn:
		return "Give the user calendarUrl, to subscribe to in their calendar app; it then stays up to date. " +
			"Anyone who has it can see the reminders. It is shown only now, and any earlier address has stopped."
	case models.CalendarOff:
		return "The calendar's address has stopped."
	}
	return ""
}
