// Package garage holds the use cases: what happens, in which order, when someone adds a car, logs a fill or imports a history.
package garage

import (
	"context"
	"time"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/catalog"
	"qauto-mcp/internal/services/qauto"
	"qauto-mcp/internal/services/session"
)

// Garage serves every account. It keeps no records of its own: QAuto does.
type Garage struct {
	sessions *session.Manager
	catalog  *catalog.Catalog
	files    Files
	// now is in the user's time zone.
	now   func() time.Time
	locks accountLocks
}

// New returns a Garage.
func New(sessions *session.Manager, catalog *catalog.Catalog, files Files, now func() time.Time) *Garage {
	return &Garage{sessions: sessions, catalog: catalog, files: files, now: now}
}

// forWriting signs the caller in and takes the account's lock, so that "check, then add" is one step.
// The sign-in comes first, or a stranger with a wrong password could hold the lock.
func (g *Garage) forWriting(ctx context.Context, caller models.Caller) (api *qauto.Client, unlock func(), err error) {
	if api, err = g.sessions.API(ctx, caller); err != nil {
		return nil, nil, err
	}
	unlock, err = g.locks.lock(ctx, caller.Account)
	return api, unlock, err
}

var errCancelled = models.Errorf(models.Unavailable, "The call was cancelled.")
