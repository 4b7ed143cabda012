package logbook

import (
	"cmp"
	"math"

	"qauto-mcp/internal/models"
)

// The violations of what a user says of a fill's amounts.
type (
	// MixedUnits is a fill that is given in litres and in another unit at once.
	MixedUnits struct{ violation }
	// WrongUnit is a fuel in a unit that it is not counted in.
	WrongUnit struct {
		violation
		Fuel models.Fuel
		Unit models.Unit
		// Named is false for a fuel that follows from the car or the stored fill.
		Named bool
	}
	// TooFewAmounts is a new fill with less than two of its quantity, total and price.
	TooFewAmounts struct {
		violation
		Unit models.Unit
	}
	// AmountsDisagree is a quantity at a price that does not come to the total.
	AmountsDisagree struct {
		violation
		Quantity, Price, Total float64
		Unit                   models.Unit
	}
	// FuelCleared is a fill in kWh or kg whose fuel would be emptied.
	FuelCleared struct {
		violation
		Unit models.Unit
	}
)

// Said is what a user has said of a fill, and what that is understood by.
type Said struct {
	models.ExpenseInput
	Clear    models.FieldNames
	Car      models.Car
	Settings models.Settings
}

// NewFill returns the fill that was spoken of, without its date.
func (s Said) NewFill() (models.Expense, error) { return s.AppliedTo(models.Expense{}) }

// AppliedTo returns a stored fill after a correction, but for its date.
func (s Said) AppliedTo(fill models.Expense) (models.Expense, error) {
	unit, err := s.unit(fill)
	if err != nil {
		return fill, err
	}
	if fill.Fuel, err = s.fuel(fill, unit); err != nil {
		return fill, err
	}
	quantity, paid, err := s.amounts(fill, unit)
	if err != nil {
		return fill, err
	}
	bill := Bill{models.Amount(fill.TotalCost), fill.ForeignBill}
	if bill, err = bill.With(paid, s.BillInput, s.Clear, s.Settings); err != nil {
		return fill, err
	}

	fill.CarID, fill.TotalCost, fill.ForeignBill = s.Car.ID, models.Money(bill.Total), bill.ForeignBill
	if oldQuantity, oldUnit := fill.Given(); quantity != oldQuantity || unit != oldUnit {
		fill = fill.WithQuantity(quantity, unit)
	}
	fill, err = s.ExpenseInput.AppliedTo(fill).WithUnitPrice().Without(s.Clear)
	if err == nil && fill.Unit.Liters() == 0 && fill.Unit != "" && fill.Fuel == "" {
		return fill, FuelCleared{Unit: fill.Unit}
	}
	return fill, err
}

// unit returns the unit that the fill's quantity is in.
func (s Said) unit(fill models.Expense) (models.Unit, error) {
	unit := cmp.Or(s.Unit, s.usualUnit(fill))
	speaksOfLiters := s.Liters > 0 || s.PricePerLiter > 0
	speaksOfUnit := s.Unit != "" || s.Quantity > 0 || s.UnitPrice != nil
	onlyPrice := !speaksOfUnit && s.Liters == 0 && s.TotalCost == nil
	twoQuantities := s.Liters > 0 && s.Quantity > 0 && float64(s.Liters) != float64(s.Quantity)
	twoPrices := s.PricePerLiter > 0 && s.UnitPrice != nil && float64(s.PricePerLiter) != float64(*s.UnitPrice)
	switch {
	case !speaksOfLiters, onlyPrice && unit.Liters() > 0:
		return unit, nil
	case speaksOfUnit && unit != models.Liter, twoQuantities, twoPrices:
		return unit, MixedUnits{}
	}
	return models.Liter, nil
}

