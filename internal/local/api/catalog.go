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

// carOfCatalog returns a car that has only its brand and model.
func carOfCatalog(brandID, modelID models.ID) (models.Car, error) {
	brand, found := findBrand(brandID)
	if !found {
		return models.Car{}, notFound("Brand not found")
	}
	model, found := findModel(modelID)
	if !found || model.CarBrandID != brand.ID {
		return models.Car{}, notFound("Model not found")
	}
	return models.Car{
		CarBrandID: brand.ID, Brand: brand.Title, Logo: brand.LogoFilename, CarModelID: model.ID, Model: model.Title,
	}, nil
}

func listBrands(*request) (any, error) { return data.Catalog.Brands, nil }

func getBrand(r *request) (any, error) {
	if brand, found := findBrand(r.id()); found {
		return brand, nil
	}
	return nil, notFound("No car brands found with this id")
}

func listModels(r *request) (any, error) {
	query, err := r.query("carBrandId")
	if err != nil {
		return nil, err
	}
	matching := lists.Filter(data.Catalog.Models,
		func(model models.Model) bool { return query.matches("carBrandId", model.CarBrandID) })
	if len(matching) == 0 {
		return nil, notFound("No car models found")
	}
	return matching, nil
}

func getModel(r *request) (any, error) {
	if model, found := findModel(r.id()); found {
		return model, nil
	}
	return nil, notFound("No car models found with this id")
}

const instructionsPerPage = 8

func listInstructions(r *request) (any, error) {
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

func getInstruction(r *request) (any, error) {
	id := r.id()
	if instruction, found := lists.Find(data.Instructions, func(i models.Instruction) bool { return i.ID == id }); found {
		return instruction, nil
	}
	return nil, notFound("Instruction not found")
}
