package garage

import (
	"fmt"
	"sort"
	"strings"

	"qauto-mcp/internal/models"
)

// longestJump is how far a reading may lie from the last before it is taken for a typo.
// Hosted QAuto never lowers a car's mileage, so a typo that gets in stays.
const longestJump = 10_000

// onDay returns the bounds of a day's fills in a log that is sorted oldest first.
func onDay(fills []models.Expense, day models.Date) (start, end int) {
	start = sort.Search(len(fills), func(i int) bool { return fills[i].ReportedAt >= day })
	end = sort.Search(len(fills), func(i int) bool { return fills[i].ReportedAt > day })
	return start, end
}

// neighbours returns the last fill before a day and the first after it. Fills of one day may come in any order.
func neighbours(fills []models.Expense, day models.Date) (previous, next *models.Expense) {
	start, end := onDay(fills, day)
	if start > 0 {
		previous = &fills[start-1]
	}
	if end < len(fills) {
		next = &fills[end]
	}
	return previous, next
}

// position returns where a fill belongs in a log, and whether the log has one with its date and reading.
func position(fills []models.Expense, fill models.Expense) (index int, taken bool) {
	start, end := onDay(fills, fill.ReportedAt)
	index = start + sort.Search(end-start, func(i int) bool { return fills[start+i].Mileage >= fill.Mileage })
	return index, index < end && fills[index].Mileage == fill.Mileage
}

// checkFit refuses a reading that does not fit between its neighbours, with the range that would.
// Before the first fill, that range starts above floor.
func checkFit(fills []models.Expense, fill models.Expense, floor models.Mileage) error {
	if i, taken := position(fills, fill); taken {
		return models.Errorf(models.Refused, "Fill %d of %s already has the reading %d, with %s L for %s. To correct it, call update_expense.",
			fills[i].ID, fill.ReportedAt, fill.Mileage, fills[i].Liters, fills[i].TotalCost)
	}
	previous, next := neighbours(fills, fill.ReportedAt)
	return checkBetween(previous, fill, next, floor)
}

func checkBetween(previous *models.Expense, fill models.Expense, next *models.Expense, floor models.Mileage) error {
	// A car starts below its first fill, so no fill can be at zero.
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
	case fits.Contains(float64(fill.Mileage)):
		return nil
	case len(bounds) == 0 || previous == nil && fill.Mileage == 0:
		return models.Errorf(models.Refused, "A fill's odometer reading must be above 0.")
	case fits.Min > fits.Max:
		return models.Errorf(models.Refused, "No reading fits on %s: it would have to be %s. Check the date.", fill.ReportedAt, strings.Join(bounds, " and "))
	}
	return models.Errorf(models.Refused, "The reading %d does not fit on %s: it must be %s, so %s. Check the reading and the date.",
		fill.Mileage, fill.ReportedAt, strings.Join(bounds, " and "), fits)
}

// checkJump refuses a reading that looks like a slip of one digit.
func checkJump(car models.Car, fills []models.Expense, fill models.Expense) error {
	const advice = "Check it for a typo; if it is right, set force."
	index, _ := position(fills, fill)
	switch {
	case index > 0 && index == len(fills) && fill.Mileage > fills[index-1].Mileage+longestJump:
		return models.Errorf(models.Refused, "The reading %d is more than %d past the previous fill, at %d. "+advice, fill.Mileage, longestJump, fills[index-1].Mileage)
	case len(fills) == 0 && car.Mileage > 0 && fill.Mileage > car.Mileage+longestJump: // a car at 0 was added without a reading
		return models.Errorf(models.Refused, "The reading %d is more than %d past the car's mileage, %d. "+advice, fill.Mileage, longestJump, car.Mileage)
	case fill.ReportedAt >= car.UpdatedMileageAt.Date() && fill.Mileage < car.InitialMileage-longestJump:
		return models.Errorf(models.Refused, "The reading %d is more than %d below the %d that the car had by then. "+advice, fill.Mileage, longestJump, car.InitialMileage)
	}
	return nil
}
