package transfer

import (
	"context"
	"errors"

	"qauto-mcp/internal/logbook"
	"qauto-mcp/internal/logbook/economy"
	"qauto-mcp/internal/logfile"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/catalog"
	"qauto-mcp/internal/services/garage"
	"qauto-mcp/internal/services/qauto"
	"qauto-mcp/internal/services/session"
)

// ImportRequest is a fuel log to bring in, and the car that it is for.
type ImportRequest struct {
	Path  models.Path
	Text  models.Document
	Hints models.FileHints
	// Rate, if set, converts every amount of the file.
	Rate models.Rate
	// RestoreDeleted adds rows again whose records the user has deleted.
	RestoreDeleted bool

	Car            string
	Model          catalog.Query
	Custom, NewCar bool

	// Apply writes. Without it the import is a preview.
	Apply    bool
	Progress models.Progress
}

// Imported is the outcome of an import or its preview.
type Imported struct {
	File logfile.Log
	Plan *logbook.ImportPlan
	// Report is that of the car with the new fills. It has no car id while the car is still to be made.
	Report models.CarReport
	// Settings are the account's after the import, and Before those that it had.
	Settings, Before models.Settings
	Applied          bool
}

// Import reads a fuel log, plans what to do with each row and, if asked, carries that plan out.
func (t *Transfer) Import(ctx context.Context, caller models.Caller, request ImportRequest) (Imported, error) {
	content, err := t.importContent(request)
	if err != nil {
		return Imported{}, err
	}
	if request.Text != "" {
		request.Hints.Encoding = "utf-8" // it is text already, so there is nothing to detect
	}
	run := func(api *qauto.Client) (Imported, error) { return t.importInto(ctx, api.Bulk(), content, request) }
	if request.Apply {
		return session.Change(ctx, t.sessions, caller, run)
	}
	api, err := t.sessions.API(ctx, caller)
	if err != nil {
		return Imported{}, err
	}
	return run(api)
}

func (t *Transfer) importInto(
	ctx context.Context, api *qauto.Client, content []byte, request ImportRequest,
) (Imported, error) {
	account, err := garage.ReadAccount(ctx, api)
	if err != nil {
		return Imported{}, err
	}
	file, err := logfile.Read(content, logfile.Account{Settings: account.Settings, Logbook: api.Has.Logbook},
		request.Hints)
	if errors.As(err, new(logfile.QuestionsError)) {
		// If the car is not clear either, one more call can then settle both.
		if _, errTarget := t.findTarget(account.Cars, request); errTarget != nil {
			err = errors.Join(errTarget, err)
		}
	}
	if err != nil {
		return Imported{}, err
	}

	// Our own export was checked for typos when it was logged, and our own workbook describes its car.
	isOwn := file.Format == logfile.OwnFormat
	rows := logbook.Import{
		Rules:  t.garage.Rules(api, account.Settings, isOwn),
		UTCDay: models.DateOf(t.now().UTC()), FillsOnly: !api.Has.Logbook,
		RestoreDeleted: request.RestoreDeleted,
		Vehicle:        logbook.Vehicle{Car: file.Car, Heading: file.Vehicle, Exact: isOwn && file.Car.Brand != ""},
		Fills:          file.Fills, Costs: file.Costs, Reminders: file.Reminders,
	}
	settings, err := prepare(ctx, api, &rows, file, request.Rate, account.Settings)
	if err != nil {
		return Imported{}, err
	}
	plan, err := t.chooseTarget(ctx, api, rows, account.Cars, request)
	if err != nil {
		return Imported{}, err
	}
	if plan.IsEmpty() {
		settings = account.Settings
	}
	car := plan.Car
	if request.Apply {
		batch := qauto.Batch{Existing: account.Cars, Settings: account.Settings, Progress: request.Progress}
		if car, err = apply(ctx, api, plan, batch); err != nil {
			return Imported{}, err
		}
	}
	byYear := models.ReportOptions{GroupBy: models.ByYear}
	report := economy.Report([]models.Car{car}, plan.AllFills(car.ID), settings, byYear).Exact.Cars[0]
	return Imported{
		File: file, Plan: plan, Report: report, Settings: settings, Before: account.Settings, Applied: request.Apply,
	}, nil
}

// prepare gives the rows their keys, and then the account's currency. It returns the settings after the import.
// Hosted QAuto can keep neither a key nor a rate, so there the amounts come in as they are.
func prepare(
	ctx context.Context,
	api *qauto.Client,
	rows *logbook.Import,
	file logfile.Log,
	rate models.Rate,
	settings models.Settings,
) (models.Settings, error) {
	if !api.Has.Logbook && rate == 0 {
		return settings, nil
	}
	if err := api.CheckLogbook("a rate"); err != nil {
		return settings, err
	}
	records, err := api.CountRecords(ctx)
	if err != nil {
		return settings, err
	}
	rows.SetKeys()
	return rows.SettleCurrency(file.Currency, rate, settings, records)
}

func (t *Transfer) importContent(request ImportRequest) ([]byte, error) {
	switch {
	case request.Path != "" && request.Text != "":
		return nil, models.Errorf(models.InvalidInput, "Give either path or text, not both.")
	case request.Path != "":
		return t.files.read(request.Path)
	case request.Text != "":
		return []byte(request.Text), nil
	case t.files.Disabled:
		return nil, models.Errorf(models.InvalidInput, "Give the fuel log as text.")
	}
	return nil, models.Errorf(models.InvalidInput, "Give the fuel log as path or as text.")
}
