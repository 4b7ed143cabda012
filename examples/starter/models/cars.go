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

// Car is a car in the user's garage.
type Car struct {
	ID      int    `json:"id" jsonschema:"The car's id."`
	Brand   string `json:"brand" jsonschema:"The brand's name."`
	Model   string `json:"model" jsonschema:"The model's name."`
	Mileage int    `json:"mileage" jsonschema:"The latest odometer reading, in the account's unit."`
}

// Brand is an entry of the catalog. Its ids have the names that add_car takes.
type Brand struct {
	ID     int    `json:"carBrandId"`
	Name   string `json:"brand"`
	Models []struct {
		ID   int    `json:"carModelId"`
		Name string `json:"model"`
	} `json:"models"`
}
