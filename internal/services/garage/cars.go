package garage

import (
	"context"
	"slices"
	"strings"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/catalog"
	"qauto-mcp/internal/services/qauto"
	"qauto-mcp/internal/services/session"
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
	Units   models.DistanceUnits
}

// AddCar adds a car, unless the garage has its twin: the same model at the same mileage.
func (g *Garage) AddCar(ctx context.Context, caller models.Caller, request NewCar) (SavedCar, error) {
	wanted, err := g.catalog.Resolve(request.Model, request.Custom)
	if err != nil {
		return SavedCar{}, err
	}
	wanted.Mileage = request.Mileage

	return session.Change(ctx, g.sessions, caller, func(api *qauto.Client) (SavedCar, error) {
		cars, err := api.Cars(ctx)
		if err != nil {
			return SavedCar{}, err
		}
		units := unitsOf(ctx, api)
		if twin, found := findTwin(cars, wanted); found && !request.AllowDuplicate {
			return SavedCar{Car: twin, Existed: true, Units: units}, nil
		}

		added, err := api.AddCar(ctx, wanted, cars)
		return SavedCar{Car: added, Units: units}, err
	})
}

func findTwin(cars []models.Car, wanted models.Car) (twin models.Car, found bool) {
	return lists.Find(cars, func(car models.Car) bool {
		return catalog.SameModel(car, wanted) && (car.InitialMileage == wanted.Mileage || car.Mileage == wanted.Mileage)
	})
}

// unitsOf is empty if the settings cannot be read. The unit is only for the message, so the call goes on.
func unitsOf(ctx context.Context, api *qauto.Client) models.DistanceUnits {
	settings, _ := api.Settings(ctx)
	return settings.DistanceUnits
}

// DeletedCar is a car that is gone, and how many expenses went with it.
type DeletedCar struct {
	models.Car
	Expenses int
}

// DeleteCar deletes a car. One that has expenses is refused unless withExpenses is set.
func (g *Garage) DeleteCar(ctx context.Context, caller models.Caller, name string, withExpenses bool) (DeletedCar, error) {
	return session.Change(ctx, g.sessions, caller, func(api *qauto.Client) (DeletedCar, error) {
		car, err := readCar(ctx, api, name)
		if err != nil {
			return DeletedCar{}, err
		}
		expenses, err := api.CountExpenses(ctx, car)
		if err != nil {
			return DeletedCar{}, err
		}
		if expenses > 0 && !withExpenses {
			err := models.Errorf(models.Refused, "%s has %s, which would go with it. To delete both, set withExpenses.", car.Name(), wording.Count(expenses, "fill"))
			return DeletedCar{}, models.Advise(err, "To keep a copy, call export_expenses first.")
		}
		return DeletedCar{Car: car, Expenses: expenses}, api.DeleteCar(ctx, car.ID)
	})
}

// ErrCarAndModel refuses a call that names its car in two ways.
var ErrCarAndModel = models.Errorf(models.InvalidInput, "Give either car, or brand and model, not both.")

// FindCar returns the one car that an id or a name means. An empty name means the only car.
func FindCar(cars []models.Car, name string) (models.Car, error) {
	if len(cars) == 0 {
		return models.Car{}, models.Advise(models.Errorf(models.NotFound, "The garage has no cars."), "Add a car with add_car.")
	}
	matches := cars
	if name != "" {
		matches = carsCalled(cars, name)
	}
	switch {
	case len(matches) == 1:
		return matches[0], nil
	case name == "":
		return models.Car{}, models.Errorf(models.Ambiguous, "The garage has %d cars. Set car to one of: %s.", len(cars), wording.List(cars, models.Car.Describe))
	case len(matches) > 1:
		return models.Car{}, models.Errorf(models.Ambiguous, "%.60q matches %d cars. Set car to the id of one: %s.", name, len(matches), wording.List(matches, models.Car.Describe))
	case isDigits(name):
		return models.Car{}, models.Errorf(models.NotFound, "No car has the id %.20s; digits alone are always an id. The cars: %s.", name, wording.List(cars, models.Car.Describe))
	}
	return models.Car{}, models.Errorf(models.NotFound, "No car matches %.60q. The cars: %s.", name, wording.List(cars, models.Car.Describe))
}

// carsCalled prefers cars with exactly this name to cars whose name only includes it.
func carsCalled(cars []models.Car, name string) []models.Car {
	if isDigits(name) {
		return lists.Filter(cars, func(car models.Car) bool { return car.ID.String() == name })
	}
	folded, words := catalog.Fold(name), catalog.Words(name)
	if exact := lists.Filter(cars, func(car models.Car) bool { return catalog.Fold(car.Name()) == folded }); len(exact) > 0 || folded == "" {
		return exact
	}
	return lists.Filter(cars, func(car models.Car) bool {
		own := catalog.Words(car.Name())
		hasEveryWord := !slices.ContainsFunc(words, func(word string) bool { return !slices.Contains(own, word) })
		return hasEveryWord || catalog.Fold(car.Brand) == folded || catalog.Fold(car.Model) == folded
	})
}

func isDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

func readCar(ctx context.Context, api *qauto.Client, name string) (models.Car, error) {
	cars, err := api.Cars(ctx)
	if err != nil {
		return models.Car{}, err
	}
	return FindCar(cars, name)
}
