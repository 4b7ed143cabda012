package logbook

import (
	"cmp"
	"slices"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
)

// Import is the records of a file, and the rules by which they come in.
type Import struct {
	Rules Rules
	// FillsOnly leaves out the costs and reminders, for a garage that cannot keep them.
	FillsOnly bool
	// RestoreDeleted adds rows again whose records the user has deleted.
	RestoreDeleted bool
	Vehicle        Vehicle
	// Currency, if set, becomes the account's.
	Currency models.Currency
	// Rate, if set, is the one at which the amounts were converted.
	Rate models.Rate

	Fills     []models.FillRow
	Costs     []models.CostRow
	Trips     []models.TripRow
	Reminders []models.RunningReminder
	Files     []models.FileRow
}

// Stored is what a car has already. Its fills are oldest first.
type Stored struct {
	Fills     []models.Expense
	Costs     []models.Cost
	Trips     []models.Trip
	Reminders []models.RunningReminder
	Files     []models.File
	Rows      []models.ImportedRow
}

// ImportPlan is what an import does to one car. Each row of the file is new, held or refused.
type ImportPlan struct {
	Import
	// Car is as it was before the import. It has no id if the import makes it.
	Car    models.Car
	Stored Stored

	// NewFills are oldest first. Batch has the other new records, and the stored fills that get more details.
	NewFills []Row
	Batch    models.LogbookBatch

	// HeldFills counts the rows whose fill the car has already, and the others the same for their kinds.
	HeldFills, HeldCosts, HeldTrips, HeldReminders int
	// CorrectedRows and DeletedRows are the lines of those that were imported before, and are no longer as they came.
	CorrectedRows, DeletedRows []int
	// DeletedReminders are the titles of the reminders that were imported before, and are gone.
	DeletedReminders []string
	// DifferingFills are the lines of held fills whose values are not the stored ones.
	DifferingFills []int
	// DifferingReminders are the titles of the car's reminders that have other limits in the file.
	DifferingReminders []string
	// DroppedReadings are the lines of costs that are stored without their reading, and DroppedTrips those of fills.
	DroppedReadings, DroppedTrips []int
	// PossibleTwins are the lines of new fills that may be another one, of a day nearby.
	PossibleTwins []int
	// CopiedReadings are the lines of new fills of fuel that have the reading of an earlier day's.
	CopiedReadings []int

	RefusedFills, RefusedCosts, RefusedTrips []RefusedRow

	// HeldFiles counts the files that their records have or had, and LeftOutFiles those whose rows have no record.
	HeldFiles, LeftOutFiles int
	holders                 map[place]holder
}

// Row is a fill of a file, and the later lines that have the same fill.
type Row struct {
	models.FillRow
	Repeats []int
	// twin is the stored fill that lacks this row's reading, and gets it if it is in order.
	twin *models.Expense
}

func oldestRowFirst(a, b Row) int {
	return cmp.Or(models.OldestFirst(a.Expense, b.Expense), a.Line-b.Line)
}

// RefusedRow is a row that cannot be stored.
type RefusedRow struct {
	models.Source
	Repeats []int
	// Reason is a Violation, or what the garage answered.
	Reason error
	// Other is the fill that the row does not fit, if there is one. A stored fill has no line.
	Other models.FillRow
}

// RowsClash is a row with the date, the reading and the tank of an earlier one, and other amounts that are no top-up.
type RowsClash struct{ violation }

