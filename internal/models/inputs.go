package models

import (
	"cmp"
)

// The arguments that adding and correcting a record share. An empty field was not given.

// ExpenseInput is what a user can say of a fill.
type ExpenseInput struct {
	Mileage       *Mileage   `json:"mileage,omitempty" mistaken:"odometer" jsonschema:"Odometer at the fill, if known."`
	Liters        Liters     `json:"liters,omitempty" mistaken:"volume" jsonschema:"Litres bought."`
	TotalCost     *Amount    `json:"totalCost,omitempty" mistaken:"cost,total,amount" jsonschema:"Amount paid; 0 if free."`
	PricePerLiter Price      `json:"pricePerLiter,omitempty" mistaken:"price" jsonschema:"Price of one litre."`
	Quantity      Quantity   `json:"quantity,omitempty" jsonschema:"Gallons, kWh or kg bought."`
	Unit          Unit       `json:"unit,omitempty" jsonschema:"Of quantity."`
	UnitPrice     *UnitPrice `json:"unitPrice,omitempty" jsonschema:"Price of one unit."`
	BillInput
	ReportedAt   Date   `json:"reportedAt,omitempty" mistaken:"date,day,reportDate,expenseDate,fillDate" jsonschema:"Day of the fill."`
	Full         *bool  `json:"full,omitempty" mistaken:"fullTank,isFull" jsonschema:"Filled up; false for a top-up."`
	MissedBefore *bool  `json:"missedBefore,omitempty" mistaken:"missed" jsonschema:"An earlier fill is missing."`
	Fuel         Fuel   `json:"fuel,omitempty" mistaken:"fuelType" jsonschema:"Default: the car's."`
	Station      string `json:"station,omitempty" mistaken:"place" jsonschema:"Where."`
	Note         Note   `json:"note,omitempty" mistaken:"comment" jsonschema:"Free text."`
	Force        bool   `json:"force,omitempty" jsonschema:"Accept a confirmed jump of over 10,000."`
}

// BillInput says that an amount was paid in another currency.
type BillInput struct {
	Currency CurrencyName `json:"currency,omitempty" jsonschema:"ISO code of the bill, if stated."`
	Rate     Rate         `json:"rate,omitempty" mistaken:"exchangeRate" jsonschema:"Account currency per 1 of a foreign one."`
}

// CostInput is what a user can say of a cost, besides its category and amount.
type CostInput struct {
	Title   string   `json:"title,omitempty" mistaken:"name,description" jsonschema:"Such as Oil change."`
	Date    Date     `json:"date,omitempty" mistaken:"reportedAt,day" jsonschema:"Day paid."`
	Mileage *Mileage `json:"mileage,omitempty" mistaken:"odometer" jsonschema:"Odometer then."`
	Place   string   `json:"place,omitempty" mistaken:"station,workshop" jsonschema:"Where."`
	Note    Note     `json:"note,omitempty" mistaken:"comment" jsonschema:"Free text."`
	BillInput
}

// CarDetailsInput is what a user can say of a car, besides its model and mileage.
type CarDetailsInput struct {
	Nickname    string `json:"nickname,omitempty" jsonschema:"What the user calls it."`
	Plate       string `json:"plate,omitempty" mistaken:"licensePlate,registration" jsonschema:"Number plate."`
	Year        Year   `json:"year,omitempty" jsonschema:"Model year."`
	Fuel        Fuel   `json:"fuel,omitempty" mistaken:"fuelType" jsonschema:"Of its unmarked fills."`
	FillsToFull *bool  `json:"fillsToFull,omitempty" jsonschema:"Unmarked fills, past ones too, are full tanks."`
}

// AppliedTo returns a car's details with the given ones in their place.
func (in CarDetailsInput) AppliedTo(details CarDetails) CarDetails {
	details.Nickname = cmp.Or(in.Nickname, details.Nickname)
	details.Plate = cmp.Or(in.Plate, details.Plate)
	details.Year = cmp.Or(in.Year, details.Year)
	details.Fuel = cmp.Or(in.Fuel, details.Fuel)
	details.FillsToFull = Given(in.FillsToFull, details.FillsToFull)
	return details
}

// Given returns an optional argument, or the present value if it was left out.
func Given[T any](argument *T, present T) T {
	if argument == nil {
		return present
	}
	return *argument
}
