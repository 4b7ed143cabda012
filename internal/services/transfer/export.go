package transfer

import (
	"bytes"
	"cmp"
	"context"
	"encoding/base64"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/logfile"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/catalog"
	"qauto-mcp/internal/services/qauto"
)

// maxExportText is about what a host lets a model read of one reply.
const maxExportText = 100 << 10

// ExportRequest says which records go where.
type ExportRequest struct {
	Car    string
	Dates  models.DateRange
	Format models.FileFormat
	// Records is what a CSV holds. A workbook holds all.
	Records models.Records
	// Path is a new file. Without it the export is returned as text.
	Path models.Path
	// AsBase64 returns the file's bytes instead of text.
	AsBase64 bool
}

// Export is a finished export.
type Export struct {
	Rows      int         `json:"rows" jsonschema:"Fills; costs or trips in their CSV; readings in html; events in ics."`
	Costs     int         `json:"costs,omitempty" jsonschema:"Number of costs."`
	Reminders int         `json:"reminders,omitempty" jsonschema:"Number of reminders."`
	Files     int         `json:"files,omitempty" jsonschema:"Number of files in a zip."`
	Trips     int         `json:"trips,omitempty" jsonschema:"Number of trips."`
	Text      string      `json:"text,omitempty" jsonschema:"The export, if not in a file."`
	Content   string      `json:"content,omitempty" jsonschema:"The file in base64, if asked for."`
	Path      models.Path `json:"path,omitempty" jsonschema:"The file that was written."`

	// Holds counts what was exported. LeftOut counts what the logbook has and the export does not.
	Holds   models.Counts `json:"-"`
	LeftOut models.Counts `json:"-"`
	// FilesLeftOut counts the attached files of the records of an XLSX.
	FilesLeftOut int `json:"-"`
	// HistoryOf names the car, if the export is a history for a buyer.
	HistoryOf  string `json:"-"`
	IsCalendar bool   `json:"-"`
}

// Export writes the records of a car or of all cars, oldest first, or one car's history for a buyer.
func (t *Transfer) Export(ctx context.Context, caller models.Caller, request ExportRequest) (Export, error) {
	format, err := t.exportFormat(request)
	if err != nil {
		return Export{}, err
	}
	var export Export
	var content []byte
	switch format {
	case models.HTML:
		export, content, err = t.exportHistory(ctx, caller, request)
	case models.ICS:
		export, content, err = t.exportCalendar(ctx, caller, request)
	case models.Zip:
		export, content, err = t.exportZip(ctx, caller, request)
	default:
		export, content, err = t.exportRecords(ctx, caller, request, format)
	}
	if err != nil {
		return Export{}, err
	}

	switch {
	case export.Path != "": // a zip is written as it is made
	case request.Path != "":
		export.Path, err = t.files.create(request.Path, content)
	case request.AsBase64 && len(content) > models.MaxImportBytes:
		err = t.tooLargeForAReply()
	case request.AsBase64:
		export.Content = base64.StdEncoding.EncodeToString(content)
	case len(content) > maxExportText && !t.files.CommandLine:
		advice := "Give path to write a file, or export a part at a time with from and to."
		if t.files.Disabled {
			advice = "Export a part at a time with from and to."
		}
		err = models.Errorf(models.Refused, "The export is %d KiB, over the limit of %d KiB of text in one reply. %s",
			(len(content)+1023)>>10, maxExportText>>10, advice)
	default:
		export.Text = strings.TrimPrefix(string(content), "\uFEFF") // only Excel needs the byte order mark
	}
	return export, err
}

func (t *Transfer) tooLargeForAReply() error {
	err := models.Errorf(models.Refused, "The export is over %d MiB, which is the limit of one reply and of an import. "+
		"Export a part at a time with car, from and to.", models.MaxImportBytes>>20)
	if !t.files.Disabled {
		return models.Explain(err, "With path, a zip may be of any size.")
	}
	return err
}

// exportRecords returns a CSV or an XLSX file.
func (t *Transfer) exportRecords(
	ctx context.Context, caller models.Caller, request ExportRequest, format models.FileFormat,
) (Export, []byte, error) {
	account, records, err := t.readRecords(ctx, caller, request)
	if err != nil {
		return Export{}, nil, err
	}
	export := countExport(format, request.Records, records)
	if format == models.XLSX {
		files, err := t.filesAmong(ctx, caller, records)
		if err != nil {
			return Export{}, nil, err
		}
		export.FilesLeftOut = len(files)
	}
	var content bytes.Buffer
	err = logfile.Write(&content, format, request.Records, account, records)
	return export, content.Bytes(), err
}

