package resources

import (
	"context"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/toolkit"
)

var _ = declare(handlers.readCatalog, toolkit.ResourceSpec{
	URI:         "qauto://cars/catalog",
	Name:        "car_catalog",
	Title:       "Car catalog",
	Description: "Every brand and model that QAuto knows, with their ids. These are the choices of add_car.",
	MIMEType:    "application/json",
})

func (h handlers) readCatalog(string) (string, error) {
	var entries []brandEntry
	for _, brand := range h.catalog.All().Brands {
		entries = append(entries, h.entryOf(brand))
	}
	return toolkit.JSON(entries)
}

var _ = declare(handlers.readBrand, toolkit.ResourceSpec{
	URI:         "qauto://cars/brands/{brand_id}",
	Name:        "car_brand",
	Title:       "Car brand models",
	Description: "One brand with its models, by the brand's id or name.",
	MIMEType:    "application/json",
}, toolkit.Suggest("brand_id", handlers.completeBrand))

func (h handlers) readBrand(idOrName string) (string, error) {
	brand, err := h.catalog.FindBrand(0, idOrName)
	if err != nil {
		return "", err
	}
	return toolkit.JSON(h.entryOf(brand))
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

func (h handlers) entryOf(brand models.Brand) brandEntry {
	entry := brandEntry{CarBrandID: brand.ID, Brand: brand.Title, Models: []modelEntry{}}
	for _, model := range h.catalog.ModelsOf(brand) {
		entry.Models = append(entry.Models, modelEntry{CarModelID: model.ID, Model: model.Title})
	}
	return entry
}

// completeBrand offers names, which mean more to a person, until a digit is typed.
func (h handlers) completeBrand(_ context.Context, _ models.Caller, typed string) (choices []string) {
	for _, brand := range h.catalog.All().Brands {
		choices = append(choices, brand.Title)
		if typed != "" {
			choices = append(choices, brand.ID.String())
		}
	}
	return choices
}
