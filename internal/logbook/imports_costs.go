package logbook

import (
	"cmp"
	"slices"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
)

// gistOf returns what says which cost something is.
func gistOf(cost models.Cost) models.Cost {
	return models.Cost{
		Date: cost.Date, Amount: models.Round(cost.Amount, 2), Category: cost.Category, Title: plainText(cost.Title),
	}
}

// costLikenesses are in the order of their strength.
func costLikenesses() []likeness[models.Cost] {
	withNote := func(cost models.Cost) models.Cost {
		key := gistOf(cost)
		key.Note = cost.Note
		return key
	}
	// A category is often worked out from the title, so an equal title says more.
	byTitle := func(cost models.Cost) models.Cost {
		key := gistOf(cost)
		if key.Title != "" {
			key.Category = ""
		}
		return key
	}
	// A cost with no title and no category says nothing against a row of its day and amount.
	bare := func(cost models.Cost) models.Cost {
		return gistOf(models.Cost{Date: cost.Date, Amount: cost.Amount, Category: models.Other})
	}
	return []likeness[models.Cost]{{withNote, withNote}, {gistOf, gistOf}, {byTitle, byTitle}, {gistOf, bare}}
}

// planCosts adds the costs that the car lacks. Two equal costs of one day, such as tolls, are both kept.
func (p *ImportPlan) planCosts() {
	if len(p.Costs) == 0 {
		return
	}
	rows := dropHeldEntries(p, p.Costs, p.Stored.Costs, gistOf, costLikenesses())
	p.HeldCosts = len(p.Costs) - len(rows)
	farthest := p.farthestReading()
	var added []models.CostRow
	for _, row := range rows {
		if err := p.Rules.Today.Check(models.CostKind, row.Date); err != nil {
			p.RefusedCosts = append(p.RefusedCosts, RefusedRow{Source: row.Source, Reason: err})
			continue
		}
		// A cost's reading raises the car's mileage, so a typo must not get in.
		if !p.Rules.Force && IsJumpOverTime(farthest, row.Moment()) {
			row.Mileage, p.DroppedReadings = 0, append(p.DroppedReadings, row.Line)
		}
		added = append(added, row)
	}
	slices.SortStableFunc(added, func(a, b models.CostRow) int { return cmp.Compare(a.Date, b.Date) })
	for _, row := range added {
		p.Batch.Costs = append(p.Batch.Costs, row.Cost)
		p.rememberNew(models.CostKind, row.Key)
		p.standsFor(models.CostKind, holder{number: len(p.Batch.Costs)}, row.Line)
	}
}

// farthestReading is the car's highest reading after the import's fills: a fill's, or else the car's own.
func (p *ImportPlan) farthestReading() (farthest models.Moment) {
	for _, fill := range p.AllFills(p.Car.ID) {
		if fill.Mileage > farthest.Mileage {
			farthest = fill.Moment()
		}
	}
	if p.Car.ID != 0 && p.Car.Mileage > farthest.Mileage {
		return models.Moment{Date: p.Car.UpdatedMileageAt.Date(), Mileage: p.Car.Mileage}
	}
	return farthest
}

// planReminders adds the reminders whose titles the car lacks, unless the user has deleted them.
func (p *ImportPlan) planReminders() {
	for _, reminder := range p.Reminders {
		hasTitle := func(own models.RunningReminder) bool { return own.HasTitle(reminder.Title) }
		own, held := lists.Find(p.Stored.Reminders, hasTitle)
		known := !p.RestoreDeleted && remembers(p.Stored.Rows, models.ReminderKind, keyOf(reminder))
		if held || known {
			p.HeldReminders++
		}
		switch {
		case held && own.Schedule != reminder.Schedule:
			p.DifferingReminders = append(p.DifferingReminders, own.Title)
		case held:
		case known:
			p.DeletedReminders = append(p.DeletedReminders, reminder.Title)
		default:
			p.Batch.Reminders = append(p.Batch.Reminders, reminder)
			p.rememberNew(models.ReminderKind, keyOf(reminder))
		}
	}
}
