package tools

import (
	"context"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/catalog"
	"qauto-mcp/internal/services/garage"
	"qauto-mcp/internal/toolkit"
	"qauto-mcp/internal/wording"
	"qauto-mcp/internal/words"
)

var _ = declare(handlers.addCar, toolkit.Spec{
	Name:  "add_car",
	Title: "Add car to garage",
	Description: "Add one car of any brand to the user's garage, by names or by ids from qauto://cars/catalog. " +
		"The same model at the same mileage gives already_exists. To change a car use update_car.",
	Toolset: models.CarTools,
	Effect:  toolkit.Adds,
	Options: addCarOptions,
})

// addCarInput is the lecture's model, with names as another way to give the two ids.
type addCarInput struct {
	Brand      string         `json:"brand,omitempty" mistaken:"make" jsonschema:"Brand name: Audi."`
	Model      string         `json:"model,omitempty" jsonschema:"Model name: TT."`
	CarBrandID models.ID      `json:"carBrandId,omitempty" mistaken:"brandId" jsonschema:"Brand id, instead of brand."`
	CarModelID models.ID      `json:"carModelId,omitempty" mistaken:"modelId" jsonschema:"Model id, instead of model."`
	Mileage    models.Mileage `json:"mileage,omitempty" default:"0" mistaken:"odometer,initialMileage,currentMileage" jsonschema:"Odometer now, in the account's unit."`
}

type addCarArgs struct {
	addCarInput
	addCarExtras // in cars_extras.go, which a first reader can skip
}

type addCarResult struct {
	toolkit.Result[models.Car]
	CarID string `json:"car_id,omitempty" jsonschema:"Id of the car that was added or found."`
}

func (h handlers) addCar(ctx context.Context, caller models.Caller, args addCarArgs) (*addCarResult, error) {
	request := garage.NewCar{
		Model:   catalog.Query{BrandID: args.CarBrandID, ModelID: args.CarModelID, Brand: args.Brand, Model: args.Model},
		Mileage: args.Mileage,
	}
	car, err := h.garage.AddCar(ctx, caller, h.withExtras(request, args.addCarExtras))
	if err != nil {
		return nil, err
	}
	result := toolkit.OK(car.Car, "Added %s.", wording.Car(car.Car, car.Units)).As(statusAdded)
	if car.Existed {
		result = alreadyInGarage(car).As(statusAlreadyExists)
	}
	return &addCarResult{Result: *result, CarID: car.ID.String()}, nil
}

var _ = declare(handlers.getCars, toolkit.Spec{
	Name:  "get_cars",
	Title: "List user cars",
	Description: "List the cars in the user's garage, with ids and mileage in the account's unit. " +
		"For fuel use and costs use get_fuel_report.",
	Toolset: models.CarTools,
	Effect:  toolkit.Reads,
})

func (h handlers) getCars(ctx context.Context, caller models.Caller, _ noArgs) (*toolkit.Result[[]listedCar], error) {
	cars, err := h.garage.Cars(ctx, caller)
	if err != nil {
		return nil, err
	}
	listed, err := withFiles(ctx, h, caller, cars, listCar)
	if err != nil {
		return nil, err
	}
	return toolkit.OK(listed, "The garage has %s.", words.Count(len(cars), "car")), nil
}
