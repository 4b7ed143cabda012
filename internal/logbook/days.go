package logbook

import (
	"time"

	"qauto-mcp/internal/models"
)

// earliestDay catches a year such as 0025, which would move the start of a car's log back with it.
const earliestDay models.Date = "1900-01-01"

// Today says which days have come.
type Today struct {
	// Date is the user's today.
	Date models.Date
	// Earliest and Latest are the first and the last day that a record may have.
	Earliest, Latest models.Date
	// utc is set where no later day can be stored.
	utc models.Date
}

// TodayAt returns the logbook's today, in the account's time zone. An account without one gets the zone of now, which is
// the server's. Its user may be anywhere, so a day is then in the future only once it is so everywhere on earth.
func TodayAt(now time.Time, zone models.TimeZone) Today {
	if location := zone.Location(); location != nil {
		today := models.DateOf(now.In(location))
		return Today{Date: today, Earliest: earliestDay, Latest: today}
	}
	const farthestEast = 14 * time.Hour
	return Today{Date: models.DateOf(now), Earliest: earliestDay, Latest: models.DateOf(now.UTC().Add(farthestEast))}
}

// TodayOnQAuto returns today for a client of hosted QAuto, which stores no day after the UTC day.
func TodayOnQAuto(now time.Time) Today {
	local, utc := models.DateOf(now), models.DateOf(now.UTC())
	return Today{Date: local, Earliest: earliestDay, Latest: max(local, utc), utc: utc}
}

// TooEarly is a day whose year must be a typo.
type TooEarly struct {
	violation
	Day, Earliest models.Date
}

// InFuture is a day that has not come.
type InFuture struct {
	violation
	Kind       models.Kind
	Day, Today models.Date
}

// Check refuses a day on which nothing can have happened to a record of this kind.
func (t Today) Check(kind models.Kind, day models.Date) error {
	switch {
	case day < t.Earliest:
		return TooEarly{Day: day, Earliest: t.Earliest}
	case day > t.Latest:
		return InFuture{Kind: kind, Day: day, Today: max(t.Date, t.utc)}
	}
	return nil
}

// checkChanged is Check for a correction: a day that is stored already may stay, and so may none.
func (t Today) checkChanged(kind models.Kind, old, day models.Date) error {
	if day == old || day == "" {
		return nil
	}
	return t.Check(kind, day)
}

// isSince reports whether a day is not before a moment. In the evening in California, the moment's UTC day is tomorrow.
func (t Today) isSince(day models.Date, moment models.Timestamp) bool {
	return day >= min(moment.Date(), t.Date)
}

// Storable returns the date under which a day is stored. Just after midnight in Kyiv, the user's today is still
// hosted QAuto's tomorrow. A day in the future stays as it is, for Check to refuse.
func (t Today) Storable(day models.Date) models.Date {
	if t.utc == "" || day > t.Latest {
		return day
	}
	return min(day, t.utc)
}

// DateOfFill returns the date under which a new fill is stored. One that was given none is of today. But with no time
// zone set the log may already have a fill of the next day, and a higher reading cannot go before that.
func (t Today) DateOfFill(given models.Date, reading models.Mileage, others []models.Expense) models.Date {
	if given != "" {
		return t.Storable(given)
	}
	day := t.Storable(t.Date)
	for _, other := range others {
		if other.HasReading() && other.Mileage < reading && other.ReportedAt <= t.Latest {
			day = max(day, other.ReportedAt)
		}
	}
	return day
}
