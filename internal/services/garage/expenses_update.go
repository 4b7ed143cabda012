package garage

import (
	"cmp"
	"context"
	"fmt"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/qauto"
	"qauto-mcp/internal/services/session"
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
	var saved SavedExpense
	return session.Change(ctx, g.sessions, caller, func(api *qauto.Client) (SavedExpense, error) {
		old, err := readExpense(ctx, api, id)
		if err != nil {
			return SavedExpense{}, err
		}
		if err := saved.begin(ctx, api, old.CarID.String()); err != nil {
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
			history, err := api.ExpensesNear(ctx, old.CarID, wanted.ReportedAt)
			if err != nil {
				return saved, err
			}
			others := lists.Filter(history, func(other models.Expense) bool { return other.ID != old.ID })
			if err := saved.prepareWrite(ctx, api, others, wanted, !update.Force && wanted.Mileage != old.Mileage); err != nil {
				return saved, saved.withMoves(err)
			}
		}
		if saved.Expense, err = api.UpdateExpense(ctx, old, wanted); err != nil {
			return saved, saved.withMoves(err)
		}
		if wanted.Mileage < old.Mileage {
			saved.Notes = append(saved.Notes, keptMileageNotes(ctx, api, old)...)
		}
		return saved, nil
	})
}

func (u ExpenseUpdate) appliedTo(expense models.Expense) models.Expense {
	if u.Mileage != nil {
		expense.Mileage = *u.Mileage
	}
	expense.Liters = cmp.Or(models.Round(u.Liters, models.AmountDecimals), expense.Liters)
	expense.TotalCost = cmp.Or(models.Round(u.TotalCost, models.AmountDecimals), expense.TotalCost)
	return expense
}

// DeletedExpense is an expense that is gone, with sentences on what else to know.
type DeletedExpense struct {
	models.Expense
	Notes []string
}

// DeleteExpense deletes an expense.
func (g *Garage) DeleteExpense(ctx context.Context, caller models.Caller, id models.ID) (DeletedExpense, error) {
	return session.Change(ctx, g.sessions, caller, func(api *qauto.Client) (DeletedExpense, error) {
		expense, err := readExpense(ctx, api, id)
		if err != nil {
			return DeletedExpense{}, err
		}
		if err := api.DeleteExpense(ctx, id); err != nil {
			return DeletedExpense{}, err
		}
		return DeletedExpense{Expense: expense, Notes: keptMileageNotes(ctx, api, expense)}, nil
	})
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
