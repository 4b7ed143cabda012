package ledger

import (
	"cmp"
	"context"

	"qauto-mcp/internal/local/store"
	"qauto-mcp/internal/logbook"
	"qauto-mcp/internal/models"
)

// Reminders are set by their title, with SetReminder, so they have no rules for Add and Update.
var Reminders = Records[models.KeptReminder]{table: store.Reminders}

// RunningReminders returns the reminders of a car, or of all cars for the car 0, also those that are finished.
// The client works out what is due, because only it knows the user's today.
func (b *Book) RunningReminders(ctx context.Context, car models.ID) ([]models.RunningReminder, error) {
	return runningReminders(ctx, b.garage, car)
}

func runningReminders(ctx context.Context, garage store.Garage, car models.ID) ([]models.RunningReminder, error) {
	kept, err := store.Reminders.OfCar(ctx, garage, car)
	if err != nil {
		return nil, err
	}
	reminders := make([]models.RunningReminder, len(kept))
	for i := range kept {
		if reminders[i], err = running(ctx, garage, kept[i]); err != nil {
			return nil, err
		}
	}
	return reminders, nil
}

func running(ctx context.Context, garage store.Garage, kept models.KeptReminder) (models.RunningReminder, error) {
	latest, err := garage.LatestCostOf(ctx, kept.CarID, kept.Title)
	if err != nil {
		return models.RunningReminder{}, err
	}
	reminder := logbook.Running(kept, latest)
	if reminder.Done && kept.IsRenewal() {
		from := logbook.EarliestPayment(kept.DueDate, kept.EveryMonths)
		payments, err := garage.DaysOfCosts(ctx, kept.CarID, kept.Title, from)
		reminder.RenewsOn = logbook.NextRenewal(kept.Schedule, payments)
		return reminder, err
	}
	if !logbook.LacksReading(reminder) {
		return reminder, nil
	}
	byThen, err := garage.HighestReading(ctx, kept.CarID, reminder.Since.Date)
	if err != nil {
		return reminder, err
	}
	var first models.Mileage
	fills, err := garage.FirstExpense(ctx, kept.CarID, 1)
	if len(fills) > 0 {
		first = fills[0].Mileage
	}
	reminder.Since.Mileage = logbook.GuessReading(kept, reminder, byThen, first)
	return reminder, err
}

// SetReminder replaces the car's reminder of the same title, so it is safe to repeat.
func (b *Book) SetReminder(ctx context.Context, sent models.NewReminder) (models.RunningReminder, error) {
	if err := sent.Validate(); err != nil {
		return models.RunningReminder{}, err
	}
	return change(ctx, b, func(ctx context.Context, w write) (models.RunningReminder, error) {
		car, err := store.Cars.Get(ctx, w.Garage, sent.CarID)
		if err != nil {
			return models.RunningReminder{}, err
		}
		set := models.Moment{Date: cmp.Or(sent.SetOn, w.rules().Today.Date), Mileage: car.Mileage}
		before, err := runningReminders(ctx, w.Garage, car.ID)
		if err != nil {
			return models.RunningReminder{}, err
		}
		kept, err := w.setReminder(ctx, sent.ReminderRule, set, false)
		if err != nil {
			return models.RunningReminder{}, err
		}
		reminder, err := running(ctx, w.Garage, kept)
		if err != nil {
			return reminder, err
		}
		return reminder, logbook.CheckRoomFor(reminder, before)
	})
}

// setReminder stores a reminder that was set at a moment. done says that its latest cost came after that.
func (w write) setReminder(
	ctx context.Context, rule models.ReminderRule, set models.Moment, done bool,
) (models.KeptReminder, error) {
	others, err := store.Reminders.OfCar(ctx, w.Garage, rule.CarID)
	if err != nil {
		return models.KeptReminder{}, err
	}
	var latest models.Cost
	if !done {
		if latest, err = w.LatestCostOf(ctx, rule.CarID, rule.Title); err != nil {
			return models.KeptReminder{}, err
		}
	}
	old, kept := logbook.SetReminder(rule, set, others, latest)
	if old.ID == 0 {
		return store.Reminders.Add(ctx, w.Tx, kept)
	}
	return store.Reminders.Save(ctx, w.Tx, old, kept)
}

func (w write) checkReminderCount(ctx context.Context, car models.ID) error {
	reminders, err := runningReminders(ctx, w.Garage, car)
	if err != nil {
		return err
	}
	return logbook.CheckReminderCount(reminders)
}

// regainReadings is for the reminders that were set at the reading of a record that was then deleted.
func (w write) regainReadings(ctx context.Context, car models.Car) error {
	reminders, err := store.Reminders.OfCar(ctx, w.Garage, car.ID)
	if err != nil {
		return err
	}
	for _, kept := range reminders {
		if kept.LostMileage == 0 {
			continue
		}
		byThen, err := w.HighestReading(ctx, car.ID, kept.Set.Date)
		if err != nil {
			return err
		}
		regained := logbook.AfterReturn(kept, car.Mileage, byThen)
		if _, err := store.Reminders.Save(ctx, w.Following(), kept, regained); err != nil {
			return err
		}
	}
	return nil
}

// editReminders changes a car's reminders as a consequence of another write.
func (w write) editReminders(
	ctx context.Context, car models.ID, edit func(models.KeptReminder) models.KeptReminder,
) error {
	reminders, err := store.Reminders.OfCar(ctx, w.Garage, car)
	if err != nil {
		return err
	}
	for _, reminder := range reminders {
		if _, err := store.Reminders.Save(ctx, w.Following(), reminder, edit(reminder)); err != nil {
			return err
		}
	}
	return nil
}
