package wording

import (
	"fmt"
	"strings"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/logbook"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/words"
)

// Reminder reads "Oil change is due at 94000 km (in 400 km) or on 2027-05-03 (in 129 days)".
func Reminder(reminder models.Reminder, unit models.DistanceUnits) string {
	var ahead, past []string
	switch left := reminder.RemainingDistance; {
	case left == nil:
	case *left < 0:
		past = append(past, fmt.Sprintf("%d %s", -*left, unit.Label()))
	default:
		ahead = append(ahead, fmt.Sprintf("at %d %s (in %d %[2]s)", reminder.DueMileage, unit.Label(), *left))
	}
	switch left := reminder.RemainingDays; {
	case left == nil:
	case *left < 0:
		past = append(past, words.Count(-*left, "day"))
	case *left == 0:
		ahead = append(ahead, "today")
	default:
		ahead = append(ahead, fmt.Sprintf("on %s (in %s)", reminder.DueDate, words.Count(*left, "day")))
	}

	switch reminder.State {
	case models.Open:
		return reminder.Title + " is an open to-do"
	case models.Overdue:
		return reminder.Title + " is overdue by " + strings.Join(past, " and ")
	case models.Soon:
		return reminder.Title + " is due soon, " + strings.Join(ahead, " or ")
	}
	return reminder.Title + " is due " + strings.Join(ahead, " or ")
}

// Titles reads "Oil change, MOT, Tax and 2 more".
func Titles(reminders []models.Reminder) string {
	const most = 3
	var titles []string
	for _, reminder := range reminders[:min(len(reminders), most)] {
		titles = append(titles, reminder.Title)
	}
	if len(reminders) > most {
		titles = append(titles, fmt.Sprintf("%d more", len(reminders)-most))
	}
	return words.JoinWithAnd(titles)
}

// DueNames reads "Still overdue: Oil change and MOT. Due soon: Insurance."
func DueNames(due []models.Reminder) string {
	named := func(label string, state models.ReminderState) string {
		return labelled(label, lists.Filter(due, func(reminder models.Reminder) bool { return reminder.State == state }))
	}
	return words.Sentences(named("Still overdue", models.Overdue), named("Due soon", models.Soon))
}

// Todos reads "Still to do: Fix the rattle."
func Todos(outlook logbook.Outlook) string { return labelled("Still to do", outlook.Todos) }

// Settled reads "Done, and no longer listed: MOT. Next, Oil change is due at 94000 km (in 10000 km)."
func Settled(outlook logbook.Outlook, unit models.DistanceUnits) string {
	restarted := labelled("Started again", outlook.Restarted)
	if len(outlook.Restarted) == 1 {
		restarted = "Next, " + Reminder(outlook.Restarted[0], unit) + "."
	}
	return words.Sentences(labelled("Done, and no longer listed", outlook.Finished), restarted)
}

func labelled(label string, reminders []models.Reminder) string {
	if len(reminders) == 0 {
		return ""
	}
	return label + ": " + Titles(reminders) + "."
}

// Limits reads "everyMonths 12 and dueMileage 90000", with the names that the arguments have.
func Limits(schedule models.Schedule) string {
	var limits []string
	if schedule.EveryDistance > 0 {
		limits = append(limits, fmt.Sprint("everyDistance ", schedule.EveryDistance))
	}
	if schedule.EveryMonths > 0 {
		limits = append(limits, fmt.Sprint("everyMonths ", schedule.EveryMonths))
	}
	if schedule.DueMileage > 0 {
		limits = append(limits, fmt.Sprint("dueMileage ", schedule.DueMileage))
	}
	if schedule.DueDate != "" {
		limits = append(limits, "dueDate "+string(schedule.DueDate))
	}
	return words.JoinWithAnd(limits)
}
