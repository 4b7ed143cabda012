package garage

import (
	"math"

	"qauto-mcp/internal/models"
)

// withAmounts returns the expense with its litres and cost. Any two of litres, cost and price give the third.
func (n NewExpense) withAmounts() (models.Expense, error) {
	const pumpDecimals = 2
	liters, total, price := float64(n.Liters), float64(n.TotalCost), float64(n.PricePerLiter)
	switch {
	case liters > 0 && total > 0:
		// Each of the three may have been rounded, by the pump or by the driver.
		if tolerance := max(0.005*total, 0.005*(liters+price+1)); price > 0 && math.Abs(liters*price-total) > tolerance {
			return models.Expense{}, models.Errorf(models.InvalidInput,
				"%s L at %s comes to %.2f, not %s. Give only the two of liters, totalCost and pricePerLiter that are right.",
				n.Liters, n.PricePerLiter, liters*price, n.TotalCost)
		}
	case liters > 0 && price > 0:
		total = models.Round(liters*price, pumpDecimals)
	case total > 0 && price > 0:
		liters = models.Round(total/price, pumpDecimals)
	default:
		return models.Expense{}, models.Errorf(models.InvalidInput, "Give two of liters, totalCost and pricePerLiter.")
	}
	expense := models.Expense{ExpenseValues: models.ExpenseValues{
		Mileage:   n.Mileage,
		Liters:    models.Liters(models.Round(liters, models.AmountDecimals)),
		TotalCost: models.Money(models.Round(total, models.AmountDecimals)),
	}}
	return expense, expense.Validate()
}
