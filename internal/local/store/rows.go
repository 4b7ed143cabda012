package store

import "qauto-mcp/internal/models"

// Rows is the table of the files' rows that were imported.
var Rows = register(Table[models.ImportedRow]{
	name:    "imported_rows",
	columns: `id, car_id, row_key, kind, record_id`,
	fields:  func(r *models.ImportedRow) []any { return []any{&r.ID, &r.CarID, &r.Key, &r.Kind, &r.RecordID} },
})
