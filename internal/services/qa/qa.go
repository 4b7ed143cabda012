// Package qa holds what testers need: test data, an empty garage, and raw requests.
package qa

import (
	"qauto-mcp/internal/services/catalog"
	"qauto-mcp/internal/services/garage"
	"qauto-mcp/internal/services/session"
)

// QA serves every account.
type QA struct {
	sessions *session.Manager
	catalog  *catalog.Catalog
	garage   *garage.Garage
}

// New returns a QA.
func New(sessions *session.Manager, catalog *catalog.Catalog, garage *garage.Garage) *QA {
	return &QA{sessions: sessions, catalog: catalog, garage: garage}
}
