package garage

import (
	"context"
	"slices"
	"strings"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/qauto"
	"qauto-mcp/internal/words"
)

// ErrCarAndModel refuses a call that names its car in two ways.
var ErrCarAndModel = models.Errorf(models.InvalidInput, "Give either car, or brand and model, not both.")

// FindCar returns the one car that an id or a name means. An empty name means the only car that is not sold.
func FindCar(cars []models.Car, name string) (models.Car, error) {
	if len(cars) == 0 {
		return models.Car{}, models.Advise(models.Errorf(models.NotFound, "The garage has no cars."), "add_car",
			"Add a car with add_car.")
	}
	matches := Unsold(cars)
	if name != "" {
		matches = CarsCalled(cars, name)
	}
	switch {
	case len(matches) == 1:
		return matches[0], nil
	case name == "" && len(matches) == 0:
		return models.Car{}, models.Errorf(models.NotFound, "Every car in the garage is sold. For one of those, set car: %s.",
			words.List(cars, models.Car.Describe))
	case name == "":
		return models.Car{}, whichOf(matches)
	case len(matches) > 1:
		return models.Car{}, models.Errorf(models.Ambiguous, "%.60q matches %d cars. Set car to the id of one: %s.", name,
			len(matches), words.List(matches, models.Car.Describe))
	case isDigits(name):
		return models.Car{}, models.Errorf(models.NotFound,
			"No car has the id %.20s; digits alone are never a model. The cars: %s.", name,
			words.List(cars, models.Car.Describe))
	}
	return models.Car{}, models.Errorf(models.NotFound, "No car matches %.60q. The cars: %s.", name,
		words.List(cars, models.Car.Describe))
}

// OnlyCar is FindCar with no name, for which sold cars count too.
func OnlyCar(cars []models.Car) (models.Car, error) {
	if len(cars) > 1 {
		return models.Car{}, whichOf(cars)
	}
	if len(cars) == 1 {
		return cars[0], nil
	}
	return FindCar(cars, "")
}

func whichOf(cars []models.Car) error {
	return models.Errorf(models.Ambiguous, "The garage has %d cars. Set car to one of: %s.",
		len(cars), words.List(cars, models.Car.Describe))
}

// Unsold returns the cars that the user still has.
func Unsold(cars []models.Car) []models.Car {
	return lists.Filter(cars, func(car models.Car) bool { return car.SoldOn == "" })
}

// CarsCalled returns the cars that an id or a name may mean. It tries the surest meaning of a name first.
func CarsCalled(cars []models.Car, name string) []models.Car {
	folded := words.Fold(name)
	typed := lists.Filter(words.Split(name),
		func(word string) bool { return !models.IsOneOf(word, "the my one car") }) // "the blue one"
	is := func(own string) bool { return folded != "" && words.Fold(own) == folded }
	for _, means := range []func(models.Car) bool{
		func(car models.Car) bool { return car.ID.String() == name },
		func(car models.Car) bool { return is(car.Nickname) || is(car.Plate) || is(car.Name()) },
		func(car models.Car) bool {
			own := words.Split(car.Name() + " " + car.Nickname + " " + car.Plate)
			isMissing := func(word string) bool { return !slices.Contains(own, word) }
			hasEveryWord := len(typed) > 0 && !slices.ContainsFunc(typed, isMissing)
			return !isDigits(name) && (hasEveryWord || is(car.Brand) || is(car.Model))
		},
	} {
		if found := lists.Filter(cars, means); len(found) > 0 {
			return found
		}
	}
	return nil
}

func isDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

func readCar(ctx context.Context, api *qauto.Client, name string) (models.Car, error) {
	cars, err := api.Cars(ctx)
	if err != nil {
		return models.Car{}, err
	}
	return FindCar(cars, name)
}
