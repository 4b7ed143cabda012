package garage

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/qauto"
	"qauto-mcp/internal/services/session"
)

// AddExpense logs an expense for a car, unless the log has it already. Its date is today when empty.
func (g *Garage) AddExpense(ctx context.Context, caller models.Caller, car string, in models.ExpenseInput) (SavedExpense, error) {
	today := g.Today()
	day, err := today.DateForQAuto(cmp.Or(in.ReportedAt, today.Local))
	if err != nil {
		return SavedExpense{}, err
	}
	return session.Change(ctx, g.sessions, caller, func(api *qauto.Client) (SavedExpense, error) {
		saved, err := beginWrite(ctx, api, car)
		if err != nil {
			return saved, err
		}
		expense, err := withInput(models.Expense{CarID: saved.Car.ID}, in, "", saved.Car, saved.Settings)
		if err != nil {
			return saved, err
		}
		history, err := api.ExpensesNear(ctx, saved.Car.ID, day)
		if err != nil {
			return saved, err
		}
		expense.ReportedAt = day
		if in.ReportedAt == "" {
			expense.ReportedAt = today.dateOfNew(history, expense.Mileage)
		}
		saved.noteDate(cmp.Or(in.ReportedAt, today.Local), expense.ReportedAt)
		if err := saved.checkValues(ctx, api, expense); err != nil {
			return saved, err
		}

		if twin, found := findRepeat(saved.Car, history, expense, in.ReportedAt); found {
			return saved.existing(twin, expense), nil
		}
		if err := saved.makeRoom(ctx, api, history, expense, !in.Force); err != nil {
			return saved, err
		}
		saved.Expense, err = api.AddExpense(ctx, expense)
		if models.HasCode(err, models.Refused) { // another process, or a slow earlier try, may have just stored it
			if twin, found, _ := api.FindExpense(ctx, expense); found {
				return saved.existing(twin, expense), nil
			}
		}
		if err != nil {
			return saved, saved.withMove(err)
		}
		saved.noteFigures(history)
		return saved, nil
	})
}

// findRepeat allows a difference of one day where we chose the date, because a retry may come after midnight.
// Without a reading that would be wrong: a car may be charged the same every day.
func findRepeat(car models.Car, history History, expense models.Expense, givenDate models.Date) (twin models.Expense, found bool) {
	return lists.Find(history, func(stored models.Expense) bool {
		if stored.Mileage != expense.Mileage || !stored.SameAmounts(expense) || !car.SameTank(stored, expense) {
			return false
		}
		days := expense.ReportedAt.DaysSince(stored.ReportedAt)
		if !expense.HasReading() {
			return days == 0 && stored.Station == expense.Station && stored.Note == expense.Note
		}
		return days == 0 || givenDate != expense.ReportedAt && (days == 1 || days == -1)
	})
}

// existing is the outcome of a repeat. It names what the repeat said and the stored expense does not.
func (s *SavedExpense) existing(stored, repeat models.Expense) SavedExpense {
	s.Expense, s.Existed = stored, true
	repeat.Quantity, repeat.Unit, repeat.UnitPrice = 0, "", 0 // the same amount may be given in another unit
	if names := models.DifferingFields(repeat.ExpenseDetails, stored.ExpenseDetails); len(names) > 0 {
		s.Notes = append(s.Notes, fmt.Sprintf("Not stored: %s. Correct fill %d to store that.", strings.Join(names, ", "), stored.ID))
	} else if !stored.HasReading() {
		s.Notes = append(s.Notes, "For a second one on that day, give it a note or a reading.")
	}
	return *s
}
