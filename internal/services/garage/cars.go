package garage

import (
	"context"
	"slices"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/catalog"
	"qauto-mcp/internal/services/qauto"
	"qauto-mcp/internal/wording"
)

// Cars returns the caller's cars.
func (g *Garage) Cars(ctx context.Context, caller models.Caller) ([]models.Car, error) {
	api, err := g.sessions.API(ctx, caller)
	if err != nil {
		return nil, err
	}
	return api.Cars(ctx)
}

// NewCar is a car to add.
type NewCar struct {
	Model catalog.Query
	// Custom allows a model outside the catalog.
	Custom         bool
	Mileage        models.Mileage
	AllowDuplicate bool
}

// SavedCar is a car after a write.
type SavedCar struct {
	models.Car
	// Existed says that nothing was added, because the garage had this car already.
	Existed bool
	// Units is empty if it could not be read. It only words a message, so that is no failure.
	Units models.DistanceUnits
}

// AddCar adds a car, unless the garage has the same model at the same mileage.
func (g *Garage) AddCar(ctx context.Context, caller models.Caller, request NewCar) (saved SavedCar, err error) {
	wanted, err := g.resolveModel(request.Model, request.Custom)
	if err != nil {
		return SavedCar{}, err
	}
	wanted.Mileage = request.Mileage

	api, unlock, err := g.forWriting(ctx, caller)
	if err != nil {
		return SavedCar{}, err
	}
	defer func() { unlockAfterGrace(unlock, err) }()

	cars, err := api.Cars(ctx)
	if err != nil {
		return SavedCar{}, err
	}
	saved.Units = unitsOf(ctx, api)
	if twin, found := lists.Find(cars, func(car models.Car) bool { return isTwin(car, wanted) }); found && !request.AllowDuplicate {
		saved.Car, saved.Existed = twin, true
		return saved, nil
	}
	saved.Car, err = createCar(ctx, api, cars, wanted)
	return saved, err
}

func isTwin(car, wanted models.Car) bool {
	return sameModel(car, wanted) && (car.InitialMileage == wanted.Mileage || car.Mileage == wanted.Mileage)
}

func unitsOf(ctx context.Context, api *qauto.Client) models.DistanceUnits {
	settings, _ := api.Settings(ctx)
	return settings.DistanceUnits
}

// createCar adds wanted to a garage that holds cars.
func createCar(ctx context.Context, api *qauto.Client, cars []models.Car, wanted models.Car) (models.Car, error) {
	if err := checkNewCar(api, cars, wanted); err != nil {
		return models.Car{}, err
	}
	replyWasLost := false
	car, err := writeOnce(ctx,
		func(ctx context.Context) (models.Car, error) {
			if wanted.Custom() {
				return api.AddCustomCar(ctx, customCar(wanted, &wanted.Mileage))
			}
			return api.AddCar(ctx, models.NewCar{CarBrandID: wanted.CarBrandID, CarModelID: wanted.CarModelID, Mileage: wanted.Mileage})
		},
		func(ctx context.Context) (models.Car, bool, error) {
			replyWasLost = true
			after, err := api.Cars(ctx)
			added, found := lists.Find(after, func(car models.Car) bool {
				return isTwin(car, wanted) && !slices.ContainsFunc(cars, func(old models.Car) bool { return old.ID == car.ID })
			})
			return added, found, err
		})
	if err != nil && replyWasLost {
		err = mayLandLate(err)
	}
	return car, err
}

func checkNewCar(api *qauto.Client, cars []models.Car, wanted models.Car) error {
	if len(cars) >= models.MaxCars {
		return models.Errorf(models.Refused, "Cars limit reached: an account holds at most %d cars. Remove one with delete_car first.", models.MaxCars)
	}
	return checkModelIsSupported(api, wanted)
}

// DeletedCar is a car that is gone, and how many fills went with it.
type DeletedCar struct {
	models.Car
	Fills int
}

// DeleteCar deletes a car. One that has fills is refused unless withExpenses is set.
func (g *Garage) DeleteCar(ctx context.Context, caller models.Caller, name string, withExpenses bool) (DeletedCar, error) {
	api, unlock, err := g.forWriting(ctx, caller)
	if err != nil {
		return DeletedCar{}, err
	}
	defer unlock()

	car, fills, err := carWithFills(ctx, api, name)
	if err != nil {
		return DeletedCar{}, err
	}
	if len(fills) > 0 && !withExpenses {
		return DeletedCar{}, models.Errorf(models.Refused, "%s has %s, which would go with it. To delete both, set withExpenses. To keep a copy, call export_expenses first.",
			car.Name(), wording.Count(len(fills), "fill"))
	}
	return DeletedCar{Car: car, Fills: len(fills)}, removeCar(ctx, api, car.ID)
}

func removeCar(ctx context.Context, api *qauto.Client, id models.ID) error {
	err := deleteOnce(ctx,
		func(ctx context.Context) error { return api.DeleteCar(ctx, id) },
		func(ctx context.Context) error { _, err := api.Car(ctx, id); return err },
		models.NotFound)
	if err == nil {
		removeOrphans(ctx, api, id)
	}
	return err
}

// removeOrphans is needed if hosted QAuto keeps a deleted car's fills, which is unknown.
// A failure does no harm: fills without a car are never listed.
func removeOrphans(ctx context.Context, api *qauto.Client, carID models.ID) {
	orphans, _ := api.Expenses(ctx, carID)
	for _, fill := range orphans {
		if api.DeleteExpense(ctx, fill.ID) != nil {
			return
		}
	}
}
