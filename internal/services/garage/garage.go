// Package garage holds the use cases: what happens, and in which order, when someone adds a car, logs a fill or asks for a report.
package garage

import (
	"time"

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
func (g *Garage) HasLogbook() bool { return g.sessions.Guest().HasLogbook() }
