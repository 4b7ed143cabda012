package garage

import (
	"context"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/logbook"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/catalog"
	"qauto-mcp/internal/services/qauto"
	"qauto-mcp/internal/services/session"
	"qauto-mcp/internal/words"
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
	Details        models.CarDetailsInput
}

// SavedCar is a car after a write.
type SavedCar struct {
	models.Car
	// Existed says that nothing was added, because the garage had this car already.
	Existed bool
	// NotStored names the details that were given for a car that existed, and that it does not have.
	NotStored []string
	Units     models.DistanceUnits
	Notes     []logbook.Note
}

// AddCar adds a car, unless the garage has its twin: the same model at the same mileage.
func (g *Garage) AddCar(ctx context.Context, caller models.Caller, request NewCar) (SavedCar, error) {
	wanted, err := g.catalog.Resolve(request.Model, request.Custom)
	if err != nil {
		return SavedCar{}, err
	}
	wanted.Mileage, wanted.CarDetails = request.Mileage, request.Details.AppliedTo(models.CarDetails{})
	if err := wanted.Validate(); err != nil {
		return SavedCar{}, err
	}

	return session.Change(ctx, g.sessions, caller, func(api *qauto.Client) (SavedCar, error) {
		cars, err := api.Cars(ctx)
		if err != nil {
			return SavedCar{}, err
		}
		if err := api.CheckKeepable(wanted); err != nil {
			return SavedCar{}, err
		}
		units := unitsOf(ctx, api)
		if twin, found := findTwin(cars, wanted); found && !request.AllowDuplicate {
			return SavedCar{
				Car: twin, Existed: true, NotStored: models.DifferingFields(wanted.CarDetails, twin.CarDetails), Units: units,
			}, nil
		}

		added, err := api.AddCar(ctx, wanted, cars)
		return SavedCar{Car: added, Units: units}, err
	})
}

// findTwin looks for the same model at the same mileage. A car with another nickname, plate or VIN is no twin.
func findTwin(cars []models.Car, wanted models.Car) (twin models.Car, found bool) {
	agree := func(a, b string) bool { return a == "" || b == "" || words.Fold(a) == words.Fold(b) }
	return lists.Find(cars, func(car models.Car) bool {
		return catalog.SameModel(car, wanted) && (car.InitialMileage == wanted.Mileage || car.Mileage == wanted.Mileage) &&
			agree(car.Nickname, wanted.Nickname) && agree(car.Plate, wanted.Plate) && agree(car.VIN, wanted.VIN)
	})
}

// unitsOf is empty if the settings cannot be read. The unit is only for the message, so the call goes on.
func unitsOf(ctx context.Context, api *qauto.Client) models.DistanceUnits {
	settings, _ := api.Settings(ctx)
	return settings.DistanceUnits
}

// DeletedCar is a car that is gone, and how many records went with it.
type DeletedCar struct {
	models.Car
	Records models.Counts
}

// DeleteCar deletes a car. One that has records is refused unless withRecords is set.
func (g *Garage) DeleteCar(
	ctx context.Context, caller models.Caller, name string, withRecords bool,
) (DeletedCar, error) {
	return session.Change(ctx, g.sessions, caller, func(api *qauto.Client) (DeletedCar, error) {
		if err := CheckOwner(ctx, api, logbook.DeleteCars); err != nil {
			return DeletedCar{}, err
		}
		car, err := readCar(ctx, api, name)
		if err != nil {
			return DeletedCar{}, err
		}
		records, err := api.CountRecords(ctx, car)
		if err != nil {
			return DeletedCar{}, err
		}
		if records.Records() > 0 && !withRecords {
			err := models.Errorf(models.Refused, "%s has %s, which would go with it. To delete all that, set withExpenses.",
				car.Label(), records)
			return DeletedCar{}, models.Advise(err, "export_expenses", "To keep a copy, call export_expenses first.")
		}
		return DeletedCar{Car: car, Records: records}, api.DeleteCar(ctx, car.ID)
	})
}
