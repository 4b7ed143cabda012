package transfer

import (
	"fmt"
	"sort"
	"strings"

	"qauto-mcp/internal/models"
)

// ErrZeroReading refuses a reading of 0, below which no car's log can start.
var ErrZeroReading = models.Errorf(models.Refused, "A fill's odometer reading must be above 0.")

// History is the expenses of one car, oldest first: all of them, or those near the date that is being checked.
type History []models.Expense

// onDay returns the bounds of a day's expenses.
func (h History) onDay(day models.Date) (start, end int) {
	start = sort.Search(len(h), func(i int) bool { return h[i].ReportedAt >= day })
	end = sort.Search(len(h), func(i int) bool { return h[i].ReportedAt > day })
	return start, end
}

// Position returns where an expense belongs, and whether there is one with its date and reading.
func (h History) Position(expense models.Expense) (index int, taken bool) {
	start, end := h.onDay(expense.ReportedAt)
	index = start + sort.Search(end-start, func(i int) bool { return h[start+i].Mileage >= expense.Mileage })
	return index, index < end && h[index].Mileage == expense.Mileage
}

// CheckBetween is CheckFit for known neighbours. Either may be nil.
func CheckBetween(previous *models.Expense, expense models.Expense, next *models.Expense, floor models.Mileage) error {
	// A car starts below its first expense, so no expense can be at zero.
	fits, bounds := models.AtLeast(float64(floor+1)), []string{}
	if previous != nil {
		fits.Min = float64(previous.Mileage + 1)
		bounds = append(bounds, fmt.Sprintf("above %d (%s)", previous.Mileage, previous.ReportedAt))
	}
	if next != nil {
		fits.Max = float64(next.Mileage - 1)
		bounds = append(bounds, fmt.Sprintf("below %d (%s)", next.Mileage, next.ReportedAt))
	}
	switch {
	case fits.Contains(float64(expense.Mileage)):
		return nil
	case len(bounds) == 0 || previous == nil && expense.Mileage == 0:
		return ErrZeroReading
	case fits.Min > fits.Max:
		return models.Errorf(models.Refused, "No reading fits on %s: it would have to be %s. Check the date.", expense.ReportedAt, strings.Join(bounds, " and "))
	}
	return models.Errorf(models.Refused, "The reading %d does not fit on %s: it must be %s, so %s. Check the reading and the date.",
		expense.Mileage, expense.ReportedAt, strings.Join(bounds, " and "), fits)
}
