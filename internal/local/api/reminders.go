package api

import (
	"cmp"
	"context"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/local/store"
	"qauto-mcp/internal/models"
)

func (a *API) listReminders(r *request) (any, error) {
	query, err := r.query("carId")
	if err != nil {
		return nil, err
	}
	car := models.ID(query["carId"])
	stored, err := a.db.Reminders(r.Context(), r.user, car)
	list := make([]models.RunningReminder, len(stored))
	if err != nil || len(stored) == 0 { // the costs need not be read
		return list, err
	}
	costs, err := a.db.Costs(r.Context(), r.user, car)
	if err != nil {
		return nil, err
	}
	for i, reminder := range stored {
		if list[i], err = running(r.Context(), a.db.Reader, reminder, costs); err != nil {
			return nil, err
		}
	}
	return list, nil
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
