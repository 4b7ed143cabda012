package transfer

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/logfile"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/wording"
)

// heldCosts says which of a file's costs the car has. Each stored cost stands for one of them at most.
// Those that agree in more go first. The rest may differ in category and note, which the user may have corrected.
func heldCosts(costs []logfile.Cost, stored []models.Cost) []bool {
	loose := func(cost models.Cost) models.Cost {
		return models.Cost{Date: cost.Date, Amount: models.Round(cost.Amount, 2), Title: strings.ToLower(cost.Title)}
	}
	exact := func(cost models.Cost) models.Cost {
		key := loose(cost)
		key.Category, key.Note = cost.Category, cost.Note
		return key
	}
	held := make([]bool, len(costs))
	for _, keyOf := range []func(models.Cost) models.Cost{exact, loose} {
		free := map[models.Cost][]models.Cost{}
		for _, cost := range stored {
			free[keyOf(cost)] = append(free[keyOf(cost)], cost)
		}
		for i, cost := range costs {
			if key := keyOf(cost.Cost); !held[i] && len(free[key]) > 0 {
				held[i], free[key] = true, free[key][1:]
			}
		}
		stored = slices.Concat(slices.Collect(maps.Values(free))...)
	}
	return held
}

// planCosts adds the costs that the car lacks. Two equal costs of one day, such as tolls, are both kept.
func (p *importPlan) planCosts() {
	p.costProblems = wording.FileProblems(p.file.CostProblems)
	if len(p.file.Costs) == 0 {
		return
	}
	held := heldCosts(p.file.Costs, p.stored.costs)
	farthest := p.farthestFill()
	for i, cost := range p.file.Costs {
		if err := p.checkDate(cost.Date, cost.Source); err != nil {
			p.costProblems = append(p.costProblems, models.Problem{Line: cost.Line, Reason: err.Error()})
			continue
		}
		if held[i] {
			p.heldCosts++
			continue
		}
		// A cost's reading raises the car's mileage, so a typo must not get in.
		at := models.Expense{ExpenseValues: models.ExpenseValues{ReportedAt: cost.Date, Mileage: cost.Mileage}}
		if farthest.HasReading() && p.file.Format != logfile.OwnFormat && isImplausibleLeg(farthest, at) {
			cost.Mileage, p.droppedReadings = 0, append(p.droppedReadings, cost.Line)
		}
		p.logbook.Costs = append(p.logbook.Costs, cost.Cost)
	}
	slices.SortStableFunc(p.logbook.Costs, func(a, b models.Cost) int { return cmp.Compare(a.Date, b.Date) })
}

// farthestFill is the car's fill with the highest reading, after the import.
func (p *importPlan) farthestFill() (farthest models.Expense) {
	for _, fill := range p.allFills() {
		if fill.Mileage > farthest.Mileage {
			farthest = fill
		}
	}
	return farthest
}

// planReminders adds the reminders whose titles the car lacks.
func (p *importPlan) planReminders() {
	for _, reminder := range p.file.Reminders {
		own, held := lists.Find(p.stored.reminders, func(own models.RunningReminder) bool { return own.HasTitle(reminder.Title) })
		if !held {
			p.logbook.Reminders = append(p.logbook.Reminders, reminder)
		} else if own.Schedule != reminder.Schedule {
			p.differingReminders = append(p.differingReminders, own.Title)
		}
	}
}
