package transfer

import (
	"cmp"
	"context"
	"slices"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/fuellog"
	"qauto-mcp/internal/services/garage"
	"qauto-mcp/internal/services/qauto"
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
	return p.plan(car, stored), nil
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
		if car.ID == 0 || !garage.TooOldFor(p.api, car, r.Mileage) {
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
