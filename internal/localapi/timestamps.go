package localapi

import (
	"time"

	"qauto-mcp/internal/models"
)

// timestamp is the current time as it is stored.
func (a *API) timestamp() models.Timestamp { return storedTimestamp(a.now()) }

// storedTimestamp is in whole seconds, as QAuto stores it for cars.
func storedTimestamp(moment time.Time) models.Timestamp {
	return models.TimestampOf(moment.Truncate(time.Second))
}

// repliedTimestamp is for the reply to the write that set it. QAuto's has milliseconds, and test suites check that it is
// not before their request. The logbook's is the stored one, so that a tool's reply equals a later read.
func (r *request) repliedTimestamp(moment time.Time) models.Timestamp {
	if r.wantsLogbook() {
		return storedTimestamp(moment)
	}
	return models.TimestampOf(moment)
}
