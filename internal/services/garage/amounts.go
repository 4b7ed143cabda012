package garage

import (
	"cmp"
	"math"

	"qauto-mcp/internal/models"
)

// withInput returns a fill with all that a user has said of it, but for its date. A new fill starts empty.
func withInput(fill models.Expense, in models.ExpenseInput, cleared models.FieldNames, car models.Car, settings models.Settings) (models.Expense, error) {
	unit, err := quantityUnit(fill, in, car, settings)
	if err != nil {
		return fill, err
	}
	if fill.Fuel, err = fuelOf(fill, in, car, unit); err != nil {
		return fill, err
	}
	if in.UnitPrice != nil && in.Unit == "" && unit == models.Liter && in.Quantity == 0 && in.Liters == 0 {
		// The fill is stored in litres, but the price is for the account's unit.
		in.UnitPrice = new(*in.UnitPrice / models.UnitPrice(settings.UnitOf(fill.Fuel).Liters()))
	}
	quantity, paid, err := amountsOf(fill, in, unit)
	if err != nil {
		return fill, err
	}
	bill, err := Bill{models.Amount(fill.TotalCost), fill.ForeignBill}.With(paid, in.BillInput, cleared, settings.Currency)
	if err != nil {
		return fill, err
	}

	fill.TotalCost, fill.ForeignBill = models.Money(bill.Total), bill.ForeignBill
	fill.Mileage = models.Given(in.Mileage, fill.Mileage)
	fill.Full = cmp.Or(models.FlagOf(in.Full), fill.Full)
	fill.MissedBefore = models.Given(in.MissedBefore, fill.MissedBefore)
	fill.Station = cmp.Or(in.Station, fill.Station)
	fill.Note = cmp.Or(in.Note, fill.Note)
	if oldQuantity, oldUnit := fill.Given(); quantity != oldQuantity || unit != oldUnit {
		fill = fill.WithQuantity(quantity, unit)
	}
	return fill.WithUnitPrice(), nil
}

func isNew(fill models.Expense) bool { return fill.ID == 0 }

// quantityUnit returns the unit that the fill's quantity is in. It refuses a call that speaks of litres and of another unit at once.
func quantityUnit(fill models.Expense, in models.ExpenseInput, car models.Car, settings models.Settings) (models.Unit, error) {
	unit := cmp.Or(in.Unit, usualUnit(fill, in, car, settings))
	speaksOfLiters := in.Liters > 0 || in.PricePerLiter > 0
	speaksOfUnit := in.Unit != "" || in.Quantity > 0 || in.UnitPrice != nil
	onlyPrice := !speaksOfUnit && in.Liters == 0 && in.TotalCost == nil
	twoQuantities := in.Liters > 0 && in.Quantity > 0 && float64(in.Liters) != float64(in.Quantity)
	twoPrices := in.PricePerLiter > 0 && in.UnitPrice != nil && float64(in.PricePerLiter) != float64(*in.UnitPrice)
	switch {
	case !speaksOfLiters, onlyPrice && unit.Liters() > 0:
		return unit, nil
	case speaksOfUnit && unit != models.Liter, twoQuantities, twoPrices:
		return unit, models.Errorf(models.InvalidInput, "Nothing was stored: give the fill either in litres, with liters and pricePerLiter, "+
			"or in another unit, with quantity, unit and unitPrice. Do not mix the two.")
	}
	return models.Liter, nil
}

// usualUnit is the unit of a fill for which none is named: the one that it has, or else the account's for its fuel.
func usualUnit(fill models.Expense, in models.ExpenseInput, car models.Car, settings models.Settings) models.Unit {
	_, stored := fill.Given()
	otherKindOfFuel := in.Fuel != "" && in.Fuel.Unit() != fill.Fuel.Unit()
	switch {
	case isNew(fill):
		return settings.UnitOf(cmp.Or(in.Fuel, car.Fuel))
	case in.Quantity > 0 && (fill.Unit == "" || otherKindOfFuel):
		return settings.UnitOf(cmp.Or(in.Fuel, car.FuelOf(fill)))
	}
	return stored
}

// fuelOfUnit has the units that only one fuel is counted in.
var fuelOfUnit = map[models.Unit]models.Fuel{models.KilowattHour: models.Electric, models.Kilogram: models.CNG}

// fuelOf returns the fuel to store. A fill in litres or gallons stays unmarked unless it was given one.
func fuelOf(fill models.Expense, in models.ExpenseInput, car models.Car, unit models.Unit) (models.Fuel, error) {
	fuel := cmp.Or(in.Fuel, fuelOfUnit[unit], fill.Fuel)
	meant := fuel
	if isNew(fill) {
		meant = cmp.Or(fuel, car.Fuel)
	}
	switch own := meant.Unit(); {
	case own == unit, own == models.Liter && unit.Liters() > 0:
		return fuel, nil
	case in.Fuel == "":
		return fuel, models.Errorf(models.InvalidInput, "Nothing was stored: this would be %s, which is counted in %s. Give that as quantity, or name another fuel.", meant.Label(), own.Label())
	default:
		return fuel, models.Errorf(models.InvalidInput, "Nothing was stored: %s is counted in %s, not in %s. Give quantity with the unit %s.", meant.Label(), own.Label(), unit.Label(), own)
	}
}

// amountsOf returns the fill's quantity, and what was paid if that is new. Any two of quantity, total and price give the third.
// In a correction, one of them is enough: the stored quantity is the second.
func amountsOf(fill models.Expense, in models.ExpenseInput, unit models.Unit) (models.Quantity, *models.Amount, error) {
	const pumpDecimals = 2
	quantity, total := cmp.Or(float64(in.Quantity), float64(in.Liters)), float64(models.Given(in.TotalCost, 0))
	price := cmp.Or(float64(in.PricePerLiter)*unit.Liters(), float64(models.Given(in.UnitPrice, 0)))
	hasTotal, hasPrice := in.TotalCost != nil, in.PricePerLiter > 0 || in.UnitPrice != nil
	if quantity == 0 && total > 0 && price > 0 {
		return models.Quantity(models.Round(total/price, pumpDecimals)), in.TotalCost, nil
	}
	stored, _ := fill.Given()
	quantity = cmp.Or(quantity, float64(stored))
	switch {
	case quantity == 0, isNew(fill) && !hasTotal && !hasPrice:
		if unit == models.Liter {
			return 0, nil, models.Errorf(models.InvalidInput, "Give two of liters, totalCost and pricePerLiter.")
		}
		return 0, nil, models.Errorf(models.InvalidInput, "Give two of quantity, totalCost and unitPrice. For a free fill, give quantity and a totalCost of 0.")
	case hasPrice && !hasTotal:
		return models.Quantity(quantity), new(models.Amount(models.Round(quantity*price, pumpDecimals))), nil
	case hasPrice && math.Abs(quantity*price-total) > max(0.005*total, 0.005*(quantity+price+1)): // each of the three may have been rounded
		return 0, nil, models.Errorf(models.InvalidInput, "%s %s at %s comes to %.2f, not %s. Give only the two of the fuel, the price and totalCost that are right.",
			models.FormatNumber(quantity), unit.Label(), models.FormatNumber(price), quantity*price, in.TotalCost)
	}
	return models.Quantity(quantity), in.TotalCost, nil
}
