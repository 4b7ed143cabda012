// Package garage holds the use cases: what happens, and in which order, when someone adds a car, logs a fill or asks
// for a report.
package garage

import (
	"time"

	"qauto-mcp/internal/logbook"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/catalog"
	"qauto-mcp/internal/services/qauto"
	"qauto-mcp/internal/services/session"
)

// Garage serves every account. It keeps no records of its own: QAuto does.
type Garage struct {
	sessions *session.Manager
	catalog  *catalog.Catalog
	// now is in the server's time zone.
	now func() time.Time
}

// New returns a Garage.
func New(sessions *session.Manager, catalog *catalog.Catalog, now func() time.Time) *Garage {
	return &Garage{sessions: sessions, catalog: catalog, now: now}
}

// HasLogbook reports whether the backend is known to keep a logbook.
func (g *Garage) HasLogbook() bool { return g.sessions.Guest().Announced().Logbook }

// Rules returns the rules that a write to this backend must keep. force accepts a reading that looks mistyped.
func (g *Garage) Rules(api *qauto.Client, settings models.Settings, force bool) logbook.Rules {
	if api.Has.Logbook {
		return logbook.Rules{Today: logbook.TodayAt(g.now(), settings.TimeZone), Force: force}
	}
	return logbook.Rules{
		Today: logbook.TodayOnQAuto(g.now()), Force: force, OneTank: true, FixedStart: !api.Has.OlderFills,
	}
}
