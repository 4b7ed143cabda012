package transfer

import (
	"context"

	"qauto-mcp/internal/logfile"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/catalog"
	"qauto-mcp/internal/services/garage"
	"qauto-mcp/internal/services/qauto"
	"qauto-mcp/internal/services/session"
	"qauto-mcp/internal/wording"
)

// ImportRequest is a fuel log to bring in, and the car that it is for.
type ImportRequest struct {
	Path  models.Path
	Text  models.Document
	Hints models.FileHints

	Car            string
	Model          catalog.Query
	Custom, NewCar bool

	// Apply writes. Without it the import is a preview.
	Apply    bool
	Progress models.Progress
}

// Imported is the outcome of an import or its preview.
type Imported struct {
	models.ImportSummary
	CarName string
	// Reminders counts the new ones.
	Reminders int
	// Consumption is a sentence, or empty if the log gives no figure.
	Consumption string
	// Warnings are the notes that must not be overlooked.
	Warnings []string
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

func (t *Transfer) importInto(ctx context.Context, api *qauto.Client, content []byte, request ImportRequest) (Imported, error) {
	current, err := garage.ReadAccount(ctx, api)
	if err != nil {
		return Imported{}, err
	}
	account, cars := logfile.Account{Settings: current.Settings, Logbook: api.Has.Logbook}, current.Cars
	file, err := logfile.Read(content, account, request.Hints)
	err = wording.FileError(err)
	if _, errTarget := t.findTarget(cars, request); errTarget != nil && models.HasCode(err, models.Ambiguous) {
		// One more call can then settle both. The file's question may end with a table, so it comes last.
		err = models.Errorf(models.Ambiguous, "%s %s", errTarget, err)
	}
	if err != nil {
		return Imported{}, err
	}
	plan, err := t.chooseTarget(ctx, planner{api: api, account: account, file: file, today: t.garage.Rules(api, false).Today.Storable(t.garage.Rules(api, false).Today.Latest)}, cars, request)
	if err != nil {
		return Imported{}, err
	}
	if request.Apply {
		err = plan.apply(ctx, qauto.Batch{Existing: cars, Settings: account.Settings, Progress: request.Progress})
	}
	return plan.result(), err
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
