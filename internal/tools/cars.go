package tools

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"qauto-mcp/internal/logbook"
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
	Effect:  toolkit.Adds, // not AddsOnce, because of allowDuplicate
	Options: toolkit.Options{
		Statuses: []toolkit.Status{statusAdded, statusAlreadyExists},
		Wrapper:  "car", // a Pydantic model as the one parameter gives {"car": {...}}
		WithoutLogbook: toolkit.ShortForm[shortAddCarArgs](
			"Add one car to the user's garage, by brand and model names or by ids from qauto://cars/catalog. " +
				"The same model at the same mileage gives already_exists, so a retry is safe. To change a car use update_car.",
		),
	},
})

type addCarArgs struct {
	shortAddCarArgs
	models.CarDetailsInput
}

// shortAddCarArgs are the arguments that are offered without the logbook.
type shortAddCarArgs struct {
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
	car, err := h.garage.AddCar(ctx, caller, garage.NewCar{
		Model: catalog.Query{
			BrandID: args.CarBrandID, ModelID: args.CarModelID, Brand: args.Brand, Model: args.Model,
		},
		Custom:         args.Custom || h.needsNoCustom(args.Brand),
		Mileage:        args.Mileage,
		AllowDuplicate: args.AllowDuplicate,
		Details:        args.CarDetailsInput,
	})
	if err != nil {
		return nil, err
	}
	result := toolkit.OK(car.Car, "Added %s.", wording.Car(car.Car, car.Units)).As(statusAdded)
	if car.Existed {
		result = toolkit.OK(car.Car, "The garage already has %s, so nothing was added. For a second one, set allowDuplicate.",
			wording.Car(car.Car, car.Units)).As(statusAlreadyExists)
	}
	if len(car.NotStored) > 0 {
		result.Message += " Not stored: " + strings.Join(car.NotStored, ", ") + "."
		result.Advise("update_car", "To give this car those, call update_car.")
	}
	return &addCarResult{Result: *result, CarID: car.ID.String()}, nil
}

// needsNoCustom is true for a brand such as Skoda. A logbook is for any car, so only a likely typo has to be confirmed.
func (h handlers) needsNoCustom(brand string) bool { return h.logbook && h.catalog.IsOtherBrand(brand) }

var _ = declare(handlers.getCars, toolkit.Spec{
	Name:  "get_cars",
	Title: "List user cars",
	Description: "List the cars in the user's garage, with ids and mileage in the account's unit. " +
		"For fuel use and costs use get_fuel_report.",
	Toolset: models.CarTools,
	Effect:  toolkit.Reads,
})

func (h handlers) getCars(ctx context.Context, caller models.Caller, _ noArgs) (*toolkit.Result[[]models.Car], error) {
	cars, err := h.garage.Cars(ctx, caller)
	if err != nil {
		return nil, err
	}
	return toolkit.OK(cars, "The garage has %s.", words.Count(len(cars), "car")), nil
}

var _ = declare(handlers.updateCar, toolkit.Spec{
	Name:        "update_car",
	Title:       "Change a car",
	Description: "Change a car, or mark it sold. Give only what changes. A fill or cost raises its mileage by itself.",
	Toolset:     models.CarTools,
	Effect:      toolkit.Changes,
	Options: toolkit.Options{
		WithoutLogbook: toolkit.ShortForm[shortUpdateCarArgs](
			"Change a car's mileage, brand and model, or start date. Give only what changes. " +
				"Mileage can only go up. A fill logged with add_expense raises it by itself.",
		),
	},
})

type updateCarArgs struct {
	Car string `json:"car,omitempty" mistaken:"carId,id" jsonschema:"Car id or name; optional with one car."`
	carValues
	models.CarDetailsInput
	SoldOn models.Date `json:"soldOn,omitempty" jsonschema:"Day it was sold."`
	Force  bool        `json:"force,omitempty" jsonschema:"Lower a mistyped mileage."`
	clearing
}

type shortUpdateCarArgs struct {
	requiredCar
	carValues
}

type carValues struct {
	Mileage    *models.Mileage `json:"mileage,omitempty" mistaken:"odometer" jsonschema:"New odometer reading."`
	Brand      string          `json:"brand,omitempty" mistaken:"make,carBrandId" jsonschema:"New brand name."`
	Model      string          `json:"model,omitempty" mistaken:"carModelId" jsonschema:"New model name."`
	Custom     bool            `json:"custom,omitempty" jsonschema:"Allow a name outside the catalog."`
	OwnedSince models.Date     `json:"ownedSince,omitempty" mistaken:"carCreatedAt" jsonschema:"Day the user got the car; not after its first fill."`
}

func (h handlers) updateCar(
	ctx context.Context, caller models.Caller, args updateCarArgs,
) (*toolkit.Result[models.Car], error) {
	car, err := h.garage.UpdateCar(ctx, caller, args.Car, garage.CarUpdate{
		Mileage: args.Mileage, Brand: args.Brand, Model: args.Model, OwnedSince: args.OwnedSince,
		Details: args.CarDetailsInput, SoldOn: args.SoldOn, Clear: args.Clear,
		Custom: args.Custom || h.needsNoCustom(args.Brand), Force: args.Force,
	})
	if errors.As(err, new(logbook.MileageFalls)) && h.keepsLogbook() {
		return nil, models.Explain(err, "If the car's own mileage was mistyped, set force.")
	}
	if err != nil {
		return nil, err
	}
	message := fmt.Sprintf("The car is now %s, owned since %s.", wording.Car(car.Car, car.Units), car.CarCreatedAt.Date())
	return toolkit.OK(car.Car, "%s", words.Sentences(message, wording.Notes(car.Notes))), nil
}

var _ = declare(handlers.deleteCar, toolkit.Spec{
	Name:  "delete_car",
	Title: "Delete a car",
	Description: "Delete a car. One that has records is refused unless withExpenses is set. " +
		"To keep a sold car's history use update_car.",
	Toolset: models.CarTools,
	Effect:  toolkit.Removes,
	Options: toolkit.Options{
		WithoutLogbook: toolkit.ShortForm[deleteCarArgs](
			"Delete a car for good. A car that has fills is refused, with their count, unless withExpenses is set.",
		),
	},
})

type deleteCarArgs struct {
	requiredCar
	WithExpenses bool `json:"withExpenses,omitempty" jsonschema:"Delete its records too. Ask the user first."`
}

func (h handlers) deleteCar(
	ctx context.Context, caller models.Caller, args deleteCarArgs,
) (*toolkit.Result[models.Car], error) {
	car, err := h.garage.DeleteCar(ctx, caller, args.Car, args.WithExpenses)
	if err != nil {
		return nil, err
	}
	result := toolkit.OK(car.Car, "Deleted %s (id %d) with %s.", car.Label(), car.ID, car.Records)
	return result.Advise("undo", undoAdvice(caller)), nil
}
