package models

// Event is a reminder as a calendar shows it. It has no place for an amount or a note.
type Event struct {
	// UID stays the same when the date moves, so a calendar moves the event too.
	UID   string `json:"uid"`
	Date  Date   `json:"date"`
	Title string `json:"title"`
	Car   string `json:"car"`
}

// CalendarPath is the folder of the addresses that phones subscribe to. Each is a secret with the ending .ics.
const CalendarPath = "/calendar/"

// CalendarSwitch gives an account a calendar address, or ends it.
type CalendarSwitch string

// The positions of the switch.
const (
	CalendarOn  CalendarSwitch = "on"
	CalendarOff CalendarSwitch = "off"
)

// Choices lists the positions.
func (CalendarSwitch) Choices() []string { return names(CalendarOn, CalendarOff) }

// CalendarURL is a calendar's secret address.
type CalendarURL string

// CalendarKey is what lets its holder read one account's events, and nothing else.
type CalendarKey struct {
	Secret string `json:"secret"`
}
