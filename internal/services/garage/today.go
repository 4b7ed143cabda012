package garage

import "qauto-mcp/internal/models"

// earliestDay catches a year such as 0025, which would drag a car's creation date with it.
const earliestDay models.Date = "1900-01-01"

// today is two dates for some hours of each day: QAuto counts days in UTC, and the user does not.
type today struct{ local, utc models.Date }

func (g *Garage) today() today {
	now := g.now()
	return today{local: models.DateOf(now), utc: models.DateOf(now.UTC())}
}

// storable returns the date under which QAuto can store a day.
// Just after midnight in Kyiv the user's today is still QAuto's tomorrow, which it would refuse.
func (t today) storable(day models.Date) (models.Date, error) {
	if day < earliestDay {
		return "", models.Errorf(models.InvalidInput, "%s is before %s. Check the year.", day, earliestDay)
	}
	if day > max(t.local, t.utc) {
		return "", models.Errorf(models.InvalidInput, "%s is in the future: for QAuto, which counts days in UTC, today is %s. Give that date or an earlier one.", day, t.utc)
	}
	return min(day, t.utc), nil
}

// ofNewFill is the date of a fill that was given none.
// In the evening in California the log may already hold a fill of QAuto's today, and a higher reading cannot go before it.
func (t today) ofNewFill(fills []models.Expense, reading models.Mileage) models.Date {
	day := t.local
	if _, next := neighbours(fills, day); next != nil && reading > next.Mileage {
		day = t.utc
	}
	return day
}
