package models

import (
	"cmp"
	"errors"
)

// Expense is QAuto's name for one fill of a tank. Messages to users say "fill".
type Expense struct {
	ID    ID `json:"id" jsonschema:"Fill id: the expenseId."`
	CarID ID `json:"carId" jsonschema:"Car id."`
	ExpenseValues
	ExpenseDetails
}

// ExpenseValues is what is known of a fill wherever it is: in a garage, in a request or in a file.
type ExpenseValues struct {
	ReportedAt Date    `json:"reportedAt" jsonschema:"Date of the fill."`
	Mileage    Mileage `json:"mileage" jsonschema:"Odometer reading; 0 if not known."`
	Liters     Liters  `json:"liters" jsonschema:"Litres bought; 0 for kWh and kg."`
	TotalCost  Money   `json:"totalCost" jsonschema:"Amount paid."`
}

// ExpenseDetails is what the logbook keeps of a fill, and QAuto cannot.
type ExpenseDetails struct {
	Full         Flag   `json:"full,omitempty" jsonschema:"Whether the tank was filled."`
	MissedBefore bool   `json:"missedBefore,omitempty" jsonschema:"A fill before it is not logged."`
	Fuel         Fuel   `json:"fuel,omitempty" jsonschema:"What was bought."`
	Station      string `json:"station,omitempty" jsonschema:"Where."`
	Note         Note   `json:"note,omitempty" jsonschema:"The user's note."`
	// These three are empty for a fill that was given in litres.
	Quantity  Quantity  `json:"quantity,omitempty" jsonschema:"Bought, if not in litres."`
	Unit      Unit      `json:"unit,omitempty" jsonschema:"Of quantity."`
	UnitPrice UnitPrice `json:"unitPrice,omitempty" jsonschema:"For one unit, as paid."`
	ForeignBill
}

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
	Force        bool   `json:"force,omitempty" jsonschema:"Accept a confirmed jump over 10,000."`
}

// AppliedTo returns a fill with the given fields in their place. The date, the fuel and the amounts depend on each
// other and on the car, so package logbook works those out.
func (in ExpenseInput) AppliedTo(fill Expense) Expense {
	fill.Mileage = Given(in.Mileage, fill.Mileage)
	fill.Full = cmp.Or(FlagOf(in.Full), fill.Full)
	fill.MissedBefore = Given(in.MissedBefore, fill.MissedBefore)
	fill.Station = cmp.Or(in.Station, fill.Station)
	fill.Note = cmp.Or(in.Note, fill.Note)
	return fill
}

// Without returns the fill with the named fields emptied.
func (e Expense) Without(names FieldNames) (Expense, error) {
	return ClearFields(e, names, "mileage", "full", "missedBefore", "fuel", "station", "note", "currency", "rate")
}

// Validate checks a fill's values. The logbook also keeps fills with no reading, no cost or no litres.
func (e Expense) Validate() error {
	inLiters := e.Fuel.Unit() == Liter
	switch {
	case e.ReportedAt == "":
		return Errorf(InvalidInput, "A fill needs a date.")
	case inLiters && !InRange(e.Liters):
		return outOfRange("The litres", e.Liters)
	case !inLiters && (e.Liters != 0 || e.Unit != e.Fuel.Unit()):
		return Errorf(InvalidInput, "A fill of %s is counted in %s, with no litres.", e.Fuel.Label(), e.Fuel.Unit().Label())
	case (e.Unit == "") != (e.Quantity == 0), inLiters && e.Unit != "" && e.Unit.Liters() == 0:
		return Errorf(InvalidInput, "A quantity needs a unit that fits its fuel.")
	}
	return errors.Join(
		checkNumber("The odometer reading", e.Mileage),
		checkNumber("The total cost", Amount(e.TotalCost)),
		checkNumber("quantity", e.Quantity),
		checkChoice("unit", e.Unit),
		checkChoice("fuel", e.Fuel),
		checkLine("station", e.Station),
		checkNote(e.Note),
		e.validate(),
	)
}

// ValidatePlain checks QAuto's narrower ranges, which the hosted service may leave to its web form.
func (e Expense) ValidatePlain() error {
	switch {
	case !InRange(e.Mileage):
		return outOfRange("The odometer reading", e.Mileage)
	case !InRange(e.Liters):
		return outOfRange("The litres", e.Liters)
	case !InRange(e.TotalCost):
		return outOfRange("The total cost", e.TotalCost)
	}
	return nil
}

// Ref implements Record.
func (e Expense) Ref() Ref { return Ref{FillKind, e.ID, e.CarID} }

// WithoutIDs returns the fill as it is before it is stored.
func (e Expense) WithoutIDs() NewExpense { return NewExpense{e.ExpenseValues, e.ExpenseDetails} }

// Moment is when the fill was bought.
func (e Expense) Moment() Moment { return Moment{e.ReportedAt, e.Mileage} }

// HasReading is false for a fill whose receipt had no odometer.
func (e Expense) HasReading() bool { return e.Mileage > 0 }

// OldestFirst orders fills by date, then by reading.
func OldestFirst(a, b Expense) int {
	return cmp.Or(cmp.Compare(a.ReportedAt, b.ReportedAt), cmp.Compare(a.Mileage, b.Mileage), cmp.Compare(a.ID, b.ID))
}
