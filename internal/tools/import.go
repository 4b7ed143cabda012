package tools

import (
	"context"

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

const importDescription = "Import fills and costs from a fuel app's export or any spreadsheet. " +
	"Previews by default: show the user, then repeat with apply. Safe to rerun. " +
	"Give the arguments after apply only when a reply asks, or the user has said."

var _ = declare(handlers.importExpenses, toolkit.Spec{
	Name:        "import_expenses",
	Title:       "Import a log",
	Description: importDescription,
	Toolset:     models.FileTools,
	Effect:      toolkit.AddsOnce,
	Options: toolkit.Options{
		Statuses:       []toolkit.Status{statusPreview, statusImported},
		WithoutLogbook: toolkit.ShortForm[shortImportArgs](importDescription),
	},
})

type importExpensesArgs struct {
	importArgs
	FileVolumeUnit models.Unit     `json:"fileVolumeUnit,omitempty" mistaken:"volumeUnit" jsonschema:"Of its volumes."`
	Records        models.Records  `json:"records,omitempty" mistaken:"kind,type" jsonschema:"What its rows are."`
	Rate           models.Rate     `json:"rate,omitempty" mistaken:"exchangeRate" jsonschema:"Account currency per 1 of the file's; converts all."`
	RestoreDeleted bool            `json:"restoreDeleted,omitempty" jsonschema:"Add deleted rows again."`
	Content        models.Document `json:"content,omitempty" mistaken:"base64" jsonschema:"For programs: the file in base64."`
	Name           string          `json:"name,omitempty" mistaken:"fileName" jsonschema:"That file's name."`
}

// shortImportArgs offer no kWh or kg, because QAuto keeps only litres.
type shortImportArgs struct {
	importArgs
	FileVolumeUnit models.VolumeUnit `json:"fileVolumeUnit,omitempty" mistaken:"volumeUnit" jsonschema:"Of its volumes."`
}

type importArgs struct {
	Path models.Path     `json:"path,omitempty" mistaken:"file,filePath" jsonschema:"CSV, XLSX or zip file, instead of text."`
	Text models.Document `json:"text,omitempty" mistaken:"csv,content" jsonschema:"The log's content, unchanged."`
	optionalCar
	Brand            string                  `json:"brand,omitempty" mistaken:"make" jsonschema:"With model, instead of car: finds or makes it."`
	Model            string                  `json:"model,omitempty" jsonschema:"Model name."`
	Custom           bool                    `json:"custom,omitempty" jsonschema:"Allow a car outside the catalog."`
	NewCar           bool                    `json:"newCar,omitempty" jsonschema:"Make a second car of that model."`
	Apply            bool                    `json:"apply,omitempty" jsonschema:"Write, rather than preview."`
	FileDistanceUnit models.FileDistanceUnit `json:"fileDistanceUnit,omitempty" mistaken:"distanceUnit,distanceUnits" jsonschema:"Of the file's readings."`
	DateOrder        models.DateOrder        `json:"dateOrder,omitempty" mistaken:"dateFormat" jsonschema:"Day or month first."`
	Vehicle          string                  `json:"vehicle,omitempty" jsonschema:"Which of its vehicles."`
	Tank             models.Tank             `json:"tank,omitempty" jsonschema:"Only this tank."`
	Columns          models.ColumnRoles      `json:"columns,omitempty" mistaken:"mapping,columnMap" jsonschema:"As date=1,odometer=3,volume=4,total=6."`
	FirstMileage     models.Mileage          `json:"firstMileage,omitempty" mistaken:"startMileage,initialMileage" jsonschema:"First reading of a log of trips."`
	PriceInCents     bool                    `json:"priceInCents,omitempty" mistaken:"priceInPence" jsonschema:"Unit prices are in pence or cents."`
	Encoding         string                  `json:"encoding,omitempty" mistaken:"charset" jsonschema:"As windows-1250."`
}

func (h handlers) importExpenses(
	ctx context.Context, caller models.Caller, args importExpensesArgs,
) (*toolkit.Result[models.ImportSummary], error) {
	imported, err := h.transfer.Import(ctx, caller, transfer.ImportRequest{
		Path: args.Path, Text: args.Text, Base64: args.Content, Rate: args.Rate, RestoreDeleted: args.RestoreDeleted,
		Trips: h.trips,
		Hints: models.FileHints{
			Records:      args.Records,
			DistanceUnit: args.FileDistanceUnit,
			VolumeUnit:   args.FileVolumeUnit,
			DateOrder:    args.DateOrder,
			Vehicle:      args.Vehicle,
			Tank:         args.Tank,
			Columns:      args.Columns,
			FirstMileage: args.FirstMileage,
			PriceInCents: args.PriceInCents,
			Encoding:     args.Encoding,
		},
		Car: args.Car, Model: catalog.Query{Brand: args.Brand, Model: args.Model},
		Custom: args.Custom, NewCar: args.NewCar, Apply: args.Apply, Progress: toolkit.Progress(ctx),
	})
	if err != nil {
		return nil, wording.ImportError(err, args.Name)
	}
	outcome := make(wording.Imports, len(imported))
	for i, car := range imported {
		outcome[i] = wording.Import(car)
	}
	if question := outcome.Question(); question != nil {
		return nil, question
	}
	status := statusPreview
	if args.Apply {
		status = statusImported
	}
	data, message := outcome.Reply()
	return toolkit.OK(data, "%s", message).As(status).Tell(outcome.Facts()...), nil
}
