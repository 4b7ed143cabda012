package economy

import (
	"fmt"

	"qauto-mcp/internal/models"
)

// Units turn a report's figures, which are metric, into what an account reads.
type Units struct{ models.Settings }

// Quantity converts litres to the account's unit. It leaves kWh and kg as they are.
func (u Units) Quantity(fuel models.Fuel, quantity float64) float64 { return quantity / u.sizeOf(fuel) }

// Price converts the price of a litre in the same way.
func (u Units) Price(fuel models.Fuel, price float64) float64 { return price * u.sizeOf(fuel) }

// sizeOf is how many litres the account's unit holds. It is 1 for kWh and kg.
func (u Units) sizeOf(fuel models.Fuel) float64 { return max(1, u.UnitOf(fuel).Liters()) }

// Consumption converts a consumption per 100 km, and its margin, to the unit that ConsumptionLabel names.
func (u Units) Consumption(fuel models.Fuel, per100Km, margin float64) (float64, float64) {
	converted := per100Km * u.DistanceUnits.Km()
	if gallon := u.mpgGallon(fuel); gallon != "" {
		converted = ratio(100/models.KmPerMile*gallon.Liters(), per100Km)
	}
	return converted, converted * ratio(margin, per100Km)
}

// ConsumptionLabel is "L/100 km", "mpg US" or "kWh/100 mi", for example.
func (u Units) ConsumptionLabel(fuel models.Fuel) string {
	switch u.mpgGallon(fuel) {
	case models.USGallon:
		return "mpg US"
	case models.UKGallon:
		return "mpg UK"
	}
	return fuel.Unit().Label() + "/100 " + u.DistanceUnits.Label()
}

// mpgGallon is the gallon of the account's mpg, or empty if it does not use mpg. Miles with litres is the British habit.
func (u Units) mpgGallon(fuel models.Fuel) models.Unit {
	switch unit := u.UnitOf(fuel); {
	case unit == models.USGallon, unit == models.UKGallon:
		return unit
	case unit == models.Liter && u.DistanceUnits == models.Miles:
		return models.UKGallon
	}
	return ""
}

// The rest write a figure with its unit.

func (u Units) money(amount float64) string { return number(amount) + " " + u.Currency.Label() }

func (u Units) distance(distance int) string {
	return fmt.Sprintf("%d %s", distance, u.DistanceUnits.Label())
}

func (u Units) perDistance(amount string) string {
	return amount + " " + u.Currency.Label() + "/" + u.DistanceUnits.Label()
}

func (u Units) quantity(fuel models.Fuel, quantity float64) string {
	return models.FormatNumber(rounded(u.Quantity(fuel, quantity), decimals)) + " " + u.UnitOf(fuel).Label()
}

func (u Units) price(fuel models.Fuel, price float64) string {
	price = u.Price(fuel, price)
	return u.money(rounded(price, max(decimals, digitPlaces(price, 3)))) + "/" + u.UnitOf(fuel).Label()
}

// consumption gives a rough figure in mpg as a range. Mpg is the inverse of consumption, so its margin is much wider above than below.
func (u Units) consumption(fuel models.Fuel, per100Km, margin float64) string {
	label := u.ConsumptionLabel(fuel)
	if u.mpgGallon(fuel) == "" || margin <= roughShare*per100Km {
		return withMargin(u.Consumption(fuel, per100Km, margin)) + " " + label
	}
	mpg := func(per100Km float64) string {
		converted, _ := u.Consumption(fuel, per100Km, 0)
		return fixed(converted, max(0, digitPlaces(converted, 2)))
	}
	if margin >= per100Km {
		return fmt.Sprintf("%s %s (at least %s)", mpg(per100Km), label, mpg(per100Km+margin))
	}
	return fmt.Sprintf("%s %s (from %s to %s)", mpg(per100Km), label, mpg(per100Km+margin), mpg(per100Km-margin))
}

func (u Units) bill(f *fill) string {
	return u.quantity(f.fuel, f.quantity) + " for " + u.money(float64(f.TotalCost))
}
