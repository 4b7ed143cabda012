package logbook

import (
	"cmp"
	"slices"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
)

// lateEntryDays is how much older than a reminder a cost may be, and still mark it as done.
// An older cost is past history that the user logged late.
const lateEntryDays = 30

// TooManyReminders is one reminder more than a car may have.
type TooManyReminders struct{ violation }

// SetReminder returns a reminder as it is kept. old is the one that it replaces, if the car has one of that title.
func SetReminder(
	rule models.ReminderRule, set models.Moment, others []models.KeptReminder, costs []models.Cost,
) (old, kept models.KeptReminder, err error) {
	old, replaces := lists.Find(others, func(other models.KeptReminder) bool { return other.HasTitle(rule.Title) })
	if !replaces && len(others) >= models.MaxReminders {
		return old, kept, TooManyReminders{}
	}
	return old, models.KeptReminder{ReminderRule: rule, Set: set, AfterCost: latestCost(costs, rule).ID}, nil
}

// RemindersOfOneTitle returns those of a car's reminders that share their title with another, which is not allowed.
func RemindersOfOneTitle(reminders []models.KeptReminder) (twins []models.Record) {
	for _, one := range reminders {
		isTwin := func(other models.KeptReminder) bool { return one.ID != other.ID && one.HasTitle(other.Title) }
		if slices.ContainsFunc(reminders, isTwin) {
			twins = append(twins, one)
		}
	}
	return twins
}

// Running returns a reminder with the moment that it counts from. If LacksReading is true of that, call GuessReading.
func Running(kept models.KeptReminder, costs []models.Cost) models.RunningReminder {
	reminder := models.RunningReminder{ReminderRule: kept.ReminderRule, Since: kept.Set}
	if cost := latestCost(costs, kept.ReminderRule); cost.ID != 0 && kept.Recurs() {
		reminder.Since = cost.Moment()
		reminder.Done = cost.ID != kept.AfterCost && cost.Date >= kept.Set.Date.AddDays(-lateEntryDays)
		reminder.Guessed = LacksReading(reminder)
	}
	return reminder
}

// LacksReading reports whether a reminder counts a distance from a moment with no reading.
func LacksReading(reminder models.RunningReminder) bool {
	return reminder.EveryDistance > 0 && reminder.Since.Mileage == 0
}

// GuessReading returns the reading that a reminder counts from, where that was not logged. byThen is the highest
// reading of the car's records up to that day, and first is its first reading ever.
func GuessReading(
	kept models.KeptReminder, reminder models.RunningReminder, byThen, first models.Mileage,
) models.Mileage {
	if reminder.Since.Date >= kept.Set.Date {
		byThen = max(byThen, kept.Set.Mileage, kept.DoneMileage)
	}
	if reminder.Guessed && byThen > 0 {
		return byThen
	}
	// No reading was known by then. The first one after it is used, unless the car may really have been new.
	if later := cmp.Or(first, kept.Set.Mileage); later > LongestJump {
		return later
	}
	return 0
}

// latestCost returns the latest of a car's costs that has a reminder's title, or the zero Cost.
func latestCost(costs []models.Cost, rule models.ReminderRule) (latest models.Cost) {
	for _, cost := range costs {
		if cost.CarID == rule.CarID && models.OldestCostFirst(latest, cost) < 0 && rule.HasTitle(cost.Name()) {
			latest = cost
		}
	}
	return latest
}

// AfterCost returns a reminder after a new cost. If that has its title and no reading, it keeps the car's present
// mileage: one that was entered on the car itself is in no record, so it could not be found later.
func AfterCost(kept models.KeptReminder, car models.Car, cost models.Cost) models.KeptReminder {
	isRecent := cost.Date >= car.UpdatedMileageAt.Date().AddDays(-1) // the user's day may be behind the UTC day
	if cost.Mileage == 0 && isRecent && kept.HasTitle(cost.Name()) {
		kept.DoneMileage = car.Mileage
	}
	return kept
}

// AfterLowering returns a reminder after its car's mileage was corrected.
// One that was set at 850000 instead of 85000 would never be due.
func AfterLowering(kept models.KeptReminder, mileage models.Mileage) models.KeptReminder {
	kept.Set.Mileage, kept.DoneMileage = min(kept.Set.Mileage, mileage), min(kept.DoneMileage, mileage)
	return kept
}

// LostLimits returns the limits that still held for a reminder, and that its new schedule does not have.
func LostLimits(old models.RunningReminder, schedule models.Schedule) (lost models.Schedule) {
	if schedule.EveryDistance == 0 {
		lost.EveryDistance = old.EveryDistance
	}
	if schedule.EveryMonths == 0 {
		lost.EveryMonths = old.EveryMonths
	}
	if schedule.DueMileage == 0 && !old.Done {
		lost.DueMileage = old.DueMileage
	}
	if schedule.DueDate == "" && !old.Done {
		lost.DueDate = old.DueDate
	}
	return lost
}
