package tools

import (
	"context"
	"fmt"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/catalog"
	"qauto-mcp/internal/services/transfer"
	"qauto-mcp/internal/toolkit"
	"qauto-mcp/internal/wording"
)

const (
	statusPreview  toolkit.Status = "preview"
	statusImported toolkit.Status = "imported"
)

var _ = declare(handlers.importExpenses, toolkit.Spec{
	Name:  "import_expenses",
	Title: "Import a fuel log",
	Description: "Import fuel history from Fuelio, Fuelly, Drivvo, Spritmonitor, LubeLogger, aCar or a spreadsheet; the layout is recognised. " +
		"Previews by default: show the user, then repeat with apply. Safe to rerun. Set the file's units, dateOrder, vehicle or tank only when a reply asks for one, or the user has said.",
	Toolset: models.FileTools,
	Effect:  toolkit.AddsOnce,
	Options: toolkit.Options{Statuses: []toolkit.Status{statusPreview, statusImported}},
})

type importExpensesArgs struct {
	Path models.Path     `json:"path,omitempty" mistaken:"file,filePath" jsonschema:"CSV, TSV, XLSX or zip file, instead of text: ~/Downloads/log.csv."`
	Text models.Document `json:"text,omitempty" mistaken:"csv,content" jsonschema:"The log's content, unchanged."`
	optionalCar
	Brand            string                  `json:"brand,omitempty" mistaken:"make" jsonschema:"With model, instead of car: finds that car or makes it."`
	Model            string                  `json:"model,omitempty" jsonschema:"Model name."`
	Custom           bool                    `json:"custom,omitempty" jsonschema:"Allow a car outside the catalog."`
	NewCar           bool                    `json:"newCar,omitempty" jsonschema:"Make a new car even if the garage has that model."`
	Apply            bool                    `json:"apply,omitempty" jsonschema:"Write the fills, rather than preview them."`
	FileDistanceUnit models.FileDistanceUnit `json:"fileDistanceUnit,omitempty" mistaken:"distanceUnit,distanceUnits" jsonschema:"Unit of the file's odometer readings."`
	FileVolumeUnit   models.FileVolumeUnit   `json:"fileVolumeUnit,omitempty" mistaken:"volumeUnit" jsonschema:"Unit of the file's fuel volumes."`
	DateOrder        models.DateOrder        `json:"dateOrder,omitempty" mistaken:"dateFormat" jsonschema:"Whether its dates put the day or the month first."`
	Vehicle          string                  `json:"vehicle,omitempty" jsonschema:"Name of the vehicle to take, if the file has several."`
	Tank             models.Tank             `json:"tank,omitempty" jsonschema:"Which tank of a bi-fuel car."`
}

func (h handlers) importExpenses(ctx context.Context, caller models.Caller, args importExpensesArgs) (*toolkit.Result[models.ImportSummary], error) {
	imported, err := h.transfer.Import(ctx, caller, transfer.ImportRequest{
		Path: args.Path, Text: args.Text,
		Hints: models.FileHints{DistanceUnit: args.FileDistanceUnit, VolumeUnit: args.FileVolumeUnit, DateOrder: args.DateOrder, Vehicle: args.Vehicle, Tank: args.Tank},
		Car:   args.Car, Model: catalog.Query{Brand: args.Brand, Model: args.Model}, Custom: args.Custom, NewCar: args.NewCar,
		Apply: args.Apply, Progress: toolkit.Progress(ctx),
	})
	if err != nil {
		return nil, err
	}
	fills := wording.Count(imported.Added, "fill")
	rest := fmt.Sprintf("Of %s, %d already present, %d not fuel, %d refused.", wording.Count(imported.Rows, "row"), imported.AlreadyPresent, imported.NotFuel, imported.Refused)
	if imported.Warning != "" {
		rest = sentences(rest, imported.Warning)
	}
	if args.Apply && imported.CarID == 0 {
		return toolkit.OK(imported.ImportSummary, "Nothing was imported, and no car was made. %s", rest).As(statusImported), nil
	}
	if args.Apply {
		return toolkit.OK(imported.ImportSummary, "Imported %s into %s. %s", fills, imported.CarName, rest).As(statusImported), nil
	}
	return toolkit.OK(imported.ImportSummary, "Preview, nothing written: apply would add %s to %s. %s", fills, imported.CarName, rest).As(statusPreview), nil
}

var _ = declare(handlers.exportExpenses, toolkit.Spec{
	Name:        "export_expenses",
	Title:       "Export the fuel log",
	Description: "Export fills in a form that opens in Excel and imports again. Returns CSV text.",
	Toolset:     models.FileTools,
	Effect:      toolkit.ChangesNoRecord,
	Options:     toolkit.Options{OnStdio: "With path it writes a new file instead, and never overwrites one."},
})

type exportExpensesArgs struct {
	carFilter
	dates
	Format models.FileFormat `json:"format,omitempty" jsonschema:"Default: the file's ending, else csv."`
	Path   models.Path       `json:"path,omitempty" mistaken:"file,filePath,filename" jsonschema:"New .csv or .xlsx file: ~/fuel.xlsx."`
}

func (h handlers) exportExpenses(ctx context.Context, caller models.Caller, args exportExpensesArgs) (*toolkit.Result[transfer.Export], error) {
	export, err := h.transfer.Export(ctx, caller, transfer.ExportRequest{Car: args.Car, Dates: models.DateRange(args.dates), Format: args.Format, Path: args.Path})
	if err != nil {
		return nil, err
	}
	if export.Path != "" {
		return toolkit.OK(export, "Wrote %s to %s.", wording.Count(export.Rows, "fill"), export.Path), nil
	}
	return toolkit.OK(export, "Exported %s as CSV text.", wording.Count(export.Rows, "fill")), nil
}