// countExport says which records a file of this format holds.
func countExport(format models.FileFormat, kind models.Records, records logfile.Garage) Export {
	fills, costs, reminders := len(records.Fills), len(records.Costs), len(records.Reminders)
	trips, someTrips := len(records.Trips), models.Counts{}
	if trips > 0 { // most garages have none, and need not hear of them
		someTrips[models.TripKind] = trips
	}
	switch {
	case format == models.XLSX:
		all := models.Counts{models.FillKind: fills, models.CostKind: costs, models.ReminderKind: reminders}
		maps.Copy(all, someTrips)
		return Export{Rows: fills, Costs: costs, Reminders: reminders, Trips: trips, Holds: all}
	case kind == models.CostRecords:
		return Export{Rows: costs, Costs: costs, Holds: models.Counts{models.CostKind: costs}}
	case kind == models.TripRecords:
		return Export{Rows: trips, Trips: trips, Holds: models.Counts{models.TripKind: trips}}
	}
	leftOut := models.Counts{models.CostKind: costs, models.ReminderKind: reminders}
	maps.Copy(leftOut, someTrips)
	return Export{Rows: fills, Holds: models.Counts{models.FillKind: fills}, LeftOut: leftOut}
}

func (t *Transfer) readRecords(
	ctx context.Context, caller models.Caller, request ExportRequest,
) (account logfile.Account, records logfile.Garage, err error) {
	log, err := t.garage.Log(ctx, caller, request.Car, request.Dates)
	if err != nil {
		return account, records, err
	}
	api, err := t.sessions.API(ctx, caller)
	if err != nil {
		return account, records, err
	}
	if request.Records != "" && request.Records != models.FillRecords {
		if err := api.CheckLogbook("trips, or other costs than fuel"); err != nil {
			return account, records, err
		}
	}
	costs, err := qauto.List[models.Cost](ctx, api, log.Cars...)
	if err != nil {
		return account, records, err
	}
	costs = lists.Filter(costs, func(cost models.Cost) bool { return request.Dates.Contains(cost.Date) })
	slices.SortFunc(costs, models.ByDay)
	records = logfile.Garage{Cars: log.Cars, Names: distinctNames(log.Cars), Fills: log.Expenses, Costs: costs}
	if records.Trips, err = qauto.Between[models.Trip](ctx, api, log.Cars, request.Dates); err != nil {
		return account, records, err
	}
	records.Reminders, err = qauto.List[models.RunningReminder](ctx, api, log.Cars...)
	return logfile.Account{Settings: log.Settings, Logbook: api.Has.Logbook}, records, err
}

func (t *Transfer) exportFormat(request ExportRequest) (models.FileFormat, error) {
	ending := models.FileFormat(strings.ToLower(strings.TrimPrefix(filepath.Ext(string(request.Path)), ".")))
	switch {
	case request.AsBase64 && request.Path != "":
		return "", models.Errorf(models.InvalidInput, "Give either path or content, not both.")
	case request.AsBase64:
		return cmp.Or(request.Format, models.CSV), nil
	case request.Path == "" && request.Format == models.Zip && t.files.Disabled:
		return "", models.Errorf(models.InvalidInput,
			"A zip is a file, and a server on HTTP writes none. A program can get it with content.")
	case request.Path == "" && request.Format == models.Zip:
		return "", models.Errorf(models.InvalidInput, "A zip is a file. Give path, ending in .zip.")
	case request.Path == "" && request.Format == models.XLSX && t.files.Disabled:
		return "", models.Errorf(models.InvalidInput,
			"An XLSX export is a file, and a server on HTTP writes none. Use the format csv.")
	case request.Path == "" && request.Format == models.XLSX:
		return "", models.Errorf(models.InvalidInput, "An XLSX export is a file. Give path, ending in .xlsx.")
	case request.Path == "":
		return cmp.Or(request.Format, models.CSV), nil
	case !slices.Contains(ending.Choices(), string(ending)):
		return "", models.Errorf(models.InvalidInput, "path must end in .csv, .xlsx, .zip, .html or .ics.")
	case cmp.Or(request.Format, ending) != ending:
		return "", models.Errorf(models.InvalidInput,
			"format is %s, but path ends in .%s. Make them agree, or leave format out.", request.Format, ending)
	}
	return ending, nil
}

// distinctNames adds the id where two cars have one name, so that an import does not merge their histories.
func distinctNames(cars []models.Car) map[models.ID]string {
	names := map[models.ID]string{}
	for _, car := range cars {
		names[car.ID] = car.Name()
		isTwin := func(other models.Car) bool { return other.ID != car.ID && catalog.SameModel(car, other) }
		if slices.ContainsFunc(cars, isTwin) {
			names[car.ID] += " #" + car.ID.String()
		}
	}
	return names
}
