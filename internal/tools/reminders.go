package tools

import (
	"context"
	"fmt"
	"strings"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/garage"
	"qauto-mcp/internal/toolkit"
	"qauto-mcp/internal/wording"
)

var _ = declare(handlers.setReminder, toolkit.Spec{
	Name:  "set_reminder",
	Title: "Set a reminder",
	Description: "Set a reminder, due at whichever limit comes first. " +
		"A recurring one counts from the latest cost with its title. The same title replaces it.",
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
		result.Message += fmt.Sprintf(" It counts from %s at %d %s, and starts again with each cost of that very title.",
			since.Date, since.Mileage, unit.Label())
	}
	if saved.Stored.Guessed && args.DueMileage == 0 {
		result.Message += " That day's cost has no reading, so the nearest known one is used, which may be far off."
		result.Advise("update_cost", "Give it its mileage with update_cost.")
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
	describe := func(reminder models.Reminder) string {
		return account.Car(reminder.CarID).Label() + ": " + wording.Reminder(reminder, account.DistanceUnits) + "."
	}
	due := lists.Filter(reminders, func(reminder models.Reminder) bool { return reminder.State != models.NotDue })
	switch {
	case len(reminders) == 0 && args.Car == "" && len(garage.Unsold(account.Cars)) < len(account.Cars):
		return toolkit.OK(reminders, "No reminder is set for a car that is not sold."), nil
	case len(reminders) == 0:
		return toolkit.OK(reminders, "No reminder is set.").Advise("set_reminder", "Add one with set_reminder."), nil
	case len(due) == 0:
		return toolkit.OK(reminders, "Nothing is due soon. Next is %s", describe(reminders[0])), nil
	}
	return toolkit.OK(reminders, "%s", firstFew(due, describe)), nil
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

// describeDue is for the reply that logs a fill or a cost. That is stored by now, so a failure here must not fail the
// call.
func (h handlers) describeDue(
	ctx context.Context, caller models.Caller, car models.ID, settings models.Settings,
) string {
	if !h.logbook {
		return ""
	}
	due, err := h.upkeep.Due(ctx, caller, car, settings)
	if err != nil {
		return "The reminders could not be read."
	}
	return firstFew(due,
		func(reminder models.Reminder) string { return wording.Reminder(reminder, settings.DistanceUnits) + "." })
}

// firstFew keeps a message short when very much is due.
func firstFew(due []models.Reminder, describe func(models.Reminder) string) string {
	const most = 10
	var parts []string
	for _, reminder := range due[:min(len(due), most)] {
		parts = append(parts, describe(reminder))
	}
	if len(due) > most {
		parts = append(parts, fmt.Sprintf("Also due: %d more.", len(due)-most))
	}
	return strings.Join(parts, " ")
}
