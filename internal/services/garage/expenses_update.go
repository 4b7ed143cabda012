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
	models.ExpenseInput
	// Car is the car to move it to.
	Car   string
	Clear models.FieldNames
}

// UpdateExpense corrects an expense.
func (g *Garage) UpdateExpense(ctx context.Context, caller models.Caller, id models.ID, update ExpenseUpdate) (SavedExpense, error) {
	if update == (ExpenseUpdate{ExpenseInput: models.ExpenseInput{Force: update.Force}}) {
		return SavedExpense{}, models.Errorf(models.InvalidInput, "Nothing to change. Give a new value, such as mileage, liters, totalCost or reportedAt.")
	}
	if update.Mileage != nil && *update.Mileage == 0 {
		return SavedExpense{}, ErrZeroReading
	}
	return session.Change(ctx, g.sessions, caller, func(api *qauto.Client) (SavedExpense, error) {
		old, err := api.Expense(ctx, id)
		if err != nil {
			return SavedExpense{}, err
		}
		saved, err := beginWrite(ctx, api, cmp.Or(update.Car, old.CarID.String()))
		if err != nil {
			return saved, err
		}
		wanted, err := g.corrected(&saved, old, update)
		if err != nil || wanted == old {
			saved.Expense = old
			return saved, err
		}
		if wanted.CarID != old.CarID {
			if err := api.CheckLogbook("a fill's move to another car"); err != nil {
				return saved, err
			}
		}
		if err := saved.checkValues(ctx, api, wanted); err != nil {
			return saved, err
		}

		history, err := api.ExpensesNear(ctx, wanted.CarID, wanted.ReportedAt)
		if err != nil {
			return saved, err
		}
		others := lists.Filter(history, func(other models.Expense) bool { return other.ID != old.ID })
		newReading := wanted.Mileage != old.Mileage || wanted.CarID != old.CarID
		if newReading || wanted.ReportedAt != old.ReportedAt || wanted.Fuel != old.Fuel {
			if err := saved.makeRoom(ctx, api, others, wanted, newReading && !update.Force); err != nil {
				return saved, err
			}
		}
		if saved.Expense, err = api.UpdateExpense(ctx, old, wanted); err != nil {
			return saved, saved.withMove(err)
		}
		saved.noteFigures(others)
		if wanted.Mileage < old.Mileage {
			saved.note(keptMileageNote(ctx, api, old))
		}
		return saved, nil
	})
}

// corrected returns an expense as the update would leave it.
func (g *Garage) corrected(saved *SavedExpense, old models.Expense, update ExpenseUpdate) (models.Expense, error) {
	wanted, err := withInput(old, update.ExpenseInput, update.Clear, saved.Car, saved.Settings)
	if err != nil {
		return old, err
	}
	wanted.CarID = saved.Car.ID
	if update.ReportedAt != "" {
		if wanted.ReportedAt, err = g.Today().DateForQAuto(update.ReportedAt); err != nil {
			return old, err
		}
		saved.noteDate(update.ReportedAt, wanted.ReportedAt)
	}
	if err := models.ClearFields(&wanted, update.Clear, "mileage", "full", "missedBefore", "fuel", "station", "note", "currency", "rate"); err != nil {
		return old, err
	}
	if wanted.Liters == 0 && wanted.Fuel == "" {
		return old, models.Errorf(models.InvalidInput, "Nothing was changed: a fill in %s keeps its fuel, so clear cannot name fuel.", wanted.Unit.Label())
	}
	return wanted, nil
}

// DeletedExpense is an expense that is gone.
type DeletedExpense struct {
	models.Expense
	// Warning is a sentence on what else to know, or empty.
	Warning string
}

// DeleteExpense deletes an expense.
func (g *Garage) DeleteExpense(ctx context.Context, caller models.Caller, id models.ID) (DeletedExpense, error) {
	return session.Change(ctx, g.sessions, caller, func(api *qauto.Client) (DeletedExpense, error) {
		expense, err := api.Expense(ctx, id)
		if err != nil {
			return DeletedExpense{}, err
		}
		if err := api.DeleteExpense(ctx, id); err != nil {
			return DeletedExpense{}, err
		}
		return DeletedExpense{Expense: expense, Warning: keptMileageNote(ctx, api, expense)}, nil
	})
}

// keptMileageNote warns when the car kept a reading that its expense no longer has.
func keptMileageNote(ctx context.Context, api *qauto.Client, old models.Expense) string {
	if !api.KeepsMileageOf(ctx, old) {
		return ""
	}
	return fmt.Sprintf("The car's own mileage stays at %d, since this QAuto never lowers it; reports go by the fills.", old.Mileage)
}
