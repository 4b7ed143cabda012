package upkeep

import (
	"cmp"
	"context"
	"fmt"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/garage"
	"qauto-mcp/internal/services/qauto"
)

// SavedReminder is a reminder after a write.
type SavedReminder struct {
	models.Reminder
	Account garage.Account
	// Replaced says that the car had a reminder of this title, and Lost names the limits that only that one had.
	Replaced bool
	Lost     []string
	// Stored says what it counts from.
	Stored models.RunningReminder
}

// SetReminder gives a car a reminder, in the place of any that has the same title.
func (u *Upkeep) SetReminder(ctx context.Context, caller models.Caller, name, title string, schedule models.Schedule) (SavedReminder, error) {
	rule := models.ReminderRule{Title: title, Schedule: schedule}
	if err := rule.Validate(); err != nil {
		return SavedReminder{}, err
	}
	today := u.garage.Today().Local
	return change(ctx, u, caller, func(api *qauto.Client, account garage.Account) (SavedReminder, error) {
		car, err := garage.FindCar(account.Cars, name)
		if err != nil {
			return SavedReminder{}, err
		}
		others, othersErr := api.Reminders(ctx, car)
		pace, paceErr := readPace(ctx, api, car)
		if err := cmp.Or(othersErr, paceErr); err != nil {
			return SavedReminder{}, err
		}
		rule.CarID = car.ID
		stored, err := api.SetReminder(ctx, rule, today)
		saved := SavedReminder{Reminder: standing(stored, car, pace, today), Account: account, Stored: stored}
		if old, found := lists.Find(others, func(other models.RunningReminder) bool { return other.ID == stored.ID }); found {
			saved.Replaced, saved.Lost = true, lostLimits(old, schedule)
		}
		return saved, err
	})
}

// lostLimits names the limits that still held for a reminder, and that its new schedule does not have.
func lostLimits(old models.RunningReminder, schedule models.Schedule) (lost []string) {
	if old.EveryDistance > 0 && schedule.EveryDistance == 0 {
		lost = append(lost, fmt.Sprint("everyDistance ", old.EveryDistance))
	}
	if old.EveryMonths > 0 && schedule.EveryMonths == 0 {
		lost = append(lost, fmt.Sprint("everyMonths ", old.EveryMonths))
	}
	if old.DueMileage > 0 && schedule.DueMileage == 0 && !old.Done {
		lost = append(lost, fmt.Sprint("dueMileage ", old.DueMileage))
	}
	if old.DueDate != "" && schedule.DueDate == "" && !old.Done {
		lost = append(lost, "dueDate "+string(old.DueDate))
	}
	return lost
}

// DeleteReminder deletes a reminder.
func (u *Upkeep) DeleteReminder(ctx context.Context, caller models.Caller, id models.ID) (SavedReminder, error) {
	return change(ctx, u, caller, func(api *qauto.Client, account garage.Account) (SavedReminder, error) {
		reminders, err := u.readReminders(ctx, api, account.Cars)
		if err != nil {
			return SavedReminder{}, err
		}
		reminder, found := lists.Find(reminders, func(reminder models.Reminder) bool { return reminder.ID == id })
		if !found {
			return SavedReminder{}, models.Advise(models.Errorf(models.NotFound, "No reminder has the id %d.", id), "get_reminders", "Look it up with get_reminders.")
		}
		return SavedReminder{Reminder: reminder, Account: account}, api.DeleteReminder(ctx, id)
	})
}

// Reminders returns the reminders of a car, or of all cars that are not sold, most urgent first.
func (u *Upkeep) Reminders(ctx context.Context, caller models.Caller, name string) ([]models.Reminder, garage.Account, error) {
	api, account, err := u.read(ctx, caller, name)
	if err != nil {
		return nil, account, err
	}
	cars := account.Cars
	if name == "" {
		cars = garage.Unsold(cars)
	}
	reminders, err := u.readReminders(ctx, api, cars)
	return reminders, account, err
}

// Due returns a car's reminders that are soon or overdue, most urgent first. It is asked after every fill and cost,
// so it reads little, and leaves out their expected dates.
func (u *Upkeep) Due(ctx context.Context, caller models.Caller, carID models.ID) ([]models.Reminder, error) {
	api, err := u.sessions.API(ctx, caller)
	if err != nil {
		return nil, err
	}
	stored, err := api.Reminders(ctx, models.Car{ID: carID})
	if err != nil || len(stored) == 0 {
		return nil, err
	}
	car, err := api.Car(ctx, carID)
	if err != nil || car.SoldOn != "" {
		return nil, err
	}
	var due []models.Reminder
	for _, one := range stored {
		if reminder := standing(one, car, pace{}, u.garage.Today().Local); reminder.State != models.NotDue {
			due = append(due, reminder)
		}
	}
	sortByUrgency(due, u.garage.Today().Local)
	return due, nil
}

func (u *Upkeep) readReminders(ctx context.Context, api *qauto.Client, cars []models.Car) ([]models.Reminder, error) {
	stored, err := api.Reminders(ctx, cars...)
	if err != nil {
		return nil, err
	}
	reminders, today := []models.Reminder{}, u.garage.Today().Local
	for _, car := range cars {
		own := lists.Filter(stored, func(one models.RunningReminder) bool { return one.CarID == car.ID })
		if len(own) == 0 {
			continue
		}
		pace, err := readPace(ctx, api, car)
		if err != nil {
			return nil, err
		}
		for _, one := range own {
			reminders = append(reminders, standing(one, car, pace, today))
		}
	}
	sortByUrgency(reminders, today)
	return reminders, nil
}

func readPace(ctx context.Context, api *qauto.Client, car models.Car) (pace, error) {
	const latestFills = 100
	fills, fillsErr := api.ListExpenses(ctx, []models.Car{car}, models.ExpenseQuery{Limit: latestFills})
	costs, costsErr := api.Costs(ctx, car)
	var readings []models.Moment
	for _, fill := range fills.Expenses {
		readings = append(readings, models.Moment{Date: fill.ReportedAt, Mileage: fill.Mileage})
	}
	for _, cost := range costs {
		readings = append(readings, models.Moment{Date: cost.Date, Mileage: cost.Mileage})
	}
	return paceOf(car, readings), cmp.Or(fillsErr, costsErr)
}
