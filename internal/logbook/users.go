package logbook

import "qauto-mcp/internal/models"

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
