package models

import (
	"cmp"
	"errors"
	"fmt"
)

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
	CarDetails
}

// CarDetails is what the logbook keeps of a car, and QAuto cannot.
type CarDetails struct {
	Nickname    string `json:"nickname,omitempty" jsonschema:"What the user calls it."`
	Plate       string `json:"plate,omitempty" jsonschema:"Number plate."`
	Year        Year   `json:"year,omitempty" jsonschema:"Model year."`
	Fuel        Fuel   `json:"fuel,omitempty" jsonschema:"Of its fills that name none."`
	FillsToFull bool   `json:"fillsToFull,omitempty" jsonschema:"Its unmarked fills are full ones."`
	SoldOn      Date   `json:"soldOn,omitempty" jsonschema:"Day it was sold."`
	VIN         string `json:"vin,omitempty" jsonschema:"Chassis number."`
	Note        Note   `json:"note,omitempty" jsonschema:"The user's note."`
}

// CarDetailsInput is what a user can say of a car, besides its model and mileage.
type CarDetailsInput struct {
	Nickname    string `json:"nickname,omitempty" jsonschema:"What the user calls it."`
	Plate       string `json:"plate,omitempty" mistaken:"licensePlate,registration" jsonschema:"Number plate."`
	Year        Year   `json:"year,omitempty" jsonschema:"Model year."`
	Fuel        Fuel   `json:"fuel,omitempty" mistaken:"fuelType" jsonschema:"Of its unmarked fills."`
	FillsToFull *bool  `json:"fillsToFull,omitempty" jsonschema:"Unmarked fills, past ones too, are full tanks."`
	VIN         string `json:"vin,omitempty" jsonschema:"Chassis number."`
	Note        Note   `json:"note,omitempty" mistaken:"comment,description" jsonschema:"Oil grade, tyre pressure; all of it each time."`
}

// AppliedTo returns a car's details with the given ones in their place.
func (in CarDetailsInput) AppliedTo(details CarDetails) CarDetails {
	details.Nickname = cmp.Or(in.Nickname, details.Nickname)
	details.Plate = cmp.Or(in.Plate, details.Plate)
	details.Year = cmp.Or(in.Year, details.Year)
	details.Fuel = cmp.Or(in.Fuel, details.Fuel)
	details.FillsToFull = Given(in.FillsToFull, details.FillsToFull)
	details.VIN = cmp.Or(in.VIN, details.VIN)
	details.Note = cmp.Or(in.Note, details.Note)
	return details
}

// Without returns the details with the named fields emptied.
func (d CarDetails) Without(names FieldNames) (CarDetails, error) {
	return ClearFields(d, names, "nickname", "plate", "year", "fuel", "fillsToFull", "soldOn", "vin", "note")
}

// Validate checks a car's details.
func (d CarDetails) Validate() error {
	if d.Fuel == AdBlue {
		return Errorf(InvalidInput, "No car runs on AdBlue. Give the car's fuel as diesel, and name adblue on those fills.")
	}
	return errors.Join(
		checkLine("nickname", d.Nickname),
		checkLine("plate", d.Plate),
		checkNumber("year", d.Year),
		checkChoice("fuel", d.Fuel),
		checkLine("vin", d.VIN),
		checkNote(d.Note),
	)
}

// KeptCar is a car as the local garage keeps it.
type KeptCar struct {
	Car
	// EnteredMileage is the last reading given for the car itself. Mileage falls back to it when a record is deleted.
	EnteredMileage Mileage `json:"enteredMileage"`
}

// Ref implements Record.
func (c Car) Ref() Ref { return Ref{CarKind, c.ID, c.ID} }

// Year is a car's model year.
type Year int

// Range starts with the first car.
func (Year) Range() Range { return Range{1886, 2100} }

// FuelOf returns the fuel of one of the car's fills. Litres are never the electricity or CNG that the car runs on.
func (c Car) FuelOf(fill Expense) Fuel {
	if fill.Fuel == "" && c.Fuel.Unit() == Liter {
		return c.Fuel
	}
	return fill.Fuel
}

// SameTank reports whether two of the car's fills went into one tank.
func (c Car) SameTank(a, b Expense) bool { return c.FuelOf(a).Tank() == c.FuelOf(b).Tank() }

// IsFull reports whether one of the car's fills left its tank full.
func (c Car) IsFull(fill Expense) bool { return fill.Full == Yes || fill.Full != No && c.FillsToFull }

// Name is what people call the car: "Audi TT".
func (c Car) Name() string { return c.Brand + " " + c.Model }

// Label is the name with the nickname, if the car has one: `Audi TT "Blue"`.
func (c Car) Label() string {
	if c.Nickname == "" {
		return c.Name()
	}
	return c.Name() + ` "` + c.Nickname + `"`
}

// Describe tells a car from others of the same name: "Audi TT (id 1001, at 84000)".
func (c Car) Describe() string {
	facts := fmt.Sprintf("id %d, at %d", c.ID, c.Mileage)
	if c.Plate != "" {
		facts += ", plate " + c.Plate
	}
	if c.SoldOn != "" {
		facts += ", sold"
	}
	return c.Label() + " (" + facts + ")"
}

// StartingBefore returns the car with its log starting before an expense, as QAuto demands.
func (c Car) StartingBefore(expense Expense) Car {
	if expense.ReportedAt < c.CarCreatedAt.Date() {
		c.CarCreatedAt = TimestampOf(expense.ReportedAt.Time())
	}
	if expense.HasReading() {
		c.InitialMileage = min(c.InitialMileage, expense.Mileage-1)
	}
	return c
}

// OwnedSince is empty while the car has only the moment at which it was added. A date that a user or an older fill
// has given it has no time of day.
func (c Car) OwnedSince() Date {
	if day := c.CarCreatedAt.Date(); day.Timestamp() == c.CarCreatedAt {
		return day
	}
	return ""
}

// Renamed returns the car with the brand and model of another.
func (c Car) Renamed(named Car) Car {
	c.CarBrandID, c.CarModelID, c.Logo = named.CarBrandID, named.CarModelID, named.Logo
	c.Brand, c.Model = named.Brand, named.Model
	return c
}

// Custom reports whether the car is outside the catalog.
func (c Car) Custom() bool { return c.CarModelID == 0 }

// CustomName is the brand or the model of a car outside the catalog.
type CustomName string

// Length is the local garage's.
func (CustomName) Length() Range { return Range{1, 60} }
