package logfile

import (
	"slices"

	"qauto-mcp/internal/logfile/cell"
	"qauto-mcp/internal/models"
)

// reminders returns one reminder for each title. An app may set it anew with each cost, and then the latest holds.
func (to target) reminders(rows selection, style style) (reminders []models.RunningReminder) {
	latestCost, places, setOn := map[string]models.Date{}, map[string]int{}, map[string]models.Date{}
	for _, rec := range rows.costs {
		if key := models.JobKey(rec.title); rec.problem == nil && rec.paid >= 0 {
			latestCost[key] = max(latestCost[key], rec.day)
		}
	}
	var done []int
	for _, rec := range slices.Concat(rows.listed, rows.costs) {
		if rec.reminder == nil {
			continue
		}
		reminder := to.reminder(rec)
		key := models.JobKey(reminder.Title)
		day := cell.ParseDate(rec.date, rows.table.sheet.From1904).In(style.dateOrder)
		if rows.table.layout.format != OwnFormat {
			reminder.DueDate = cell.ParseDate(rec.remindDate, rows.table.sheet.From1904).In(style.dateOrder)
			wasDone := day != "" && latestCost[key] > day
			if (reminder.Done || wasDone) && !reminder.Recurs() {
				done = append(done, rec.line)
				continue
			}
			if reminder.Done = wasDone; wasDone || rec.kind == costRow && rec.problem == nil {
				reminder.Since = models.Moment{Date: day, Mileage: to.cost(rec, style.decimals).Mileage}
			}
		}
		switch at, isSet := places[key]; {
		case key == "":
			to.found.warnOnce(ReminderLeftOut{Line: rec.line})
		case !isSet:
			places[key], setOn[key], reminders = len(reminders), day, append(reminders, reminder)
		case day >= setOn[key]:
			setOn[key], reminders[at] = day, reminder
		}
	}
	to.found.warnLines(ReminderDone, done)
	return reminders
}

func (to target) reminder(rec *record) models.RunningReminder {
	reminder := *rec.reminder
	reminder.Title = to.line(reminder.Title)
	reminder.EveryDistance = models.Interval(to.listedDistance(rec, models.Mileage(reminder.EveryDistance)))
	reminder.DueMileage = to.listedDistance(rec, reminder.DueMileage)
	reminder.Since.Mileage = to.listedDistance(rec, reminder.Since.Mileage)
	return reminder
}
