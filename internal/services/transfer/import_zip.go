package transfer

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"

	"qauto-mcp/internal/logbook"
	"qauto-mcp/internal/logfile"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/qauto"
)

// source is the file of an import. Of our own zip only the workbook is held, and its other files are read one by one.
type source struct {
	content []byte
	// zip is nil for any other file.
	zip *logfile.Zip
	// An import may be planned several times. judged, by path, and uploaded, by hash, save doing the work again.
	judged   map[string]models.File
	uploaded map[string]bool
	// close ends the reading.
	close func()
}

func (t *Transfer) openSource(request ImportRequest) (*source, error) {
	if request.Path == "" || request.Text != "" || request.Base64 != "" {
		content, err := t.importContent(request)
		if err != nil {
			return nil, err
		}
		return newSource(bytes.NewReader(content), int64(len(content)), func() {})
	}
	file, err := t.files.open(request.Path, os.O_RDONLY)
	if err != nil {
		return nil, err
	}
	info, err := file.Stat()
	var opened *source
	if err == nil {
		opened, err = newSource(file, info.Size(), func() { _ = file.Close() })
	}
	if err != nil {
		_ = file.Close() // it was only read
	}
	if errors.As(err, new(*fs.PathError)) {
		err = fileError(request.Path, err)
	}
	return opened, err
}

// readable is a file on disk or in memory. A pipe has no size, so it is only read from its start.
type readable interface {
	io.Reader
	io.ReaderAt
}

func newSource(file readable, size int64, done func()) (*source, error) {
	zip, err := logfile.OpenZip(file, size)
	if err != nil {
		return nil, err
	}
	s := &source{zip: zip, judged: map[string]models.File{}, uploaded: map[string]bool{}, close: done}
	if zip != nil {
		s.content = zip.Workbook
		return s, nil
	}
	s.content, err = io.ReadAll(io.LimitReader(file, models.MaxImportBytes+1)) // enough to show that it is too large
	return s, err
}

// describe gives the files that a workbook names their names and contents. One that cannot be kept refuses the import.
// A workbook that was taken out of its zip has none.
func (s *source) describe(ctx context.Context, rows []models.FileRow) ([]models.FileRow, error) {
	if s.zip == nil {
		return nil, nil
	}
	for i, row := range rows {
		if ctx.Err() != nil {
			return nil, models.ErrCancelled
		}
		file, err := s.judge(row.Path)
		if err == nil {
			file.Kind = row.Kind
			err = file.Validate()
		}
		if err != nil {
			return nil, logfile.BadFileError{Path: row.Path, Cause: err}
		}
		rows[i].File = file
	}
	return rows, nil
}

func (s *source) judge(path string) (models.File, error) {
	if file, known := s.judged[path]; known {
		return file, nil
	}
	name, bytes, err := s.zip.File(path)
	if err != nil {
		return models.File{}, err
	}
	content, err := logbook.JudgeContent(bytes)
	if err != nil {
		return models.File{}, err
	}
	s.judged[path] = models.File{Name: name, Content: content}
	return s.judged[path], nil
}

// newFiles returns the files that some plans add.
func newFiles(all []Imported) (files []models.File) {
	for _, one := range all {
		for _, file := range one.Plan.Batch.Files {
			files = append(files, file.File)
		}
	}
	return files
}

// checkRoom refuses plans whose files the garage cannot hold, before any is sent.
func checkRoom(ctx context.Context, api *qauto.Client, all []Imported) error {
	added := newFiles(all)
	if len(added) == 0 {
		return nil
	}
	stored, err := qauto.List[models.File](ctx, api)
	if err != nil {
		return err
	}
	return logbook.CheckRoomForFiles(append(stored, added...))
}

// upload sends the bytes of the plans' new files. They are in no record until the batch that names them is stored.
func (s *source) upload(ctx context.Context, api *qauto.Client, all []Imported) error {
	isNew := map[string]bool{}
	for _, file := range newFiles(all) {
		isNew[file.SHA256] = true
	}
	for path, file := range s.judged {
		if !isNew[file.SHA256] || s.uploaded[file.SHA256] {
			continue
		}
		_, bytes, err := s.zip.File(path)
		if err == nil {
			_, err = api.Upload(ctx, bytes)
		}
		if err != nil {
			return models.Explain(err, "Nothing was imported.")
		}
		s.uploaded[file.SHA256] = true
	}
	return nil
}

// uploadAhead does the slow part of an import before the account is locked, so that other writes need not wait for it.
func (t *Transfer) uploadAhead(ctx context.Context, caller models.Caller, from *source, request ImportRequest) error {
	api, err := t.sessions.API(ctx, caller)
	if err != nil {
		return err
	}
	request.Apply = false
	all, err := t.importInto(ctx, api.Bulk(), from, request)
	if err != nil {
		return err
	}
	return from.upload(ctx, api.Bulk(), all)
}
