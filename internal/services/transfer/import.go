package transfer

import (
	"context"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/catalog"
	"qauto-mcp/internal/services/fuellog"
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
	// Warning is the one note that must not be overlooked, if there is one.
	Warning string
}

// Import reads a fuel log, plans what to do with each row and, if asked, carries that plan out.
func (t *Transfer) Import(ctx context.Context, caller models.Caller, request ImportRequest) (Imported, error) {
	content, err := t.importContent(request)
	if err != nil {
		return Imported{}, err
	}
	api, unlock, err := t.sessions.ForWriting(ctx, caller)
	if err != nil {
		return Imported{}, err
	}
	defer unlock()
	api = api.Bulk()

	settings, err := api.Settings(ctx)
	if err != nil {
		return Imported{}, err
	}
	file, err := fuellog.Read(content, settings, request.Hints)
	if err != nil {
		return Imported{}, err
	}
	cars, err := api.Cars(ctx)
	if err != nil {
		return Imported{}, err
	}
	plan, err := t.chooseTarget(ctx, planner{api: api, file: file, today: t.garage.Today().UTC}, cars, request)
	if err != nil {
		return Imported{}, err
	}
	if request.Apply {
		err = plan.apply(ctx, api, cars, request.Progress)
	}
	return Imported{ImportSummary: plan.summary(), CarName: plan.car.Name(), Warning: plan.warning()}, err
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
