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

// chooseTarget returns the plan for the car that a request means, or else the one that the file names.
// Two histories are never merged unless the caller asks.
func (t *Transfer) chooseTarget(
	ctx context.Context,
	api *qauto.Client,
	rows logbook.Import,
	file logfile.Log,
	cars []models.Car,
	request ImportRequest,
) (*logbook.ImportPlan, error) {
	saysNothing := request.Car == "" && request.Model == (catalog.Query{}) && !request.NewCar
	if saysNothing && logbook.NameInFile(file.Car) != "" {
		return t.chooseByFile(ctx, api, rows, file, cars)
	}
	car, err := t.findTarget(cars, request)
	if err != nil && describesCar(file) && request.Car == "" && request.Model == (catalog.Query{}) {
		car, err = t.catalog.Resolve(catalog.Query{Brand: file.Car.Brand, Model: file.Car.Model}, true)
	}
	switch {
	case err != nil:
		return nil, err
	case car.ID != 0:
		return planFor(ctx, api, rows, car)
	}
	car = withDetailsOf(file, api, car)
	return chooseByModel(ctx, api, rows, cars, car, request.NewCar, catalog.SameModel)
}

// chooseByFile finds the car by the file's plate or name, or by rows of the file that were imported into it.
// It never takes a car because it is the only one.
func (t *Transfer) chooseByFile(
	ctx context.Context, api *qauto.Client, rows logbook.Import, file logfile.Log, cars []models.Car,
) (*logbook.ImportPlan, error) {
	possible := lists.Filter(cars, func(car models.Car) bool { return !logbook.HasOtherPlate(car, file.Car) })
	named := carsNamed(possible, file)
	if len(named) == 1 {
		return planFor(ctx, api, rows, named[0])
	}
	for _, car := range cars {
		if plan, err := planFor(ctx, api, rows, car); err != nil || plan.KnownRows > 0 {
			return plan, err
		}
	}
	if describesCar(file) && len(named) == 0 {
		car, err := t.catalog.Resolve(catalog.Query{Brand: file.Car.Brand, Model: file.Car.Model}, true)
		if err != nil {
			return nil, err
		}
		mayBeIt := func(car, wanted models.Car) bool {
			otherNickname := car.Nickname != "" && wanted.Nickname != ""
			return catalog.SameModel(car, wanted) && !logbook.HasOtherPlate(car, wanted) && !otherNickname
		}
		return chooseByModel(ctx, api, rows, cars, withDetailsOf(file, api, car), false, mayBeIt)
	}
	if len(cars) == 0 {
		_, err := t.findTarget(cars, ImportRequest{})
		return nil, err
	}
	return nil, models.Errorf(models.Ambiguous, "The file is for %.60q, and that is not clearly one car of the garage. "+
		"Ask the user, and set car to one of: %s. To import into a new car, give brand and model.",
		logbook.NameInFile(file.Car), words.List(cars, models.Car.Describe))
}

// carsNamed tries the file's surest name for its car first.
func carsNamed(cars []models.Car, file logfile.Log) []models.Car {
	if describesCar(file) { // our workbook has the very plate and nickname, and may have two cars of one model
		return lists.Filter(cars, func(car models.Car) bool { return logbook.SharesAName(car, file.Car) })
	}
	for _, name := range []string{file.Car.Plate, file.Car.Nickname, words.Join(" ", file.Car.Brand, file.Car.Model)} {
		found := garage.CarsCalled(cars, name)
		if len(found) > 0 && found[0].ID.String() != name { // a number in a file is no id of ours
			return found
		}
	}
	return nil
}

// describesCar is true of our own workbook.
func describesCar(file logfile.Log) bool {
	return file.Format == logfile.OwnFormat && file.Car.Brand != ""
}

// withDetailsOf returns a new car with what our own workbook says of it.
func withDetailsOf(file logfile.Log, api *qauto.Client, car models.Car) models.Car {
	if describesCar(file) && api.Has.Logbook && file.Car.Validate() == nil {
		car.CarDetails, car.Mileage = file.Car.CarDetails, file.Car.Mileage
	}
	return car
}

// chooseByModel prefers the car that holds rows of this file, then a new car,
// then the only car of that model if it is empty.
func chooseByModel(
	ctx context.Context, api *qauto.Client, rows logbook.Import, cars []models.Car, wanted models.Car, newCar bool,
	mayBeIt func(car, wanted models.Car) bool,
) (*logbook.ImportPlan, error) {
	candidates := lists.Filter(cars, func(car models.Car) bool { return mayBeIt(car, wanted) })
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
