package transfer

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/fuellog"
	"qauto-mcp/internal/services/garage"
	"qauto-mcp/internal/services/qauto"
	"qauto-mcp/internal/wording"
)

// row is a fill of a file.
type row struct {
	models.Expense
	line int
	// repeats are the later lines that say exactly the same.
	repeats []int
}

// planner decides what to do with each row of one file, for any car.
type planner struct {
	api   *qauto.Client
	file  fuellog.Log
	today models.Date
}

// importPlan is what an import does to one car. A preview shows it, and apply carries it out.
type importPlan struct {
	file fuellog.Log
	// car has no id while it is still to be made.
	car    models.Car
	stored garage.History

	// add is oldest first.
	add      []row
	problems []models.Problem
	// held counts the fills that the car has already; present also counts the lines that repeat them.
	held, present int
	// differing are the lines of held fills whose litres or cost are not the stored ones.
	differing []int
	tooOld    int
	carNote   string
	// fixesStart says that the import makes a car whose initial mileage can never be lowered.
	fixesStart bool
}

func (p planner) planFor(ctx context.Context, car models.Car) (*importPlan, error) {
	stored, err := p.api.Expenses(ctx, car.ID)
	if err != nil {
		return nil, err
	}
	return p.plan(car, lists.Filter(stored, models.Expense.HasReading)), nil
}

func (p planner) plan(car models.Car, stored garage.History) *importPlan {
	plan := &importPlan{file: p.file, car: car, stored: stored, problems: slices.Clone(p.file.Problems)}
	rows := plan.distinctRows()
	rows = plan.keep(rows, p.checkValues)
	rows = lists.Filter(rows, func(r row) bool { return !plan.countIfHeld(r) })
	rows = plan.keep(rows, func(r row) error { return stored.CheckFit(r.Expense, 0) })
	rows = plan.keepRising(rows)
	if p.file.Format != fuellog.OwnFormat { // our own export has passed this check already, perhaps with force
		rows = plan.refuseImplausibleEnds(rows)
	}
	plan.add = plan.keep(rows, func(r row) error {
		if car.ID == 0 || !p.api.TooOldFor(car, r.Mileage) {
			return nil
		}
		plan.tooOld++
		return models.Errorf(models.Refused, "The reading %d is not above the car's initial mileage, %d, which this QAuto cannot lower; see newCar.", r.Mileage, car.InitialMileage)
	})
	if len(plan.add) > 0 {
		plan.carNote = carNote(car, plan.add[0].Expense)
		plan.fixesStart = car.ID == 0 && !p.api.Supports(models.OlderFills)
	}
	return plan
}

func (p planner) checkValues(r row) error {
	// A file's dates are never moved, so only QAuto's today counts.
	if _, err := (garage.Today{UTC: p.today}).DateForQAuto(r.ReportedAt); err != nil {
		return err
	}
	return r.Validate()
}

// distinctRows returns the file's fills oldest first, with one row for each date and reading.
func (p *importPlan) distinctRows() []row {
	all := make([]row, len(p.file.Fills))
	for i, fill := range p.file.Fills {
		all[i] = row{line: fill.Line, Expense: models.Expense{ExpenseValues: fill.ExpenseValues}}
	}
	slices.SortFunc(all, func(a, b row) int { return cmp.Or(models.OldestFirst(a.Expense, b.Expense), a.line-b.line) })

	var distinct []row
	for _, r := range all {
		last := len(distinct) - 1
		switch {
		case last < 0 || models.OldestFirst(distinct[last].Expense, r.Expense) != 0 || distinct[last].Validate() != nil:
			distinct = append(distinct, r)
		case distinct[last].SameAmounts(r.Expense):
			distinct[last].repeats = append(distinct[last].repeats, r.line)
		default:
			p.refuse(r, models.Errorf(models.Refused, "Line %d has the same date and reading with other amounts, and QAuto keeps one fill for a reading. Add the two up.", distinct[last].line))
		}
	}
	return distinct
}

