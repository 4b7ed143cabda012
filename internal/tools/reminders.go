package tools

import (
	"context"
	"fmt"
	"strings"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/logbook"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/garage"
	"qauto-mcp/internal/toolkit"
	"qauto-mcp/internal/wording"
	"qauto-mcp/internal/words"
)

var _ = declare(handlers.setReminder, toolkit.Spec{
	Name:  "set_reminder",
	Title: "Set a reminder",
	Description: "Set a reminder, due at whichever limit comes first; with none, a to-do, as for the next service. " +
		"A cost with that title or job settles it. The same title replaces it.",
	Toolset: models.LogbookTools,
	Effect:  toolkit.Changes,
})

type setReminderArgs struct {
	optionalCar
	Title string `json:"title" mistaken:"name" jsonschema:"Such as Oil change."`
	models.Schedule
}

func (h handlers) setReminder(
	ctx context.Context, caller models.Caller, args setReminderArgs,
) (*toolkit.Result[models.Reminder], error) {
	saved, err := h.upkeep.SetReminder(ctx, caller, args.Car, args.Title, args.Schedule)
	if err != nil {
		return nil, err
	}
	unit := saved.Account.DistanceUnits
	result := toolkit.OK(saved.Reminder, "For %s, %s.", saved.Account.Car(saved.CarID).Label(),
		wording.Reminder(saved.Reminder, unit))
	if since := saved.Stored.Since; args.Recurs() && args.DueDate == "" && args.DueMileage == 0 {
		result.Message += fmt.Sprintf(" It counts from %s, and starts again with each cost of that title or job.",
			wording.Moment(since, unit))
	}
	if saved.Stored.Guessed && args.DueMileage == 0 {
		result.Message += " That day's cost has no reading, so the nearest known one is used, which may be far off."
		result.Advise("update_cost", "Give it its mileage with update_cost.")
	}
	if saved.Account.Car(saved.CarID).SoldOn != "" {
		result.Message += " The car is sold, so its reminders are not listed."
	}
	if saved.Replaced {
		result.Message += " It replaces the earlier reminder of that title."
	}
	if saved.Lost != (models.Schedule{}) {
		result.Message += " It no longer has " + wording.Limits(saved.Lost) + "."
	}
	return result, nil
}

var _ = declare(handlers.getReminders, toolkit.Spec{
	Name:        "get_reminders",
	Title:       "What is due",
	Description: "List reminders with what is due, most urgent first.",
	Toolset:     models.LogbookTools,
	Effect:      toolkit.Reads,
})

func (h handlers) getReminders(
	ctx context.Context, caller models.Caller, args carFilter,
) (*toolkit.Result[[]models.Reminder], error) {
	reminders, account, err := h.upkeep.Reminders(ctx, caller, args.Car)
	if err != nil {
		return nil, err
	}
	result := listReminders(reminders, account)
	for _, reminder := range reminders {
		result.Tell(models.FactOf(models.ReminderRule{ID: reminder.ID, Schedule: reminder.ToKeep}))
	}
	return result, nil
}

func listReminders(reminders []models.Reminder, account garage.Account) *toolkit.Result[[]models.Reminder] {
	describe := func(reminder models.Reminder) string {
		return account.Car(reminder.CarID).Label() + ": " + wording.Reminder(reminder, account.DistanceUnits) + "."
	}
	due := lists.Filter(reminders, func(reminder models.Reminder) bool { return reminder.State != models.NotDue })
	switch {
	case len(account.Cars) == 1 && account.Cars[0].SoldOn != "":
		return toolkit.OK(reminders, "%s is sold, so nothing is due on it.", account.Cars[0].Label())
	case len(reminders) == 0 && len(garage.Unsold(account.Cars)) < len(account.Cars):
		return toolkit.OK(reminders, "No reminder is set for a car that is not sold.")
	case len(reminders) == 0:
		return toolkit.OK(reminders, "No reminder is waiting.").Advise("set_reminder", "Add one with set_reminder.")
	case len(due) == 0:
		return toolkit.OK(reminders, "Nothing is due soon. Next is %s", describe(reminders[0]))
	}
	return toolkit.OK(reminders, "%s", firstFew(due, 10, describe))
}

var _ = declare(handlers.deleteReminder, toolkit.Spec{
	Name:        "delete_reminder",
	Title:       "Delete a reminder",
	Description: "Delete one reminder. To replace it use set_reminder.",
	Toolset:     models.LogbookTools,
	Effect:      toolkit.Removes,
})

type deleteReminderArgs struct {
	ReminderID models.ID `json:"reminderId" mistaken:"id" jsonschema:"From get_reminders."`
}

func (h handlers) deleteReminder(
	ctx context.Context, caller models.Caller, args deleteReminderArgs,
) (*toolkit.Result[models.Reminder], error) {
	deleted, err := h.upkeep.DeleteReminder(ctx, caller, args.ReminderID)
	if err != nil {
		return nil, err
	}
	result := toolkit.OK(deleted.Reminder, "Deleted the reminder %s of %s.", deleted.Title,
		deleted.Account.Car(deleted.CarID).Label())
	return result.Advise("undo", undoAdvice(caller)), nil
}

// outlook is for the reply that writes a fill or a cost. That is stored by now, so a failure here is only a sentence.
func (h handlers) outlook(
	ctx context.Context, caller models.Caller, car models.ID, cost models.Cost, settings models.Settings,
) (outlook logbook.Outlook, failure string) {
	if !h.logbook {
		return outlook, ""
	}
	outlook, err := h.upkeep.Outlook(ctx, caller, car, cost, settings)
	if err != nil {
		return outlook, "The reminders could not be read."
	}
	return outlook, ""
}

// describeDue is for a fill or a trip, whose reading tells how far off the most urgent reminders are.
func (h handlers) describeDue(
	ctx context.Context, caller models.Caller, car models.ID, settings models.Settings,
) string {
	outlook, failure := h.outlook(ctx, caller, car, models.Cost{}, settings)
	describe := func(reminder models.Reminder) string { return wording.Reminder(reminder, settings.DistanceUnits) + "." }
	return words.Sentences(firstFew(outlook.Due, 3, describe), wording.Todos(outlook), failure)
}

// firstFew keeps a message short when very much is due.
func firstFew(due []models.Reminder, most int, describe func(models.Reminder) string) string {
	var parts []string
	for _, reminder := range due[:min(len(due), most)] {
		parts = append(parts, describe(reminder))
	}
	if len(due) > most {
		parts = append(parts, fmt.Sprintf("Also due: %d more.", len(due)-most))
	}
	return strings.Join(parts, " ")
}
