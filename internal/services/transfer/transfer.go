// Package transfer moves a fuel log between a garage and a file: import, export, and the folder that they may use.
//
// Package logfile reads and writes the file. An import then has these steps, and a preview leaves out only the writing:
//
//	import_target.go   find the car
//	import_plan.go     decide for each row: it is present (import_held.go), out of order (import_order.go), or new
//	import_costs.go    decide the same for costs and reminders
//	import_apply.go    write the plan
//	import_summary.go  say what became of each row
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

// New returns a Transfer that may use this part of the disk.
func New(sessions *session.Manager, catalog *catalog.Catalog, garage *garage.Garage, files Files) *Transfer {
	return &Transfer{sessions: sessions, catalog: catalog, garage: garage, files: files}
}
