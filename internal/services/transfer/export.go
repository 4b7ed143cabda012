package transfer

import (
	"bytes"
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/catalog"
	"qauto-mcp/internal/services/fuellog"
)

// maxExportText is about what a host lets a model read of one reply.
const maxExportText = 100 << 10

// ExportRequest says which expenses go where.
type ExportRequest struct {
	Car    string
	Dates  models.DateRange
	Format models.FileFormat
	// Path is a new file. Without it the export is returned as text.
	Path models.Path
}

// Export is a finished export.
type Export struct {
	Rows int         `json:"rows" jsonschema:"Number of fills."`
	Text string      `json:"text,omitempty" jsonschema:"The CSV, if no file was written."`
	Path models.Path `json:"path,omitempty" jsonschema:"The file that was written."`
}

// Export writes the expenses of a car, or of all cars, oldest first.
func (t *Transfer) Export(ctx context.Context, caller models.Caller, request ExportRequest) (Export, error) {
	format, err := t.exportFormat(request)
	if err != nil {
		return Export{}, err
	}
	log, err := t.Garage.Log(ctx, caller, request.Car, request.Dates)
	if err != nil {
		return Export{}, err
	}
	names := distinctNames(log.Cars)
	var entries []fuellog.Entry
	for _, expense := range log.Expenses {
		entries = append(entries, fuellog.Entry{Car: names[expense.CarID], Expense: expense})
	}
	var content bytes.Buffer
	if err := fuellog.Write(&content, format, log.Settings, entries); err != nil {
		return Export{}, err
	}

	export := Export{Rows: len(entries)}
	switch {
	case request.Path != "":
		export.Path, err = t.Files.create(request.Path, content.Bytes())
	case content.Len() > maxExportText && !t.Files.CommandLine:
		advice := "Give path to write a file, or export a part at a time with from and to."
		if t.Files.Disabled {
			advice = "Export a part at a time with from and to."
		}
		err = models.Errorf(models.Refused, "%d fills are more than the limit of %d KiB of text in one reply. %s", len(entries), maxExportText>>10, advice)
	default:
		export.Text = strings.TrimPrefix(content.String(), "\uFEFF") // only Excel needs the byte order mark
	}
	return export, err
}

func (t *Transfer) exportFormat(request ExportRequest) (models.FileFormat, error) {
	ending := models.FileFormat(strings.ToLower(strings.TrimPrefix(filepath.Ext(string(request.Path)), ".")))
	switch {
	case request.Path == "" && request.Format == models.XLSX && t.Files.Disabled:
		return "", models.Errorf(models.InvalidInput, "An XLSX export is a file, and a server on HTTP writes none. Use the format csv.")
	case request.Path == "" && request.Format == models.XLSX:
		return "", models.Errorf(models.InvalidInput, "An XLSX export is a file. Give path, ending in .xlsx.")
	case request.Path == "":
		return models.CSV, nil
	case !slices.Contains(ending.Choices(), string(ending)):
		return "", models.Errorf(models.InvalidInput, "path must end in .csv or .xlsx.")
	case cmp.Or(request.Format, ending) != ending:
		return "", models.Errorf(models.InvalidInput, "format is %s, but path ends in .%s. Make them agree, or leave format out.", request.Format, ending)
	}
	return ending, nil
}

// distinctNames adds the id where two cars have one name, so that an import does not merge their histories.
func distinctNames(cars []models.Car) map[models.ID]string {
	names := map[models.ID]string{}
	for _, car := range cars {
		names[car.ID] = car.Name()
		if slices.ContainsFunc(cars, func(other models.Car) bool { return other.ID != car.ID && catalog.SameModel(car, other) }) {
			names[car.ID] += " #" + car.ID.String()
		}
	}
	return names
}
