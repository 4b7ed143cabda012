// Package transfer moves a fuel log between a garage and a file: import, export, and the folder that they may use.
package transfer

import (
	"qauto-mcp/internal/services/catalog"
	"qauto-mcp/internal/services/garage"
	"qauto-mcp/internal/services/session"
)

// Transfer serves every account.
type Transfer struct {
	sessions *session.Manager
	catalog  *catalog.Catalog
	garage   *garage.Garage
	files    Files
}

// New returns a Transfer.
func New(sessions *session.Manager, catalog *catalog.Catalog, garage *garage.Garage, files Files) *Transfer {
	return &Transfer{sessions: sessions, catalog: catalog, garage: garage, files: files}
}
