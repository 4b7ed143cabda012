package garage

import (
	"cmp"
	"context"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/logbook"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/qauto"
	"qauto-mcp/internal/services/session"
)

// ExpenseUpdate is a correction to an expense. Empty fields stay as they are.
type ExpenseUpdate struct {
	models.ExpenseInput
	// Car is the car to move it to.
	Car   string
	Clear models.FieldNames
}

// UpdateExpense corrects an expense.
func (g *Garage) UpdateExpense(
	ctx context.Context, caller models.Caller, id models.ID, update ExpenseUpdate,
) (SavedExpense, error) {
	if update == (ExpenseUpdate{ExpenseInput: models.ExpenseInput{Force: update.Force}}) {
		return SavedExpense{}, models.Errorf(models.InvalidInput,
			"Nothing to change. Give a new value, such as mileage, liters, totalCost or reportedAt.")
	}
	if update.Mileage != nil && *update.Mileage == 0 {
		return SavedExpense{}, ErrZeroReading
	}
	return session.Change(ctx, g.sessions, caller, func(api *qauto.Client) (SavedExpense, error) {
		old, err := qauto.Get[models.Expense](ctx, api, id)
		if err != nil {
			return SavedExpense{}, err
		}
		w, err := g.beginFill(ctx, api, cmp.Or(update.Car, old.CarID.String()), update.Force)
		if err != nil {
			return SavedExpense{}, err
		}
		said := logbook.Said{ExpenseInput: update.ExpenseInput, Clear: update.Clear, Car: w.car, Settings: w.settings}
		fill, err := said.AppliedTo(old)
		if err != nil {
			return SavedExpense{}, err
		}
		w.meant = cmp.Or(update.ReportedAt, old.ReportedAt)
		if fill.ReportedAt = w.rules.Today.Storable(w.meant); fill == old {
			return SavedExpense{Expense: old, Car: w.car, Settings: w.settings}, nil
		}
		if err := checkCorrection(api, w.rules, old, fill); err != nil {
			return SavedExpense{}, err
		}
		near, err := api.ExpensesNear(ctx, w.car.ID, fill.ReportedAt)
		if err != nil {
			return SavedExpense{}, err
		}

		w.others = lists.Filter(near, func(other models.Expense) bool { return other.ID != old.ID })
		saved, err := w.save(ctx, old, fill)
		if err == nil && fill.Mileage < old.Mileage {
			saved.Notes = append(saved.Notes, mileageNotes(ctx, api, old)...)
		}
		return saved, err
	})
}

// checkCorrection refuses what is wrong whatever the car's other fills are.
func checkCorrection(api *qauto.Client, rules logbook.Rules, old, fill models.Expense) error {
	if err := rules.CheckDayOf(old, fill); err != nil {
		return err
	}
	if fill.CarID != old.CarID {
		if err := api.CheckLogbook("a fill's move to another car"); err != nil {
			return err
		}
	}
	return api.CheckExpense(fill)
}

// DeleteExpense deletes an expense.
func (g *Garage) DeleteExpense(ctx context.Context, caller models.Caller, id models.ID) (SavedExpense, error) {
	return session.Change(ctx, g.sessions, caller, func(api *qauto.Client) (SavedExpense, error) {
		expense, err := qauto.Get[models.Expense](ctx, api, id)
		if err != nil {
			return SavedExpense{}, err
		}
		if err := api.DeleteExpense(ctx, id); err != nil {
			return SavedExpense{}, err
		}
		return SavedExpense{Expense: expense, Notes: mileageNotes(ctx, api, expense)}, nil
	})
}

// mileageNotes tells when the car kept a reading that its expense no longer has.
func mileageNotes(ctx context.Context, api *qauto.Client, old models.Expense) []logbook.Note {
	if !api.KeepsMileageOf(ctx, old) {
		return nil
	}
	return []logbook.Note{logbook.MileageKept{Mileage: old.Mileage}}
}
