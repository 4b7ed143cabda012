package tools

import (
	"context"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/transfer"
	"qauto-mcp/internal/toolkit"
	"qauto-mcp/internal/wording"
	"qauto-mcp/internal/words"
)

const exportDescription = "Export the log as CSV text that opens in Excel and imports again."

var _ = declare(handlers.exportExpenses, toolkit.Spec{
	Name:  "export_expenses",
	Title: "Export the fuel log",
	Description: exportDescription + " html is one car's history for a buyer: no amounts or notes. " +
		"ics is the reminders as a calendar.",
	Toolset: models.FileTools,
	Effect:  toolkit.ChangesNoRecord,
	Options: toolkit.Options{
		OnStdio:        "With path it writes a new file; an XLSX holds all records, a zip their files too.",
		WithoutLogbook: toolkit.ShortForm[shortExportArgs](exportDescription),
	},
})

type exportExpensesArgs struct {
	carFilter
	dates
	Format models.FileFormat `json:"format,omitempty" jsonschema:"Default: the file's ending, else csv."`
	exportTarget
	Content bool `json:"content,omitempty" jsonschema:"Return the file in base64."`
}

// shortExportArgs offer no history for a buyer: without the logbook it would have no work in it.
type shortExportArgs struct {
	carFilter
	dates
	Format models.TableFormat `json:"format,omitempty" jsonschema:"Default: the file's ending, else csv."`
	exportTarget
}

type exportTarget struct {
	Path    models.Path    `json:"path,omitempty" mistaken:"file,filePath,filename" jsonschema:"A new file, such as ~/fuel.xlsx."`
	Records models.Records `json:"records,omitempty" jsonschema:"What a CSV holds."`
}

func (h handlers) exportExpenses(
	ctx context.Context, caller models.Caller, args exportExpensesArgs,
) (*toolkit.Result[transfer.Export], error) {
	export, err := h.transfer.Export(ctx, caller, transfer.ExportRequest{
		Car: args.Car, Dates: models.DateRange(args.dates), Format: args.Format, Records: args.Records, Path: args.Path,
		AsBase64: args.Content,
	})
	if err != nil {
		return nil, wording.FileError(err)
	}
	if export.IsCalendar {
		result := toolkit.OK(export, "%s", wording.Calendar(export.Path, export.Rows, export.LeftOut.Records()))
		if h.transfer.ServesCalendars() {
			result.Advise("update_account", "For a calendar that does, call update_account with calendar=on.")
		}
		return result, nil
	}
	if export.HistoryOf != "" {
		return toolkit.OK(export, "%s", wording.History(export.Path, export.HistoryOf, export.Rows, export.Costs)), nil
	}
	message := wording.Export(export.Path, args.Content, export.Holds, export.LeftOut)
	return toolkit.OK(export, "%s", words.Sentences(message, wording.FilesNotExported(export.FilesLeftOut))), nil
}
