package upkeep

import (
	"context"

	"qauto-mcp/internal/logbook"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/garage"
)

// Events returns the reminders of a car, or of all cars, as a calendar shows them. It counts those that have no day.
func (u *Upkeep) Events(
	ctx context.Context, caller models.Caller, name string,
) (events []models.Event, undated int, _ error) {
	api, account, err := u.read(ctx, caller, name)
	if err != nil {
		return nil, 0, err
	}
	reminders, err := u.readReminders(ctx, api, account.Settings, garage.Unsold(account.Cars))
	today := u.today(api, account.Settings)
	for _, reminder := range reminders {
		if event, found := logbook.EventOf(reminder, account.Car(reminder.CarID), today); found {
			events = append(events, event)
		}
	}
	return events, len(reminders) - len(events), err
}