// Plan decides what to do with each row.
func (in Import) Plan(car models.Car, stored Stored) *ImportPlan {
	// A file's dates are never moved, so each must be one that can be stored as it is.
	in.Rules.Today.Latest = in.Rules.Today.Storable(in.Rules.Today.Latest)

	p := &ImportPlan{Import: in, Car: car, Stored: stored}
	p.Batch.Keys, p.Batch.Currency = map[models.Kind][]string{}, in.Currency
	if car.ID == 0 && car.CarCreatedAt != "" {
		p.Batch.Start = &models.CarStart{
			InitialMileage: car.InitialMileage, CarCreatedAt: car.CarCreatedAt.Time(),
			UpdatedMileageAt: cmp.Or(car.UpdatedMileageAt, car.CarCreatedAt).Time(),
		}
	}
	rows := p.keep(p.distinctRows(), func(row Row) error { return in.Rules.CheckDayOf(models.Expense{}, row.Expense) })
	rows = p.dropHeld(p.joinTwins(rows))
	rows = p.giveReadings(p.keepInOrder(rows))
	if car.ID != 0 { // a new car starts before its oldest fill
		rows = p.keep(rows, func(row Row) error { return in.Rules.CheckAboveStart(car, row.Expense) })
	}
	p.NewFills = rows
	p.findLookalikes()
	for _, row := range rows {
		p.rememberNew(models.FillKind, row.Key)
	}
	if key := in.Vehicle.key(); key != "" && !remembers(stored.Rows, models.CarKind, key) {
		p.remember(key, models.Ref{Kind: models.CarKind})
	}
	if !in.FillsOnly {
		p.planCosts()
		p.planTrips()
		p.planReminders()
		p.planFiles()
	}
	return p
}

// distinctRows returns the file's fills oldest first, without the rows that repeat one or clash with it.
// Rows with no reading are all kept: a car may be charged twice a day.
func (p *ImportPlan) distinctRows() []Row {
	all := make([]Row, len(p.Fills))
	for i, fill := range p.Fills {
		all[i] = Row{FillRow: fill}
	}
	slices.SortFunc(all, oldestRowFirst)

	// distinct[sameFrom:] are the rows with the date and reading of the current one.
	distinct, sameFrom := all[:0], 0
	for _, row := range all {
		if !row.HasReading() || sameFrom < len(distinct) && distinct[sameFrom].Moment() != row.Moment() {
			sameFrom = len(distinct)
		}
		sameFrom = max(sameFrom, len(distinct)-NearReadings)
		i := slices.IndexFunc(distinct[sameFrom:], p.conflictsWith(row))
		if i < 0 {
			distinct = append(distinct, row)
		} else if first := &distinct[sameFrom+i]; SameFill(p.Car, first.Expense, row.Expense) {
			first.ExpenseDetails = completed(first.ExpenseDetails, row.ExpenseDetails)
			first.Repeats = append(first.Repeats, row.Line)
		} else if p.canLoseReading(row) {
			distinct = append(distinct, row) // keepInOrder drops its reading
		} else {
			p.refuse(row, RowsClash{}, first.FillRow)
		}
	}
	return distinct
}

func (p *ImportPlan) conflictsWith(row Row) func(Row) bool {
	return func(other Row) bool { return p.Rules.Conflict(p.Car, other.Expense, row.Expense) }
}

// keep returns the rows that pass a check, and refuses the rest.
func (p *ImportPlan) keep(rows []Row, check func(Row) error) []Row {
	return slices.DeleteFunc(rows, func(row Row) bool {
		err := check(row)
		if err != nil {
			p.refuse(row, err, models.FillRow{})
		}
		return err != nil
	})
}

func (p *ImportPlan) refuse(row Row, reason error, other models.FillRow) {
	refused := RefusedRow{Source: row.Source, Repeats: row.Repeats, Reason: reason, Other: other}
	p.RefusedFills = append(p.RefusedFills, refused)
}

// Recount takes in the new fills that the garage refused, by their index. One that the car has by now counts as held:
// another process, or a slow earlier try, stored it first.
func (p *ImportPlan) Recount(refused map[int]error, storedNow []models.Expense) {
	tried := p.NewFills
	p.NewFills = nil
	for i, row := range tried {
		isAtRow := func(fill models.Expense) bool { return fill.Moment() == row.Moment() }
		if refused[i] == nil {
			p.NewFills = append(p.NewFills, row)
		} else if fill, held := lists.Find(storedNow, isAtRow); held {
			p.hold(row, &fill)
			p.Stored.Fills = append(p.Stored.Fills, fill)
		} else {
			p.refuse(row, refused[i], models.FillRow{})
		}
	}
}
