package garage

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/qauto"
)

// Expenses returns the fills of a car, or of all cars, newest first.
func (g *Garage) Expenses(ctx context.Context, caller models.Caller, car string, dates models.DateRange) ([]models.Expense, models.Settings, error) {
	log, err := g.readLog(ctx, caller, car, dates)
	fills := log.within(dates)
	slices.Reverse(fills)
	return fills, log.settings, err
}

// fuelLog is the whole history of some cars.
type fuelLog struct {
	settings models.Settings
	cars     []models.Car
	fills    []models.Expense
}

func (g *Garage) readLog(ctx context.Context, caller models.Caller, car string, dates models.DateRange) (log fuelLog, err error) {
	if err := dates.Validate(); err != nil {
		return log, err
	}
	api, err := g.sessions.API(ctx, caller)
	if err != nil {
		return log, err
	}
	if log.settings, err = api.Settings(ctx); err != nil {
		return log, err
	}
	log.cars, log.fills, err = carsWithFills(ctx, api, car)
	return log, err
}

func (l fuelLog) within(dates models.DateRange) []models.Expense {
	return lists.Filter(l.fills, func(fill models.Expense) bool { return dates.Contains(fill.ReportedAt) })
}

// NewFill is a fill to log.
type NewFill struct {
	Car     string
	Mileage models.Mileage
	Amounts Amounts
	// Date is today when empty.
	Date models.Date
	// Force accepts a reading that looks like a typo.
	Force bool
}

// SavedFill is a fill after a write, with what is worth telling about it.
type SavedFill struct {
	models.Expense
	Car      models.Car
	Settings models.Settings
	// Existed says that nothing was added, because the log had this fill already.
	Existed bool
	// GivenPrice is the price that the litres were worked out from. Worked out again from them, 57.99 could come back as 57.98.
	GivenPrice models.Money
	// SincePrevious is the distance from the fill before, or zero for the first.
	SincePrevious models.Mileage
	// Notes are sentences on what else happened.
	Notes []string
}

// AddExpense logs a fill, unless the log has it already.
func (g *Garage) AddExpense(ctx context.Context, caller models.Caller, request NewFill) (saved SavedFill, err error) {
	fill := models.Expense{Mileage: request.Mileage}
	if fill.Liters, fill.TotalCost, err = request.Amounts.litersAndTotal(); err != nil {
		return saved, err
	}
	if err := fill.Validate(); err != nil {
		return saved, err
	}
	api, unlock, err := g.forWriting(ctx, caller)
	if err != nil {
		return saved, err
	}
	defer unlock()

	saved, fills, err := readBeforeWriting(ctx, api, request.Car)
	if err != nil {
		return saved, err
	}
	fill.CarID = saved.Car.ID
	today := g.today()
	if fill.ReportedAt, err = today.storable(cmp.Or(request.Date, today.ofNewFill(fills, fill.Mileage))); err != nil {
		return saved, err
	}
	saved.noteDate(cmp.Or(request.Date, today.local), fill.ReportedAt)
	if twin, found := lists.Find(fills, func(stored models.Expense) bool { return isRepeat(stored, fill, request.Date) }); found {
		saved.Expense, saved.Existed = twin, true
		return saved, nil
	}
	if request.Amounts.Liters == 0 {
		saved.GivenPrice = request.Amounts.PricePerLiter
	}
	if err := saved.fitIn(ctx, api, fills, fill, !request.Force); err != nil {
		return saved, err
	}
	saved.Expense, err = createFill(ctx, api, fill)
	if models.HasCode(err, models.Refused) { // another process, or an earlier try that was held up, may have just stored it
		if twin, stored, _ := findStored(ctx, api, fill); stored {
			saved.Expense, saved.Existed, err = twin, true, nil
		}
	}
	return saved, saved.withNotes(err)
}

// isRepeat lets a fill whose date we chose be a day off, since a retry may come after midnight.
func isRepeat(stored, fill models.Expense, givenDate models.Date) bool {
	if stored.Mileage != fill.Mileage || !sameAmounts(stored, fill) {
		return false
	}
	days := fill.ReportedAt.DaysSince(stored.ReportedAt)
	return days == 0 || givenDate != fill.ReportedAt && (days == 1 || days == -1)
}

func createFill(ctx context.Context, api *qauto.Client, fill models.Expense) (models.Expense, error) {
	return writeOnce(ctx,
		func(ctx context.Context) (models.Expense, error) { return api.AddExpense(ctx, fill) },
		func(ctx context.Context) (models.Expense, bool, error) { return findStored(ctx, api, fill) })
}

// findStored looks for a fill in its car's log as it is now.
func findStored(ctx context.Context, api *qauto.Client, fill models.Expense) (stored models.Expense, found bool, err error) {
	fills, err := api.Expenses(ctx, fill.CarID)
	if i, taken := position(fills, fill); taken && sameAmounts(fills[i], fill) {
		return fills[i], true, err
	}
	return fill, false, err
}

// readBeforeWriting reads what a write to a car's log is checked against.
func readBeforeWriting(ctx context.Context, api *qauto.Client, car string) (saved SavedFill, fills []models.Expense, err error) {
	if saved.Car, fills, err = carWithFills(ctx, api, car); err != nil {
		return saved, nil, err
	}
	saved.Settings, err = api.Settings(ctx)
	return saved, fills, err
}

// noteDate explains a fill that is stored under another day than the user's.
func (s *SavedFill) noteDate(meant, stored models.Date) {
	if stored != meant {
		s.Notes = append(s.Notes, fmt.Sprintf("It is dated %s rather than %s, because QAuto's day is the UTC day.", stored, meant))
	}
}

// fitIn checks a fill against the car's other fills, and moves the start of the log before it if need be.
func (s *SavedFill) fitIn(ctx context.Context, api *qauto.Client, others []models.Expense, fill models.Expense, suspectTypos bool) error {
	var floor models.Mileage
	if !api.Supports(models.OlderFills) && fill.Mileage > s.Car.InitialMileage { // a lower reading has a refusal of its own
		floor = s.Car.InitialMileage
	}
	if err := checkFit(others, fill, floor); err != nil {
		return err
	}
	if suspectTypos {
		if err := checkJump(s.Car, others, fill); err != nil {
			return err
		}
	}
	if index, _ := position(others, fill); index > 0 {
		s.SincePrevious = fill.Mileage - others[index-1].Mileage
	}
	note, err := moveStartBefore(ctx, api, s.Car, fill)
	if note != "" {
		s.Notes = append(s.Notes, note)
	}
	return err
}

// withNotes keeps a failure from hiding what was done before it.
func (s *SavedFill) withNotes(err error) error {
	if err == nil || len(s.Notes) == 0 {
		return err
	}
	return models.Explain(err, "%s", strings.Join(s.Notes, " "))
}
