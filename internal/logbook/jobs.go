package logbook

import (
	"fmt"
	"slices"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/words"
)

// Settles reports whether a cost is the job that a reminder is about.
func Settles(cost models.Cost, rule models.ReminderRule) bool {
	return slices.Contains(cost.JobKeys(), models.JobKey(rule.Title))
}

// Outlook is what is worth saying of a car's reminders after a write.
type Outlook struct {
	// Due are soon or overdue, most urgent first.
	Due []models.Reminder
	// Finished and Restarted are those that the cost has settled.
	Finished, Restarted []models.Reminder
	// Perhaps are due or open, and the cost could have been their job under another name.
	Perhaps []models.Reminder
	// Todos are the open ones, after a workshop's bill, or after a fill while a service is due.
	Todos []models.Reminder
}

// OutlookAfter takes the cost that was written, or the zero Cost. A sold car has nothing ahead.
func OutlookAfter(
	cost models.Cost, reminders []models.RunningReminder, car models.Car, today models.Date,
) (outlook Outlook) {
	if car.SoldOn != "" {
		return outlook
	}
	for _, stored := range reminders {
		reminder, settles := Standing(stored, car, Pace{}, today), Settles(cost, stored.ReminderRule)
		isLatest := settles && stored.Since.Date == cost.Date
		switch {
		case stored.IsFinished():
			if isLatest {
				outlook.Finished = append(outlook.Finished, reminder)
			}
			continue
		case isLatest && stored.Recurs() && reminder.State == models.NotDue:
			outlook.Restarted = append(outlook.Restarted, reminder)
		case !settles && reminder.State != models.NotDue && couldBe(cost, stored):
			outlook.Perhaps = append(outlook.Perhaps, reminder)
		}
		switch reminder.State {
		case models.Overdue, models.Soon:
			outlook.Due = append(outlook.Due, reminder)
		case models.Open:
			outlook.Todos = append(outlook.Todos, reminder)
		}
	}
	isServiced := cost.Category.IsWork() && !cost.IsRefund()
	needsService := cost.ID == 0 && slices.ContainsFunc(outlook.Due, isService)
	if !isServiced && !needsService {
		outlook.Todos = nil
	}
	if len(outlook.Finished)+len(outlook.Restarted) > 0 &&
		!cost.Category.IsWork() { // only a workshop's bill has several jobs
		outlook.Perhaps = nil
	}
	SortByUrgency(outlook.Due, today)
	return outlook
}

// isService tells work on the car from a paper that runs out: it goes by distance, or is called so.
func isService(reminder models.Reminder) bool {
	return reminder.HasDistance() || words.Mentions(reminder.Title, string(models.Service))
}

// couldBe reports whether a cost may have been a reminder's job: they share a word, or the bill does not say what was
// done and is of the right kind.
func couldBe(cost models.Cost, reminder models.RunningReminder) bool {
	isHistory := cost.Date < reminder.Since.Date.AddDays(-lateEntryDays)
	if cost.ID == 0 || cost.IsRefund() || !cost.Category.IsRunning() || isHistory {
		return false
	}
	isPaper := cost.Category == models.Insurance || cost.Category == models.Tax
	text := fmt.Sprintln(cost.Title, cost.Jobs, cost.Category)
	isNamed := func(word string) bool { return !words.IsVague(word) && words.Mentions(text, word) }
	switch {
	case words.Mentions(text, reminder.Title):
		return true
	case !cost.Category.IsWork() && !isPaper && cost.Category != models.Other: // "Car wash" is not "Car insurance"
		return false
	case slices.ContainsFunc(words.Split(reminder.Title), isNamed):
		return true
	case cost.Jobs != "":
		return false
	case reminder.HasDistance():
		return cost.Category == models.Service || cost.Category.IsWork() && cost.Title == ""
	}
	return isPaper && cost.Title == "" && reminder.Schedule != models.Schedule{}
}
