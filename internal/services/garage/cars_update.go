package garage

import (
	"cmp"
	"context"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/catalog"
	"qauto-mcp/internal/services/qauto"
	"qauto-mcp/internal/services/session"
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
	return session.Change(ctx, g.sessions, caller, func(api *qauto.Client) (SavedCar, error) {
		car, err := readCar(ctx, api, update.Car)
		if err != nil {
			return SavedCar{}, err
		}
		wanted, err := g.renamed(car, update)
		if err != nil {
			return SavedCar{}, err
		}
		if update.Mileage != nil {
			if wanted.Mileage = *update.Mileage; wanted.Mileage < car.Mileage {
				err := models.Errorf(models.Refused, "%s is at %d, and QAuto does not let a car's mileage go down. Give at least %[2]d.", car.Name(), car.Mileage)
				return SavedCar{}, models.Advise(err, "If a mistyped fill raised it, correct that fill with update_expense.")
			}
		}
		if update.OwnedSince != "" {
			if wanted.CarCreatedAt, err = g.startOfOwnership(ctx, api, car, update.OwnedSince); err != nil {
				return SavedCar{}, err
			}
		}
		saved := SavedCar{Units: unitsOf(ctx, api)}
		saved.Car, err = api.UpdateCar(ctx, car, wanted)
		return saved, err
	})
}

// renamed returns the car under the update's brand and model. Of the two, one that is left out stays.
func (g *Garage) renamed(car models.Car, update CarUpdate) (models.Car, error) {
	if update.Brand == "" && update.Model == "" {
		return car, nil
	}
	named, err := g.catalog.Resolve(catalog.Query{Brand: update.Brand, Model: update.Model}, false)
	// A model alone moves the car to another brand only if it names that brand: "BMW X5", not "X5".
	if err != nil || update.Brand == "" && catalog.Fold(named.Name()) != catalog.Fold(update.Model) {
		query := catalog.Query{Brand: cmp.Or(update.Brand, car.Brand), Model: cmp.Or(update.Model, car.Model)}
		if named, err = g.catalog.Resolve(query, update.Custom || car.Custom()); err != nil {
			return car, err
		}
	}
	car.CarBrandID, car.CarModelID, car.Brand, car.Model = named.CarBrandID, named.CarModelID, named.Brand, named.Model
	return car, nil
}

func (g *Garage) startOfOwnership(ctx context.Context, api *qauto.Client, car models.Car, since models.Date) (models.Timestamp, error) {
	since, err := g.Today().DateForQAuto(since)
	if err != nil {
		return "", err
	}
	expenses, err := api.ExpensesNear(ctx, car.ID, car.CarCreatedAt.Date()) // the log starts there
	if err != nil {
		return "", err
	}
	if len(expenses) > 0 && since > expenses[0].ReportedAt {
		return "", models.Errorf(models.Refused, "ownedSince cannot be after the car's first fill. Give %s or earlier.", expenses[0].ReportedAt)
	}
	return models.TimestampOf(since.Time()), nil
}
