package transfer

import (
	"context"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/catalog"
	"qauto-mcp/internal/services/fuellog"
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
	// Warning is the one note that must not be overlooked, if there is one.
	Warning string
}

// Import reads a fuel log, plans what to do with each row and, if asked, carries that plan out.
func (t *Transfer) Import(ctx context.Context, caller models.Caller, request ImportRequest) (Imported, error) {
	content, err := t.importContent(request)
	if err != nil {
		return Imported{}, err
	}
	run := func(api *qauto.Client) (Imported, error) { return t.importInto(ctx, api.Bulk(), content, request) }
	if request.Apply {
		return session.Change(ctx, t.Sessions, caller, run)
	}
	api, err := t.Sessions.API(ctx, caller)
	if err != nil {
		return Imported{}, err
	}
	return run(api)
}

func (t *Transfer) importInto(ctx context.Context, api *qauto.Client, content []byte, request ImportRequest) (Imported, error) {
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
	plan, err := t.chooseTarget(ctx, planner{api: api, file: file, today: t.Garage.Today().UTC}, cars, request)
	if err != nil {
		return Imported{}, err
	}
	if request.Apply {
		err = plan.apply(ctx, api, qauto.Batch{Existing: cars, Settings: settings, Progress: request.Progress})
	}
	return Imported{ImportSummary: plan.summary(), CarName: plan.car.Name(), Warning: plan.warning()}, err
}

func (t *Transfer) importContent(request ImportRequest) ([]byte, error) {
	switch {
	case request.Path != "" && request.Text != "":
		return nil, models.Errorf(models.InvalidInput, "Give either path or text, not both.")
	case request.Path != "":
		return t.Files.read(request.Path)
	case request.Text != "":
		return []byte(request.Text), nil
	case t.Files.Disabled:
		return nil, models.Errorf(models.InvalidInput, "Give the fuel log as text.")
	}
	return nil, models.Errorf(models.InvalidInput, "Give the fuel log as path or as text.")
}

// chooseTarget returns the plan for the car that a request means. Two histories are never merged unless the caller asks.
func (t *Transfer) chooseTarget(ctx context.Context, planner planner, cars []models.Car, request ImportRequest) (*importPlan, error) {
	switch byModel := request.Model != (catalog.Query{}); {
	case byModel && request.Car != "":
		return nil, garage.ErrCarAndModel
	case byModel:
		wanted, err := t.Catalog.Resolve(request.Model, request.Custom)
		if err != nil {
			return nil, err
		}
		return chooseByModel(ctx, planner, cars, wanted, request.NewCar)
	case request.NewCar:
		return nil, models.Errorf(models.InvalidInput, "newCar needs brand and model, instead of car.")
	}
	car, err := garage.FindCar(cars, request.Car)
	if err != nil {
		return nil, models.Explain(err, "To import into a new car, give brand and model.")
	}
	return planner.planFor(ctx, car)
}

func chooseByModel(ctx context.Context, planner planner, cars []models.Car, wanted models.Car, newCar bool) (*importPlan, error) {
	candidates := lists.Filter(cars, func(car models.Car) bool { return catalog.SameModel(car, wanted) })
	var plans []*importPlan
	for _, car := range candidates {
		plan, err := planner.planFor(ctx, car)
		if err != nil {
			return nil, err
		}
		plans = append(plans, plan)
	}
	// newCar is the answer to a car that starts after the file does, so it must not choose that car again.
	begun := lists.Filter(plans, func(plan *importPlan) bool { return plan.begun() && (plan.tooOld == 0 || !newCar) })
	if holders := lists.Filter(begun, func(plan *importPlan) bool { return plan.held > 0 }); len(holders) > 0 {
		begun = holders
	}

	switch {
	case len(begun) == 1:
		return begun[0], nil
	case len(begun) > 1:
		return nil, models.Errorf(models.Ambiguous, "Several cars hold rows of this file. Instead of brand and model, set car to the id of one: %s.",
			wording.List(begun, func(plan *importPlan) string { return plan.car.Describe() }))
	case newCar || len(candidates) == 0:
		return planner.plan(wanted, nil), planner.api.CheckNewCar(wanted, cars)
	case len(plans) == 1 && len(plans[0].stored) == 0:
		return plans[0], nil
	}
	return nil, models.Errorf(models.Ambiguous, "The garage has %s, with none of this file's rows. To add the rows there, give its id as car instead of brand and model. "+
		"To keep the file apart, set newCar.", wording.List(candidates, models.Car.Describe))
}

// begun reports whether this file was imported into the car before, in whole or in part.
// An import that stopped right after making its car left it empty, one unit below the oldest reading.
func (p *importPlan) begun() bool {
	return p.held > 0 || len(p.stored) == 0 && len(p.add) > 0 && p.car.InitialMileage == p.add[0].Mileage-1
}
