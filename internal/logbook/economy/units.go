package economy

import "qauto-mcp/internal/models"

// Units turn a report's figures, which are metric, into what an account reads.
type Units struct{ models.Settings }

// Quantity converts litres to the account's unit. It leaves kWh and kg as they are.
func (u Units) Quantity(fuel models.Fuel, quantity float64) float64 { return quantity / u.sizeOf(fuel) }

// Price converts the price of a litre in the same way.
func (u Units) Price(fuel models.Fuel, price float64) float64 { return price * u.sizeOf(fuel) }

// sizeOf is how many litres the account's unit holds. It is 1 for kWh and kg.
func (u Units) sizeOf(fuel models.Fuel) float64 { return max(1, u.UnitOf(fuel).Liters()) }

// Consumption converts a consumption per 100 km, and its margin, to mpg if the account uses that,
// and otherwise to 100 of its units of distance.
func (u Units) Consumption(fuel models.Fuel, per100Km, margin float64) (float64, float64) {
	converted := per100Km * u.DistanceUnits.Km()
	if gallon := u.MpgGallon(fuel); gallon != "" {
		converted = ratio(100/models.KmPerMile*gallon.Liters(), per100Km)
	}
	return converted, converted * ratio(margin, per100Km)
}

// MpgGallon is the gallon of the account's mpg, or empty if it does not use mpg.
// Miles with litres is the British habit.
func (u Units) MpgGallon(fuel models.Fuel) models.Unit {
	switch unit := u.UnitOf(fuel); {
	case unit == models.USGallon, unit == models.UKGallon:
		return unit
	case unit == models.Liter && u.DistanceUnits == models.Miles:
		return models.UKGallon
	}
	return ""
}
