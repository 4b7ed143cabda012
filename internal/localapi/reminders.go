package localapi

import (
	"cmp"
	"context"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/localapi/store"
	"qauto-mcp/internal/models"
)

func (a *API) listReminders(r *request) (any, error) {
	query, err := r.query("carId")
	if err != nil {
		return nil, err
	}
	car := models.ID(query["carId"])
	stored, err := a.db.Reminders(r.Context(), r.user, car)
	if err != nil || len(stored) == 0 {
		return stored, err
	}
	costs, err := a.db.Costs(r.Context(), r.user, car)
	list := make([]models.RunningReminder, len(stored))
	for i := 0; err == nil && i < len(stored); i++ {
		list[i], err = running(r.Context(), a.db.Reader, stored[i], costs)
	}
	return list, err
}

func (a *API) setReminder(r *request, body fields) (any, error) {
	sent, err := decodeRecord(body, models.NewReminder.Validate)
	if err != nil {
		return nil, err
	}
	var saved models.RunningReminder
	err = a.change(r, func(ctx context.Context, tx store.Tx) (err error) {
		saved, err = saveReminder(ctx, tx, r.user, sent.ReminderRule, cmp.Or(sent.SetOn, a.today()))
		return err
	})
	return saved, err
}

// saveReminder replaces the car's reminder of the same title, so the request is safe to repeat.
func saveReminder(ctx context.Context, tx store.Tx, user models.ID, rule models.ReminderRule, today models.Date) (saved models.RunningReminder, err error) {
	car, err := ownCar(ctx, tx.Reader, user, rule.CarID)
	if err != nil {
		return saved, err
	}
	others, remindersErr := tx.Reminders(ctx, user, car.ID)
	costs, costsErr := tx.Costs(ctx, user, car.ID)
	if err := cmp.Or(remindersErr, costsErr); err != nil {
		return saved, err
	}
	old, replaces := lists.Find(others, func(other store.Reminder) bool { return other.HasTitle(rule.Title) })
	if !replaces && len(others) >= models.MaxReminders {
		return saved, badRequest("A car can have at most %d reminders. Delete one first", models.MaxReminders)
	}
	rule.ID = old.ID
	reminder := store.Reminder{ReminderRule: rule, Set: models.Moment{Date: today, Mileage: car.Mileage}, AfterCost: latestCost(costs, rule).ID}
	if reminder.ID, err = tx.SaveReminder(ctx, user, reminder); err != nil {
		return saved, err
	}
	return running(ctx, tx.Reader, reminder, costs)
}

func (a *API) deleteReminder(r *request) (any, error) {
	var reminder store.Reminder
	err := a.change(r, func(ctx context.Context, tx store.Tx) (err error) {
		if reminder, err = tx.Reminder(ctx, r.user, r.id()); err != nil {
			return ifMissing(err, notFound("Reminder not found"))
		}
		return tx.DeleteReminder(ctx, r.user, reminder.ID)
	})
	return reminder.ReminderRule, err
}

// running finds the moment that a reminder counts from.
func running(ctx context.Context, db store.Reader, stored store.Reminder, costs []models.Cost) (reminder models.RunningReminder, err error) {
	reminder = models.RunningReminder{ReminderRule: stored.ReminderRule, Since: stored.Set}
	cost := latestCost(costs, stored.ReminderRule)
	if cost.ID != 0 && stored.Recurs() {
		reminder.Since = models.Moment{Date: cost.Date, Mileage: cost.Mileage}
		reminder.Done = cost.ID != stored.AfterCost && cost.Date >= stored.Set.Date
	}
	if reminder.Since.Mileage > 0 || stored.EveryDistance == 0 {
		return reminder, nil
	}

	// That moment has no reading of its own, so the last one before it is used.
	if cost.ID != 0 {
		reminder.Since.Mileage, err = db.HighestReading(ctx, stored.CarID, cost.Date)
	}
	if cost.Date >= stored.Set.Date {
		reminder.Since.Mileage = max(reminder.Since.Mileage, stored.Set.Mileage)
	}
	if err != nil || reminder.Since.Mileage > 0 {
		return reminder, err
	}
	// There is none before it either. The first one after it is used, unless the car may really have been new.
	first, _, err := db.FirstExpense(ctx, stored.CarID, 1)
	if reading := cmp.Or(first.Mileage, stored.Set.Mileage); reading > models.LongestJump {
		reminder.Since.Mileage = reading
	}
	return reminder, err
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

// lowerReminders follows a corrected mileage. A reminder that was set at 850000 instead of 85000 would never be due.
func lowerReminders(ctx context.Context, tx store.Tx, user models.ID, car models.Car) error {
	reminders, err := tx.Reminders(ctx, user, car.ID)
	for i := 0; err == nil && i < len(reminders); i++ {
		if reminder := reminders[i]; reminder.Set.Mileage > car.Mileage {
			reminder.Set.Mileage = car.Mileage
			_, err = tx.SaveReminder(ctx, user, reminder)
		}
	}
	return err
}