// usualUnit is the unit of a fill for which none is named: the one that it has, or else the account's for its fuel.
func (s Said) usualUnit(fill models.Expense) models.Unit {
	_, stored := fill.Given()
	otherKindOfFuel := s.Fuel != "" && s.Fuel.Unit() != fill.Fuel.Unit()
	switch {
	case fill.ID == 0:
		return s.Settings.UnitOf(cmp.Or(s.Fuel, s.Car.Fuel))
	case s.Quantity > 0 && (fill.Unit == "" || otherKindOfFuel):
		return s.Settings.UnitOf(cmp.Or(s.Fuel, s.Car.FuelOf(fill)))
	}
	return stored
}

// fuelOfUnit has the units that only one fuel is counted in.
var fuelOfUnit = map[models.Unit]models.Fuel{models.KilowattHour: models.Electric, models.Kilogram: models.CNG}

// fuel returns the fuel to store. A fill in litres or gallons stays unmarked unless it was given one.
func (s Said) fuel(fill models.Expense, unit models.Unit) (models.Fuel, error) {
	fuel := cmp.Or(s.Fuel, fuelOfUnit[unit], fill.Fuel)
	meant := fuel
	if fill.ID == 0 {
		meant = cmp.Or(fuel, s.Car.Fuel)
	}
	if own := meant.Unit(); own == unit || own == models.Liter && unit.Liters() > 0 {
		return fuel, nil
	}
	return fuel, WrongUnit{Fuel: meant, Unit: unit, Named: s.Fuel != ""}
}

// amounts returns the fill's quantity, and what was paid if that is new. Any two of quantity, total and price give the
// third. In a correction one of them is enough: the stored quantity is the second.
func (s Said) amounts(fill models.Expense, unit models.Unit) (models.Quantity, *models.Amount, error) {
	const pumpDecimals = 2
	quantity, total := cmp.Or(float64(s.Quantity), float64(s.Liters)), float64(models.Given(s.TotalCost, 0))
	unitPrice := float64(models.Given(s.UnitPrice, 0))
	if s.Unit == "" && unit == models.Liter && quantity == 0 {
		unitPrice /= s.Settings.UnitOf(fill.Fuel).Liters() // the fill is in litres, but the price is for the account's unit
	}
	price := cmp.Or(float64(s.PricePerLiter)*unit.Liters(), unitPrice)
	hasTotal, hasPrice := s.TotalCost != nil, s.PricePerLiter > 0 || s.UnitPrice != nil
	if quantity == 0 && total > 0 && price > 0 {
		return models.Quantity(models.Round(total/price, pumpDecimals)), s.TotalCost, nil
	}

	stored, _ := fill.Given()
	quantity = cmp.Or(quantity, float64(stored))
	rounding := max(0.005*total, 0.005*(quantity+price+1)) // each of the three may have been rounded
	switch {
	case quantity == 0, fill.ID == 0 && !hasTotal && !hasPrice:
		return 0, nil, TooFewAmounts{Unit: unit}
	case hasPrice && !hasTotal:
		return models.Quantity(quantity), new(models.Amount(models.Round(quantity*price, pumpDecimals))), nil
	case hasPrice && math.Abs(quantity*price-total) > rounding:
		return 0, nil, AmountsDisagree{Quantity: quantity, Price: price, Total: total, Unit: unit}
	}
	return models.Quantity(quantity), s.TotalCost, nil
}

// KeepingDetails adds what the logbook knows of a stored fill to the four values that a plain request gives it.
func KeepingDetails(old, fill models.Expense) (models.Expense, error) {
	if old.Liters == 0 {
		return fill, WrongUnit{Fuel: old.Fuel, Unit: models.Liter}
	}
	fill.ExpenseDetails = old.ExpenseDetails
	if old.Unit != "" && fill.Liters != old.Liters {
		fill.Quantity = models.Round(models.Quantity(float64(fill.Liters)/old.Unit.Liters()), models.AmountDecimals)
	}
	if fill.TotalCost != old.TotalCost {
		fill.ForeignBill = old.Costing(models.Amount(fill.TotalCost))
	}
	return fill.WithUnitPrice(), nil
}
