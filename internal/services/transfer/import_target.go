package transfer

import (
	"context"
	"slices"
	"strings"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/logbook"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/catalog"
	"qauto-mcp/internal/services/garage"
	"qauto-mcp/internal/services/qauto"
	"qauto-mcp/internal/words"
)

// findTarget returns the car that a request names. It has no id if it was named by brand and model.
func (im importer) findTarget(request ImportRequest) (models.Car, error) {
	switch byModel := request.Model != (catalog.Query{}); {
	case byModel && request.Car != "":
		return models.Car{}, garage.ErrCarAndModel
	case byModel:
		isCustom := request.Custom || im.api.Has.Logbook && im.catalog.IsOutside(request.Model)
		car, err := im.catalog.Resolve(request.Model, isCustom)
		return car, whichCar(err)
	case request.NewCar:
		return models.Car{}, models.Errorf(models.InvalidInput, "newCar needs brand and model, instead of car.")
	}
	car, err := garage.FindCar(im.account.Cars, request.Car)
	if err != nil {
		err = models.Explain(err, "To import into a new car, give brand and model.")
	}
	return car, whichCar(err)
}

// whichCar marks an error that naming the car would settle.
func whichCar(err error) error {
	if err == nil {
		return nil
	}
	return models.WithFacts(err, models.Fact{Kind: "WhichCar"})
}

// chooseTargets returns a plan for each of a file's vehicles. No two go into one car, and two histories are never
// merged unless the caller asks. isGarage says that they are the cars of our own workbook.
func (im importer) chooseTargets(
	ctx context.Context, imports []logbook.Import, isGarage bool,
) ([]*logbook.ImportPlan, error) {
	plans, free := make([]*logbook.ImportPlan, len(imports)), im.account.Cars
	take := func(car models.Car) {
		free = lists.Filter(free, func(other models.Car) bool { return other.ID != car.ID })
	}
	// The cars that a sure sign finds come first, so that a weaker one cannot take them.
	known, err := im.knownCars(ctx, imports, isGarage)
	if err != nil {
		return nil, err
	}
	for _, car := range known {
		take(car)
	}
	after := slices.Clone(im.account.Cars)
	for i, rows := range imports {
		if known[i].ID != 0 {
			plans[i], err = planFor(ctx, im.api, rows, known[i])
		} else {
			plans[i], err = im.planByRequest(ctx, rows, free, isGarage)
		}
		if err == nil && plans[i].Car.ID == 0 {
			err, after = im.api.CheckNewCar(plans[i].Car, after), append(after, plans[i].Car)
		}
		if err != nil && isGarage {
			err = models.Explain(err, "This is about the file's %.60q, which vehicle imports by itself.", rows.Vehicle.Heading)
		}
		if err != nil {
			return nil, err
		}
		take(plans[i].Car)
	}
	return plans, nil
}

// knownCars returns for each vehicle the car that its plate, its name or its earlier rows show, or an empty one.
func (im importer) knownCars(ctx context.Context, imports []logbook.Import, isGarage bool) ([]models.Car, error) {
	known, cars := make([]models.Car, len(imports)), im.account.Cars
	if im.request.Car != "" || im.request.NewCar || imports[0].Vehicle.Called() == "" || len(cars) == 0 {
		return known, nil
	}
	called := func(name string) []models.Car { return garage.CarsCalled(cars, name) }
	if im.request.namesCar() { // by brand and model, which is no sign of being the file's car
		model, err := im.findTarget(im.request)
		if err != nil {
			return nil, err
		}
		cars = lists.Filter(cars, func(car models.Car) bool { return catalog.SameModel(car, model) })
		called = func(string) []models.Car { return nil }
	}
	remembered, err := qauto.List[models.ImportedRow](ctx, im.api, im.account.Cars...)
	if err != nil {
		return nil, err
	}
	for i, rows := range imports {
		vehicle := rows.Vehicle
		switch named := vehicle.Among(cars, remembered, called); {
		case len(named) == 1:
			known[i], cars = named[0], lists.Filter(cars, func(car models.Car) bool { return car.ID != named[0].ID })
		case im.request.namesCar(), vehicle.Exact, isGarage && len(named) == 0:
		default: // a car is never taken because it is the only one
			const question = "The file is for %.60q, and that is not clearly one car of the garage. " +
				"Ask the user, and set car to one of: %s. To import into a new car, give brand and model."
			choices := words.List(im.account.Cars, models.Car.Describe)
			return nil, whichCar(models.Errorf(models.Ambiguous, question, vehicle.Called(), choices))
		}
	}
	return known, nil
}

