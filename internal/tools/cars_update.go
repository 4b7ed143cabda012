package tools

import (
	"context"
	"errors"
	"fmt"

	"qauto-mcp/internal/logbook"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/catalog"
	"qauto-mcp/internal/services/garage"
	"qauto-mcp/internal/toolkit"
	"qauto-mcp/internal/wording"
	"qauto-mcp/internal/words"
)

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
	Car string `json:"car,omitempty" mistaken:"carId,id" jsonschema:"Id or name; optional with one car."`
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
	OwnedSince models.Date     `json:"ownedSince,omitempty" mistaken:"carCreatedAt" jsonschema:"Day the user got it."`
}

func (h handlers) updateCar(
	ctx context.Context, caller models.Caller, args updateCarArgs,
) (*toolkit.Result[models.Car], error) {
	car, err := h.garage.UpdateCar(ctx, caller, args.Car, garage.CarUpdate{
		Mileage: args.Mileage, Brand: args.Brand, Model: args.Model, OwnedSince: args.OwnedSince,
		Details: args.CarDetailsInput, SoldOn: args.SoldOn, Clear: args.Clear,
		Custom: args.Custom || h.needsNoCustom(catalog.Query{Brand: args.Brand, Model: args.Model}), Force: args.Force,
	})
	if errors.As(err, new(logbook.MileageFalls)) && h.keepsLogbook() {
		return nil, models.Explain(err, "If the car's own mileage was mistyped, set force.")
	}
	if err != nil {
		return nil, err
	}
	message := fmt.Sprintf("The car is now %s, owned since %s.", wording.Car(car.Car, car.Units), car.CarCreatedAt.Date())
	result := toolkit.OK(car.Car, "%s", words.Sentences(message, wording.Notes(car.Notes)))
	return result.Tell(models.FactsOf(car.ID, car.Notes...)...), nil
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
