package logbook

import (
	"cmp"
	"math"
	"slices"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
)

const (
	// PaceRecords is how many of a car's latest records of each kind usually tell its pace.
	PaceRecords = 100
	// recentDays is how far back a car's pace is measured.
	recentDays = 180
	// furthestDays is the furthest date that is worth expecting.
	furthestDays = 20 * 365
)

// Pace is how fast a car is driven. The zero value is an unknown pace.
type Pace struct {
	perDay float64
	// asOf is the day on which the car had its present mileage.
	asOf models.Date
}

// IsKnown is false where the readings were too few.
func (p Pace) IsKnown() bool { return p.perDay > 0 }

// PaceOf measures from the oldest recent reading to the latest, or from the last one before those if there is no other.
func PaceOf(car models.Car, readings []models.Moment) Pace {
	readings = lists.Filter(readings, func(reading models.Moment) bool { return reading.Mileage > 0 })
	slices.SortFunc(readings, func(a, b models.Moment) int {
		return cmp.Or(cmp.Compare(b.Date, a.Date), cmp.Compare(b.Mileage, a.Mileage))
	})
	if len(readings) == 0 {
		return Pace{}
	}
	latest := readings[0]
	if car.Mileage > latest.Mileage { // it was entered on the car itself
		latest = models.Moment{Date: max(car.UpdatedMileageAt.Date(), latest.Date), Mileage: car.Mileage}
	}
	var found Pace
	for _, earlier := range readings {
		days := latest.Date.DaysSince(earlier.Date)
		if days > recentDays && found.perDay > 0 {
			break
		}
		if days > 0 && earlier.Mileage < latest.Mileage {
			found = Pace{perDay: float64(latest.Mileage-earlier.Mileage) / float64(days), asOf: latest.Date}
		}
	}
	return found
}

// Standing works out when a reminder is next due. A limit that the user gave holds until the work is first done.
func Standing(stored models.RunningReminder, car models.Car, pace Pace, today models.Date) models.Reminder {
	reminder := models.Reminder{
		ID: stored.ID, CarID: stored.CarID, Title: stored.Title, Schedule: stored.Schedule, State: models.NotDue,
	}
	if stored.Done {
		reminder.DueMileage, reminder.DueDate = 0, stored.RenewsOn
	}
	if reminder.DueMileage == 0 && stored.EveryDistance > 0 {
		reminder.DueMileage = stored.Since.Mileage + models.Mileage(stored.EveryDistance)
	}
	if reminder.DueDate == "" && stored.EveryMonths > 0 {
		reminder.DueDate = addMonths(stored.Since.Date, int(stored.EveryMonths))
	}
	reminder.ToKeep = scheduleToKeep(stored, reminder.Schedule)

	distance, days := math.MaxInt, math.MaxInt
	if reminder.DueMileage > 0 {
		distance = int(reminder.DueMileage - car.Mileage)
		reminder.RemainingDistance = &distance
		if needed := math.Round(float64(distance) / pace.perDay); distance > 0 && needed <= furthestDays {
			reminder.ExpectedDate = max(today, pace.asOf.AddDays(int(needed)))
		}
	}
	if reminder.DueDate != "" {
		days = reminder.DueDate.DaysSince(today)
		reminder.RemainingDays = &days
	}
	switch {
	case stored.Schedule == models.Schedule{}:
		reminder.State = models.Open
	case distance < 0 || days < 0:
		reminder.State = models.Overdue
	case distance <= models.SoonDistance || days <= models.SoonDays:
		reminder.State = models.Soon
	}
	return reminder
}

// addMonths keeps to the month: one month after 31 January is the last day of February.
func addMonths(day models.Date, months int) models.Date {
	later := day.Time().AddDate(0, months, 0)
	if later.Day() != day.Time().Day() {
		later = later.AddDate(0, 0, -later.Day())
	}
	return models.DateOf(later)
}

// SortByUrgency orders by state, then by the days that are left. Without a pace, the two limits of "soon" count as
// equal.
func SortByUrgency(reminders []models.Reminder, today models.Date) {
	states := []models.ReminderState{models.Overdue, models.Soon, models.Open, models.NotDue}
	daysLeft := func(reminder models.Reminder) float64 {
		byDistance := math.Inf(1)
		if reminder.ExpectedDate != "" {
			byDistance = float64(reminder.ExpectedDate.DaysSince(today))
		} else if reminder.RemainingDistance != nil {
			byDistance = float64(*reminder.RemainingDistance) * models.SoonDays / models.SoonDistance
		}
		return min(byDistance, float64(models.Given(reminder.RemainingDays, math.MaxInt)))
	}
	slices.SortStableFunc(reminders, func(a, b models.Reminder) int {
		return cmp.Or(slices.Index(states, a.State)-slices.Index(states, b.State), cmp.Compare(daysLeft(a), daysLeft(b)))
	})
}
