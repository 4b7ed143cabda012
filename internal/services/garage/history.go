package garage

import (
	"fmt"
	"sort"
	"strings"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
)

// ErrZeroReading refuses a reading of 0, below which no car's log can start.
var ErrZeroReading = models.Errorf(models.Refused, "A fill's odometer reading must be above 0.")

// History is the expenses of one car, oldest first: all of them, or those near the date that is being checked.
type History []models.Expense

// ReadingsFor returns the expenses that one more of the car's must fit between. Those with no reading are left out,
// and so is another tank that was filled at the same reading.
func (h History) ReadingsFor(car models.Car, expense models.Expense) History {
	return lists.Filter(h, func(other models.Expense) bool {
		return other.HasReading() && (other.Mileage != expense.Mileage || car.SameTank(other, expense))
	})
}

// onDay returns the bounds of a day's expenses.
func (h History) onDay(day models.Date) (start, end int) {
	start = sort.Search(len(h), func(i int) bool { return h[i].ReportedAt >= day })
	end = sort.Search(len(h), func(i int) bool { return h[i].ReportedAt > day })
	return start, end
}

// neighbours returns the last expense before a day and the first after it. Those of one day may come in any order.
func (h History) neighbours(day models.Date) (previous, next *models.Expense) {
	start, end := h.onDay(day)
	if start > 0 {
		previous = &h[start-1]
	}
	if end < len(h) {
		next = &h[end]
	}
	return previous, next
}

// Position returns where an expense belongs, and whether there is one with its date and reading.
func (h History) Position(expense models.Expense) (index int, taken bool) {
	start, end := h.onDay(expense.ReportedAt)
	index = start + sort.Search(end-start, func(i int) bool { return h[start+i].Mileage >= expense.Mileage })
	return index, index < end && h[index].Mileage == expense.Mileage
}

// CheckFit refuses a reading that does not fit between its neighbours, with the range that would.
// Before the first expense, that range starts above floor.
func (h History) CheckFit(expense models.Expense, floor models.Mileage) error {
	if i, taken := h.Position(expense); taken {
		quantity, unit := h[i].Given()
		err := models.Errorf(models.Refused, "Fill %d of %s already has the reading %d, with %s %s for %s.", h[i].ID, expense.ReportedAt, expense.Mileage, quantity, unit.Label(), h[i].TotalCost)
		return models.Advise(err, "update_expense", "To correct it, call update_expense.")
	}
	previous, next := h.neighbours(expense.ReportedAt)
	return CheckBetween(previous, expense, next, floor)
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

// checkJump refuses a reading that looks as if it has a digit too many or too few.
func (h History) checkJump(car models.Car, expense models.Expense) error {
	const advice = "Check it for a typo; if it is right, set force."
	index, _ := h.Position(expense)
	switch {
	case index > 0 && index == len(h) && expense.Mileage > h[index-1].Mileage+models.LongestJump:
		return models.Errorf(models.Refused, "The reading %d is more than %d past the previous fill, at %d. "+advice, expense.Mileage, models.LongestJump, h[index-1].Mileage)
	case len(h) == 0 && car.Mileage > 0 && expense.Mileage > car.Mileage+models.LongestJump: // a car at 0 was added without a reading
		return models.Errorf(models.Refused, "The reading %d is more than %d past the car's mileage, %d. "+advice, expense.Mileage, models.LongestJump, car.Mileage)
	case expense.ReportedAt >= car.UpdatedMileageAt.Date() && expense.Mileage < car.InitialMileage-models.LongestJump:
		return models.Errorf(models.Refused, "The reading %d is more than %d below the %d that the car had by then. "+advice, expense.Mileage, models.LongestJump, car.InitialMileage)
	}
	return nil
}
