package api

import (
	"cmp"
	"context"

	"qauto-mcp/internal/local/store"
	"qauto-mcp/internal/logbook"
	"qauto-mcp/internal/models"
)

// lateEntryDays is how much older than a reminder a cost may be, and still mark it as done.
// An older cost is past history that the user logged late.
const lateEntryDays = 30

// running finds the moment that a reminder counts from. The client works out the rest, because only it knows the user's today.
func running(ctx context.Context, db store.Reader, stored store.Reminder, costs []models.Cost) (reminder models.RunningReminder, err error) {
	reminder = models.RunningReminder{ReminderRule: stored.ReminderRule, Since: stored.Set}
	if cost := latestCost(costs, stored.ReminderRule); cost.ID != 0 && stored.Recurs() {
		reminder.Since = models.Moment{Date: cost.Date, Mileage: cost.Mileage}
		reminder.Done = cost.ID != stored.AfterCost && cost.Date >= stored.Set.Date.AddDays(-lateEntryDays)
		reminder.Guessed = cost.Mileage == 0 && stored.EveryDistance > 0
		if reminder.Guessed {
			reminder.Since.Mileage, err = readingBefore(ctx, db, stored, cost.Date)
		}
	}
	if err != nil || reminder.Since.Mileage > 0 || stored.EveryDistance == 0 {
		return reminder, err
	}
	// No reading was known by then. The first one after it is used, unless the car may really have been new.
	first, _, err := db.FirstExpense(ctx, stored.CarID, 1)
	if reading := cmp.Or(first.Mileage, stored.Set.Mileage); reading > logbook.LongestJump {
		reminder.Since.Mileage = reading
	}
	return reminder, err
}

// readingBefore returns the highest reading that a reminder's car is known to have had by a day.
func readingBefore(ctx context.Context, db store.Reader, stored store.Reminder, day models.Date) (models.Mileage, error) {
	reading, err := db.HighestReading(ctx, stored.CarID, day)
	if day >= stored.Set.Date {
		reading = max(reading, stored.Set.Mileage, stored.DoneMileage)
	}
	return reading, err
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

// noteMileage gives a reminder the car's present mileage, when a cost with its title is logged with no reading.
// A mileage that was entered on the car itself is in no record, so it could not be found later.
func noteMileage(ctx context.Context, tx store.Tx, user models.ID, car models.Car, cost models.Cost) error {
	if cost.Mileage > 0 || cost.Date < car.UpdatedMileageAt.Date().AddDays(-1) { // the user's day may be behind the UTC day
		return nil
	}
	return editReminders(ctx, tx, user, car.ID, func(reminder *store.Reminder) {
		if reminder.HasTitle(cost.Name()) {
			reminder.DoneMileage = car.Mileage
		}
	})
}

// lowerReminders follows a corrected mileage. A reminder that was set at 850000 instead of 85000 would never be due.
func lowerReminders(ctx context.Context, tx store.Tx, user models.ID, car models.Car) error {
	return editReminders(ctx, tx, user, car.ID, func(reminder *store.Reminder) {
		reminder.Set.Mileage, reminder.DoneMileage = min(reminder.Set.Mileage, car.Mileage), min(reminder.DoneMileage, car.Mileage)
	})
}

func editReminders(ctx context.Context, tx store.Tx, user, car models.ID, edit func(*store.Reminder)) error {
	reminders, err := tx.Reminders(ctx, user, car)
	if err != nil {
		return err
	}
	for _, stored := range reminders {
		edited := stored
		edit(&edited)
		if edited == stored {
			continue
		}
		if _, err := tx.Following().SaveReminder(ctx, user, edited); err != nil {
			return err
		}
	}
	return nil
}
