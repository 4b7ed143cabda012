package wording

import (
	"fmt"
	"math"

	"qauto-mcp/internal/logbook/economy"
	"qauto-mcp/internal/models"
)

// reporter words the figures and notes of economy, in an account's units.
type reporter struct {
	economy.Units
	// names are those of a report's cars.
	names map[models.ID]string
}

func newReporter(settings models.Settings, names map[models.ID]string) reporter {
	return reporter{Units: economy.Units{Settings: settings}, names: names}
}

// ConsumptionLabel is "L/100 km", "mpg US" or "kWh/100 mi", for example.
func ConsumptionLabel(fuel models.Fuel, settings models.Settings) string {
	switch (economy.Units{Settings: settings}).MpgGallon(fuel) {
	case models.USGallon:
		return "mpg US"
	case models.UKGallon:
		return "mpg UK"
	}
	return fuel.Unit().Label() + "/100 " + settings.DistanceUnits.Label()
}

func (r reporter) money(amount float64) string {
	return withCents(economy.Rounded(amount, economy.Decimals)) + " " + r.Currency.Label()
}

func (r reporter) distance(distance int) string {
	return fmt.Sprintf("%d %s", distance, r.DistanceUnits.Label())
}

func (r reporter) perDistance(amount string) string {
	return amount + " " + r.Currency.Label() + "/" + r.DistanceUnits.Label()
}

func (r reporter) quantity(fuel models.Fuel, quantity float64) string {
	quantity = economy.Rounded(r.Quantity(fuel, quantity), economy.Decimals)
	return models.FormatNumber(quantity) + " " + r.UnitOf(fuel).Label()
}

func (r reporter) price(fuel models.Fuel, price float64) string {
	price = r.Price(fuel, price)
	price = economy.Rounded(price, max(economy.Decimals, digitPlaces(price, 3)))
	return withCents(price) + " " + r.Currency.Label() + "/" + r.UnitOf(fuel).Label()
}

func (r reporter) bill(fill economy.Fill) string {
	return r.quantity(fill.Fuel, fill.Quantity) + " for " + r.money(fill.Cost)
}

// consumption gives a rough figure in mpg as a range.
// Mpg is the inverse of consumption, so its margin is much wider above than below.
func (r reporter) consumption(fuel models.Fuel, per100Km, margin float64) string {
	label := ConsumptionLabel(fuel, r.Settings)
	if r.MpgGallon(fuel) == "" || margin <= economy.RoughShare*per100Km {
		return withMargin(r.Consumption(fuel, per100Km, margin)) + " " + label
	}
	mpg := func(per100Km float64) string {
		converted, _ := r.Consumption(fuel, per100Km, 0)
		return withPlaces(converted, max(0, digitPlaces(converted, 2)))
	}
	if margin >= per100Km {
		return fmt.Sprintf("%s %s (at least %s)", mpg(per100Km), label, mpg(per100Km+margin))
	}
	return fmt.Sprintf("%s %s (from %s to %s)", mpg(per100Km), label, mpg(per100Km+margin), mpg(per100Km-margin))
}

// withCents writes an amount with its usual two decimals, and more only if it has more.
func withCents(amount float64) string {
	if models.Round(amount, economy.Decimals) != amount {
		return models.FormatNumber(amount)
	}
	return withPlaces(amount, economy.Decimals)
}

// withMargin writes two digits of the margin, and the figure up to the same place: 7.00 ± 0.35, 7.4 ± 6.8, 2190 ± 110.
// Without a margin it writes the usual two decimals.
func withMargin(value, margin float64) string {
	if margin == 0 {
		return withPlaces(value, economy.Decimals)
	}
	places := placesOf(value, margin)
	return withPlaces(value, places) + " ± " + withPlaces(max(margin, math.Pow10(-places)), places)
}

// roughly writes a figure as withMargin does, but without the margin.
func roughly(value, margin float64) string { return withPlaces(value, placesOf(value, margin)) }

// placesOf is how many decimals a figure with this margin deserves.
func placesOf(value, margin float64) int {
	return min(digitPlaces(min(value, margin), 2), max(economy.Decimals, digitPlaces(value, 3)))
}

// digitPlaces is how many decimals show this many digits of a value. It is negative to round to tens or hundreds.
func digitPlaces(value float64, digits int) int {
	if value <= 0 {
		return economy.Decimals
	}
	return digits - 1 - int(math.Floor(math.Log10(value)))
}

func withPlaces(value float64, places int) string {
	return fmt.Sprintf("%.*f", max(0, places), models.Round(value, places))
}
