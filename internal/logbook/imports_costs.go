package logbook

import (
	"cmp"
	"maps"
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

// heldCosts returns the id of the stored cost that stands for each row, or 0. Each stands for one row at most.
// This takes more than Cost.Same does, because the user may have logged the cost by hand, or in another app too.
func heldCosts(costs []models.CostRow, stored []models.Cost) []models.ID {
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
	held := make([]models.ID, len(costs))
	match := func(ofStored, ofRow func(models.Cost) models.Cost) {
		free := map[models.Cost][]models.Cost{}
		for _, cost := range stored {
			free[ofStored(cost)] = append(free[ofStored(cost)], cost)
		}
		for i, cost := range costs {
			if key := ofRow(cost.Cost); held[i] == 0 && len(free[key]) > 0 {
				held[i], free[key] = free[key][0].ID, free[key][1:]
			}
		}
		stored = slices.Concat(slices.Collect(maps.Values(free))...)
	}
	match(withNote, withNote)
	match(gistOf, gistOf)
	match(byTitle, byTitle)
	match(gistOf, bare)
	return held
}

// dropHeldCosts returns the rows that no stored cost stands for.
func (p *ImportPlan) dropHeldCosts(rows []models.CostRow, costs claims) (others []models.CostRow) {
	free := lists.Filter(p.Stored.Costs, func(cost models.Cost) bool { return !costs.taken[cost.ID] })
	for i, id := range heldCosts(rows, free) {
		if id == 0 {
			others = append(others, rows[i])
			continue
		}
		p.HeldCosts++
		costs.taken[id] = true
		p.standsFor(models.CostKind, holder{id: id}, rows[i].Line)
		p.remember(rows[i].Key, models.Ref{Kind: models.CostKind, ID: id})
	}
	return others
}

// planCosts adds the costs that the car lacks. Two equal costs of one day, such as tolls, are both kept.
func (p *ImportPlan) planCosts() {
	if len(p.Costs) == 0 {
		return
	}
	costs := claimsOn(p, p.Stored.Costs)
	rows := p.dropKnownCosts(p.Costs, costs, costs.imported)
	rows = p.dropKnownCosts(p.dropHeldCosts(rows, costs), costs, costs.former)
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
