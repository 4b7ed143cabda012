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

// RunningReminders returns the reminders of a car, or of all cars for the car 0. The client works out what is due,
// because only it knows the user's today.
func (b *Book) RunningReminders(ctx context.Context, car models.ID) ([]models.RunningReminder, error) {
	kept, err := store.Reminders.OfCar(ctx, b.garage, car)
	reminders := make([]models.RunningReminder, len(kept))
	if err != nil || len(kept) == 0 { // the costs need not be read
		return reminders, err
	}
	costs, err := store.Costs.OfCar(ctx, b.garage, car)
	if err != nil {
		return nil, err
	}
	for i := range kept {
		if reminders[i], err = running(ctx, b.garage, kept[i], costs); err != nil {
			return nil, err
		}
	}
	return reminders, nil
}

func running(
	ctx context.Context, garage store.Garage, kept models.KeptReminder, costs []models.Cost,
) (models.RunningReminder, error) {
	reminder := logbook.Running(kept, costs)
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
		costs, err := store.Costs.OfCar(ctx, w.Garage, car.ID)
		if err != nil {
			return models.RunningReminder{}, err
		}
		set := models.Moment{Date: cmp.Or(sent.SetOn, w.rules().Today.Date), Mileage: car.Mileage}
		kept, err := w.setReminder(ctx, sent.ReminderRule, set, costs)
		if err != nil {
			return models.RunningReminder{}, err
		}
		return running(ctx, w.Garage, kept, costs)
	})
}

// setReminder stores a reminder that was set at a moment, when its car had these costs.
func (w write) setReminder(
	ctx context.Context, rule models.ReminderRule, set models.Moment, costs []models.Cost,
) (models.KeptReminder, error) {
	others, err := store.Reminders.OfCar(ctx, w.Garage, rule.CarID)
	if err != nil {
		return models.KeptReminder{}, err
	}
	old, kept, err := logbook.SetReminder(rule, set, others, costs)
	switch {
	case err != nil:
		return kept, err
	case old.ID == 0:
		return store.Reminders.Add(ctx, w.Tx, kept)
	}
	return store.Reminders.Save(ctx, w.Tx, old, kept)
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
