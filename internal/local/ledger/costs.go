package ledger

import (
	"context"

	"qauto-mcp/internal/local/store"
	"qauto-mcp/internal/logbook"
	"qauto-mcp/internal/models"
)

// Costs are what is paid for a car besides fuel.
var Costs = Records[models.Cost]{table: store.Costs, admit: admitCost}

func admitCost(ctx context.Context, w write, car *models.KeptCar, old, cost models.Cost) (_ models.Cost, err error) {
	cost = cost.Rounded()
	if cost.ForeignBill != old.ForeignBill {
		if cost.ForeignBill, _, err = w.settleBill(ctx, cost.ForeignBill); err != nil {
			return cost, err
		}
	}
	others, err := store.Costs.On(ctx, w.Garage, car.ID, cost.Date)
	if err != nil {
		return cost, err
	}
	if err := w.rules().CheckCost(car.Car, old, cost, others); err != nil || old.ID != 0 {
		return cost, err
	}
	return cost, w.editReminders(ctx, car.ID, func(reminder models.KeptReminder) models.KeptReminder {
		return logbook.AfterCost(reminder, car.Car, cost)
	})
}

// CostsOfCategory is Costs.Newest for one category.
func (b *Book) CostsOfCategory(
	ctx context.Context, car models.ID, filter models.CostFilter, page models.Page,
) ([]models.Cost, int, error) {
	return b.garage.CostsOfCategory(ctx, car, filter, page)
}
