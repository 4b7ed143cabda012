package ledger

import (
	"context"
	"errors"
	"slices"

	"qauto-mcp/internal/local/store"
	"qauto-mcp/internal/logbook"
	"qauto-mcp/internal/models"
)

// Files are the photos and PDFs on cars, fills and costs. A file names bytes that AddContent has stored.
var Files = Records[models.File]{table: store.Files, admit: admitFile}

func admitFile(ctx context.Context, w write, _ *models.KeptCar, old, file models.File) (models.File, error) {
	file, err := w.completeFile(ctx, file)
	if err != nil {
		return file, err
	}
	others, err := store.Files.OfCar(ctx, w.Garage, 0)
	if err != nil {
		return file, err
	}
	others = slices.DeleteFunc(others, func(other models.File) bool { return other.ID == old.ID })
	return file, logbook.CheckFiles(append(others, file))
}

// completeFile checks that a file's record is one of its car's, and gives it the type and size of its bytes.
func (w write) completeFile(ctx context.Context, file models.File) (models.File, error) {
	holder, err := w.HolderOf(ctx, file)
	if err != nil {
		return file, err
	}
	if holder != file.Holder() {
		return file, NotFound{Kind: file.Kind}
	}
	content, found, err := w.Content(ctx, file.SHA256)
	if err == nil && !found {
		err = ErrNoContent
	}
	file.Content = content
	return file, err
}

// addFiles attaches the files of a batch, whose fills and costs have just been stored.
func (w write) addFiles(
	ctx context.Context, car models.Car, sent []models.BatchFile, fills []models.Expense, costs []models.Cost,
) (files []models.File, _ error) {
	if len(sent) == 0 {
		return nil, nil
	}
	if !models.FilesFit(len(sent), 0) { // a huge batch is refused before each file is looked up
		return nil, logbook.NoRoomForFiles{}
	}
	for _, file := range sent {
		switch at := file.Number - 1; {
		case file.Kind == models.CarKind:
			file.RecordID = car.ID
		case file.Kind == models.FillKind && at >= 0 && at < len(fills):
			file.RecordID = fills[at].ID
		case file.Kind == models.CostKind && at >= 0 && at < len(costs):
			file.RecordID = costs[at].ID
		}
		file.CarID = car.ID
		if err := file.Validate(); err != nil {
			return nil, err
		}
		complete, err := w.completeFile(ctx, file.File)
		if err != nil {
			return nil, err
		}
		files = append(files, complete)
	}
	stored, err := store.Files.OfCar(ctx, w.Garage, 0)
	if err != nil {
		return nil, err
	}
	if err := logbook.CheckFiles(append(stored, files...)); err != nil {
		return nil, err
	}
	return files, store.Files.AddAll(ctx, w.Tx, files)
}

// AddContent judges and stores the bytes of a file that is still to be added. It changes no record.
func (b *Book) AddContent(ctx context.Context, bytes []byte) (models.Content, error) {
	content, err := logbook.JudgeContent(bytes)
	if err != nil {
		return content, err
	}
	return content, b.transact(ctx, func(ctx context.Context, tx store.Tx) error {
		return tx.AddContent(ctx, content, bytes, b.now)
	})
}

// ReadFile returns a file and its bytes.
func (b *Book) ReadFile(ctx context.Context, id models.ID) (models.File, []byte, error) {
	file, err := store.Files.Get(ctx, b.garage, id)
	if err != nil {
		return file, nil, err
	}
	bytes, err := b.garage.Bytes(ctx, file)
	return file, bytes, err
}

// FilesOf returns the files of some records of one kind.
func (b *Book) FilesOf(ctx context.Context, kind models.Kind, records []models.ID) ([]models.File, error) {
	return b.garage.FilesOf(ctx, kind, records...)
}

// settleFiles moves each file to the car that its record is on now. One whose record is gone is an Obstacle.
func (w write) settleFiles(ctx context.Context) error {
	strays, err := w.StrayFiles(ctx)
	if err != nil {
		return err
	}
	for _, file := range strays {
		holder, err := w.HolderOf(ctx, file)
		if errors.As(err, new(NotFound)) {
			return store.Obstacle(func(later models.Edit) bool {
				edited := later.Record().Ref()
				return edited == file.Ref() || edited.Kind == holder.Kind && edited.ID == holder.ID
			})
		}
		if err == nil {
			_, err = store.Files.Save(ctx, w.Following(), file, file.AttachedTo(holder))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// settleFilesAfterUndo checks that each file has its record, and that those which came back have bytes and room.
func (w write) settleFilesAfterUndo(ctx context.Context, change Change) error {
	if err := w.settleFiles(ctx); err != nil {
		return err
	}
	cameBack := false
	for _, edit := range change.Edits {
		if file, isFile := edit.Before.(models.File); isFile && !edit.Follows {
			_, found, err := w.Content(ctx, file.SHA256)
			if err != nil {
				return err
			}
			if !found {
				return ErrContentFreed
			}
			cameBack = true
		}
	}
	if !cameBack {
		return nil
	}
	files, err := store.Files.OfCar(ctx, w.Garage, 0)
	if err != nil {
		return err
	}
	slices.Reverse(files) // so that a Repeat names the one that was attached while the other was gone
	err = logbook.CheckFiles(files)
	if repeat, found := errors.AsType[logbook.Repeat](err); found {
		return store.EditsOf(repeat.Of)
	}
	if err != nil {
		return additionsOf(models.FileKind)
	}
	return nil
}
