package upkeep

import (
	"context"
	"slices"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/logbook"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/garage"
	"qauto-mcp/internal/services/qauto"
)

// SavedReminder is a reminder after a write.
type SavedReminder struct {
	models.Reminder
	Account garage.Account
	// Replaced says that the car had a reminder of this title, and Lost has the limits that only that one had.
	Replaced bool
	Lost     models.Schedule
	// Stored says what it counts from.
	Stored models.RunningReminder
}

// SetReminder gives a car a reminder, in the place of any that has the same title.
func (u *Upkeep) SetReminder(
	ctx context.Context, caller models.Caller, name, title string, schedule models.Schedule,
) (SavedReminder, error) {
	rule := models.ReminderRule{Title: title, Schedule: schedule}
	if err := rule.Validate(); err != nil {
		return SavedReminder{}, err
	}
	return change(ctx, u, caller, func(api *qauto.Client, account garage.Account) (SavedReminder, error) {
		car, err := garage.FindCar(account.Cars, name)
		if err != nil {
			return SavedReminder{}, err
		}
		others, err := qauto.List[models.RunningReminder](ctx, api, car)
		if err != nil {
			return SavedReminder{}, err
		}
		pace, err := readPace(ctx, api, car)
		if err != nil {
			return SavedReminder{}, err
		}

		rule.CarID = car.ID
		today := u.today(api, account.Settings)
		stored, err := api.SetReminder(ctx, rule, today)
		saved := SavedReminder{Reminder: logbook.Standing(stored, car, pace, today), Account: account, Stored: stored}
		isReplaced := func(other models.RunningReminder) bool { return other.ID == stored.ID }
		if old, found := lists.Find(logbook.Unfinished(others), isReplaced); found {
			saved.Replaced, saved.Lost = true, logbook.LostLimits(old, schedule)
		}
		return saved, err
	})
}

// DeleteReminder deletes a reminder.
func (u *Upkeep) DeleteReminder(ctx context.Context, caller models.Caller, id models.ID) (SavedReminder, error) {
	return change(ctx, u, caller, func(api *qauto.Client, account garage.Account) (SavedReminder, error) {
		reminders, err := u.readReminders(ctx, api, account.Settings, account.Cars)
		if err != nil {
			return SavedReminder{}, err
		}
		reminder, found := lists.Find(reminders, func(reminder models.Reminder) bool { return reminder.ID == id })
		if !found {
			return SavedReminder{}, models.Missing(models.ReminderKind, id)
		}
		return SavedReminder{Reminder: reminder, Account: account}, qauto.Delete[models.ReminderRule](ctx, api, id)
	})
}

// Reminders returns the reminders of a car, or of all cars, most urgent first. A sold car has none.
func (u *Upkeep) Reminders(
	ctx context.Context, caller models.Caller, name string,
) ([]models.Reminder, garage.Account, error) {
	api, account, err := u.read(ctx, caller, name)
	if err != nil {
		return nil, account, err
	}
	reminders, err := u.readReminders(ctx, api, account.Settings, garage.Unsold(account.Cars))
	return reminders, account, err
}

// Outlook returns what is due on a car, and what a cost has settled. For a fill, cost is empty.
// It is asked after every fill and cost, so it reads little, and leaves out the expected dates.
func (u *Upkeep) Outlook(
	ctx context.Context, caller models.Caller, carID models.ID, cost models.Cost, settings models.Settings,
) (none logbook.Outlook, _ error) {
	api, err := u.sessions.API(ctx, caller)
	if err != nil {
		return none, err
	}
	stored, err := qauto.List[models.RunningReminder](ctx, api, models.Car{ID: carID})
	if err != nil || len(stored) == 0 {
		return none, err
	}
	car, err := api.Car(ctx, carID)
	if err != nil {
		return none, err
	}
	return logbook.OutlookAfter(cost, stored, car, u.today(api, settings)), nil
}

func (u *Upkeep) readReminders(
	ctx context.Context, api *qauto.Client, settings models.Settings, cars []models.Car,
) ([]models.Reminder, error) {
	stored, err := qauto.List[models.RunningReminder](ctx, api, cars...)
	if err != nil {
		return nil, err
	}
	reminders, today := []models.Reminder{}, u.today(api, settings)
	for _, car := range cars {
		own := lists.Filter(stored, func(one models.RunningReminder) bool { return one.CarID == car.ID })
		own = logbook.Unfinished(own)
		var pace logbook.Pace
		if slices.ContainsFunc(own, models.RunningReminder.HasDistance) {
			if pace, err = readPace(ctx, api, car); err != nil {
				return nil, err
			}
		}
		for _, one := range own {
			reminders = append(reminders, logbook.Standing(one, car, pace, today))
		}
	}
	logbook.SortByUrgency(reminders, today)
	return reminders, nil
}

// readPace goes by a car's latest records. It reads all of a kind only if those do not tell.
func readPace(ctx context.Context, api *qauto.Client, car models.Car) (logbook.Pace, error) {
	const latest = logbook.PaceRecords
	fills, err := api.ListExpenses(ctx, []models.Car{car}, models.ExpenseQuery{Limit: latest})
	if err != nil {
		return logbook.Pace{}, err
	}
	var moments []models.Moment
	for _, fill := range fills.Expenses {
		moments = append(moments, fill.Moment())
	}
	var longer []models.Kind
	for _, kind := range models.DatedKinds {
		readings, total, err := api.LatestReadings(ctx, kind, car, models.DateRange{}, latest)
		if err != nil {
			return logbook.Pace{}, err
		}
		if moments = append(moments, models.MomentsOf(readings)...); total > latest {
			longer = append(longer, kind)
		}
	}
	if pace := logbook.PaceOf(car, moments); pace.IsKnown() {
		return pace, nil
	}
	all, err := readReadings(ctx, api, longer, car, models.DateRange{})
	return logbook.PaceOf(car, append(moments, models.MomentsOf(all)...)), err
}

func readReadings(
	ctx context.Context, api *qauto.Client, kinds []models.Kind, car models.Car, dates models.DateRange,
) (all []models.Reading, _ error) {
	for _, kind := range kinds {
		readings, err := api.Readings(ctx, kind, car, dates)
		if err != nil {
			return nil, err
		}
		all = append(all, readings...)
	}
	return all, nil
}

func (u *Upkeep) today(api *qauto.Client, settings models.Settings) models.Date {
	return u.garage.Rules(api, settings, false).Today.Date
}
