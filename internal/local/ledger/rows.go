package ledger

import (
	"context"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/local/store"
	"qauto-mcp/internal/models"
)

// Rows are the files' rows that were imported. No route writes them one by one.
var Rows = Records[models.ImportedRow]{table: store.Rows}

// rowsOf pairs records that were just stored with the keys of their rows. A batch need not have keys.
func rowsOf[T models.Record](batch Batch, records []T) (rows []models.ImportedRow) {
	kind := models.KindOf[T]()
	for i, key := range lists.Page(batch.Keys[kind], 0, len(records)) {
		rows = append(rows, models.ImportedRow{Key: key, Kind: kind, RecordID: records[i].Ref().ID})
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

// forgetRowsOf forgets the rows of the records that an undo has taken away. Nobody has deleted those, so an import may
// bring them.
func (w write) forgetRowsOf(ctx context.Context, car models.ID, undone Change) error {
	isGone := map[models.Ref]bool{}
	for _, edit := range undone.Edits {
		isGone[edit.Identity()] = edit.Before == nil && undone.Chain() == undone.Key
	}
	rows, err := store.Rows.OfCar(ctx, w.Garage, car)
	for _, row := range rows {
		if err == nil && isGone[models.Ref{Kind: row.Kind, ID: row.RecordID}] {
			_, err = store.Rows.Delete(ctx, w.Following(), row.ID)
		}
	}
	return err
}
