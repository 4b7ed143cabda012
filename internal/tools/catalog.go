package tools

import (
	"context"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/catalog"
	"qauto-mcp/internal/toolkit"
	"qauto-mcp/internal/words"
)

var _ = declare(handlers.getBrands, toolkit.Spec{
	Name:        "get_brands",
	Title:       "List car brands",
	Description: "List the brands in QAuto's catalog, with ids. For the user's own cars use get_cars.",
	Toolset:     models.CarTools,
	Effect:      toolkit.Reads,
	Options:     toolkit.Options{NeedsNoAccount: true},
})

func (h handlers) getBrands(context.Context, models.Caller, noArgs) (*toolkit.Result[[]models.Brand], error) {
	brands := h.catalog.All().Brands
	return toolkit.OK(brands, "The catalog has %s.", words.Count(len(brands), "brand")), nil
}

var _ = declare(handlers.getModels, toolkit.Spec{
	Name:        "get_models",
	Title:       "List car models",
	Description: "List the models in QAuto's catalog, with ids: all of them, or one brand's.",
	Toolset:     models.CarTools,
	Effect:      toolkit.Reads,
	Options:     toolkit.Options{NeedsNoAccount: true},
})

type getModelsArgs struct {
	CarBrandID models.ID `json:"carBrandId,omitempty" mistaken:"brandId" jsonschema:"Brand id."`
	Brand      string    `json:"brand,omitempty" mistaken:"make" jsonschema:"Brand name, instead of the id."`
}

func (h handlers) getModels(
	_ context.Context, _ models.Caller, args getModelsArgs,
) (*toolkit.Result[[]models.Model], error) {
	if args == (getModelsArgs{}) {
		all := h.catalog.All().Models
		return toolkit.OK(all, "The catalog has %s.", words.Count(len(all), "model")), nil
	}
	brand, err := h.catalog.FindBrand(args.CarBrandID, args.Brand)
	if err != nil {
		return nil, err
	}
	ofBrand := h.catalog.ModelsOf(brand)
	return toolkit.OK(ofBrand, "%s has %s.", brand.Title, words.Count(len(ofBrand), "model")), nil
}

var _ = declare(handlers.findManuals, toolkit.Spec{
	Name:        "find_manuals",
	Title:       "Find repair manuals",
	Description: "Find PDF repair manuals for a car, or for a brand and model.",
	Toolset:     models.CarTools,
	Effect:      toolkit.Reads,
})

type findManualsArgs struct {
	optionalCar
	Brand string `json:"brand,omitempty" mistaken:"make,carBrandId" jsonschema:"Catalog brand, instead of car."`
	Model string `json:"model,omitempty" mistaken:"carModelId" jsonschema:"Its model."`
	Query string `json:"query,omitempty" mistaken:"search,q" jsonschema:"English words of the title: spark plugs."`
}

func (h handlers) findManuals(
	ctx context.Context, caller models.Caller, args findManualsArgs,
) (*toolkit.Result[[]models.Manual], error) {
	search, err := h.garage.FindManuals(ctx, caller, args.Car, catalog.Query{Brand: args.Brand, Model: args.Model},
		args.Query)
	if err != nil {
		return nil, err
	}
	result := toolkit.OK(search.Matches, "Found %s for %s.", words.Count(len(search.Matches), "manual"), search.Model)
	if len(search.Matches) == 0 && len(search.All) > 0 {
		result.Message = "No title matches the query. The manuals for " + search.Model + ": " + words.List(search.All,
			func(manual models.Manual) string { return manual.Title }) + "."
	}
	if search.Partial {
		result.Message += " The local garage's list is partial, and its links lead to hosted QAuto."
	}
	return result, nil
}
