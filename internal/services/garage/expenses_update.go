package garage

import (
	"cmp"
	"context"
	"fmt"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/qauto"
)

// ExpenseUpdate is a correction to an expense. Empty fields stay as they are.
type ExpenseUpdate struct {
	Mileage *models.Mileage
	models.ExpenseInput
}

// UpdateExpense corrects an expense.
func (g *Garage) UpdateExpense(ctx context.Context, caller models.Caller, id models.ID, update ExpenseUpdate) (SavedExpense, error) {
	if update.Mileage == nil && update.ExpenseInput == (models.ExpenseInput{Force: update.Force}) {
		return SavedExpense{}, models.Errorf(models.InvalidInput, "Nothing to change. Give mileage, liters, totalCost or reportedAt.")
	}
	api, unlock, err := g.sessions.ForWriting(ctx, caller)
	if err != nil {
		return SavedExpense{}, err
	}
	defer unlock()

	old, err := readExpense(ctx, api, id)
	if err != nil {
		return SavedExpense{}, err
	}
	saved, history, err := readBeforeWriting(ctx, api, old.CarID.String())
	if err != nil {
		return saved, err
	}
	wanted := update.appliedTo(old)
	if update.ReportedAt != "" {
		if wanted.ReportedAt, err = g.Today().DateForQAuto(update.ReportedAt); err != nil {
			return saved, err
		}
		saved.noteDate(update.ReportedAt, wanted.ReportedAt)
	}
	if wanted == old {
		saved.Expense = old
		return saved, nil
	}
	if wanted.Mileage != old.Mileage || wanted.ReportedAt != old.ReportedAt {
		others := lists.Filter(history, func(other models.Expense) bool { return other.ID != old.ID })
		if err := saved.prepareWrite(ctx, api, others, wanted, !update.Force && wanted.Mileage != old.Mileage); err != nil {
			return saved, err
		}
	}
	if saved.Expense, err = api.UpdateExpense(ctx, old, wanted); err != nil {
		return saved, saved.withNotes(err)
	}
	if wanted.Mileage < old.Mileage {
		saved.Notes = append(saved.Notes, keptMileageNotes(ctx, api, old)...)
	}
	return saved, nil
}

func (u ExpenseUpdate) appliedTo(expense models.Expense) models.Expense {
	if u.Mileage != nil {
		expense.Mileage = *u.Mileage
	}
	expense.Liters = cmp.Or(models.Round(u.Liters, models.AmountDecimals), expense.Liters)
	expense.TotalCost = cmp.Or(models.Round(u.TotalCost, models.AmountDecimals), expense.TotalCost)
	return expense
}

// DeleteExpense deletes an expense and returns it, with sentences on what else to know.
func (g *Garage) DeleteExpense(ctx context.Context, caller models.Caller, id models.ID) (deleted models.Expense, notes []string, err error) {
	api, unlock, err := g.sessions.ForWriting(ctx, caller)
	if err != nil {
		return deleted, nil, err
	}
	defer unlock()

	if deleted, err = readExpense(ctx, api, id); err != nil {
		return deleted, nil, err
	}
	if err := api.DeleteExpense(ctx, id); err != nil {
		return deleted, nil, err
	}
	return deleted, keptMileageNotes(ctx, api, deleted), nil
}

func readExpense(ctx context.Context, api *qauto.Client, id models.ID) (models.Expense, error) {
	expense, err := api.Expense(ctx, id)
	if models.HasCode(err, models.NotFound) {
		failure := *models.AsError(err)
		failure.Message = fmt.Sprintf("No fill has the id %d.", id)
		return expense, models.Advise(&failure, "Look it up with get_expenses.")
	}
	return expense, err
}

// keptMileageNotes warns when the car kept a reading that its expense no longer has.
func keptMileageNotes(ctx context.Context, api *qauto.Client, old models.Expense) []string {
	if !api.KeepsMileageOf(ctx, old) {
		return nil
	}
	return []string{fmt.Sprintf("The car's own mileage stays at %d, since this QAuto never lowers it; reports go by the fills.", old.Mileage)}
}
