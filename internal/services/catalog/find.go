package catalog

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hbollon/go-edlib"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/words"
)

// Query names a brand and a model, each by id, by name or by both.
type Query struct {
	BrandID, ModelID models.ID
	Brand, Model     string
}

// Entry is a model with its brand.
type Entry struct {
	Brand models.Brand
	Model models.Model
}

// Name is what people call the model: "Audi TT".
func (e Entry) Name() string { return e.Car().Name() }

// Car returns a car that has only this brand and model.
func (e Entry) Car() models.Car {
	return models.Car{CarBrandID: e.Brand.ID, CarModelID: e.Model.ID, Brand: e.Brand.Title, Model: e.Model.Title}
}

// ModelsOf returns the models of one brand.
func (c *Catalog) ModelsOf(brand models.Brand) []models.Model {
	return lists.Filter(c.All().Models, func(model models.Model) bool { return model.CarBrandID == brand.ID })
}

// FindBrand returns the brand with this id, this name or both. A name may also be an id in digits.
func (c *Catalog) FindBrand(id models.ID, name string) (models.Brand, error) {
	if utf8.RuneCountInString(name) > models.MaxTextLength { // it can come from a resource's URI, which has no schema
		return models.Brand{}, models.Errorf(models.InvalidInput,
			"A brand must be at most %d characters long.", models.MaxTextLength)
	}
	return lookUp(c, func() (models.Brand, error) { return c.findBrand(id, name) })
}

func (c *Catalog) findBrand(id models.ID, name string) (models.Brand, error) {
	brands := c.All().Brands
	byID := slices.IndexFunc(brands, func(brand models.Brand) bool { return brand.ID == id })
	byName := slices.IndexFunc(brands, func(brand models.Brand) bool {
		isID := brand.ID.String() == strings.TrimLeft(strings.TrimSpace(name), "0")
		return words.Fold(brand.Title) == words.Fold(name) || isID
	})
	choices := func() string {
		return words.List(brands, func(brand models.Brand) string { return brand.Title + " (" + brand.ID.String() + ")" })
	}
	switch {
	case id != 0 && byID < 0:
		return models.Brand{}, models.Errorf(models.NotFound, "No brand has the id %d. The brands: %s.", id, choices())
	case id == 0 && byName < 0, name != "" && byName < 0:
		return models.Brand{}, models.Errorf(models.NotFound, "No brand %.60q. The brands: %s.", name, choices())
	case id != 0 && name != "" && byID != byName:
		return models.Brand{}, models.Errorf(models.InvalidInput,
			"carBrandId %d is %s, not %s. Give only one of the two.", id, brands[byID].Title, brands[byName].Title)
	}
	return brands[max(byID, byName)], nil
}

// Find returns the one entry that a query names. A miss lists the choices; nothing is guessed.
func (c *Catalog) Find(query Query) (Entry, error) {
	return lookUp(c, func() (Entry, error) { return c.find(query) })
}

func (c *Catalog) find(query Query) (Entry, error) {
	if query.BrandID == 0 && query.Brand == "" {
		return c.findByModelAlone(query)
	}
	// "bmw x5" may come whole, as the brand.
	if named := c.named(query.Brand); len(named) == 1 && words.Fold(named[0].Name()) == words.Fold(query.Brand) {
		query.Brand = named[0].Brand.Title
		if query.Model == "" {
			query.Model = named[0].Model.Title
		}
	}
	brand, err := c.findBrand(query.BrandID, query.Brand)
	if err != nil {
		return Entry{}, err
	}
	return c.findModel(brand, query.ModelID, query.Model)
}

func (c *Catalog) findByModelAlone(query Query) (Entry, error) {
	if query.Model == "" {
		err := models.Errorf(models.InvalidInput, "Give brand and model, or carBrandId and carModelId.")
		return Entry{}, models.Advise(err, "get_models", "Call get_models for the choices.")
	}
	switch named := c.named(query.Model); len(named) {
	case 0:
		return Entry{}, models.Errorf(models.NotFound,
			"No model %.60q. The models: %s.", query.Model, words.List(c.Entries(), Entry.Name))
	case 1:
		return c.findModel(named[0].Brand, query.ModelID, query.Model)
	default:
		return Entry{}, models.Errorf(models.Ambiguous,
			"Several brands have that model: %s. Give brand too.", words.List(named, Entry.Name))
	}
}

