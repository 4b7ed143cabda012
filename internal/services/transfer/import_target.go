package transfer

import (
	"context"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/logfile"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/catalog"
	"qauto-mcp/internal/services/garage"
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

// chooseTarget returns the plan for the car that a request means. Two histories are never merged unless the caller asks.
func (t *Transfer) chooseTarget(ctx context.Context, planner planner, cars []models.Car, request ImportRequest) (*importPlan, error) {
	// Our own workbook describes its car.
	described := planner.file.Car
	isDescribed := planner.file.Format == logfile.OwnFormat && described.Brand != ""
	car, err := t.findTarget(cars, request)
	if err != nil && isDescribed && request.Car == "" && request.Model == (catalog.Query{}) {
		car, err = t.catalog.Resolve(catalog.Query{Brand: described.Brand, Model: described.Model}, true)
	}
	switch {
	case err != nil:
		return nil, err
	case car.ID != 0:
		return planner.planFor(ctx, car)
	case isDescribed && planner.account.Logbook && described.Validate() == nil:
		car.CarDetails, car.Mileage = described.CarDetails, described.Mileage
	}
	return chooseByModel(ctx, planner, cars, car, request.NewCar)
}

// chooseByModel prefers the car that holds rows of this file, then a new car, then the only car of that model if it is empty.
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
	started := lists.Filter(plans, func(plan *importPlan) bool { return plan.wasStarted() && (plan.tooOld == 0 || !newCar) })
	if holders := lists.Filter(started, func(plan *importPlan) bool { return plan.held > 0 }); len(holders) > 0 {
		started = holders
	}

	switch {
	case len(started) == 1:
		return started[0], nil
	case len(started) > 1:
		return nil, models.Errorf(models.Ambiguous, "Several cars hold rows of this file. Instead of brand and model, set car to the id of one: %s.",
			words.List(started, func(plan *importPlan) string { return plan.car.Describe() }))
	case newCar || len(candidates) == 0:
		return planner.plan(wanted, stored{}), planner.api.CheckNewCar(wanted, cars)
	case len(plans) == 1 && len(plans[0].stored.fills) == 0:
		return plans[0], nil
	}
	return nil, models.Errorf(models.Ambiguous, "The garage has %s, with none of this file's rows. To add the rows there, give its id as car instead of brand and model. "+
		"To keep the file apart, set newCar.", words.List(candidates, models.Car.Describe))
}

// wasStarted reports whether this file was imported into the car before, in whole or in part.
// An import that stopped right after making its car left it empty, one unit below the oldest reading.
func (p *importPlan) wasStarted() bool {
	return p.held+p.heldCosts > 0 || len(p.stored.fills) == 0 && len(p.add) > 0 && p.car.InitialMileage == p.add[0].Mileage-1
}
