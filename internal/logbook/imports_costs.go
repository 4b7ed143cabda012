package logbook

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
)

// heldCosts says which of a file's costs the car has. Each stored cost stands for one of them at most.
// This takes more than SameCost does, because the user may have corrected a cost since the last import.
// Those that also agree in category and note go first.
func heldCosts(costs []models.CostRow, stored []models.Cost) []bool {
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
func (p *ImportPlan) planCosts() {
	if len(p.Costs) == 0 {
		return
	}
	held, farthest := heldCosts(p.Costs, p.Stored.Costs), p.farthestFill()
	for i, row := range p.Costs {
		if err := p.Rules.Today.Check(models.CostKind, row.Date); err != nil {
			p.RefusedCosts = append(p.RefusedCosts, RefusedRow{Source: row.Source, Reason: err})
			continue
		}
		if held[i] {
			p.HeldCosts++
			continue
		}
		// A cost's reading raises the car's mileage, so a typo must not get in.
		if !p.Rules.Force && IsJumpOverTime(farthest.Moment(), row.Moment()) {
			row.Mileage, p.DroppedReadings = 0, append(p.DroppedReadings, row.Line)
		}
		p.Batch.Costs = append(p.Batch.Costs, row.Cost)
	}
	slices.SortStableFunc(p.Batch.Costs, func(a, b models.Cost) int { return cmp.Compare(a.Date, b.Date) })
}

// farthestFill is the car's fill with the highest reading, after the import.
func (p *ImportPlan) farthestFill() (farthest models.Expense) {
	for _, fill := range p.AllFills(p.Car.ID) {
		if fill.Mileage > farthest.Mileage {
			farthest = fill
		}
	}
	return farthest
}

// planReminders adds the reminders whose titles the car lacks.
func (p *ImportPlan) planReminders() {
	for _, reminder := range p.Reminders {
		hasTitle := func(own models.RunningReminder) bool { return own.HasTitle(reminder.Title) }
		if own, held := lists.Find(p.Stored.Reminders, hasTitle); !held {
			p.Batch.Reminders = append(p.Batch.Reminders, reminder)
		} else if own.Schedule != reminder.Schedule {
			p.DifferingReminders = append(p.DifferingReminders, own.Title)
		}
	}
}
