package tools

import (
	"context"
	"fmt"
	"strings"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/toolkit"
)

// What the logbook adds to the tools of cars.go.

// clearing is how an update_ tool empties fields.
type clearing struct {
	Clear models.FieldNames `json:"clear,omitempty" jsonschema:"Fields to empty, comma-separated."`
}

var _ = widen(handlers.addAnyCar, "add_car", "Add one car of any brand to the user's garage, by names or by ids from qauto://cars/catalog. "+
	"The same model at the same mileage gives already_exists. To change a car use update_car.")

type addAnyCarArgs struct {
	addCarArgs
	Custom bool `json:"custom,omitempty" jsonschema:"Allow a model that the catalog lacks."`
	models.CarDetailsInput
}

func (h handlers) addAnyCar(ctx context.Context, caller models.Caller, args addAnyCarArgs) (*addCarResult, error) {
	request := args.newCar()
	request.Details, request.Custom = args.CarDetailsInput, args.Custom || h.catalog.IsOtherBrand(args.Brand)
	return h.addNewCar(ctx, caller, request)
}

var _ = widen(handlers.updateCarDetails, "update_car", "Change a car, or mark it sold. Give only what changes. A fill or cost raises its mileage by itself.")

type updateCarDetailsArgs struct {
	updateCarArgs
	Car string `json:"car,omitempty" mistaken:"carId,id" jsonschema:"Car id or name; optional with one car."`
	models.CarDetailsInput
	SoldOn models.Date `json:"soldOn,omitempty" jsonschema:"Day it was sold."`
	Force  bool        `json:"force,omitempty" jsonschema:"Lower a mistyped mileage."`
	clearing
}

func (h handlers) updateCarDetails(ctx context.Context, caller models.Caller, args updateCarDetailsArgs) (*toolkit.Result[models.Car], error) {
	update := args.update()
	update.Details, update.SoldOn, update.Force, update.Clear = args.CarDetailsInput, args.SoldOn, &args.Force, args.Clear
	update.Car, update.Custom = args.Car, args.Custom || h.catalog.IsOtherBrand(args.Brand)
	return h.changeCar(ctx, caller, update)
}

var _ = widen(handlers.deleteCar, "delete_car", "Delete a car. One that has records is refused unless withExpenses is set. To keep a sold car's history use update_car.")

// describeDetails is empty, or starts with a space.
func describeDetails(details models.CarDetails) string {
	var facts []string
	add := func(known bool, fact string) {
		if known {
			facts = append(facts, fact)
		}
	}
	add(details.Year != 0, fmt.Sprint(details.Year))
	add(details.Plate != "", "plate "+details.Plate)
	add(details.Fuel != "", "runs on "+details.Fuel.Label())
	add(details.FillsToFull, "always filled to full")
	add(details.SoldOn != "", "sold on "+string(details.SoldOn))
	if facts == nil {
		return ""
	}
	return " (" + strings.Join(facts, ", ") + ")"
}
