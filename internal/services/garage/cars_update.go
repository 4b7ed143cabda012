package garage

import (
	"cmp"
	"context"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/catalog"
	"qauto-mcp/internal/services/qauto"
)

// CarUpdate is a change to a car. Empty fields stay as they are.
type CarUpdate struct {
	Car          string
	Mileage      *models.Mileage
	Brand, Model string
	Custom       bool
	OwnedSince   models.Date
}

// UpdateCar checks the whole change, then makes it.
func (g *Garage) UpdateCar(ctx context.Context, caller models.Caller, update CarUpdate) (SavedCar, error) {
	if update.Mileage == nil && update.Brand == "" && update.Model == "" && update.OwnedSince == "" {
		return SavedCar{}, models.Errorf(models.InvalidInput, "Nothing to change. Give mileage, brand, model or ownedSince.")
	}
	api, unlock, err := g.forWriting(ctx, caller)
	if err != nil {
		return SavedCar{}, err
	}
	defer unlock()

	car, err := oneCar(ctx, api, update.Car)
	if err != nil {
		return SavedCar{}, err
	}
	wanted, err := g.renamed(api, car, update)
	if err != nil {
		return SavedCar{}, err
	}
	if update.Mileage != nil {
		if wanted.Mileage = *update.Mileage; wanted.Mileage < car.Mileage {
			return SavedCar{}, models.Errorf(models.Refused, "%s is at %d, and QAuto does not let a car's mileage go down. Give at least %[2]d. "+
				"If a mistyped fill raised it, correct that fill with update_expense.", car.Name(), car.Mileage)
		}
	}
	if update.OwnedSince != "" {
		if wanted.CarCreatedAt, err = g.startOfOwnership(ctx, api, car, update.OwnedSince); err != nil {
			return SavedCar{}, err
		}
	}
	saved := SavedCar{Units: unitsOf(ctx, api)}
	saved.Car, err = changeCar(ctx, api, car, wanted)
	return saved, err
}

// renamed returns the car under the update's brand and model. Of the two, one that is left out stays.
func (g *Garage) renamed(api *qauto.Client, car models.Car, update CarUpdate) (models.Car, error) {
	if update.Brand == "" && update.Model == "" {
		return car, nil
	}
	named, err := g.resolveModel(catalog.Query{Brand: update.Brand, Model: update.Model}, false)
	// A model alone moves the car to another brand only if it names that brand: "BMW X5", not "X5".
	if err != nil || update.Brand == "" && catalog.Fold(named.Name()) != catalog.Fold(update.Model) {
		query := catalog.Query{Brand: cmp.Or(update.Brand, car.Brand), Model: cmp.Or(update.Model, car.Model)}
		if named, err = g.resolveModel(query, update.Custom || car.Custom()); err != nil {
			return car, err
		}
	}
	car.CarBrandID, car.CarModelID, car.Brand, car.Model = named.CarBrandID, named.CarModelID, named.Brand, named.Model
	return car, checkModelIsSupported(api, car)
}

func (g *Garage) startOfOwnership(ctx context.Context, api *qauto.Client, car models.Car, since models.Date) (models.Timestamp, error) {
	since, err := g.today().storable(since)
	if err != nil {
		return "", err
	}
	fills, err := api.Expenses(ctx, car.ID)
	if err != nil {
		return "", err
	}
	if len(fills) > 0 && since > fills[0].ReportedAt {
		return "", models.Errorf(models.Refused, "ownedSince cannot be after the car's first fill. Give %s or earlier.", fills[0].ReportedAt)
	}
	return models.TimestampOf(since.Time()), nil
}

// changeCar turns car into wanted. Two writes are needed when it also gets a name outside the catalog.
func changeCar(ctx context.Context, api *qauto.Client, car, wanted models.Car) (models.Car, error) {
	renaming := wanted.Custom() && wanted.Name() != car.Name()
	if renaming {
		var err error
		car, err = writeCar(ctx, api, car.ID,
			func(ctx context.Context) (models.Car, error) {
				return api.RenameCar(ctx, car.ID, customCar(wanted, nil))
			},
			func(stored models.Car) bool { return stored.Name() == wanted.Name() })
		if err != nil {
			return car, err
		}
	}
	isWanted := func(stored models.Car) bool {
		return stored.CarModelID == wanted.CarModelID && stored.Mileage >= wanted.Mileage &&
			stored.InitialMileage == wanted.InitialMileage && stored.CarCreatedAt.Date() == wanted.CarCreatedAt.Date()
	}
	if isWanted(car) {
		return car, nil
	}
	changed, err := writeCar(ctx, api, car.ID,
		func(ctx context.Context) (models.Car, error) {
			return api.UpdateCar(ctx, car.ID, changeBetween(car, wanted))
		},
		isWanted)
	if err != nil && renaming {
		err = models.Explain(err, "The new name was stored.")
	}
	return changed, err
}

// changeBetween repeats the brand, model and mileage: hosted QAuto was only seen to take a new date together with them.
func changeBetween(car, wanted models.Car) models.CarChange {
	change := models.CarChange{CarBrandID: wanted.CarBrandID, CarModelID: wanted.CarModelID}
	if wanted.Mileage > 0 { // some instances refuse a zero
		change.Mileage = &wanted.Mileage
	}
	if wanted.CarCreatedAt.Date() != car.CarCreatedAt.Date() {
		change.CarCreatedAt = wanted.CarCreatedAt
	}
	if wanted.InitialMileage != car.InitialMileage {
		change.InitialMileage = &wanted.InitialMileage
	}
	return change
}

// writeCar reads the car back even after a good reply, since QAuto answers 200 to a change that it ignores.
func writeCar(ctx context.Context, api *qauto.Client, id models.ID, write func(context.Context) (models.Car, error), isWanted func(models.Car) bool) (models.Car, error) {
	car, err := writeOnce(ctx, write, func(ctx context.Context) (models.Car, bool, error) {
		stored, err := api.Car(ctx, id)
		return stored, isWanted(stored), err
	})
	if err != nil {
		return car, err
	}
	if stored, err := api.Car(ctx, id); err == nil {
		car = stored
	}
	if !isWanted(car) {
		return car, models.Errorf(models.Refused, "QAuto answered ok but did not store all of the change. The car is now %s, in the garage since %s.",
			describeCar(car), car.CarCreatedAt.Date())
	}
	return car, nil
}
