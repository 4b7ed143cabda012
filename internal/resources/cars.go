package resources

import (
	"context"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/catalog"
	"qauto-mcp/internal/toolkit"
)

// cars gives the resources' functions their service.
type cars struct{ catalog *catalog.Catalog }

func (c cars) resources() []toolkit.Resource {
	return []toolkit.Resource{
		{
			URI:         "qauto://cars/catalog",
			Name:        "car_catalog",
			Title:       "Car catalog",
			Description: "Every brand and model that QAuto knows, with their ids. These are the choices of add_car.",
			MIMEType:    "application/json",
			Read:        c.readCatalog,
		},
		{
			URI:         "qauto://cars/brands/{brand_id}",
			Name:        "car_brand",
			Title:       "Car brand models",
			Description: "One brand with its models, by the brand's id or name.",
			MIMEType:    "application/json",
			Read:        c.readBrand,
			Complete:    c.completeBrand,
		},
	}
}

// The field names are the arguments of add_car.
type (
	brandEntry struct {
		CarBrandID models.ID    `json:"carBrandId"`
		Brand      string       `json:"brand"`
		Models     []modelEntry `json:"models"`
	}
	modelEntry struct {
		CarModelID models.ID `json:"carModelId"`
		Model      string    `json:"model"`
	}
)

func (c cars) readCatalog(string) (string, error) {
	var entries []brandEntry
	for _, brand := range c.catalog.All().Brands {
		entries = append(entries, c.entryOf(brand))
	}
	return toolkit.JSON(entries)
}

func (c cars) readBrand(idOrName string) (string, error) {
	brand, err := c.catalog.FindBrand(0, idOrName)
	if err != nil {
		return "", err
	}
	return toolkit.JSON(c.entryOf(brand))
}

func (c cars) entryOf(brand models.Brand) brandEntry {
	entry := brandEntry{CarBrandID: brand.ID, Brand: brand.Title, Models: []modelEntry{}}
	for _, model := range c.catalog.ModelsOf(brand) {
		entry.Models = append(entry.Models, modelEntry{CarModelID: model.ID, Model: model.Title})
	}
	return entry
}

// completeBrand offers names, which mean more to a person, until a digit is typed.
func (c cars) completeBrand(_ context.Context, _ models.Caller, typed string) (choices []string) {
	for _, brand := range c.catalog.All().Brands {
		choices = append(choices, brand.Title)
		if typed != "" {
			choices = append(choices, brand.ID.String())
		}
	}
	return choices
}
