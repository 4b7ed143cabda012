package garage

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/catalog"
	"qauto-mcp/internal/services/qauto"
	"qauto-mcp/internal/wording"
)

// findCar returns the one car that an id or a name means. An empty name means the only car.
func findCar(cars []models.Car, name string) (models.Car, error) {
	if len(cars) == 0 {
		return models.Car{}, models.Errorf(models.NotFound, "The garage has no cars. Add one with add_car.")
	}
	matches := cars
	if name != "" {
		matches = carsCalled(cars, name)
	}
	switch {
	case len(matches) == 1:
		return matches[0], nil
	case name == "":
		return models.Car{}, models.Errorf(models.Ambiguous, "The garage has %d cars. Set car to one of: %s.", len(cars), wording.List(cars, describeCar))
	case len(matches) > 1:
		return models.Car{}, models.Errorf(models.Ambiguous, "%.60q matches %d cars. Set car to the id of one: %s.", name, len(matches), wording.List(matches, describeCar))
	case isDigits(name):
		return models.Car{}, models.Errorf(models.NotFound, "No car has the id %.20s; digits alone are always an id. The cars: %s.", name, wording.List(cars, describeCar))
	}
	return models.Car{}, models.Errorf(models.NotFound, "No car matches %.60q. The cars: %s.", name, wording.List(cars, describeCar))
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

func describeCar(car models.Car) string {
	return fmt.Sprintf("%s (id %d, at %d)", car.Name(), car.ID, car.Mileage)
}

func oneCar(ctx context.Context, api *qauto.Client, name string) (models.Car, error) {
	cars, err := api.Cars(ctx)
	if err != nil {
		return models.Car{}, err
	}
	return findCar(cars, name)
}

// carWithFills returns one car and its fills, oldest first.
func carWithFills(ctx context.Context, api *qauto.Client, name string) (models.Car, []models.Expense, error) {
	car, err := oneCar(ctx, api, name)
	if err != nil {
		return car, nil, err
	}
	fills, err := api.Expenses(ctx, car.ID)
	return car, fills, err
}

// carsWithFills is carWithFills where an empty name means every car.
func carsWithFills(ctx context.Context, api *qauto.Client, name string) ([]models.Car, []models.Expense, error) {
	if name != "" {
		car, fills, err := carWithFills(ctx, api, name)
		return []models.Car{car}, fills, err
	}
	cars, err := api.Cars(ctx)
	if err != nil {
		return nil, nil, err
	}
	// Car by car, since hosted QAuto's unfiltered list is not known to be whole.
	fills := []models.Expense{}
	for _, car := range cars {
		ofCar, err := api.Expenses(ctx, car.ID)
		if err != nil {
			return nil, nil, err
		}
		fills = append(fills, ofCar...)
	}
	slices.SortFunc(fills, models.OldestFirst)
	return cars, fills, nil
}
