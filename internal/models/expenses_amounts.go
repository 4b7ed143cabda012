package models

import (
	"cmp"
	"math"
)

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

// SameAmounts allows a small difference, because hosted QAuto can return a large cost with only six correct digits.
func (e Expense) SameAmounts(other Expense) bool {
	near := func(x, y float64) bool { return math.Abs(x-y) <= max(0.0051, 1e-5*max(x, y)) }
	return near(e.Bought(), other.Bought()) && near(float64(e.TotalCost), float64(other.TotalCost))
}

// SameValues reports whether two expenses have the same date, reading, amounts and details.
func (e Expense) SameValues(other Expense) bool {
	return e.ReportedAt == other.ReportedAt && e.Mileage == other.Mileage && e.SameAmounts(other) &&
		e.ExpenseDetails == other.ExpenseDetails
}

// Rounded returns the fill with the decimals that are stored, so that a reply is the same as a later read.
func (e Expense) Rounded() Expense {
	e.Liters, e.TotalCost = Round(e.Liters, AmountDecimals), Round(e.TotalCost, AmountDecimals)
	return e
}
