package garage

import (
	"context"
	"slices"
	"strings"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/catalog"
	"qauto-mcp/internal/services/qauto"
	"qauto-mcp/internal/wording"
)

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
