package garage

import "qauto-mcp/internal/models"

// earliestDay catches a year such as 0025, which would move a car's creation date back with it.
const earliestDay models.Date = "1900-01-01"

// Today is two dates for some hours of each day: QAuto counts days in UTC, and the user does not.
type Today struct{ Local, UTC models.Date }

// Today returns the present dates.
func (g *Garage) Today() Today {
	now := g.now()
	return Today{Local: models.DateOf(now), UTC: models.DateOf(now.UTC())}
}

// DateForQAuto returns the date under which QAuto can store a day.
// Just after midnight in Kyiv the user's today is still QAuto's tomorrow, which it would refuse.
func (t Today) DateForQAuto(day models.Date) (models.Date, error) {
	if err := t.CheckPast(day); err != nil {
		return "", err
	}
	return min(day, t.UTC), nil
}

// CheckPast refuses a day that cannot be that of something which has happened.
func (t Today) CheckPast(day models.Date) error {
	switch today := max(t.Local, t.UTC); {
	case day < earliestDay:
		return models.Errorf(models.InvalidInput, "%s is before %s. Check the year.", day, earliestDay)
	case day > today:
		return models.Errorf(models.InvalidInput, "%s is in the future: today is %s. Give that date or an earlier one.", day, today)
	}
	return nil
}

// dateOfNew is the date of an expense that was given none.
// In the evening in California the log may already have one of QAuto's today, and a higher reading cannot go before that.
func (t Today) dateOfNew(history History, reading models.Mileage) models.Date {
	if _, next := history.neighbours(t.Local); next != nil && next.HasReading() && reading > next.Mileage {
		return t.UTC
	}
	return min(t.Local, t.UTC)
}
