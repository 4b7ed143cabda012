package transfer

import (
	"cmp"
	"slices"
	"strings"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/fuellog"
)

// costKey leaves out the category, so that a cost whose category the user corrected is not added again.
type costKey struct {
	date   models.Date
	amount models.Amount
	title  string
}

func keyOfCost(cost models.Cost) costKey {
	return costKey{date: cost.Date, amount: models.Round(cost.Amount, 2), title: strings.ToLower(cost.Title)}
}

// planCosts adds the costs that the car lacks. Two equal costs of one day, such as tolls, are both kept.
func (p *importPlan) planCosts() {
	p.costProblems = slices.Clone(p.file.CostProblems)
	held := map[costKey]int{}
	for _, cost := range p.stored.costs {
		held[keyOfCost(cost)]++
	}
	var farthest models.Expense
	if len(p.file.Costs) > 0 {
		farthest = slices.MaxFunc(append(p.allFills(), farthest), func(a, b models.Expense) int { return cmp.Compare(a.Mileage, b.Mileage) })
	}
	for _, cost := range p.file.Costs {
		key := keyOfCost(cost.Cost)
		if err := p.checkDate(cost.Date, cost.Source); err != nil {
			p.costProblems = append(p.costProblems, models.Problem{Line: cost.Line, Reason: err.Error()})
			continue
		}
		if held[key] > 0 {
			held[key]--
			p.heldCosts++
			continue
		}
		// A cost's reading raises the car's mileage, so a typo must not get in.
		at := models.Expense{ExpenseValues: models.ExpenseValues{ReportedAt: cost.Date, Mileage: cost.Mileage}}
		if farthest.HasReading() && p.file.Format != fuellog.OwnFormat && isImplausibleLeg(farthest, at) {
			cost.Mileage, p.doubtedReadings = 0, append(p.doubtedReadings, cost.Line)
		}
		p.logbook.Costs = append(p.logbook.Costs, cost.Cost)
	}
	slices.SortStableFunc(p.logbook.Costs, func(a, b models.Cost) int { return cmp.Compare(a.Date, b.Date) })
}

// planReminders adds the reminders whose titles the car lacks.
func (p *importPlan) planReminders() {
	for _, reminder := range p.file.Reminders {
		if !slices.ContainsFunc(p.stored.reminders, func(own models.RunningReminder) bool { return own.HasTitle(reminder.Title) }) {
			p.logbook.Reminders = append(p.logbook.Reminders, reminder)
		}
	}
}
