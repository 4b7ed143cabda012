package transfer

import (
	"context"
	"encoding/base64"
	"errors"
	"slices"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/logbook"
	"qauto-mcp/internal/logbook/economy"
	"qauto-mcp/internal/logfile"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/catalog"
	"qauto-mcp/internal/services/garage"
	"qauto-mcp/internal/services/qauto"
	"qauto-mcp/internal/services/session"
)

// ImportRequest is a log to bring in, and the car that it is for.
type ImportRequest struct {
	// The file is one of these three.
	Path   models.Path
	Text   models.Document
	Base64 models.Document
	Hints  models.FileHints
	// Rate, if set, converts every amount of the file.
	Rate models.Rate
	// RestoreDeleted adds rows again whose records the user has deleted.
	RestoreDeleted bool
	// Trips says that their toolset is on.
	Trips bool

	Car            string
	Model          catalog.Query
	Custom, NewCar bool

	// Apply writes. Without it the import is a preview.
	Apply    bool
	Progress models.Progress
}

// Imported is the outcome of an import, or of its preview, for one car.
type Imported struct {
	File logfile.Log
	Plan *logbook.ImportPlan
	// Report is that of the car with the new fills. It has no car id while the car is still to be made.
	Report models.CarReport
	// Settings are the account's after the import, and Before those that it had.
	Settings, Before models.Settings
	Applied          bool
}

// namesCar is false if the file has to say which car it is for.
func (r ImportRequest) namesCar() bool {
	return r.Car != "" || r.Model != (catalog.Query{}) || r.NewCar
}

// Import reads a log, plans what to do with each row and, if asked, carries that plan out.
// It returns one outcome, or one for each car of our own workbook.
func (t *Transfer) Import(ctx context.Context, caller models.Caller, request ImportRequest) ([]Imported, error) {
	from, err := t.openSource(request)
	if err != nil {
		return nil, err
	}
	defer from.close()
	if request.Text != "" {
		request.Hints.Encoding = "utf-8" // it is text already, so there is nothing to detect
	}
	run := func(api *qauto.Client) ([]Imported, error) { return t.importInto(ctx, api.Bulk(), from, request) }
	if request.Apply && from.zip != nil {
		if err := t.uploadAhead(ctx, caller, from, request); err != nil {
			return nil, err
		}
	}
	if request.Apply {
		return session.Change(ctx, t.sessions, caller, run)
	}
	api, err := t.sessions.API(ctx, caller)
	if err != nil {
		return nil, err
	}
	return run(api)
}

// importer is one import into one account.
type importer struct {
	*Transfer
	api     *qauto.Client
	account garage.Account
	request ImportRequest
	source  *source
	// isMember says that the garage is another's, so the import cannot choose its units.
	isMember bool
}

func (t *Transfer) importInto(
	ctx context.Context, api *qauto.Client, from *source, request ImportRequest,
) ([]Imported, error) {
	account, err := garage.ReadAccount(ctx, api)
	if err != nil {
		return nil, err
	}
	sharing, err := api.Sharing(ctx)
	if err != nil {
		return nil, err
	}
	im := importer{Transfer: t, api: api, account: account, request: request, source: from, isMember: sharing.IsMember()}

	// A car's fuel says what its volumes are in. If the file leads to a car of another fuel, it is read again.
	likely, _ := im.findTarget(request)
	all, err := im.plan(ctx, from.content, likely.Fuel)
	if err == nil && all[0].File.Format != logfile.OwnFormat && all[0].Plan.Car.Fuel.Unit() != likely.Fuel.Unit() {
		all, err = im.plan(ctx, from.content, all[0].Plan.Car.Fuel)
	}
	if err != nil {
		return nil, err
	}

	if err := checkRoom(ctx, api, all); err != nil {
		return nil, err
	}

	cars := make([]models.Car, len(all))
	for i := range all {
		cars[i] = all[i].Plan.Car
	}
	if request.Apply {
		if err := im.apply(ctx, all, cars); err != nil {
			return nil, err
		}
	}
	byYear := models.ReportOptions{GroupBy: models.ByYear}
	for i, car := range cars {
		report := economy.Report([]models.Car{car}, all[i].Plan.AllFills(car.ID), all[i].Settings, byYear)
		all[i].Report = report.Exact.Cars[0]
	}
	return all, nil
}

