package transfer

import (
	"context"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/logbook"
	"qauto-mcp/internal/logfile"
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

// chooseTarget returns the plan for the car that a request means.
// Two histories are never merged unless the caller asks.
func (t *Transfer) chooseTarget(
	ctx context.Context, api *qauto.Client, file logfile.Log, cars []models.Car, request ImportRequest,
) (*logbook.ImportPlan, error) {
	// Our own export was checked for typos when it was logged, and our own workbook describes its car.
	isOwn := file.Format == logfile.OwnFormat
	isDescribed := isOwn && file.Car.Brand != ""
	rows := logbook.Import{
		Rules: t.garage.Rules(api, isOwn), UTCDay: models.DateOf(t.now().UTC()), FillsOnly: !api.Has.Logbook,
		Fills: file.Fills, Costs: file.Costs, Reminders: file.Reminders,
	}

	car, err := t.findTarget(cars, request)
	if err != nil && isDescribed && request.Car == "" && request.Model == (catalog.Query{}) {
		car, err = t.catalog.Resolve(catalog.Query{Brand: file.Car.Brand, Model: file.Car.Model}, true)
	}
	switch {
	case err != nil:
		return nil, err
	case car.ID != 0:
		return planFor(ctx, api, rows, car)
	case isDescribed && api.Has.Logbook && file.Car.Validate() == nil:
		car.CarDetails, car.Mileage = file.Car.CarDetails, file.Car.Mileage
	}
	return chooseByModel(ctx, api, rows, cars, car, request.NewCar)
}

// chooseByModel prefers the car that holds rows of this file, then a new car,
// then the only car of that model if it is empty.
func chooseByModel(
	ctx context.Context, api *qauto.Client, rows logbook.Import, cars []models.Car, wanted models.Car, newCar bool,
) (*logbook.ImportPlan, error) {
	candidates := lists.Filter(cars, func(car models.Car) bool { return catalog.SameModel(car, wanted) })
	var plans, started []*logbook.ImportPlan
	for _, car := range candidates {
		plan, err := planFor(ctx, api, rows, car)
		if err != nil {
			return nil, err
		}
		plans = append(plans, plan)
		// newCar is the answer to a car that starts after the file does, so it must not choose that car again.
		if plan.WasStarted() && (plan.TooOld().Rows == 0 || !newCar) {
			started = append(started, plan)
		}
	}
	holdsFills := func(plan *logbook.ImportPlan) bool { return plan.HeldFills > 0 }
	if holders := lists.Filter(started, holdsFills); len(holders) > 0 {
		started = holders
	}

	switch {
	case len(started) == 1:
		return started[0], nil
	case len(started) > 1:
		names := words.List(started, func(plan *logbook.ImportPlan) string { return plan.Car.Describe() })
		return nil, models.Errorf(models.Ambiguous,
			"Several cars hold rows of this file. Instead of brand and model, set car to the id of one: %s.", names)
	case newCar || len(candidates) == 0:
		return rows.Plan(wanted, logbook.Stored{}), api.CheckNewCar(wanted, cars)
	case len(plans) == 1 && len(plans[0].Stored.Fills) == 0:
		return plans[0], nil
	}
	return nil, models.Errorf(models.Ambiguous, "The garage has %s, with none of this file's rows. "+
		"To add the rows there, give its id as car instead of brand and model. To keep the file apart, set newCar.",
		words.List(candidates, models.Car.Describe))
}

// planFor reads what a car has, and plans the import into it.
func planFor(ctx context.Context, api *qauto.Client, rows logbook.Import, car models.Car) (*logbook.ImportPlan, error) {
	var stored logbook.Stored
	var err error
	if stored.Fills, err = api.Expenses(ctx, car.ID); err != nil {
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
