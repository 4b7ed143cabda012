package models

import "github.com/google/jsonschema-go/jsonschema"

// AddCarRequest is the input of add_car, and the body of POST /cars.
type AddCarRequest struct {
	CarBrandID int `json:"carBrandId" jsonschema:"The brand's id in qauto://cars/catalog."`
	CarModelID int `json:"carModelId" jsonschema:"The id of one of that brand's models."`
	Mileage    int `json:"mileage" jsonschema:"The odometer now, in the account's unit."`
}

// AddCarSchema adds the limits, which tags cannot say. The SDK checks each call against them.
func AddCarSchema() *jsonschema.Schema {
	schema := Schema[AddCarRequest]()
	schema.Properties["carBrandId"].Minimum = new(1.0)
	schema.Properties["carModelId"].Minimum = new(1.0)
	mileage := schema.Properties["mileage"]
	mileage.Minimum, mileage.Maximum, mileage.Default = new(0.0), new(999_999.0), []byte("0")
	// Mileage has no omitempty, because QAuto needs a 0 to be sent. So it is made optional here.
	schema.Required = []string{"carBrandId", "carModelId"}
	return schema
}

// AddCarResult is the output of add_car.
type AddCarResult struct {
	Status  string `json:"status" jsonschema:"Result of the operation."`
	CarID   int    `json:"car_id" jsonschema:"The id of the new car, or of the one that was there."`
	Message string `json:"message" jsonschema:"What happened."`
}

// AddCarResultSchema adds the statuses, as Literal does in Python.
func AddCarResultSchema() *jsonschema.Schema {
	schema := Schema[AddCarResult]()
	schema.Properties["status"].Enum = []any{"added", "already_exists", "error"}
	return schema
}

// Car is a car in the user's garage.
type Car struct {
	ID      int    `json:"id" jsonschema:"The car's id."`
	BrandID int    `json:"carBrandId" jsonschema:"The brand's id in the catalog."`
	ModelID int    `json:"carModelId" jsonschema:"The model's id in the catalog."`
	Brand   string `json:"brand" jsonschema:"The brand's name."`
	Model   string `json:"model" jsonschema:"The model's name."`
	Mileage int    `json:"mileage" jsonschema:"The latest odometer reading, in the account's unit."`
}