// countIfHeld counts a row as present if the car has a fill of its date and reading.
func (p *importPlan) countIfHeld(r row) bool {
	i, held := p.stored.Position(r.Expense)
	if held {
		p.held++
		p.present += 1 + len(r.repeats)
		if !p.stored[i].SameAmounts(r.Expense) {
			p.differing = append(p.differing, r.line)
		}
	}
	return held
}

// keep returns the rows that pass a check, and refuses the rest.
func (p *importPlan) keep(rows []row, check func(row) error) []row {
	return lists.Filter(rows, func(r row) bool {
		err := check(r)
		if err != nil {
			p.refuse(r, err)
		}
		return err == nil
	})
}

func (p *importPlan) refuse(r row, reason error) {
	for _, line := range append([]int{r.line}, r.repeats...) {
		p.problems = append(p.problems, models.Problem{Line: line, Reason: reason.Error()})
	}
}

// maxProblems keeps the reply short when most of a file is refused.
const maxProblems = 20

func (p *importPlan) summary() models.ImportSummary {
	problems := append([]models.Problem{}, p.problems...)
	slices.SortStableFunc(problems, func(a, b models.Problem) int { return a.Line - b.Line })
	summary := models.ImportSummary{
		Format: p.file.Format, CarID: p.car.ID,
		Added: len(p.add), AlreadyPresent: p.present, NotFuel: p.file.NotFuel, Refused: len(problems),
		Problems: problems[:min(len(problems), maxProblems)], Notes: p.notes(),
	}
	for _, r := range p.add {
		summary.AlreadyPresent += len(r.repeats)
		summary.Liters += float64(r.Liters)
		summary.TotalCost += float64(r.TotalCost)
		summary.FirstDate, summary.LastDate = p.add[0].ReportedAt, r.ReportedAt
	}
	summary.Liters, summary.TotalCost = models.Round(summary.Liters, models.AmountDecimals), models.Round(summary.TotalCost, models.AmountDecimals)
	summary.Rows = summary.Added + summary.AlreadyPresent + summary.NotFuel + summary.Refused
	return summary
}

func (p *importPlan) notes() []string {
	notes := []string{}
	if p.carNote != "" {
		notes = append(notes, p.carNote)
	}
	if warning := p.warning(); warning != "" {
		notes = append(notes, warning)
	}
	if len(p.differing) > 0 {
		notes = append(notes, fmt.Sprintf("In %s the litres or cost differ from the stored fill of that date and reading, which stays as it is. Lines: %s.",
			wording.Count(len(p.differing), "row"), wording.Shorten(wording.List(p.differing, strconv.Itoa), 100)))
	}
	if more := len(p.problems) - maxProblems; more > 0 {
		notes = append(notes, fmt.Sprintf("Only the first %d refused rows are listed; there are %d more.", maxProblems, more))
	}
	return append(notes, p.file.Notes...)
}

func (p *importPlan) warning() string {
	switch {
	case p.tooOld > 0:
		return p.tooOldNote()
	case len(p.problems) > 0 && p.fixesStart:
		return refusedRowsWarning + " On this QAuto, one that is older than the first new fill must be corrected before the car is made."
	case len(p.problems) > 0:
		return refusedRowsWarning
	}
	return ""
}

const refusedRowsWarning = "A refused fill is missing from the log, so consumption will look lower than it is. Correct those rows and import again."

func (p *importPlan) tooOldNote() string {
	return fmt.Sprintf("%s starts at %d and this QAuto cannot lower that, which keeps out %s. "+
		"To bring in the whole history, give brand and model with newCar instead of car.", p.car.Name(), p.car.InitialMileage, wording.Count(p.tooOld, "older row"))
}

func carNote(car models.Car, oldest models.Expense) string {
	if car.ID == 0 {
		return fmt.Sprintf("The import makes a new car, %s, starting at %d on %s, just before its oldest fill.", car.Name(), oldest.Mileage-1, oldest.ReportedAt)
	}
	if start := car.CarCreatedAt.Date(); oldest.ReportedAt < start {
		return fmt.Sprintf("The import moves the start of the car's log back to %s, from %s.", oldest.ReportedAt, start)
	}
	return ""
}
