package logbook

import "qauto-mcp/internal/models"

// graceDays is how late a renewal may be paid, and still keep its day.
const graceDays = 30

// EarliestPayment is the first day on which a payment is for a renewal's due date. Before that it is nearer to the
// previous one, so a second bill for one year does not skip the next.
func EarliestPayment(due models.Date, every models.Months) models.Date {
	return due.AddDays(-due.DaysSince(addMonths(due, -int(every))) / 2)
}

// NextRenewal returns when a renewal is due after some payments, which are oldest first.
func NextRenewal(schedule models.Schedule, payments []models.Date) models.Date {
	// Each day is counted from the start, so the 31st comes back after a short month.
	start, months := schedule.DueDate, 0
	for _, paid := range payments {
		switch due := addMonths(start, months); {
		case paid > due.AddDays(graceDays):
			start, months = paid, int(schedule.EveryMonths)
		case paid >= EarliestPayment(due, schedule.EveryMonths):
			months += int(schedule.EveryMonths)
		}
	}
	return addMonths(start, months)
}
