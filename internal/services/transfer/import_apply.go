package transfer

import (
	"context"

	"qauto-mcp/internal/logbook"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/qauto"
)

// apply puts a plan into a batch, writes it, and returns the car. The plan then knows which rows QAuto refused.
func apply(ctx context.Context, api *qauto.Client, plan *logbook.ImportPlan, batch qauto.Batch) (models.Car, error) {
	if plan.IsEmpty() {
		if tooOld := plan.TooOld(); tooOld.Rows > 0 && plan.HeldFills == 0 {
			return plan.Car, tooOld
		}
		return plan.Car, nil
	}
	batch.Car, batch.LogbookBatch = plan.Car, plan.Batch
	for _, row := range plan.NewFills {
		batch.Expenses = append(batch.Expenses, row.Expense)
	}
	result, err := api.AddExpenses(ctx, batch)
	car := result.Car
	if result.Stopped {
		line, stored := plan.NewFills[result.StoppedAt].Line, result.StoppedAt-len(result.Refused)
		return car, models.Explain(err, "The import stopped at line %d, with %d of %d new fills stored in %s (id %d). "+
			"Run it again to add the rest; nothing is added twice.", line, stored, len(plan.NewFills), car.Name(), car.ID)
	}
	if err != nil {
		return car, err
	}
	if len(result.Refused) > 0 {
		stored, _ := api.Expenses(ctx, car.ID) // if this fails, the rows stay refused
		plan.Recount(result.Refused, stored)
	}
	return car, nil
}
