package garage

import (
	"cmp"
	"context"
	"slices"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/logbook"
	"qauto-mcp/internal/logbook/economy"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/qauto"
	"qauto-mcp/internal/services/session"
)

// ErrZeroReading refuses a reading of 0, below which no car's log can start.
var ErrZeroReading = models.Errorf(models.Refused, "A fill's odometer reading must be above 0.")

// SavedExpense is an expense after a write, with what is worth telling about it.
type SavedExpense struct {
	models.Expense
	Car      models.Car
	Settings models.Settings
	// Existed says that nothing was added, because the log had this expense already.
	Existed bool
	// SincePrevious is the distance from the expense before, or zero for the first.
	SincePrevious models.Mileage
	// Figures are its tank's consumption, and any amount that is unusual for the car.
	Figures []economy.Note
	Notes   []logbook.Note
}

// Facts are its figures and its notes, for the page.
func (s SavedExpense) Facts() []models.Fact {
	return append(models.FactsOf(s.CarID, s.Figures...), models.FactsOf(s.CarID, s.Notes...)...)
}

// AddExpense logs an expense for a car, unless the log has it already. Its date is today when empty.
func (g *Garage) AddExpense(
	ctx context.Context, caller models.Caller, carName string, in models.ExpenseInput,
) (SavedExpense, error) {
	return session.Change(ctx, g.sessions, caller, func(api *qauto.Client) (SavedExpense, error) {
		w, err := g.beginFill(ctx, api, carName, in.Force)
		if err != nil {
			return SavedExpense{}, err
		}
		w.meant = cmp.Or(in.ReportedAt, w.rules.Today.Date)
		if err := w.rules.Today.Check(models.FillKind, w.meant); err != nil {
			return SavedExpense{}, err
		}
		fill, err := logbook.Said{ExpenseInput: in, Car: w.car, Settings: w.settings}.NewFill()
		if err != nil {
			return SavedExpense{}, err
		}
		if w.others, err = api.ExpensesNear(ctx, w.car.ID, w.meant); err != nil {
			return SavedExpense{}, err
		}
		fill.ReportedAt = w.rules.Today.DateOfFill(in.ReportedAt, fill.Mileage, w.others)
		if err := api.CheckExpense(fill); err != nil {
			return SavedExpense{}, err
		}
		if stored, found := logbook.FindRetry(w.car, fill, in.ReportedAt, w.others); found {
			return w.repeat(stored, fill), nil
		}
		if twin, found := w.rules.FindTwin(w.car, fill, w.others); found {
			return w.join(ctx, twin, fill)
		}

		saved, err := w.save(ctx, models.Expense{}, fill)
		// Hosted QAuto has no revisions, so another process or a slow earlier try may have just stored the fill.
		if models.HasCode(err, models.Refused) {
			if stored, found, findErr := api.FindExpense(ctx, fill); findErr == nil && found {
				return w.repeat(stored, fill), nil
			}
		}
		return saved, err
	})
}

// fillWrite is what adding and correcting a fill have read before they write.
type fillWrite struct {
	api      *qauto.Client
	rules    logbook.Rules
	settings models.Settings
	car      models.Car
	// others are the car's other fills near that date, oldest first.
	others []models.Expense
	// meant is the day that the user meant. Hosted QAuto may need another.
	meant models.Date
}

// beginFill reads the account, and finds the car that a name means.
func (g *Garage) beginFill(ctx context.Context, api *qauto.Client, carName string, force bool) (fillWrite, error) {
	account, err := ReadAccount(ctx, api)
	if err != nil {
		return fillWrite{}, err
	}
	car, err := FindCar(account.Cars, carName)
	return fillWrite{api: api, rules: g.Rules(api, account.Settings, force), settings: account.Settings, car: car}, err
}

// save asks the rules, and stores the fill in the place of old, which is empty for a new one.
func (w fillWrite) save(ctx context.Context, old, fill models.Expense) (SavedExpense, error) {
	saved := SavedExpense{Car: w.car, SincePrevious: logbook.SincePrevious(w.car, fill, w.others)}
	_, settings, err := SettleBill(ctx, w.api, fill.ForeignBill, w.settings)
	if err != nil {
		return saved, err
	}
	if err := w.rules.CheckFill(w.car, old, fill, w.others); err != nil {
		return saved, err
	}
	moved, err := w.api.MoveStartBefore(ctx, w.car, fill)
	if err != nil {
		return saved, err
	}
	if saved.Expense, err = w.api.SaveExpense(ctx, old, fill, w.rules.Force); err != nil {
		if moved {
			err = models.Explain(err, "The start of the car's log was moved back for it, and stays there.")
		}
		return saved, err
	}

	saved.Settings = settings
	saved.Figures = economy.NotesOnFill(w.car, w.others, saved.Expense, settings.SpeakingOf(saved.Expense))
	saved.Notes = slices.Concat(w.rules.NotesOnFill(w.car, saved.Expense, w.others, settings), w.dateNotes(fill),
		logbook.NotesOnCurrency(w.settings, settings))
	return saved, nil
}

// repeat is the outcome of a fill that is stored already.
func (w fillWrite) repeat(stored, fill models.Expense) SavedExpense {
	notes := append(w.dateNotes(fill), logbook.NotesOnRepeat(stored, fill)...)
	return SavedExpense{Expense: stored, Car: w.car, Settings: w.settings, Existed: true, Notes: notes}
}

// join makes one fill of a new one and its stored twin. Only one of the two has a reading.
func (w fillWrite) join(ctx context.Context, twin, fill models.Expense) (SavedExpense, error) {
	if _, _, err := SettleBill(ctx, w.api, fill.ForeignBill, w.settings); err != nil {
		return SavedExpense{}, err // the same figure in another currency is another bill
	}
	if twin.HasReading() {
		return w.repeat(twin, fill), nil
	}
	w.others = lists.Filter(w.others, func(other models.Expense) bool { return other.ID != twin.ID })
	saved, err := w.save(ctx, twin, logbook.Joined(twin, fill))
	saved.Existed, saved.Notes = true, append(saved.Notes, logbook.ReadingAdded{})
	return saved, err
}

func (w fillWrite) dateNotes(fill models.Expense) []logbook.Note {
	if fill.ReportedAt == w.meant {
		return nil
	}
	return []logbook.Note{logbook.DateMoved{Meant: w.meant, Stored: fill.ReportedAt}}
}
