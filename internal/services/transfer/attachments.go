package transfer

import (
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"path/filepath"
	"strings"

	"qauto-mcp/internal/logbook"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/garage"
	"qauto-mcp/internal/services/qauto"
	"qauto-mcp/internal/services/session"
)

// AttachRequest is a file, and the record that it is for.
type AttachRequest struct {
	// The file is one of these two. Name is needed with Base64, and replaces that of a Path.
	Path   models.Path
	Base64 models.Document
	Name   string
	// The record is one of these three.
	CostID, ExpenseID models.ID
	Car               string
}

// SavedFile is a file after a write.
type SavedFile struct {
	models.File
	Car models.Car
	// Existed says that nothing was added, because the record had these bytes already.
	Existed bool
}

// Attach keeps a file with a record, unless that has the same bytes already.
func (t *Transfer) Attach(ctx context.Context, caller models.Caller, request AttachRequest) (SavedFile, error) {
	file, bytes, err := t.fileToAttach(request)
	if err != nil {
		return SavedFile{}, err
	}
	return session.Change(ctx, t.sessions, caller, func(api *qauto.Client) (saved SavedFile, err error) {
		if err := api.CheckLogbook("files"); err != nil {
			return saved, err
		}
		holder, err := findHolder(ctx, api, request)
		if err != nil {
			return saved, err
		}
		if saved.Car, err = api.Car(ctx, holder.CarID); err != nil {
			return saved, err
		}
		others, err := qauto.List[models.File](ctx, api)
		if err != nil {
			return saved, err
		}
		saved.File = file.AttachedTo(holder)
		err = errors.Join(saved.Validate(), logbook.CheckFiles(append(others, saved.File)))
		if repeat, found := errors.AsType[logbook.Repeat](err); found {
			return SavedFile{File: repeat.Of.(models.File), Car: saved.Car, Existed: true}, nil
		}
		if err != nil {
			return saved, err
		}
		if _, err := api.Upload(ctx, bytes); err != nil {
			return saved, err
		}
		saved.File, err = qauto.Add(ctx, api, saved.File, false)
		return saved, err
	})
}

// fileToAttach reads and judges a file. It never holds much more than the largest one that may be kept.
func (t *Transfer) fileToAttach(request AttachRequest) (file models.File, bytes []byte, err error) {
	switch {
	case request.Path != "" && request.Base64 != "":
		err = errTwoSources
	case request.Path != "":
		file.Name = cmp.Or(request.Name, strings.ToValidUTF8(filepath.Base(string(request.Path)), "?"))
		bytes, err = t.files.read(request.Path)
	case request.Base64 != "" && request.Name != "":
		file.Name = request.Name
		if bytes, err = base64.StdEncoding.DecodeString(string(request.Base64)); err != nil {
			err = models.Errorf(models.InvalidInput, "content is not a whole file in base64: %v.", err)
		}
	case t.files.Disabled:
		err = models.Errorf(models.InvalidInput, "Give the file as content and name.")
	default:
		err = models.Errorf(models.InvalidInput, "Give the file as path, or as content and name.")
	}
	if err == nil {
		file.Content, err = logbook.JudgeContent(bytes)
	}
	return file, bytes, err
}

// findHolder never takes a car because nothing is named: the caller may have forgotten the id of a cost.
func findHolder(ctx context.Context, api *qauto.Client, request AttachRequest) (models.Ref, error) {
	switch isCost, isFill, isCar := request.CostID != 0, request.ExpenseID != 0, request.Car != ""; {
	case isCost && !isFill && !isCar:
		cost, err := qauto.Get[models.Cost](ctx, api, request.CostID)
		return cost.Ref(), err
	case isFill && !isCost && !isCar:
		fill, err := qauto.Get[models.Expense](ctx, api, request.ExpenseID)
		return fill.Ref(), err
	case isCar && !isCost && !isFill:
		cars, err := api.Cars(ctx)
		if err != nil {
			return models.Ref{}, err
		}
		car, err := garage.FindCar(cars, request.Car)
		return car.Ref(), err
	}
	return models.Ref{}, models.Errorf(models.InvalidInput,
		"Say what the file belongs to, with exactly one of costId, expenseId and car.")
}

// DeleteFile deletes a file.
func (t *Transfer) DeleteFile(ctx context.Context, caller models.Caller, id models.ID) (SavedFile, error) {
	return session.Change(ctx, t.sessions, caller, func(api *qauto.Client) (deleted SavedFile, err error) {
		if deleted.File, err = getFile(ctx, api, id); err != nil {
			return deleted, err
		}
		if deleted.Car, err = api.Car(ctx, deleted.CarID); err != nil {
			return deleted, err
		}
		return deleted, qauto.Delete[models.File](ctx, api, id)
	})
}

// ReadFile returns a file and its bytes.
func (t *Transfer) ReadFile(ctx context.Context, caller models.Caller, id models.ID) (models.File, []byte, error) {
	api, err := t.sessions.API(ctx, caller)
	if err != nil {
		return models.File{}, nil, err
	}
	file, err := getFile(ctx, api, id)
	if err != nil {
		return file, nil, err
	}
	bytes, err := api.Download(ctx, file)
	return file, bytes, err
}

func getFile(ctx context.Context, api *qauto.Client, id models.ID) (models.File, error) {
	if err := api.CheckLogbook("files"); err != nil {
		return models.File{}, err
	}
	return qauto.Get[models.File](ctx, api, id)
}

// FilesOf returns the files of some records of one kind.
func (t *Transfer) FilesOf(ctx context.Context, caller models.Caller, records []models.Ref) ([]models.File, error) {
	api, err := t.sessions.API(ctx, caller)
	if err != nil {
		return nil, err
	}
	return api.FilesOf(ctx, records)
}
