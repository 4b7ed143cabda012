package services

import (
	"encoding/json"
	"fmt"

	"qauto-starter/data"
	"qauto-starter/models"
)

// Catalog is the brands and models that QAuto accepts.
type Catalog []models.Brand

// LoadCatalog reads the file that is built into the program.
func LoadCatalog() (Catalog, error) {
	var catalog Catalog
	if err := json.Unmarshal(data.CarCatalog, &catalog); err != nil {
		return nil, fmt.Errorf("reading car_catalog.json: %w", err)
	}
	return catalog, nil
}

// Brand finds a brand by its id.
func (c Catalog) Brand(id int) (brand models.Brand, found bool) {
	for _, brand := range c {
		if brand.ID == id {
			return brand, true
		}
	}
	return models.Brand{}, false
}
