package transfer

import (
	"context"
	"slices"

	"qauto-mcp/internal/logbook"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/qauto"
)

// apply writes the plans as one batch, and puts the first car that it wrote to in its place among the cars.
// A plan then knows which rows QAuto refused.
func (im importer) apply(ctx context.Context, all []Imported, cars []models.Car) error {
	first := slices.IndexFunc(all, func(one Imported) bool { return !one.Plan.IsEmpty() })
	if first < 0 {
		if tooOld := all[0].Plan.TooOld(); tooOld.Rows > 0 && all[0].Plan.HeldFills == 0 {
			return tooOld
		}
		return nil
	}
	if err := im.source.upload(ctx, im.api, all); err != nil {
		return err
	}
	plan := all[first].Plan
	batch := batchOf(plan)
	batch.Existing, batch.Settings, batch.Progress = im.account.Cars, im.account.Settings, im.request.Progress
	if taken := all[first].File.Settings; taken != im.account.Settings {
		batch.LogbookBatch.Settings = &taken
	}
	for _, other := range all[first+1:] {
		if !other.Plan.IsEmpty() {
			batch.Others = append(batch.Others, batchOf(other.Plan))
		}
	}

	result, err := im.api.AddExpenses(ctx, batch)
	car := result.Car
	if result.Stopped {
		line, stored := plan.NewFills[result.StoppedAt].Line, result.StoppedAt-len(result.Refused)
		return models.Explain(err, "The import stopped at line %d, with %d of %d new fills stored in %s (id %d). "+
			"Run it again to add the rest; nothing is added twice.", line, stored, len(plan.NewFills), car.Name(), car.ID)
	}
	if err != nil {
		return err
	}
	if len(result.Refused) > 0 {
		stored, _ := im.api.Expenses(ctx, car.ID) // if this fails, the rows stay refused
		plan.Recount(result.Refused, stored)
	}
	cars[first] = car
	return nil
}

func batchOf(plan *logbook.ImportPlan) qauto.Batch {
	batch := qauto.Batch{Car: plan.Car, LogbookBatch: plan.Batch}
	for _, row := range plan.NewFills {
		batch.Expenses = append(batch.Expenses, row.Expense)
	}
	return batch
}
