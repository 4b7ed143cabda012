// Package garage holds the use cases: what happens, and in which order, when someone adds a car, logs a fill or asks for a report.
package garage

import (
	"time"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/catalog"
	"qauto-mcp/internal/services/session"
)

// Garage serves every account. It keeps no records of its own: QAuto does.
type Garage struct {
	sessions *session.Manager
	catalog  *catalog.Catalog
	// now is in the user's time zone.
	now func() time.Time
}

// New returns a Garage.
func New(sessions *session.Manager, catalog *catalog.Catalog, now func() time.Time) *Garage {
	return &Garage{sessions: sessions, catalog: catalog, now: now}
}

// HasLogbook reports whether the backend's latest reply said that it keeps a logbook.
func (g *Garage) HasLogbook() bool { return g.sessions.Guest().Supports(models.Logbook) }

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
