package tools

import (
	"context"
	"fmt"
	"strings"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/catalog"
	"qauto-mcp/internal/services/garage"
	"qauto-mcp/internal/toolkit"
	"qauto-mcp/internal/wording"
)

// The three ways in which a tool takes a car.
type (
	requiredCar struct {
		Car string `json:"car" mistaken:"carId,id" jsonschema:"Car id, or a name such as BMW X5."`
	}
	optionalCar struct {
		Car string `json:"car,omitempty" mistaken:"carId,carName" jsonschema:"Car id or name; optional with one car."`
	}
	carFilter struct {
		Car string `json:"car,omitempty" mistaken:"carId,carName,vehicle" jsonschema:"Car id or name; all cars if omitted."`
	}
)

var _ = declare(handlers.addCar, toolkit.Spec{
	Name:  "add_car",
	Title: "Add car to garage",
	Description: "Add one car to the user's garage, by brand and model names or by ids from qauto://cars/catalog. " +
		"The same model at the same mileage gives already_exists, so a retry is safe. To change a car use update_car.",
	Toolset: models.CarTools,
	Effect:  toolkit.Adds, // not AddsOnce, because of allowDuplicate
	Options: toolkit.Options{
		Statuses: []toolkit.Status{statusAdded, statusAlreadyExists},
		Wrapper:  "car", // a Pydantic model as the one parameter gives {"car": {...}}
	},
})

type addCarArgs struct {
	Brand          string         `json:"brand,omitempty" mistaken:"make" jsonschema:"Brand name: Audi."`
	Model          string         `json:"model,omitempty" jsonschema:"Model name: TT."`
	CarBrandID     models.ID      `json:"carBrandId,omitempty" mistaken:"brandId" jsonschema:"Brand id, instead of brand."`
	CarModelID     models.ID      `json:"carModelId,omitempty" mistaken:"modelId" jsonschema:"Model id, instead of model."`
	Mileage        models.Mileage `json:"mileage,omitempty" default:"0" mistaken:"odometer,initialMileage,currentMileage" jsonschema:"Odometer now, in the account's unit."`
	Custom         bool           `json:"custom,omitempty" jsonschema:"Allow a car outside the catalog (local garage only)."`
	AllowDuplicate bool           `json:"allowDuplicate,omitempty" jsonschema:"Add it even if the same car exists."`
}

type addCarResult struct {
	toolkit.Result[models.Car]
	CarID string `json:"car_id,omitempty" jsonschema:"Id of the car that was added or found."`
}

func (h handlers) addCar(ctx context.Context, caller models.Caller, args addCarArgs) (*addCarResult, error) {
	return h.addNewCar(ctx, caller, args.newCar())
}

func (args addCarArgs) newCar() garage.NewCar {
	return garage.NewCar{
		Model:  catalog.Query{BrandID: args.CarBrandID, ModelID: args.CarModelID, Brand: args.Brand, Model: args.Model},
		Custom: args.Custom, Mileage: args.Mileage, AllowDuplicate: args.AllowDuplicate,
	}
}

func (h handlers) addNewCar(ctx context.Context, caller models.Caller, request garage.NewCar) (*addCarResult, error) {
	car, err := h.garage.AddCar(ctx, caller, request)
	if err != nil {
		return nil, err
	}
	result := toolkit.OK(car.Car, "Added %s.", describeCar(car)).As(statusAdded)
	if car.Existed {
		result = toolkit.OK(car.Car, "The garage already has %s, so nothing was added. For a second one, set allowDuplicate.", describeCar(car)).As(statusAlreadyExists)
	}
	if len(car.NotStored) > 0 {
		result.Message += " Not stored: " + strings.Join(car.NotStored, ", ") + "."
		result.Advise("To give this car those, call update_car.")
	}
	return &addCarResult{Result: *result, CarID: car.ID.String()}, nil
}

