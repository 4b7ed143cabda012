package models

// Event is a reminder as a calendar shows it. It has no place for an amount or a note.
type Event struct {
	// UID stays the same when the date moves, so a calendar moves the event too.
	UID   string `json:"uid"`
	Date  Date   `json:"date"`
	Title string `json:"title"`
	Car   string `json:"car"`
}
