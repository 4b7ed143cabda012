package catalog

import (
	"strings"
	"unicode"

	"qauto-mcp/internal/models"
)

// Resolve returns a car that has only its brand and model. A name that the catalog knows is never made custom.
func (c *Catalog) Resolve(query Query, allowCustom bool) (models.Car, error) {
	entry, err := c.Find(query)
	switch {
	case err == nil:
		return entry.Car(), nil
	case query.BrandID != 0 || query.ModelID != 0:
		return models.Car{}, err
	case allowCustom:
		return customCar(query)
	case models.HasCode(err, models.NotFound):
		err = models.Explain(err, "For a car outside the catalog, set custom (local garage only).")
	}
	return models.Car{}, err
}

func customCar(query Query) (models.Car, error) {
	tidy := func(name string) string { return strings.Join(strings.Fields(name), " ") }
	car := models.Car{Brand: tidy(query.Brand), Model: tidy(query.Model)}
	for _, name := range []models.CustomName{models.CustomName(car.Brand), models.CustomName(car.Model)} {
		if !models.FitsLength(name) || strings.ContainsFunc(string(name), unicode.IsControl) {
			return car, models.Errorf(models.InvalidInput, "A custom car needs both brand and model, each %s printable characters long.", name.Length())
		}
	}
	return car, nil
}

// SameModel compares custom cars by name, because they all have the ids 0.
func SameModel(a, b models.Car) bool {
	if a.Custom() || b.Custom() {
		return Fold(a.Name()) == Fold(b.Name())
	}
	return a.CarModelID == b.CarModelID
}
