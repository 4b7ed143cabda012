package garage

import (
	"time"

	"qauto-mcp/internal/models"
)

// QAuto's rules stop a second copy of a fill, but nothing stops a second copy of a car. So a car whose reply was lost,
// and which was not found afterwards, gets time to land before a retry may look for it.
const (
	graceAfterALostReply = 2 * time.Second
	graceAfterATimeout   = 5 * time.Second
)

// mayLandLate gives the failure of such a write its grace.
func mayLandLate(err error) error {
	failure := *models.AsError(err)
	failure.RetryAfter = graceAfterALostReply
	if failure.StillRunning {
		failure.RetryAfter = graceAfterATimeout
	}
	return &failure
}

// unlockAfterGrace makes the retry wait, by keeping the account's lock.
func unlockAfterGrace(unlock func(), err error) {
	if failure := models.AsError(err); failure.RetryAfter > 0 && failure.Code != models.RateLimited {
		time.AfterFunc(failure.RetryAfter, unlock)
		return
	}
	unlock()
}
