package session

import (
	"context"
	"math/rand/v2"
	"time"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/qauto"
)

const (
	// conflictTimeout is how long a change is tried while other processes keep changing the account.
	conflictTimeout   = 20 * time.Second
	longestRetryPause = 50 * time.Millisecond
)

// Change runs a use case that reads, checks and then writes, so that no other write to the account comes in between.
// In this process the account's lock sees to that. If another process was quicker, the local garage refuses the write,
// and the use case runs again from its start.
func Change[T any](
	ctx context.Context, m *Manager, caller models.Caller, useCase func(api *qauto.Client) (T, error),
) (T, error) {
	var none T
	// The sign-in comes first, or a stranger with a wrong password could hold the lock.
	api, err := m.API(ctx, caller)
	if err != nil {
		return none, err
	}
	unlock, err := m.locks.lock(ctx, caller.Account)
	if err != nil {
		return none, err
	}
	defer unlock()

	deadline, wrotePart := time.Now().Add(conflictTimeout), false
	for pause := time.Millisecond; ; pause = min(2*pause, longestRetryPause) {
		checked := api.Checked()
		result, err := useCase(checked)
		if qauto.IsConflict(err) {
			wrotePart = wrotePart || checked.HasWritten()
			if ctx.Err() == nil && time.Now().Before(deadline) {
				time.Sleep(rand.N(pause)) // so that two processes do not meet again
				continue
			}
			err = models.Errorf(models.Unavailable,
				"Another process keeps changing this garage, so this call could not finish. Try again.")
		}
		if err != nil && wrotePart {
			err = models.Explain(err,
				"A first step of it was stored before another process changed the garage, so look before you repeat it.")
		}
		return result, err
	}
}
