// Package transfer moves things between a garage and files: import, export, attaching, and the folder for them.
//
// Package logfile reads and writes the file, and package logbook plans what an import does with each row.
// A preview leaves out only the writing.
package transfer

import (
	"net/url"
	"time"

	"qauto-mcp/internal/services/catalog"
	"qauto-mcp/internal/services/garage"
	"qauto-mcp/internal/services/session"
	"qauto-mcp/internal/services/upkeep"
)

// Transfer serves every account.
type Transfer struct {
	sessions *session.Manager
	catalog  *catalog.Catalog
	garage   *garage.Garage
	upkeep   *upkeep.Upkeep
	files    Files
	// publicURL is nil unless the server is on HTTP and has one.
	publicURL *url.URL
	now       func() time.Time
}

// New returns a Transfer that may use this part of the disk.
func New(
	sessions *session.Manager, catalog *catalog.Catalog, garage *garage.Garage, upkeep *upkeep.Upkeep, files Files,
	publicURL *url.URL, now func() time.Time,
) *Transfer {
	return &Transfer{
		sessions: sessions, catalog: catalog, garage: garage, upkeep: upkeep, files: files, publicURL: publicURL, now: now,
	}
}
