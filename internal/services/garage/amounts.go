package garage

import (
	"math"

	"qauto-mcp/internal/models"
)

// Amounts are what a driver knows of a fill. Any two give the third; zero means not given.
type Amounts struct {
	Liters        models.Liters
	TotalCost     models.Money
	PricePerLiter models.Money
}

// litersAndTotal rounds what it computes as a pump shows it.
func (a Amounts) litersAndTotal() (models.Liters, models.Money, error) {
	const pumpDecimals = 2
	liters, total, price := float64(a.Liters), float64(a.TotalCost), float64(a.PricePerLiter)
	switch {
	case liters > 0 && total > 0:
		// Each of the three may have been rounded, by the pump or by the driver.
		if leeway := max(0.005*total, 0.005*(liters+price+1)); price > 0 && math.Abs(liters*price-total) > leeway {
			return 0, 0, models.Errorf(models.InvalidInput, "%s L at %s comes to %.2f, not %s. Give only the two of liters, totalCost and pricePerLiter that are right.",
				a.Liters, a.PricePerLiter, liters*price, a.TotalCost)
		}
	case liters > 0 && price > 0:
		total = models.Round(liters*price, pumpDecimals)
	case total > 0 && price > 0:
		liters = models.Round(total/price, pumpDecimals)
	default:
		return 0, 0, models.Errorf(models.InvalidInput, "Give two of liters, totalCost and pricePerLiter.")
	}
	return models.Liters(models.Round(liters, models.AmountDecimals)), models.Money(models.Round(total, models.AmountDecimals)), nil
}

// sameAmounts allows for hosted QAuto, which can read back a large cost with only six digits right.
func sameAmounts(a, b models.Expense) bool {
	near := func(x, y float64) bool { return math.Abs(x-y) <= max(0.0051, 1e-5*max(x, y)) }
	return near(float64(a.Liters), float64(b.Liters)) && near(float64(a.TotalCost), float64(b.TotalCost))
}