var _ = declare(handlers.getCars, toolkit.Spec{
	Name:        "get_cars",
	Title:       "List user cars",
	Description: "List the cars in the user's garage, with ids and mileage in the account's unit. For fuel use and costs use get_fuel_report.",
	Toolset:     models.CarTools,
	Effect:      toolkit.Reads,
})

func (h handlers) getCars(ctx context.Context, caller models.Caller, _ noArgs) (*toolkit.Result[[]models.Car], error) {
	cars, err := h.garage.Cars(ctx, caller)
	if err != nil {
		return nil, err
	}
	return toolkit.OK(cars, "The garage has %s.", wording.Count(len(cars), "car")), nil
}

var _ = declare(handlers.updateCar, toolkit.Spec{
	Name:        "update_car",
	Title:       "Change a car",
	Description: "Change a car's mileage, brand and model, or start date. Give only what changes. Mileage can only go up. A fill logged with add_expense raises it by itself.",
	Toolset:     models.CarTools,
	Effect:      toolkit.Changes,
})

type updateCarArgs struct {
	requiredCar
	Mileage    *models.Mileage `json:"mileage,omitempty" mistaken:"odometer" jsonschema:"New odometer reading."`
	Brand      string          `json:"brand,omitempty" mistaken:"make,carBrandId" jsonschema:"New brand name."`
	Model      string          `json:"model,omitempty" mistaken:"carModelId" jsonschema:"New model name."`
	Custom     bool            `json:"custom,omitempty" jsonschema:"Allow a name outside the catalog."`
	OwnedSince models.Date     `json:"ownedSince,omitempty" mistaken:"carCreatedAt" jsonschema:"Day the user got the car; not after its first fill."`
}

func (h handlers) updateCar(ctx context.Context, caller models.Caller, args updateCarArgs) (*toolkit.Result[models.Car], error) {
	return h.changeCar(ctx, caller, args.update())
}

func (args updateCarArgs) update() garage.CarUpdate {
	return garage.CarUpdate{Car: args.Car, Mileage: args.Mileage, Brand: args.Brand, Model: args.Model, Custom: args.Custom, OwnedSince: args.OwnedSince}
}

func (h handlers) changeCar(ctx context.Context, caller models.Caller, update garage.CarUpdate) (*toolkit.Result[models.Car], error) {
	car, err := h.garage.UpdateCar(ctx, caller, update)
	if err != nil {
		return nil, err
	}
	result := toolkit.OK(car.Car, "The car is now %s, owned since %s.", describeCar(car), car.CarCreatedAt.Date())
	if car.Jump > 0 {
		result.Message += fmt.Sprintf(" That is %d more than before, so check it for a typo.", car.Jump)
	}
	return result, nil
}

var _ = declare(handlers.deleteCar, toolkit.Spec{
	Name:        "delete_car",
	Title:       "Delete a car",
	Description: "Delete a car for good. A car that has fills is refused, with their count, unless withExpenses is set.",
	Toolset:     models.CarTools,
	Effect:      toolkit.Removes,
})

type deleteCarArgs struct {
	requiredCar
	WithExpenses bool `json:"withExpenses,omitempty" jsonschema:"Delete its records too. Ask the user first."`
}

func (h handlers) deleteCar(ctx context.Context, caller models.Caller, args deleteCarArgs) (*toolkit.Result[models.Car], error) {
	car, err := h.garage.DeleteCar(ctx, caller, args.Car, args.WithExpenses)
	if err != nil {
		return nil, err
	}
	return toolkit.OK(car.Car, "Deleted %s (id %d) with %s.", car.Label(), car.ID, car.Records).Advise(h.undoAdvice()), nil
}

func describeCar(car garage.SavedCar) string {
	return strings.TrimSpace(fmt.Sprintf("%s at %d %s", car.Label(), car.Mileage, car.Units.Label())) + describeDetails(car.CarDetails)
}
