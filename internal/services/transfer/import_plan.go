package transfer

import (
	"cmp"
	"context"
	"slices"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/logfile"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/qauto"
	"qauto-mcp/internal/wording"
)

// row is a fill of a file.
type row struct {
	logfile.Fill
	// repeats are the later lines with the same date, reading and amounts.
	repeats []int
}

func oldestRowFirst(a, b row) int {
	return cmp.Or(models.OldestFirst(a.Expense, b.Expense), a.Line-b.Line)
}

// planner decides what to do with each row of one file, for any car.
type planner struct {
	api     *qauto.Client
	account logfile.Account
	file    logfile.Log
	today   models.Date
}

// stored is what a car has already.
type stored struct {
	fills     []models.Expense
	costs     []models.Cost
	reminders []models.RunningReminder
}

// importPlan is what an import does to one car. A preview shows it, and apply carries it out.
type importPlan struct {
	planner
	// car has no id while it is still to be made.
	car    models.Car
	stored stored

	// add is oldest first.
	add      []row
	logbook  models.LogbookBatch
	problems []models.Problem
	// held counts the fills that the car has already; present also counts the lines that repeat them.
	held, present int
	// differing are the lines of held fills whose amounts are not the stored ones.
	differing []int
	// tooOld counts the rows below an initial mileage that cannot be lowered.
	tooOld int

	heldCosts    int
	costProblems []models.Problem
	// droppedReadings are the lines of costs that are stored without their reading.
	droppedReadings []int
	// differingReminders are the titles of the car's reminders that have other limits in the file.
	differingReminders []string

	// carNote and startIsFinal are set before apply gives a new car its id.
	carNote string
	// startIsFinal says that the import makes a car whose initial mileage can never be lowered.
	startIsFinal bool
}

// planFor reads what a car has, and plans the import into it.
func (p planner) planFor(ctx context.Context, car models.Car) (*importPlan, error) {
	var has stored
	var errFills, errCosts, errReminders error
	has.fills, errFills = p.api.Expenses(ctx, car.ID)
	if p.account.Logbook && len(p.file.Costs) > 0 {
		has.costs, errCosts = qauto.List[models.Cost](ctx, p.api, car)
	}
	if p.account.Logbook && len(p.file.Reminders) > 0 {
		has.reminders, errReminders = qauto.List[models.RunningReminder](ctx, p.api, car)
	}
	if err := cmp.Or(errFills, errCosts, errReminders); err != nil {
		return nil, err
	}
	return p.plan(car, has), nil
}

func (p planner) plan(car models.Car, has stored) *importPlan {
	plan := &importPlan{planner: p, car: car, stored: has, problems: wording.FileProblems(p.file.Problems)}
	rows := plan.keep(plan.distinctRows(), func(r row) error { return p.checkDate(r.ReportedAt, r.Source) })
	rows = plan.dropHeld(rows)
	rows = plan.keepInOrder(rows)
	plan.add = plan.keep(rows, func(r row) error {
		if car.ID == 0 || p.api.Has.OlderFills || r.Mileage > car.InitialMileage {
			return nil
		}
		plan.tooOld++
		return models.Errorf(models.Refused, "The reading %s is not above the car's initial mileage, %d %s, which this QAuto cannot lower; see newCar.",
			r.WrittenReading, car.InitialMileage, p.account.DistanceUnits.Label())
	})
	if p.account.Logbook {
		plan.planCosts()
		plan.planReminders()
	}
	plan.carNote = plan.describeCarChange()
	plan.startIsFinal = len(plan.add) > 0 && car.ID == 0 && !p.api.Has.OlderFills
	return plan
}

func (p planner) checkDate(day models.Date, source logfile.Source) error {
	// A file's dates are never moved, so only QAuto's today counts.
	if day > p.today {
		return models.Errorf(models.Refused, "The date %s is in the future: today is %s, in UTC. Check the date.", source.WrittenDate, p.today)
	}
	return nil
}

// distinctRows returns the file's fills oldest first, with one row for each date, reading and tank.
func (p *importPlan) distinctRows() []row {
	all := make([]row, len(p.file.Fills))
	for i, fill := range p.file.Fills {
		all[i] = row{Fill: fill}
	}
	slices.SortFunc(all, oldestRowFirst)

	// distinct[sameFrom:] are the rows with the date and reading of the current one.
	distinct, sameFrom := all[:0], 0
	for _, r := range all {
		if !r.HasReading() || sameFrom < len(distinct) && models.OldestFirst(distinct[sameFrom].Expense, r.Expense) != 0 {
			sameFrom = len(distinct)
		}
		i := slices.IndexFunc(distinct[sameFrom:], func(other row) bool { return p.car.SameTank(other.Expense, r.Expense) })
		if i < 0 {
			distinct = append(distinct, r)
			continue
		}
		first := &distinct[sameFrom+i]
		if first.SameAmounts(r.Expense) {
			first.ExpenseDetails, first.repeats = completed(first.ExpenseDetails, r.ExpenseDetails), append(first.repeats, r.Line)
			continue
		}
		reason := "this QAuto keeps one fill for a reading"
		if p.account.Logbook {
			reason = "no fuel tells them apart"
		}
		p.refuse(r, models.Errorf(models.Refused, "Line %d has the same date and reading with other amounts, and %s. If both are the same fuel, add the two up.",
			first.Line, reason))
	}
	return distinct
}

// keep returns the rows that pass a check, and refuses the rest.
func (p *importPlan) keep(rows []row, check func(row) error) []row {
	return slices.DeleteFunc(rows, func(r row) bool {
		err := check(r)
		if err != nil {
			p.refuse(r, err)
		}
		return err != nil
	})
}

func (p *importPlan) refuse(r row, reason error) {
	for _, line := range append([]int{r.Line}, r.repeats...) {
		p.problems = append(p.problems, models.Problem{Line: line, Reason: reason.Error()})
	}
}

// allFills are the car's fills after the import, in no order.
func (p *importPlan) allFills() []models.Expense {
	all := slices.Grow(slices.Clone(p.stored.fills), len(p.add))
	for _, r := range p.add {
		r.CarID = p.car.ID
		all = append(all, r.Expense)
	}
	return all
}

func (p *importPlan) storedReadings() History {
	return lists.Filter(p.stored.fills, models.Expense.HasReading)
}
