package store

import (
	"context"
	"errors"
	"slices"

	"qauto-mcp/internal/models"
)

// Files is the table of attached files. contents.go keeps their bytes.
var Files = register(Table[models.File]{
	columns: `id, car_id, kind, record_id, name, sha256, media_type, size`,
	fields: func(f *models.File) []any {
		return []any{&f.ID, &f.CarID, &f.Kind, &f.RecordID, &f.Name, &f.SHA256, &f.Type, &f.Size}
	},
	following: func(f *models.File) []any { return []any{&f.CarID} }, // a file goes where its record goes
})

// FilesOf returns the files of some records of one kind. Those of one record are in the order of their ids.
func (g Garage) FilesOf(ctx context.Context, kind models.Kind, records ...models.ID) ([]models.File, error) {
	files := []models.File{}
	for part := range slices.Chunk(records, g.store.engine.rowsPerInsert()) {
		args := []any{g.user, kind}
		for _, id := range part {
			args = append(args, id)
		}
		ofRecords := `user_id = $1 AND kind = $2 AND record_id IN (` + placeholders(3, len(part)) + `)`
		found, err := Files.where(ctx, g, ofRecords+` ORDER BY record_id, id`, args...)
		if err != nil {
			return nil, err
		}
		files = append(files, found...)
	}
	return files, nil
}

// DeleteFilesOf deletes the files of a record.
func (tx Tx) DeleteFilesOf(ctx context.Context, record models.Ref) error {
	_, err := Files.deleteWhere(ctx, tx, `user_id = $1 AND kind = $2 AND record_id = $3`, tx.user, record.Kind, record.ID)
	return err
}

// StrayFiles returns the files whose records are gone, or have moved to another car.
func (g Garage) StrayFiles(ctx context.Context) (strays []models.File, _ error) {
	for _, kind := range models.KindsWithFiles {
		found, err := Files.where(ctx, g, `user_id = $1 AND kind = $2 AND NOT EXISTS (SELECT 1 FROM `+kind.Collection()+
			` holder WHERE holder.id = files.record_id AND holder.`+carColumn(kind)+` = files.car_id)`, g.user, kind)
		if err != nil {
			return nil, err
		}
		strays = append(strays, found...)
	}
	return strays, nil
}

// HolderOf returns a file's record as it is now, or NotFound. The file's kind must be one of models.KindsWithFiles.
func (g Garage) HolderOf(ctx context.Context, file models.File) (holder models.Ref, err error) {
	holder = file.Holder()
	query := `SELECT ` + carColumn(file.Kind) + ` FROM ` + file.Kind.Collection() + ` WHERE user_id = $1 AND id = $2`
	holder.CarID, err = one(ctx, g.Reader, column[models.ID], query, g.user, file.RecordID)
	if errors.Is(err, ErrNotFound) {
		err = NotFound{file.Kind}
	}
	return holder, err
}

func carColumn(kind models.Kind) string {
	if kind == models.CarKind {
		return "id"
	}
	return "car_id"
}