// planByRequest plans for the car that the request names, or else for one of the model that the file names.
func (im importer) planByRequest(
	ctx context.Context, rows logbook.Import, free []models.Car, isGarage bool,
) (*logbook.ImportPlan, error) {
	request, vehicle := im.request, rows.Vehicle
	model := catalog.Query{Brand: vehicle.Brand, Model: vehicle.Model}
	if isGarage && !vehicle.Exact { // a workbook of fills alone has only a name, such as "Audi TT #12"
		name, _, _ := strings.Cut(vehicle.Heading, " #")
		model.Brand, model.Model, _ = strings.Cut(name, " ")
	}
	isFirstCar := len(im.account.Cars) == 0 && im.api.Has.Logbook && model.Brand != "" && model.Model != ""
	byFile := !request.namesCar() && (vehicle.Exact || isGarage || isFirstCar)
	if byFile {
		request.Model, request.Custom = model, true
	}
	car, err := im.findTarget(request)
	switch {
	case err != nil:
		return nil, err
	case car.ID != 0:
		return planFor(ctx, im.api, rows, car)
	}

	plans, err := plansForModel(ctx, im.api, rows, free, car)
	if err != nil {
		return nil, err
	}
	if byFile {
		plans = lists.Filter(plans,
			func(plan *logbook.ImportPlan) bool { return !vehicle.IsOther(plan.Car, plan.Stored.Rows) })
	}
	if isGarage {
		if plans, err = im.startedOrBlank(ctx, plans); err != nil {
			return nil, err
		}
	}
	if plan, err := chooseByModel(plans, request.NewCar); plan != nil || err != nil {
		return plan, whichCar(err)
	}
	isItsName := func(entry catalog.Entry) bool { return strings.HasPrefix(vehicle.Nickname, entry.Name()) }
	if !vehicle.Exact && slices.ContainsFunc(im.catalog.Entries(), isItsName) {
		vehicle.Nickname = "" // "Audi TT" is no nickname
	}
	if im.api.Has.Logbook {
		car = vehicle.Describing(car)
	}
	return rows.Plan(car, logbook.Stored{}), nil
}

// startedOrBlank keeps the plans for the cars that hold rows of the file, or else one for a car that has nothing but its
// model. Any other car has a history of its own, and a whole garage comes in beside it.
func (im importer) startedOrBlank(ctx context.Context, plans []*logbook.ImportPlan) ([]*logbook.ImportPlan, error) {
	if started := lists.Filter(plans, (*logbook.ImportPlan).WasStarted); len(started) > 0 || len(plans) != 1 {
		return started, nil
	}
	car := plans[0].Car
	records, err := im.api.CountRecords(ctx, car)
	if records.Records() > 0 || car.Nickname != "" || car.Plate != "" {
		plans = nil
	}
	return plans, err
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
// then the only car of that model if it has no fills.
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
	case len(plans) == 1 && len(plans[0].Stored.Fills) == 0 && !plans[0].HasOtherPlate():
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
	if len(rows.Trips) > 0 {
		if stored.Trips, err = qauto.List[models.Trip](ctx, api, car); err != nil {
			return nil, err
		}
	}
	if len(rows.Reminders) > 0 {
		if stored.Reminders, err = qauto.List[models.RunningReminder](ctx, api, car); err != nil {
			return nil, err
		}
	}
	if len(rows.Files) > 0 {
		if stored.Files, err = qauto.List[models.File](ctx, api, car); err != nil {
			return nil, err
		}
	}
	return rows.Plan(car, stored), nil
}
