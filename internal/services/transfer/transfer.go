// Package transfer moves a fuel log between a garage and a file: import, export, and the folder that they may use.
package transfer

import (
	"qauto-mcp/internal/services/catalog"
	"qauto-mcp/internal/services/garage"
	"qauto-mcp/internal/services/session"
)

// Transfer serves every account.
type Transfer struct {
	Sessions *session.Manager
	Catalog  *catalog.Catalog
	Garage   *garage.Garage
	Files    Files
}
