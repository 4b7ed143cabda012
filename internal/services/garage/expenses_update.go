package garage

import (
	"cmp"
	"context"
	"fmt"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/qauto"
)

// FillUpdate is a correction to a fill. Empty fields stay as they are.
type FillUpdate struct {
	ID        models.ID
	Mileage   *models.Mileage
	Liters    models.Liters
	TotalCost models.Money
	Date      models.Date
	// Force accepts a reading that looks like a typo.
	Force bool
}

// UpdateExpense corrects a fill.
func (g *Garage) UpdateExpense(ctx context.Context, caller models.Caller, update FillUpdate) (saved SavedFill, err error) {
	if update == (FillUpdate{ID: update.ID, Force: update.Force}) {
		return saved, models.Errorf(models.InvalidInput, "Nothing to change. Give mileage, liters, totalCost or reportedAt.")
	}
	api, unlock, err := g.forWriting(ctx, caller)
	if err != nil {
		return saved, err
	}
	defer unlock()

	old, err := oneFill(ctx, api, update.ID)
	if err != nil {
		return saved, err
	}
	saved, fills, err := readBeforeWriting(ctx, api, old.CarID.String())
	if err != nil {
		return saved, err
	}
	fill := update.appliedTo(old)
	if fill.ReportedAt, err = g.today().storable(fill.ReportedAt); err != nil {
		return saved, err
	}
	saved.noteDate(cmp.Or(update.Date, old.ReportedAt), fill.ReportedAt)
	if fill == old {
		saved.Expense = old
		return saved, nil
	}
	if fill.Mileage != old.Mileage || fill.ReportedAt != old.ReportedAt {
		others := lists.Filter(fills, func(other models.Expense) bool { return other.ID != old.ID })
		if err := saved.fitIn(ctx, api, others, fill, !update.Force && fill.Mileage != old.Mileage); err != nil {
			return saved, err
		}
	}
	if saved.Expense, err = replaceFill(ctx, api, old, fill); err != nil {
		return saved, saved.withNotes(err)
	}
	if fill.Mileage < old.Mileage {
		saved.Notes = append(saved.Notes, stuckMileageNotes(ctx, api, old)...)
	}
	return saved, nil
}

func (u FillUpdate) appliedTo(fill models.Expense) models.Expense {
	if u.Mileage != nil {
		fill.Mileage = *u.Mileage
	}
	fill.Liters = cmp.Or(models.Round(u.Liters, models.AmountDecimals), fill.Liters)
	fill.TotalCost = cmp.Or(models.Round(u.TotalCost, models.AmountDecimals), fill.TotalCost)
	fill.ReportedAt = cmp.Or(u.Date, fill.ReportedAt)
	return fill
}

func replaceFill(ctx context.Context, api *qauto.Client, old, fill models.Expense) (models.Expense, error) {
	return writeOnce(ctx,
		func(ctx context.Context) (models.Expense, error) { return api.UpdateExpense(ctx, fill) },
		func(ctx context.Context) (models.Expense, bool, error) {
			stored, err := api.Expense(ctx, fill.ID)
			return stored, stored != old && stored.Mileage == fill.Mileage && stored.ReportedAt == fill.ReportedAt && sameAmounts(stored, fill), err
		})
}

// DeleteExpense deletes a fill and returns it, with sentences on what else to know.
func (g *Garage) DeleteExpense(ctx context.Context, caller models.Caller, id models.ID) (fill models.Expense, notes []string, err error) {
	api, unlock, err := g.forWriting(ctx, caller)
	if err != nil {
		return fill, nil, err
	}
	defer unlock()

	if fill, err = oneFill(ctx, api, id); err != nil {
		return fill, nil, err
	}
	err = deleteOnce(ctx,
		func(ctx context.Context) error { return api.DeleteExpense(ctx, id) },
		func(ctx context.Context) error { _, err := api.Expense(ctx, id); return err },
		models.NotFound)
	if err != nil {
		return fill, nil, err
	}
	return fill, stuckMileageNotes(ctx, api, fill), nil
}

func oneFill(ctx context.Context, api *qauto.Client, id models.ID) (models.Expense, error) {
	fill, err := api.Expense(ctx, id)
	if models.HasCode(err, models.NotFound) {
		failure := *models.AsError(err)
		failure.Message = fmt.Sprintf("No fill has the id %d. Look it up with get_expenses.", id)
		return fill, &failure
	}
	return fill, err
}

// stuckMileageNotes warns when the car kept the reading of a fill that no longer has it.
func stuckMileageNotes(ctx context.Context, api *qauto.Client, old models.Expense) []string {
	if api.IsLocalGarage() {
		return nil
	}
	if car, err := api.Car(ctx, old.CarID); err != nil || car.Mileage != old.Mileage {
		return nil
	}
	return []string{fmt.Sprintf("The car's own mileage stays at %d, since this QAuto never lowers it; reports go by the fills.", old.Mileage)}
}
