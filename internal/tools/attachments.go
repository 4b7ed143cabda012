package tools

import (
	"context"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/transfer"
	"qauto-mcp/internal/toolkit"
	"qauto-mcp/internal/wording"
)

var _ = declare(handlers.attachFile, toolkit.Spec{
	Name:        "attach_file",
	Title:       "Attach a file",
	Description: "Keep a photo or PDF with one cost, fill or car.",
	Toolset:     models.LogbookTools,
	Effect:      toolkit.AddsOnce,
	Options:     toolkit.Options{Statuses: []toolkit.Status{statusAdded, statusAlreadyExists}},
})

type attachFileArgs struct {
	Path      models.Path     `json:"path,omitempty" mistaken:"file,filePath" jsonschema:"The file."`
	Content   models.Document `json:"content,omitempty" mistaken:"base64,data" jsonschema:"Its bytes in base64."`
	Name      string          `json:"name,omitempty" mistaken:"fileName" jsonschema:"Needed with content."`
	CostID    models.ID       `json:"costId,omitempty" jsonschema:"Its cost."`
	ExpenseID models.ID       `json:"expenseId,omitempty" mistaken:"fillId" jsonschema:"Or its fill."`
	Car       string          `json:"car,omitempty" mistaken:"carId" jsonschema:"Or its car."`
}

func (h handlers) attachFile(
	ctx context.Context, caller models.Caller, args attachFileArgs,
) (*toolkit.Result[models.FileInfo], error) {
	saved, err := h.transfer.Attach(ctx, caller, transfer.AttachRequest{
		Path: args.Path, Base64: args.Content, Name: args.Name,
		CostID: args.CostID, ExpenseID: args.ExpenseID, Car: args.Car,
	})
	if err != nil {
		return nil, err
	}
	file, holder := wording.File(saved.File), wording.Holder(saved.File, saved.Car.Label())
	if saved.Existed {
		return toolkit.OK(saved.Info(), "Nothing was added; %s already has %s.", holder, file).As(statusAlreadyExists), nil
	}
	return toolkit.OK(saved.Info(), "Attached %s to %s.", file, holder).As(statusAdded), nil
}

var _ = declare(handlers.deleteFile, toolkit.Spec{
	Name:        "delete_file",
	Title:       "Delete a file",
	Description: "Delete one attached file.",
	Toolset:     models.LogbookTools,
	Effect:      toolkit.Removes,
})

type deleteFileArgs struct {
	FileID models.ID `json:"fileId" mistaken:"id" jsonschema:"From a record's files."`
}

func (h handlers) deleteFile(
	ctx context.Context, caller models.Caller, args deleteFileArgs,
) (*toolkit.Result[models.FileInfo], error) {
	deleted, err := h.transfer.DeleteFile(ctx, caller, args.FileID)
	if err != nil {
		return nil, err
	}
	file, holder := wording.File(deleted.File), wording.Holder(deleted.File, deleted.Car.Label())
	return toolkit.OK(deleted.Info(), "Deleted %s from %s.", file, holder).Advise("undo", undoAdvice(caller)), nil
}

// Records as the tools list them: each with its files.
type (
	attached struct {
		Files []models.FileInfo `json:"files,omitempty" jsonschema:"Attached files."`
	}
	listedCar struct {
		models.Car
		attached
	}
	listedFill struct {
		models.Expense
		attached
	}
	listedCost struct {
		models.Cost
		attached
	}
)

func listCar(car models.Car, files attached) listedCar        { return listedCar{car, files} }
func listFill(fill models.Expense, files attached) listedFill { return listedFill{fill, files} }
func listCost(cost models.Cost, files attached) listedCost    { return listedCost{cost, files} }

// withFiles reads the files of all the records at once, and gives each record its own.
func withFiles[T models.Record, Listed any](
	ctx context.Context, h handlers, caller models.Caller, records []T, list func(T, attached) Listed,
) ([]Listed, error) {
	filesOf := map[models.ID][]models.FileInfo{}
	if h.keepsLogbook() {
		refs := make([]models.Ref, len(records))
		for i, record := range records {
			refs[i] = record.Ref()
		}
		files, err := h.transfer.FilesOf(ctx, caller, refs)
		if err != nil {
			return nil, err
		}
		for _, file := range files {
			filesOf[file.RecordID] = append(filesOf[file.RecordID], file.Info())
		}
	}
	listed := make([]Listed, len(records))
	for i, record := range records {
		listed[i] = list(record, attached{filesOf[record.Ref().ID]})
	}
	return listed, nil
}
