package tools

import (
	"strings"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/catalog"
	"qauto-mcp/internal/services/garage"
	"qauto-mcp/internal/toolkit"
	"qauto-mcp/internal/wording"
)

// What add_car has beyond the lecture: the logbook's details, a shorter form for hosted QAuto, and two guards.

var addCarOptions = toolkit.Options{
	Statuses: []toolkit.Status{statusAdded, statusAlreadyExists},
	Wrapper:  "car", // a Pydantic model as the one parameter gives {"car": {...}}
	WithoutLogbook: toolkit.ShortForm[shortAddCarArgs](
		"Add one car to the user's garage, by brand and model names or by ids from qauto://cars/catalog. " +
			"The same model at the same mileage gives already_exists, so a retry is safe. To change a car use update_car.",
	),
}

type addCarExtras struct {
	addCarOverrides
	models.CarDetailsInput
}

// addCarOverrides lift the guards. Because of AllowDuplicate, the tool's effect is Adds and not AddsOnce.
type addCarOverrides struct {
	Custom         bool `json:"custom,omitempty" jsonschema:"Allow a car outside the catalog (local garage only)."`
	AllowDuplicate bool `json:"allowDuplicate,omitempty" jsonschema:"Add it even if the same car exists."`
}

// shortAddCarArgs are the arguments that are offered without the logbook.
type shortAddCarArgs struct {
	addCarInput
	addCarOverrides
}

func (h handlers) withExtras(request garage.NewCar, extras addCarExtras) garage.NewCar {
	request.Custom = extras.Custom || h.needsNoCustom(request.Model)
	request.AllowDuplicate = extras.AllowDuplicate
	request.Details = extras.CarDetailsInput
	return request
}

// needsNoCustom is true for a Skoda or a Ford F-150. A logbook is for any car, so only a likely typo must be confirmed.
func (h handlers) needsNoCustom(name catalog.Query) bool {
	return h.logbook && h.catalog.IsOutside(name)
}

func alreadyInGarage(car garage.SavedCar) *toolkit.Result[models.Car] {
	const format = "The garage already has %s, so nothing was added. For a second one, set allowDuplicate."
	result := toolkit.OK(car.Car, format, wording.Car(car.Car, car.Units))
	if len(car.NotStored) > 0 {
		result.Message += " Not stored: " + strings.Join(car.NotStored, ", ") + "."
		result.Advise("update_car", "To give this car those, call update_car.")
	}
	return result
}
