package garage

import (
	"strings"
	"unicode"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/catalog"
	"qauto-mcp/internal/services/qauto"
)

var errCarAndModel = models.Errorf(models.InvalidInput, "Give either car, or brand and model, not both.")

// resolveModel returns a car that has only its brand and model. A name that the catalog knows is never made custom.
func (g *Garage) resolveModel(query catalog.Query, allowCustom bool) (models.Car, error) {
	entry, err := g.catalog.Find(query)
	switch {
	case err == nil:
		return carOf(entry), nil
	case query.BrandID != 0 || query.ModelID != 0:
		return models.Car{}, err
	case allowCustom:
		return customModel(query)
	case models.HasCode(err, models.NotFound):
		err = models.Explain(err, "For a car outside the catalog, set custom (local garage only).")
	}
	return models.Car{}, err
}

func carOf(entry catalog.Entry) models.Car {
	return models.Car{CarBrandID: entry.Brand.ID, CarModelID: entry.Model.ID, Brand: entry.Brand.Title, Model: entry.Model.Title}
}

func customModel(query catalog.Query) (models.Car, error) {
	tidy := func(name string) string { return strings.Join(strings.Fields(name), " ") }
	car := models.Car{Brand: tidy(query.Brand), Model: tidy(query.Model)}
	for _, name := range []models.CustomName{models.CustomName(car.Brand), models.CustomName(car.Model)} {
		if !models.FitsLength(name) || strings.ContainsFunc(string(name), unicode.IsControl) {
			return car, models.Errorf(models.InvalidInput, "A custom car needs both brand and model, each %s printable characters long.", name.Length())
		}
	}
	return car, nil
}

func checkModelIsSupported(api *qauto.Client, car models.Car) error {
	if car.Custom() && !api.Supports(models.AnyCar) {
		return models.Errorf(models.Refused, "This QAuto takes only cars from its catalog, and %s is not in it. Pick the closest from get_models. "+
			"The local garage takes any car: it is used when QAUTO_BASE_URL is unset.", car.Name())
	}
	return nil
}

// sameModel compares custom cars by name, since they all have the ids 0.
func sameModel(a, b models.Car) bool {
	if a.Custom() || b.Custom() {
		return catalog.Fold(a.Name()) == catalog.Fold(b.Name())
	}
	return a.CarModelID == b.CarModelID
}

func customCar(car models.Car, mileage *models.Mileage) models.CustomCar {
	return models.CustomCar{Brand: models.CustomName(car.Brand), Model: models.CustomName(car.Model), Mileage: mileage}
}
