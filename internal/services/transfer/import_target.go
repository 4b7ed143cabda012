package transfer

import (
	"context"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/logbook"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/catalog"
	"qauto-mcp/internal/services/garage"
	"qauto-mcp/internal/services/qauto"
	"qauto-mcp/internal/words"
)

// findTarget returns the car that a request names. It has no id if it was named by brand and model.
func (t *Transfer) findTarget(cars []models.Car, request ImportRequest) (models.Car, error) {
	switch byModel := request.Model != (catalog.Query{}); {
	case byModel && request.Car != "":
		return models.Car{}, garage.ErrCarAndModel
	case byModel:
		return t.catalog.Resolve(request.Model, request.Custom)
	case request.NewCar:
		return models.Car{}, models.Errorf(models.InvalidInput, "newCar needs brand and model, instead of car.")
	}
	car, err := garage.FindCar(cars, request.Car)
	if err != nil {
		err = models.Explain(err, "To import into a new car, give brand and model.")
	}
	return car, err
}

// chooseTarget returns the plan for the car that a request means, or else for the one that the file names.
// Two histories are never merged unless the caller asks.
func (t *Transfer) chooseTarget(
	ctx context.Context, api *qauto.Client, rows logbook.Import, cars []models.Car, request ImportRequest,
) (*logbook.ImportPlan, error) {
	vehicle, namesNoCar := rows.Vehicle, request.Car == "" && request.Model == (catalog.Query{})
	if namesNoCar && !request.NewCar && vehicle.Called() != "" && len(cars) > 0 {
		remembered, err := qauto.List[models.ImportedRow](ctx, api, cars...)
		if err != nil {
			return nil, err
		}
		named := vehicle.Among(cars, remembered, func(name string) []models.Car { return garage.CarsCalled(cars, name) })
		if len(named) == 1 {
			return planFor(ctx, api, rows, named[0])
		}
		if len(named) > 1 || !vehicle.Exact { // a car is never taken because it is the only one
			return nil, models.Errorf(models.Ambiguous, "The file is for %.60q, and that is not clearly one car of the garage. "+
				"Ask the user, and set car to one of: %s. To import into a new car, give brand and model.",
				vehicle.Called(), words.List(cars, models.Car.Describe))
		}
	}

	byFile := namesNoCar && vehicle.Exact
	if byFile {
		request.Model, request.Custom = catalog.Query{Brand: vehicle.Brand, Model: vehicle.Model}, true
	}
	car, err := t.findTarget(cars, request)
	switch {
	case err != nil:
		return nil, err
	case car.ID != 0:
		return planFor(ctx, api, rows, car)
	case vehicle.Exact && api.Has.Logbook && vehicle.Validate() == nil:
		car.CarDetails, car.Mileage = vehicle.CarDetails, vehicle.Mileage
	}
	plans, err := plansForModel(ctx, api, rows, cars, car)
	if err != nil {
		return nil, err
	}
	if byFile {
		plans = lists.Filter(plans,
			func(plan *logbook.ImportPlan) bool { return !vehicle.IsOther(plan.Car, plan.Stored.Rows) })
	}
	if plan, err := chooseByModel(plans, request.NewCar); plan != nil || err != nil {
		return plan, err
	}
	return rows.Plan(car, logbook.Stored{}), api.CheckNewCar(car, cars)
}

// plansForModel plans the import into each car of a model.
func plansForModel(
	ctx context.Context, api *qauto.Client, rows logbook.Import, cars []models.Car, model models.Car,
) (plans []*logbook.ImportPlan, _ error) {
	for _, car := range cars {
		if catalog.SameModel(car, model) {
			plan, err := planFor(ctx, api, rows, car)
			if err != nil {
				return nil, err
			}
			plans = append(plans, plan)
		}
	}
	return plans, nil
}

// chooseByModel prefers the car that holds rows of this file, then a new car, for which it returns nil,
// then the only car of that model if it is empty.
func chooseByModel(plans []*logbook.ImportPlan, newCar bool) (*logbook.ImportPlan, error) {
	// newCar is the answer to a car that starts after the file does, so it must not choose that car again.
	started := lists.Filter(plans, func(plan *logbook.ImportPlan) bool {
		return plan.WasStarted() && (plan.TooOld().Rows == 0 || !newCar)
	})
	holdsFills := func(plan *logbook.ImportPlan) bool { return plan.HeldFills > 0 }
	if holders := lists.Filter(started, holdsFills); len(holders) > 0 {
		started = holders
	}

	describe := func(plan *logbook.ImportPlan) string { return plan.Car.Describe() }
	switch {
	case len(started) == 1:
		return started[0], nil
	case len(started) > 1:
		return nil, models.Errorf(models.Ambiguous,
			"Several cars hold rows of this file. Instead of brand and model, set car to the id of one: %s.",
			words.List(started, describe))
	case newCar || len(plans) == 0:
		return nil, nil
	case len(plans) == 1 && len(plans[0].Stored.Fills) == 0:
		return plans[0], nil
	}
	return nil, models.Errorf(models.Ambiguous, "The garage has %s, and this file was not imported there. "+
		"To add the rows there, give its id as car instead of brand and model. To keep the file apart, set newCar.",
		words.List(plans, describe))
}

// planFor reads what a car has, and plans the import into it.
func planFor(ctx context.Context, api *qauto.Client, rows logbook.Import, car models.Car) (*logbook.ImportPlan, error) {
	var stored logbook.Stored
	var err error
	if stored.Fills, err = api.Expenses(ctx, car.ID); err != nil {
		return nil, err
	}
	if stored.Rows, err = qauto.List[models.ImportedRow](ctx, api, car); err != nil {
		return nil, err
	}
	if len(rows.Costs) > 0 {
		if stored.Costs, err = qauto.List[models.Cost](ctx, api, car); err != nil {
			return nil, err
		}
	}
	if len(rows.Reminders) > 0 {
		if stored.Reminders, err = qauto.List[models.RunningReminder](ctx, api, car); err != nil {
			return nil, err
		}
	}
	return rows.Plan(car, stored), nil
}
