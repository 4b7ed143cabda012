package ledger

import (
	"context"
	"slices"

	"qauto-mcp/internal/local/store"
	"qauto-mcp/internal/logbook"
	"qauto-mcp/internal/models"
)

// Expenses are the fills.
var Expenses = Records[models.Expense]{table: store.Expenses, admit: admitFill}

func admitFill(ctx context.Context, w write, car *models.KeptCar, old, fill models.Expense) (models.Expense, error) {
	fill, rules := fill.Rounded(), w.fillRules()
	var err error
	if w.Plain && old.ID != 0 {
		fill, err = logbook.KeepingDetails(old, fill)
	} else if fill.ForeignBill != old.ForeignBill {
		fill.ForeignBill, _, err = w.settleBill(ctx, fill.ForeignBill)
	}
	if err != nil {
		return fill, err
	}
	if err := rules.CheckAlone(car.Car, old, fill); err != nil {
		return fill, err
	}

	day := models.DateRange{From: fill.ReportedAt, To: fill.ReportedAt}
	others, err := w.ExpensesAround(ctx, car.ID, day, logbook.NearReadings)
	if err != nil {
		return fill, err
	}
	others = slices.DeleteFunc(others, func(other models.Expense) bool { return other.ID == old.ID })
	if err := rules.CheckFill(car.Car, old, fill, others); err != nil {
		return fill, err
	}
	car.Car = car.StartingBefore(fill)
	return fill, nil
}

func (w write) fillRules() logbook.Rules {
	if w.Plain {
		return logbook.QAutoRules(w.now)
	}
	return w.rules()
}

// ListExpenses returns a page of fills, newest first, and how many match. car is nil for all cars.
func (b *Book) ListExpenses(
	ctx context.Context, car *models.ID, dates models.DateRange, page models.Page,
) ([]models.Expense, int, error) {
	return b.garage.Expenses(ctx, car, dates, page)
}

// ExpensesNear returns a car's fills of some dates, and this many readings on each side, oldest first.
func (b *Book) ExpensesNear(
	ctx context.Context, car models.ID, dates models.DateRange, readings int64,
) ([]models.Expense, error) {
	fills, err := b.garage.ExpensesAround(ctx, car, dates, readings)
	if err == nil && len(fills) == 0 { // perhaps there is no such car
		_, err = b.Car(ctx, car)
	}
	return fills, err
}
