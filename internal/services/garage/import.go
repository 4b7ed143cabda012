package garage

import (
	"context"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/catalog"
	"qauto-mcp/internal/services/fuellog"
)

// ImportRequest is a fuel log to bring in, and the car that it is for.
type ImportRequest struct {
	Path, Text string
	Hints      models.FileHints

	Car            string
	Model          catalog.Query
	Custom, NewCar bool

	// Apply writes. Without it the import is a preview.
	Apply    bool
	Progress Progress
}

// Progress is told of each step of a long job.
type Progress func(done, total int)

// Imported is the outcome of an import or its preview.
type Imported struct {
	models.ImportSummary
	CarName string
	// Warning is the one note that must not be overlooked, if there is one.
	Warning string
}

// Import reads a fuel log, plans what to do with each row and, if asked, carries that plan out.
func (g *Garage) Import(ctx context.Context, caller models.Caller, request ImportRequest) (_ Imported, err error) {
	content, err := g.importContent(request)
	if err != nil {
		return Imported{}, err
	}
	api, unlock, err := g.forWriting(ctx, caller)
	if err != nil {
		return Imported{}, err
	}
	defer func() { unlockAfterGrace(unlock, err) }()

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
	plan, err := g.chooseTarget(ctx, planner{api: api, file: file, today: g.today().utc}, cars, request)
	if err != nil {
		return Imported{}, err
	}
	if request.Apply {
		err = plan.apply(ctx, api, cars, request.Progress)
	}
	return Imported{ImportSummary: plan.summary(), CarName: plan.car.Name(), Warning: plan.warning()}, err
}

func (g *Garage) importContent(request ImportRequest) ([]byte, error) {
	switch {
	case request.Path != "" && request.Text != "":
		return nil, models.Errorf(models.InvalidInput, "Give either path or text, not both.")
	case request.Path != "":
		return g.files.read(request.Path)
	case request.Text != "":
		return []byte(request.Text), nil
	case g.files.Disabled:
		return nil, models.Errorf(models.InvalidInput, "Give the fuel log as text.")
	}
	return nil, models.Errorf(models.InvalidInput, "Give the fuel log as path or as text.")
}
