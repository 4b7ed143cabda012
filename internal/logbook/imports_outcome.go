package logbook

import (
	"errors"
	"slices"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
)

// sampleFills is how many new fills a summary shows.
const sampleFills = 3

// Added counts the new records.
func (p *ImportPlan) Added() models.Counts {
	return models.Counts{
		models.FillKind:     len(p.NewFills),
		models.CostKind:     len(p.Batch.Costs),
		models.ReminderKind: len(p.Batch.Reminders),
		models.TripKind:     len(p.Batch.Trips),
		models.FileKind:     len(p.Batch.Files),
	}
}

// Held counts the rows whose records the car has, or had.
func (p *ImportPlan) Held() models.Counts {
	fills := p.HeldFills
	for _, row := range p.NewFills {
		fills += len(row.Repeats)
	}
	return models.Counts{
		models.FillKind: fills, models.CostKind: p.HeldCosts, models.ReminderKind: p.HeldReminders,
		models.TripKind: p.HeldTrips, models.FileKind: p.HeldFiles,
	}
}

// IsEmpty reports whether there is nothing to write. A car of our own workbook is made even if it has no record.
func (p *ImportPlan) IsEmpty() bool {
	makesCar := p.Car.ID == 0 && p.Vehicle.Exact && !p.FillsOnly
	return len(p.NewFills)+p.Batch.Size() == 0 && !makesCar
}

// AllFills are the car's fills after the import, in no order. It takes the id, since a new car gets one late.
func (p *ImportPlan) AllFills(car models.ID) []models.Expense {
	all := slices.Grow(slices.Clone(p.Stored.Fills), len(p.NewFills))
	for _, row := range p.NewFills {
		row.CarID = car
		all = append(all, row.Expense)
	}
	return all
}

// Summary sums up the rows that are new or held.
func (p *ImportPlan) Summary() models.ImportSummary {
	summary := models.ImportSummary{
		Added: len(p.NewFills), AlreadyPresent: p.Held()[models.FillKind], Completed: len(p.Batch.Completed),
		Costs:     models.ImportedCosts{Added: len(p.Batch.Costs), AlreadyPresent: p.HeldCosts},
		Reminders: models.ImportedReminders{Added: len(p.Batch.Reminders), AlreadyPresent: p.HeldReminders},
		Files:     models.ImportedFiles{Added: len(p.Batch.Files), AlreadyPresent: p.HeldFiles},
		Trips: models.ImportedTrips{
			Added: len(p.Batch.Trips), AlreadyPresent: p.HeldTrips, Distance: TotalsOf(p.Batch.Trips, 0).Distance,
		},
		Corrected: len(p.CorrectedRows), Deleted: len(p.DeletedRows) + len(p.DeletedReminders),
		Sample: []models.NewExpense{},
	}
	for i, row := range p.NewFills {
		summary.Liters += float64(row.Liters)
		summary.TotalCost += float64(row.TotalCost)
		summary.FirstDate, summary.LastDate = p.NewFills[0].ReportedAt, row.ReportedAt
		if i < sampleFills {
			summary.Sample = append(summary.Sample, row.WithoutIDs())
		}
	}
	for _, cost := range p.Batch.Costs {
		summary.Costs.Amount += float64(cost.Amount)
	}
	for _, sum := range []*float64{&summary.Liters, &summary.TotalCost, &summary.Costs.Amount} {
		*sum = models.Round(*sum, models.AmountDecimals)
	}
	return summary
}

// TooOld counts the rows that lie below a start of the car's log that cannot be lowered.
type TooOld struct {
	violation
	Car  models.Car
	Rows int
}

// TooOld has no rows if none was refused for that reason.
func (p *ImportPlan) TooOld() TooOld {
	rows := lists.Filter(p.RefusedFills, func(row RefusedRow) bool { return errors.As(row.Reason, new(BelowStart)) })
	return TooOld{Car: p.Car, Rows: len(rows)}
}

// Start returns where the import starts the car's log. It is not found if no new fill has a reading, or the file has
// the start itself.
func (p *ImportPlan) Start() (start models.Moment, found bool) {
	oldest, found := lists.Find(p.NewFills, Row.HasReading)
	if !found || p.Batch.Start != nil {
		return start, false
	}
	if p.Car.ID == 0 {
		return models.Moment{Date: p.NewFills[0].ReportedAt, Mileage: oldest.Mileage - 1}, true
	}
	moved := p.Car.StartingBefore(p.NewFills[0].Expense).StartingBefore(oldest.Expense)
	return models.Moment{Date: moved.CarCreatedAt.Date(), Mileage: moved.InitialMileage}, true
}

// FixesStart reports whether the import makes a car whose log can never start earlier.
func (p *ImportPlan) FixesStart() bool {
	return p.Car.ID == 0 && len(p.NewFills) > 0 && p.Rules.FixedStart
}

// WasStarted reports whether this file was imported into the car before, in whole or in part.
// An import that stopped right after making its car left it empty, one unit below the oldest reading.
func (p *ImportPlan) WasStarted() bool {
	wasMade := len(p.Stored.Fills) == 0 && len(p.NewFills) > 0 && p.Car.InitialMileage == p.NewFills[0].Mileage-1
	return p.HeldFills+p.HeldCosts+p.HeldTrips > 0 && !p.Vehicle.IsOther(p.Car, p.Stored.Rows) || wasMade
}
