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
// latest is the car's latest cost that settles it, or the zero Cost.
func SetReminder(
	rule models.ReminderRule, set models.Moment, others []models.KeptReminder, latest models.Cost,
) (old, kept models.KeptReminder) {
	old, _ = lists.Find(others, func(other models.KeptReminder) bool { return other.HasTitle(rule.Title) })
	return old, models.KeptReminder{ReminderRule: rule, Set: set, AfterCost: latest.ID}
}

// Unfinished leaves out the single reminders and to-dos that are done.
func Unfinished(reminders []models.RunningReminder) []models.RunningReminder {
	return lists.Filter(reminders, func(reminder models.RunningReminder) bool { return !reminder.IsFinished() })
}

// CheckReminderCount refuses more reminders than a car may have.
func CheckReminderCount(reminders []models.RunningReminder) error {
	if len(Unfinished(reminders)) > models.MaxReminders {
		return TooManyReminders{}
	}
	return nil
}

// CheckRoomFor is CheckReminderCount for one reminder that is set. Deleted costs can bring a car over the limit, and
// its reminders can still be replaced then.
func CheckRoomFor(set models.RunningReminder, before []models.RunningReminder) error {
	before = Unfinished(before)
	if slices.ContainsFunc(before, func(old models.RunningReminder) bool { return old.ID == set.ID }) {
		return nil
	}
	return CheckReminderCount(append(before, set))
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

// Running returns a reminder with the moment that it counts from. latest is the car's latest cost that settles it, or
// the zero Cost. If LacksReading is true of the result, call GuessReading. For a renewal that is done, call NextRenewal.
func Running(kept models.KeptReminder, latest models.Cost) models.RunningReminder {
	reminder := models.RunningReminder{ReminderRule: kept.ReminderRule, Since: kept.Set}
	if latest.ID == 0 {
		return reminder
	}
	// An earlier cost is not new just because the one after it was deleted.
	isNew := latest.ID > kept.AfterCost || latest.ID < kept.AfterCost && latest.Date > kept.Set.Date
	reminder.Done = isNew && isForThisTime(kept, latest)
	if reminder.Done || kept.Recurs() {
		reminder.Since, reminder.FromCost = latest.Moment(), true
		reminder.Guessed = LacksReading(reminder)
	}
	return reminder
}

// isForThisTime tells a cost that does what a reminder asks from one of the past that was logged late.
func isForThisTime(kept models.KeptReminder, cost models.Cost) bool {
	nearItsDay := kept.DueDate != "" && cost.Date >= kept.DueDate.AddDays(-models.SoonDays)
	nearItsReading := kept.DueMileage > 0 && cmp.Or(cost.Mileage, kept.Set.Mileage) >= kept.DueMileage-models.SoonDistance
	switch {
	case cost.Date >= kept.Set.Date, nearItsDay:
		return true
	case !kept.Recurs() && kept.Schedule != (models.Schedule{}) && !nearItsReading:
		return false // the test that was just passed is not next year's
	}
	return cost.Date >= kept.Set.Date.AddDays(-lateEntryDays)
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

// AfterCost returns a reminder after a new cost. If that settles it and has no reading, it keeps the car's present
// mileage: one that was entered on the car itself is in no record, so it could not be found later.
func AfterCost(kept models.KeptReminder, car models.Car, cost models.Cost) models.KeptReminder {
	isRecent := cost.Date >= car.UpdatedMileageAt.Date().AddDays(-1) // the user's day may be behind the UTC day
	if cost.Mileage == 0 && isRecent && Settles(cost, kept.ReminderRule) {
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

// AfterRemoval is AfterLowering for a record that is gone. It may be logged again, so its reading is remembered.
func AfterRemoval(kept models.KeptReminder, mileage models.Mileage) models.KeptReminder {
	if kept.Set.Mileage > mileage {
		kept.LostMileage = max(kept.LostMileage, kept.Set.Mileage)
	}
	return AfterLowering(kept, mileage)
}

// AfterReturn gives a reminder back the reading that it lost, as far as the car's records show it again.
// byThen is their highest reading up to the day on which it was set.
func AfterReturn(kept models.KeptReminder, mileage, byThen models.Mileage) models.KeptReminder {
	back := min(byThen, kept.LostMileage)
	if mileage == kept.LostMileage { // it was logged again under a later date
		back = mileage
	}
	if back <= kept.Set.Mileage {
		return kept
	}
	kept.Set.Mileage = back
	if back == kept.LostMileage || kept.LostMileage-back > LongestJump { // what is far ahead was a typo
		kept.LostMileage = 0
	}
	return kept
}

// scheduleToKeep leaves out a limit that follows from a cost, so that it goes on following it.
// Without such a cost, a reminder that is set again would count from that day, so its next limits are given.
func scheduleToKeep(stored models.RunningReminder, next models.Schedule) models.Schedule {
	if stored.FromCost && !stored.Guessed {
		return LostLimits(stored, models.Schedule{})
	}
	return next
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
	if schedule.DueDate == "" && (!old.Done || old.IsRenewal()) {
		lost.DueDate = cmp.Or(old.RenewsOn, old.DueDate)
	}
	return lost
}
