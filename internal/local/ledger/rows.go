package ledger

import (
	"context"

	"qauto-mcp/internal/local/store"
	"qauto-mcp/internal/models"
)

// Rows are the files' rows that were imported. Only a batch adds them, and they go only with it or with their car.
var Rows = Records[models.ImportedRow]{table: store.Rows}

// rowsOf pairs records that were just stored with the keys of their rows. A batch need not have keys.
func rowsOf[T models.Record](records []T, keys map[models.Kind][]string) (rows []models.ImportedRow) {
	own := keys[models.KindOf[T]()]
	for i, key := range own[:min(len(own), len(records))] {
		rows = append(rows, models.ImportedRow{Key: key, RecordID: records[i].Ref().ID})
	}
	return rows
}

func (w write) remember(ctx context.Context, car models.ID, rows []models.ImportedRow) error {
	for i, row := range rows {
		if err := row.Validate(); err != nil {
			return err
		}
		rows[i].CarID = car
	}
	return store.Rows.AddAll(ctx, w.Following(), rows)
}
