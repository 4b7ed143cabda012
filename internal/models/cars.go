package models

import "fmt"

// Brand is a make in QAuto's catalog.
type Brand struct {
	ID           ID     `json:"id" jsonschema:"Brand id: a car's carBrandId."`
	Title        string `json:"title" jsonschema:"Brand name."`
	LogoFilename string `json:"logoFilename" jsonschema:"Logo file name."`
}

// Model is a model in QAuto's catalog.
type Model struct {
	ID         ID     `json:"id" jsonschema:"Model id: a car's carModelId."`
	CarBrandID ID     `json:"carBrandId" jsonschema:"Id of its brand."`
	Title      string `json:"title" jsonschema:"Model name."`
}

// Catalog is every brand and model, each in order of id.
type Catalog struct {
	Brands []Brand `json:"brands"`
	Models []Model `json:"models"`
}

// Car is a car in a garage.
type Car struct {
	ID               ID        `json:"id" jsonschema:"Car id."`
	CarBrandID       ID        `json:"carBrandId" jsonschema:"Brand id; 0 for a custom car."`
	CarModelID       ID        `json:"carModelId" jsonschema:"Model id; 0 for a custom car."`
	InitialMileage   Mileage   `json:"initialMileage" jsonschema:"Reading at which its log starts."`
	UpdatedMileageAt Timestamp `json:"updatedMileageAt" jsonschema:"When mileage last changed, UTC."`
	CarCreatedAt     Timestamp `json:"carCreatedAt" jsonschema:"When its log starts, UTC."`
	Mileage          Mileage   `json:"mileage" jsonschema:"Present odometer reading."`
	Brand            string    `json:"brand" jsonschema:"Brand name."`
	Model            string    `json:"model" jsonschema:"Model name."`
	Logo             string    `json:"logo" jsonschema:"Logo file name."`
}

// Name is what people call the car: "Audi TT".
func (c Car) Name() string { return c.Brand + " " + c.Model }

// Describe tells a car from others of the same name: "Audi TT (id 1001, at 84000)".
func (c Car) Describe() string { return fmt.Sprintf("%s (id %d, at %d)", c.Name(), c.ID, c.Mileage) }

// StartingBefore returns the car with its log starting before an expense, as QAuto demands.
func (c Car) StartingBefore(expense Expense) Car {
	if expense.ReportedAt < c.CarCreatedAt.Date() {
		c.CarCreatedAt = TimestampOf(expense.ReportedAt.Time())
	}
	c.InitialMileage = min(c.InitialMileage, expense.Mileage-1)
	return c
}

// Custom reports whether the car is outside the catalog.
func (c Car) Custom() bool { return c.CarModelID == 0 }

// CustomName is the brand or the model of a car outside the catalog.
type CustomName string

// Length is the local garage's.
func (CustomName) Length() Range { return Range{1, 60} }

// Manual is a link to a repair manual.
type Manual struct {
	Title string `json:"title" jsonschema:"The job and the model."`
	URL   string `json:"url" jsonschema:"Link to the PDF."`
}

// Instruction is QAuto's record of a repair manual.
type Instruction struct {
	ID          ID     `json:"id"`
	CarBrandID  ID     `json:"carBrandId"`
	CarModelID  ID     `json:"carModelId"`
	Filename    string `json:"filename"`
	Description string `json:"description"`
}
