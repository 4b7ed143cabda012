package models

import (
	"cmp"
	"math"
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

// Bought is the amount of fuel in the unit that the fuel is counted in: litres, kWh or kg.
func (e Expense) Bought() float64 { return cmp.Or(float64(e.Liters), float64(e.Quantity)) }

// Given returns the amount of fuel in the unit that it was given in.
func (e Expense) Given() (Quantity, Unit) {
	return cmp.Or(e.Quantity, Quantity(e.Liters)), cmp.Or(e.Unit, Liter)
}

// WithQuantity returns the fill with this much fuel. Gallons are kept both as given and in litres.
func (e Expense) WithQuantity(quantity Quantity, unit Unit) Expense {
	e.Quantity, e.Unit = Round(quantity, AmountDecimals), unit
	e.Liters = Round(Liters(float64(e.Quantity)*unit.Liters()), AmountDecimals)
	if unit == Liter {
		e.Quantity, e.Unit = 0, ""
	}
	return e.WithUnitPrice()
}

// WithUnitPrice returns the fill with the unit price that follows from its bill and its quantity.
func (e Expense) WithUnitPrice() Expense {
	e.UnitPrice = 0
	if e.Quantity > 0 {
		e.UnitPrice = Round(UnitPrice(float64(cmp.Or(e.Paid, Amount(e.TotalCost)))/float64(e.Quantity)), AmountDecimals)
	}
	return e
}

// HasReading is false for a fill whose receipt had no odometer.
func (e Expense) HasReading() bool { return e.Mileage > 0 }

// Validate checks QAuto's ranges, which the hosted service may leave to its web form.
func (e Expense) Validate() error {
	switch {
	case !InRange(e.Mileage):
		return Errorf(InvalidInput, "The odometer reading must be %s, not %d.", e.Mileage.Range(), e.Mileage)
	case !InRange(e.Liters):
		return Errorf(InvalidInput, "The litres must be %s, not %s.", e.Liters.Range(), e.Liters)
	case !InRange(e.TotalCost):
		return Errorf(InvalidInput, "The total cost must be %s, not %s.", e.TotalCost.Range(), e.TotalCost)
	}
	return nil
}

// Price is what one litre cost.
func (e Expense) Price() Price { return Price(e.TotalCost) / Price(e.Liters) }

// SameAmounts allows a small difference, because hosted QAuto can return a large cost with only six correct digits.
func (e Expense) SameAmounts(other Expense) bool {
	near := func(x, y float64) bool { return math.Abs(x-y) <= max(0.0051, 1e-5*max(x, y)) }
	return near(e.Bought(), other.Bought()) && near(float64(e.TotalCost), float64(other.TotalCost))
}

// SameValues reports whether two expenses have the same date, reading, amounts and details.
func (e Expense) SameValues(other Expense) bool {
	return e.ReportedAt == other.ReportedAt && e.Mileage == other.Mileage && e.SameAmounts(other) && e.ExpenseDetails == other.ExpenseDetails
}

// OldestFirst orders fills by date, then by reading.
func OldestFirst(a, b Expense) int {
	return cmp.Or(cmp.Compare(a.ReportedAt, b.ReportedAt), cmp.Compare(a.Mileage, b.Mileage), cmp.Compare(a.ID, b.ID))
}

// ExpenseQuery chooses a part of a log.
type ExpenseQuery struct {
	Dates  DateRange
	Offset Offset
	Limit  PageSize
	// Matches, if set, chooses among the fills of those dates.
	Matches func(Expense) bool
}

// ExpensePage is the answer to an ExpenseQuery.
type ExpensePage struct {
	Total    int       `json:"total" jsonschema:"Fills that match, listed or not."`
	Expenses []Expense `json:"expenses" jsonschema:"Newest first."`
}

type (
	// PageSize is how many fills one reply lists.
	PageSize int
	// Offset is how many fills a listing skips.
	Offset int
)

// Range keeps a reply readable.
func (PageSize) Range() Range { return Range{1, 500} }

// Range has no upper end: past the last fill the list is empty.
func (Offset) Range() Range { return AtLeast(0) }