func (c *Catalog) findModel(brand models.Brand, id models.ID, name string) (Entry, error) {
	choices := c.ModelsOf(brand)
	byID := slices.IndexFunc(choices, func(model models.Model) bool { return model.ID == id })
	byName := slices.IndexFunc(choices, func(model models.Model) bool { return Entry{brand, model}.isCalled(name) })
	titles := words.List(choices, func(model models.Model) string { return model.Title })
	switch {
	case id == 0 && name == "":
		return Entry{}, models.Errorf(models.InvalidInput,
			"Give model or carModelId too. The models of %s: %s.", brand.Title, titles)
	case id != 0 && byID < 0:
		return Entry{}, models.Errorf(models.NotFound, "%s has no model with the id %d. Its models: %s.", brand.Title, id,
			words.List(choices, func(model models.Model) string { return model.Title + " (" + model.ID.String() + ")" }))
	case name != "" && byName < 0:
		return Entry{}, models.Errorf(models.NotFound, "No model %.60q for %s. Its models: %s.", name, brand.Title, titles)
	case id != 0 && name != "" && byID != byName:
		return Entry{}, models.Errorf(models.InvalidInput,
			"carModelId %d is %s, not %s. Give only one of the two.",
			id, choices[byID].Title, choices[byName].Title)
	}
	return Entry{brand, choices[max(byID, byName)]}, nil
}

func (e Entry) isCalled(name string) bool {
	name = words.Fold(name)
	return name == words.Fold(e.Model.Title) || name == words.Fold(e.Name())
}

func (c *Catalog) named(name string) []Entry {
	return lists.Filter(c.Entries(), func(entry Entry) bool { return entry.isCalled(name) })
}

// Entries returns every model with its brand.
func (c *Catalog) Entries() []Entry {
	var entries []Entry
	for _, brand := range c.All().Brands {
		for _, model := range c.ModelsOf(brand) {
			entries = append(entries, Entry{brand, model})
		}
	}
	return entries
}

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

// IsOutside reports whether a query surely names a car that is not in the catalog, such as a Skoda or a Ford F-150.
// A near miss is more likely a typo, and so is the model of another brand.
func (c *Catalog) IsOutside(query Query) bool {
	brands := c.All().Brands
	own, inCatalog := lists.Find(brands, func(brand models.Brand) bool {
		return words.Fold(brand.Title) == words.Fold(query.Brand)
	})
	if inCatalog {
		isNear := func(model models.Model) bool { return isNearMiss(query.Model, model.Title) }
		return words.Fold(query.Model) != "" && len(c.named(query.Model)) == 0 &&
			!slices.ContainsFunc(c.ModelsOf(own), isNear)
	}
	isNear := func(brand models.Brand) bool { return isNearMiss(query.Brand, brand.Title) }
	isID := strings.Trim(words.Fold(query.Brand), "0123456789") == ""
	return !isID && len(c.named(query.Brand)) == 0 && !slices.ContainsFunc(brands, isNear)
}

// isNearMiss reports whether a name is a title misspelt, or has it among its words.
func isNearMiss(name, title string) bool {
	title = words.Fold(title)
	isMisspelt := edlib.OSADamerauLevenshteinDistance(words.Fold(name), title) <= max(1, len(title)/3)
	return isMisspelt || slices.Contains(words.Split(name), title)
}

func customCar(query Query) (models.Car, error) {
	tidy := func(name string) string { return strings.Join(strings.Fields(name), " ") }
	car := models.Car{Brand: tidy(query.Brand), Model: tidy(query.Model)}
	for _, name := range []models.CustomName{models.CustomName(car.Brand), models.CustomName(car.Model)} {
		if !models.FitsLength(name) || strings.ContainsFunc(string(name), unicode.IsControl) {
			return car, models.Errorf(models.InvalidInput,
				"A custom car needs both brand and model, each %s printable characters long.", name.Length())
		}
	}
	return car, nil
}

// SameModel compares custom cars by name, because they all have the ids 0.
func SameModel(a, b models.Car) bool {
	if a.Custom() || b.Custom() {
		return words.Fold(a.Name()) == words.Fold(b.Name())
	}
	return a.CarModelID == b.CarModelID
}
