package garage

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/qauto"
	"qauto-mcp/internal/services/session"
)

// NewExpense is an expense to log. Its date is today when empty.
type NewExpense struct {
	Car     string
	Mileage models.Mileage
	models.ExpenseInput
	PricePerLiter models.Price
}

// SavedExpense is an expense after a write, with what is worth telling about it.
type SavedExpense struct {
	models.Expense
	Car      models.Car
	Settings models.Settings
	// Existed says that nothing was added, because the log had this expense already.
	Existed bool
	// SincePrevious is the distance from the expense before, or zero for the first.
	SincePrevious models.Mileage
	// Notes are sentences on what else happened.
	Notes []string
	// moves are the notes on moving the car's start. They outlive a run that another process has cut short.
	moves []string
}

// AddExpense logs an expense, unless the log has it already.
func (g *Garage) AddExpense(ctx context.Context, caller models.Caller, request NewExpense) (SavedExpense, error) {
	expense, err := request.withAmounts()
	if err != nil {
		return SavedExpense{}, err
	}
	today := g.Today()
	day, err := today.DateForQAuto(cmp.Or(request.ReportedAt, today.Local))
	if err != nil {
		return SavedExpense{}, err
	}
	var saved SavedExpense
	return session.Change(ctx, g.sessions, caller, func(api *qauto.Client) (SavedExpense, error) {
		if err := saved.begin(ctx, api, request.Car); err != nil {
			return saved, err
		}
		history, err := api.ExpensesNear(ctx, saved.Car.ID, day)
		if err != nil {
			return saved, err
		}
		expense.CarID, expense.ReportedAt = saved.Car.ID, day
		if request.ReportedAt == "" {
			expense.ReportedAt = today.dateOfNew(history, expense.Mileage)
		}
		saved.noteDate(cmp.Or(request.ReportedAt, today.Local), expense.ReportedAt)

		if twin, found := findRepeat(history, expense, request.ReportedAt); found {
			saved.Expense, saved.Existed = twin, true
			return saved, nil
		}
		if err := saved.prepareWrite(ctx, api, history, expense, !request.Force); err != nil {
			return saved, saved.withMoves(err)
		}
		saved.Expense, err = api.AddExpense(ctx, expense)
		if models.HasCode(err, models.Refused) { // another process, or a slow earlier try, may have just stored it
			if twin, found, _ := api.FindExpense(ctx, expense); found {
				saved.Expense, saved.Existed = twin, true
				return saved, nil
			}
		}
		return saved, saved.withMoves(err)
	})
}

// findRepeat allows a difference of one day where we chose the date, because a retry may come after midnight.
func findRepeat(history History, expense models.Expense, givenDate models.Date) (twin models.Expense, found bool) {
	return lists.Find(history, func(stored models.Expense) bool {
		if stored.Mileage != expense.Mileage || !stored.SameAmounts(expense) {
			return false
		}
		days := expense.ReportedAt.DaysSince(stored.ReportedAt)
		return days == 0 || givenDate != expense.ReportedAt && (days == 1 || days == -1)
	})
}

// begin reads the car that a write is for, and the units that its reply is in.
func (s *SavedExpense) begin(ctx context.Context, api *qauto.Client, car string) (err error) {
	*s = SavedExpense{Notes: slices.Clone(s.moves), moves: s.moves}
	if s.Car, err = readCar(ctx, api, car); err != nil {
		return err
	}
	s.Settings, err = api.Settings(ctx)
	return err
}

// noteDate explains an expense that is stored under another day than the user's.
func (s *SavedExpense) noteDate(meant, stored models.Date) {
	if stored != meant {
		s.Notes = append(s.Notes, fmt.Sprintf("It is dated %s rather than %s, because QAuto's day is the UTC day.", stored, meant))
	}
}

// prepareWrite checks an expense against the car's others, and moves the start of the log before it if that is needed.
func (s *SavedExpense) prepareWrite(ctx context.Context, api *qauto.Client, others History, expense models.Expense, checkTypos bool) error {
	var floor models.Mileage
	if !api.Supports(models.OlderFills) && expense.Mileage > s.Car.InitialMileage { // MoveStartBefore refuses a lower reading
		floor = s.Car.InitialMileage
	}
	if err := others.CheckFit(expense, floor); err != nil {
		return err
	}
	if checkTypos {
		if err := others.checkJump(s.Car, expense); err != nil {
			return err
		}
	}
	if index, _ := others.Position(expense); index > 0 {
		s.SincePrevious = expense.Mileage - others[index-1].Mileage
	}
	note, err := api.MoveStartBefore(ctx, s.Car, expense)
	if note != "" {
		s.Notes, s.moves = append(s.Notes, note), append(s.moves, note)
	}
	return err
}

// withMoves makes a failure tell what was changed before it.
func (s *SavedExpense) withMoves(err error) error {
	if err == nil || len(s.moves) == 0 {
		return err
	}
	return models.Explain(err, "%s", strings.Join(s.moves, " "))
}

// withAmounts returns the expense with its litres and cost. Any two of litres, cost and price give the third.
func (n NewExpense) withAmounts() (models.Expense, error) {
	const pumpDecimals = 2
	liters, total, price := float64(n.Liters), float64(n.TotalCost), float64(n.PricePerLiter)
	switch {
	case liters > 0 && total > 0:
		// Each of the three may have been rounded, by the pump or by the driver.
		if tolerance := max(0.005*total, 0.005*(liters+price+1)); price > 0 && math.Abs(liters*price-total) > tolerance {
			return models.Expense{}, models.Errorf(models.InvalidInput,
				"%s L at %s comes to %.2f, not %s. Give only the two of liters, totalCost and pricePerLiter that are right.",
				n.Liters, n.PricePerLiter, liters*price, n.TotalCost)
		}
	case liters > 0 && price > 0:
		total = models.Round(liters*price, pumpDecimals)
	case total > 0 && price > 0:
		liters = models.Round(total/price, pumpDecimals)
	default:
		return models.Expense{}, models.Errorf(models.InvalidInput, "Give two of liters, totalCost and pricePerLiter.")
	}
	expense := models.Expense{ExpenseValues: models.ExpenseValues{
		Mileage:   n.Mileage,
		Liters:    models.Liters(models.Round(liters, models.AmountDecimals)),
		TotalCost: models.Money(models.Round(total, models.AmountDecimals)),
	}}
	return expense, expense.Validate()
}
