package wording

import (
	"cmp"
	"fmt"
	"strings"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/words"
)

// How records read in a message.

// Car reads "Audi TT at 12000 km (2019, runs on petrol)".
func Car(car models.Car, unit models.DistanceUnits) string {
	var details []string
	if car.Year != 0 {
		details = append(details, fmt.Sprint(car.Year))
	}
	if car.Plate != "" {
		details = append(details, "plate "+car.Plate)
	}
	if car.VIN != "" {
		details = append(details, "VIN "+car.VIN)
	}
	if car.Fuel != "" {
		details = append(details, "runs on "+car.Fuel.Label())
	}
	if car.FillsToFull {
		details = append(details, "always filled to full")
	}
	if car.SoldOn != "" {
		details = append(details, "sold on "+string(car.SoldOn))
	}
	text := strings.TrimSpace(fmt.Sprintf("%s at %d %s", car.Label(), car.Mileage, unit.Label()))
	if details == nil {
		return text
	}
	return text + " (" + strings.Join(details, ", ") + ")"
}

// Purchase reads "41.3 L for 2350 UAH (56.90 a litre)". It speaks in the unit that the fill was given in, or else in
// the account's. A price of 0 is worked out.
func Purchase(fill models.Expense, price float64, settings models.Settings) string {
	quantity, unit := fill.Given()
	if own := settings.UnitOf(fill.Fuel); fill.Unit == "" && own != unit {
		quantity, unit, price = models.Round(quantity/models.Quantity(own.Liters()), 2), own, price*own.Liters()
	}
	text := fmt.Sprintf("%s %s", quantity, unit.Label())
	if fill.Fuel != "" && fill.Fuel != models.Electric {
		text += " of " + fill.Fuel.Label()
	}
	paid := cmp.Or(fill.Paid, models.Amount(fill.TotalCost))
	if paid == 0 {
		return text + " at no cost"
	}
	each := words.Join(" ", pumpPrice(cmp.Or(price, float64(paid)/float64(quantity))), fill.Currency.Label())
	paidFor := bill(models.Amount(fill.TotalCost), fill.ForeignBill, settings)
	return fmt.Sprintf("%s for %s (%s a %s)", text, paidFor, each, oneUnit(unit))
}

func oneUnit(unit models.Unit) string {
	switch unit {
	case models.Liter:
		return "litre"
	case models.USGallon, models.UKGallon:
		return "gallon"
	}
	return unit.Label()
}

// pumpPrice has the decimals that pumps show: 1.659, but 56.90.
func pumpPrice(price float64) string {
	if price < 10 {
		return fmt.Sprintf("%.3f", price)
	}
	return fmt.Sprintf("%.2f", price)
}

func bill(total models.Amount, foreign models.ForeignBill, settings models.Settings) string {
	text := fmt.Sprintf("%s %s", total, settings.Currency.Label())
	if foreign.Currency == "" {
		return text
	}
	return fmt.Sprintf("%s %s, which at %s is %s", foreign.Paid, foreign.Currency.Label(), foreign.Rate, text)
}

// Moment reads "2026-03-14 at 84520 km", or only the date where there is no reading.
func Moment(moment models.Moment, unit models.DistanceUnits) string {
	if moment.Mileage == 0 {
		return string(moment.Date)
	}
	return strings.TrimSpace(fmt.Sprintf("%s at %d %s", moment.Date, moment.Mileage, unit.Label()))
}

// Cost reads "Oil change for 3200 UAH, on 2026-03-14 at 84600 km, in the log of BMW X5".
func Cost(cost models.Cost, car models.Car, settings models.Settings) string {
	name := cost.Name()
	if cost.Jobs != "" {
		name += " (" + words.Shorten(cost.Jobs.String(), models.MaxTextLength) + ")"
	}
	if cost.IsRefund() {
		name += ", a refund,"
	}
	return fmt.Sprintf("%s for %s, on %s, in the log of %s", name, bill(cost.Amount, cost.ForeignBill, settings),
		Moment(cost.Moment(), settings.DistanceUnits), car.Label())
}
