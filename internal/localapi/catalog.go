package localapi

import (
	"encoding/json"
	"errors"

	"qauto-mcp/data"
	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
)

// catalog is the part of the API that is the same for everyone.
type catalog struct {
	models.Catalog
	instructions []models.Instruction
}

func bundledCatalog() catalog {
	var c catalog
	if err := errors.Join(json.Unmarshal(data.CarCatalog, &c.Catalog), json.Unmarshal(data.Instructions, &c.instructions)); err != nil {
		panic(err) // the files are part of the binary
	}
	return c
}

func (c catalog) brand(id models.ID) (models.Brand, bool) {
	return lists.Find(c.Brands, func(brand models.Brand) bool { return brand.ID == id })
}

func (c catalog) model(id models.ID) (models.Model, bool) {
	return lists.Find(c.Models, func(model models.Model) bool { return model.ID == id })
}

// setModel gives a car a brand and a model from the catalog. On an error the car is unchanged.
func (c catalog) setModel(car *models.Car, brandID, modelID int64) error {
	brand, found := c.brand(models.ID(brandID))
	if !found {
		return notFound("Brand not found")
	}
	model, found := c.model(models.ID(modelID))
	if !found || model.CarBrandID != brand.ID {
		return notFound("Model not found")
	}
	car.CarBrandID, car.Brand, car.Logo = brand.ID, brand.Title, brand.LogoFilename
	car.CarModelID, car.Model = model.ID, model.Title
	return nil
}

func (a *API) listBrands(*request) (any, error) { return a.catalog.Brands, nil }

func (a *API) getBrand(r *request) (any, error) {
	if brand, found := a.catalog.brand(r.id()); found {
		return brand, nil
	}
	return nil, notFound("No car brands found with this id")
}

func (a *API) listModels(r *request) (any, error) {
	query, err := r.query("carBrandId")
	return lists.Filter(a.catalog.Models, func(model models.Model) bool { return query.matches("carBrandId", model.CarBrandID) }), err
}

func (a *API) getModel(r *request) (any, error) {
	if model, found := a.catalog.model(r.id()); found {
		return model, nil
	}
	return nil, notFound("No car models found with this id")
}

const instructionsPerPage = 8

func (a *API) listInstructions(r *request) (any, error) {
	query, err := r.query("carBrandId", "carModelId", "page")
	if err != nil {
		return nil, err
	}
	matching := lists.Filter(a.catalog.instructions, func(i models.Instruction) bool {
		return query.matches("carBrandId", i.CarBrandID) && query.matches("carModelId", i.CarModelID)
	})
	number, page := query.page(instructionsPerPage)
	end := min(page.Offset+page.Limit, int64(len(matching)))
	return paged{matching[min(page.Offset, end):end], number, len(matching)}, nil
}

func (a *API) getInstruction(r *request) (any, error) {
	id := r.id()
	if instruction, found := lists.Find(a.catalog.instructions, func(i models.Instruction) bool { return i.ID == id }); found {
		return instruction, nil
	}
	return nil, notFound("Instruction not found")
}
