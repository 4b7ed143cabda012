package garage

import (
	"testing"

	"qauto-mcp/internal/models"
)

// codeOf is empty for no error.
func codeOf(err error) models.Code {
	if err == nil {
		return ""
	}
	return models.AsError(err).Code
}

var cars = []models.Car{
	{ID: 1, CarModelID: 8, Brand: "BMW", Model: "X5", InitialMileage: 100, Mileage: 900},
	{ID: 2, Brand: "BMW", Model: "X5 M"},
	{ID: 3, CarModelID: 16, Brand: "Porsche", Model: "911"},
}

func TestFindCar(t *testing.T) {
	for _, test := range []struct {
		cars []models.Car
		name string
		id   models.ID
		code models.Code
	}{
		{cars, "2", 2, ""},
		{cars, "bmw x5", 1, ""}, // the exact name wins over the longer one
		{cars, "x5 m", 2, ""},
		{cars, "porsche", 3, ""},
		{cars, "porsche 911", 3, ""},
		{cars[:1], "", 1, ""},
		{cars, "", 0, models.Ambiguous},
		{cars, "bmw", 0, models.Ambiguous},
		{cars, "911", 0, models.NotFound}, // digits alone are an id
		{cars, "audi", 0, models.NotFound},
		{cars, "?", 0, models.NotFound},
		{nil, "", 0, models.NotFound},
	} {
		if car, err := FindCar(test.cars, test.name); car.ID != test.id || codeOf(err) != test.code {
			t.Errorf("%q among %d: got car %d, %v; want %d, %q", test.name, len(test.cars), car.ID, err, test.id, test.code)
		}
	}
}

func TestATwinHasTheModelAndTheFirstOrPresentMileage(t *testing.T) {
	for wanted, want := range map[models.Car]bool{
		{CarModelID: 8, Mileage: 100}: true,
		{CarModelID: 8, Mileage: 900}: true,
		{CarModelID: 8, Mileage: 500}: false,
		{CarModelID: 9, Mileage: 100}: false,
		{Brand: "bmw", Model: "x5m"}:  true,
	} {
		if _, found := findTwin(cars, wanted); found != want {
			t.Errorf("%+v: want %t", wanted, want)
		}
	}
}
