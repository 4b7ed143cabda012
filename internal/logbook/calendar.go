package logbook

import (
	"crypto/sha256"
	"fmt"

	"qauto-mcp/internal/models"
)

// EventOf puts a reminder on the first day on which it is due. There is none for a to-do, nor for a distance that is
// still ahead of a car whose pace is unknown.
func EventOf(reminder models.Reminder, car models.Car, today models.Date) (event models.Event, found bool) {
	day, byDistance := reminder.DueDate, reminder.ExpectedDate
	if models.Given(reminder.RemainingDistance, 1) <= 0 {
		byDistance = today
	}
	if day == "" || byDistance != "" && byDistance < day {
		day = byDistance
	}
	// The ids alone would be the same in another garage. A reminder's title never changes, but for its letter case.
	sum := sha256.Sum256(fmt.Append(nil, reminder.CarID, reminder.ID, models.JobKey(reminder.Title)))
	uid := fmt.Sprintf("%x@qauto-mcp", sum[:16])
	return models.Event{UID: uid, Date: day, Title: reminder.Title, Car: car.Label()}, day != ""
}
