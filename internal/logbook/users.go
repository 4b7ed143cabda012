package logbook

import (
	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
)

// BornInFuture is a date of birth that has not come.
type BornInFuture struct {
	violation
	Day models.Date
}

// CheckBirth refuses a date of birth in the future.
func (r Rules) CheckBirth(day models.Date) error {
	if day > r.Today.Latest {
		return BornInFuture{Day: day}
	}
	return nil
}

// KindsRelabelled returns the kinds of record whose figures would mean something else under other settings.
func KindsRelabelled(from, to models.Settings) []models.Kind {
	switch {
	case from.DistanceUnits != to.DistanceUnits:
		return lists.Filter(models.Kinds, func(kind models.Kind) bool { return kind != models.FileKind })
	case from.Currency != to.Currency:
		return models.PaidKinds
	}
	return nil
}
