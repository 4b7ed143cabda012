package api

import (
	"qauto-mcp/data"
	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
)

func findBrand(id models.ID) (models.Brand, bool) {
	return lists.Find(data.Catalog.Brands, func(brand models.Brand) bool { return brand.ID == id })
}

func findModel(id models.ID) (models.Model, bool) {
	return lists.Find(data.Catalog.Models, func(model models.Model) bool { return model.ID == id })
}

// setModel gives a car a brand and a model from the catalog. On an error the car is unchanged.
func setModel(car *models.Car, brandID, modelID int64) error {
	brand, found := findBrand(models.ID(brandID))
	if !found {
		return notFound("Brand not found")
	}
	model, found := findModel(models.ID(modelID))
	if !found || model.CarBrandID != brand.ID {
		return notFound("Model not found")
	}
	car.CarBrandID, car.Brand, car.Logo = brand.ID, brand.Title, brand.LogoFilename
	car.CarModelID, car.Model = model.ID, model.Title
	return nil
}

func (a *API) listBrands(*request) (any, error) { return data.Catalog.Brands, nil }

func (a *API) getBrand(r *request) (any, error) {
	if brand, found := findBrand(r.id()); found {
		return brand, nil
	}
	return nil, notFound("No car brands found with this id")
}

func (a *API) listModels(r *request) (any, error) {
	query, err := r.query("carBrandId")
	if err != nil {
		return nil, err
	}
	matching := lists.Filter(data.Catalog.Models, func(model models.Model) bool { return query.matches("carBrandId", model.CarBrandID) })
	if len(matching) == 0 {
		return nil, notFound("No car models found")
	}
	return matching, nil
}

func (a *API) getModel(r *request) (any, error) {
	if model, found := findModel(r.id()); found {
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
	matching := lists.Filter(data.Instructions, func(i models.Instruction) bool {
		return query.matches("carBrandId", i.CarBrandID) && query.matches("carModelId", i.CarModelID)
	})
	number, page := query.page(instructionsPerPage)
	end := min(page.Offset+page.Limit, int64(len(matching)))
	return paged{items: matching[min(page.Offset, end):end], number: number, total: len(matching)}, nil
}

func (a *API) getInstruction(r *request) (any, error) {
	id := r.id()
	if instruction, found := lists.Find(data.Instructions, func(i models.Instruction) bool { return i.ID == id }); found {
		return instruction, nil
	}
	return nil, notFound("Instruction not found")
}