// read returns the file's logs: one, or one for each car of our own workbook.
func (im importer) read(content []byte, fuel models.Fuel) (logs []logfile.Log, err error) {
	account := logfile.Account{
		Settings: im.account.Settings,
		Logbook:  im.api.Has.Logbook,
		HasNoCar: len(im.account.Cars) == 0 && !im.isMember,
		Fuel:     fuel,
		Trips:    im.request.Trips && im.api.Has.Logbook,
	}
	if account.Logbook && !im.request.namesCar() {
		logs, err = logfile.ReadAll(content, account, im.request.Hints)
	} else {
		logs = make([]logfile.Log, 1)
		logs[0], err = logfile.Read(content, account, im.request.Hints)
	}
	if errors.As(err, new(logfile.QuestionsError)) {
		// If the car is not clear either, one more call can then settle both.
		_, errTarget := im.findTarget(im.request)
		err = errors.Join(errTarget, err)
	}
	return logs, err
}

// plan reads the file, and plans the import into each of its cars.
func (im importer) plan(ctx context.Context, content []byte, fuel models.Fuel) ([]Imported, error) {
	logs, err := im.read(content, fuel)
	if err != nil {
		return nil, err
	}
	all, imports := make([]Imported, len(logs)), make([]logbook.Import, len(logs))
	for i, file := range logs {
		// Our own export was checked for typos when it was logged, and our own workbook describes its car.
		isOwn := file.Format == logfile.OwnFormat
		imports[i] = logbook.Import{
			Rules:          im.garage.Rules(im.api, file.Settings, isOwn),
			FillsOnly:      !im.api.Has.Logbook,
			RestoreDeleted: im.request.RestoreDeleted,
			Vehicle:        logbook.Vehicle{Car: file.Car, Heading: file.Vehicle, Exact: isOwn && file.Car.Brand != ""},
			Fills:          file.Fills, Costs: file.Costs, Trips: file.Trips, Reminders: file.Reminders,
		}
		if imports[i].Files, err = im.source.describe(ctx, file.Files); err != nil {
			return nil, err
		}
		all[i] = Imported{File: file, Before: im.account.Settings, Applied: im.request.Apply}
		if all[i].Settings, err = im.settleMoney(ctx, &imports[i], file); err != nil {
			return nil, err
		}
	}
	plans, err := im.chooseTargets(ctx, imports, logs[0].OfGarage)
	if err != nil {
		return nil, err
	}
	writes := slices.ContainsFunc(plans, func(plan *logbook.ImportPlan) bool { return !plan.IsEmpty() })
	for i, plan := range plans {
		if all[i].Plan = plan; !writes {
			all[i].Settings = im.account.Settings
		}
	}
	return all, nil
}

// settleMoney gives the rows their keys, and then the account's currency. It returns the settings after the import.
// Hosted QAuto can keep neither a key nor a rate, so there the amounts come in as they are.
func (im importer) settleMoney(ctx context.Context, rows *logbook.Import, file logfile.Log) (models.Settings, error) {
	if !im.api.Has.Logbook && im.request.Rate == 0 {
		return file.Settings, nil
	}
	if err := im.api.CheckLogbook("a rate"); err != nil {
		return file.Settings, err
	}
	records, err := im.api.CountRecords(ctx)
	if err != nil {
		return file.Settings, err
	}
	rows.SetKeys()
	settings, err := rows.SettleCurrency(file.Currency, im.request.Rate, file.Settings, records)
	switch ownerOnly := (logbook.OwnerOnly{Right: logbook.ChooseUnits}); {
	case !im.isMember:
		return settings, err
	case err != nil:
		return settings, errors.Join(err, ownerOnly) // a member cannot answer by changing the currency
	case settings.Relabels(im.account.Settings):
		return settings, ownerOnly
	}
	rows.Currency = "" // a default that fits stays a default
	return im.account.Settings, nil
}

// importContent returns a file that came in the request itself.
func (t *Transfer) importContent(request ImportRequest) ([]byte, error) {
	given := lists.Filter([]string{string(request.Path), string(request.Text), string(request.Base64)},
		func(source string) bool { return source != "" })
	switch {
	case len(given) > 1:
		return nil, errTwoSources
	case request.Text != "":
		return []byte(request.Text), nil
	case request.Base64 != "":
		content, err := base64.StdEncoding.DecodeString(string(request.Base64))
		if err != nil {
			return nil, models.Errorf(models.InvalidInput,
				"content is not a whole file in base64: %v. Give a log that is plain text in text instead.", err)
		}
		return content, nil
	case t.files.Disabled:
		return nil, models.Errorf(models.InvalidInput, "Give the log as text.")
	}
	return nil, models.Errorf(models.InvalidInput, "Give the log as path or as text.")
}
