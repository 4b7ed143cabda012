package wording

import (
	"fmt"
	"strings"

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
	case models.Overdue:
		return reminder.Title + " is overdue by " + strings.Join(past, " and ")
	case models.Soon:
		return reminder.Title + " is due soon, " + strings.Join(ahead, " or ")
	}
	return reminder.Title + " is due " + strings.Join(ahead, " or ")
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
