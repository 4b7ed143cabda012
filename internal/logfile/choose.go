package logfile

import (
	"cmp"

	"qauto-mcp/internal/logfile/cell"
	"qauto-mcp/internal/logfile/sheet"
	"qauto-mcp/internal/models"
)

// selection is the records of one vehicle, sorted by their kind.
type selection struct {
	// table keeps only the fills.
	table        *table
	costs, trips []*record
	// listed has the rows that are only a reminder, and the car of our own workbook.
	listed []*record
	car    models.Car
	// notFuel counts the costs and trips, and the rows that are left out because they cannot be stored.
	notFuel int
}

// choose keeps the records of one vehicle, and of its fills those that the garage can store.
func choose(tables []*table, account Account, hints models.FileHints, found *findings) (selection, error) {
	t, car, err := chooseVehicle(tables, hints.Vehicle, found)
	if err != nil {
		return selection{}, err
	}
	noteDoubts(t.sheet.Doubts(), found)
	if t.lostFill > 0 {
		found.warn(LostFill{Line: t.lostFill})
	}
	dropSums(t, found)
	markCostsByLabel(t)
	rows := separateKinds(t, account, hints.Records, found)
	if err := checkColumns(rows, account, hints.Records, found); err != nil {
		return selection{}, err
	}
	if err := keepTrips(&rows, account, hints.Records, found); err != nil {
		return selection{}, err
	}
	chooseMeasure(t, account, hints.VolumeUnit, found)
	tank, err := chooseTank(t, int(hints.Tank), account, found)
	if err != nil {
		return selection{}, err
	}
	rows.car = car
	rows.notFuel += keepTank(t, tank, account, found)
	return rows, nil
}

func noteDoubts(doubts sheet.Doubts, found *findings) {
	if doubts.CodePage != "" {
		found.note(CodePageDetected{Name: doubts.CodePage})
	}
	if doubts.ValuesOnly {
		found.note(OnlyStoredValues)
	}
	if doubts.Formula != nil {
		found.warn(FormulaFailed(*doubts.Formula))
	}
	if doubts.SkippedSheet != nil {
		found.warn(SheetSkipped(*doubts.SkippedSheet))
	}
}

// markCostsByLabel is for a user's sheet in which every fill says what was bought, such as "Fuel".
// A row with no volume that says something else is a cost.
func markCostsByLabel(t *table) {
	ofFills := map[string]bool{}
	for _, rec := range t.records {
		if rec.kind == fillRow && !rec.volume.IsEmpty() {
			ofFills[cell.Fold(rec.label)] = true
		}
	}
	if !t.layout.userMade || len(ofFills) == 0 || len(ofFills) > fewValues || ofFills[""] {
		return
	}
	for _, rec := range t.records {
		hasOnlyBill := rec.volume.IsEmpty() && rec.price.IsEmpty() && !rec.total.IsEmpty()
		if rec.kind == fillRow && hasOnlyBill && rec.label != "" && !ofFills[cell.Fold(rec.label)] && !rec.namesFuel() {
			rec.kind, rec.title = costRow, cmp.Or(rec.title, rec.label)
		}
	}
}

// separateKinds leaves only fills in the table. wanted is the only kind to keep, if it is set.
func separateKinds(t *table, account Account, wanted models.Records, found *findings) selection {
	rows := selection{table: t}
	var fills []*record
	var unread, paid, unwanted []int
	for _, rec := range t.records {
		switch {
		case !rec.kind.isWanted(wanted):
			unwanted = append(unwanted, rec.line)
		case rec.kind == fillRow:
			fills = append(fills, rec)
		case rec.kind == costRow:
			rows.costs = append(rows.costs, rec)
		case rec.kind == tripRow:
			rows.trips = append(rows.trips, rec)
		case rec.kind != otherRow:
			rows.listed = append(rows.listed, rec)
			if t.layout.format != OwnFormat { // its reminders have a sheet, and are not counted as rows
				rows.notFuel++
			}
		case t.layout.userMade && account.Logbook && rec.total.IsPositive() && rec.volume.IsEmpty():
			paid = append(paid, rec.line)
		default:
			unread = append(unread, rec.line)
		}
	}
	t.records = fills
	rows.notFuel += len(rows.costs) + len(rows.trips) + len(unread) + len(paid) + len(unwanted)
	found.warnLines(AmountInOtherTable, paid)
	found.warnLines(NothingToStore, unread)
	found.warnLines(OtherRecords, unwanted)
	return rows
}

// isWanted is false for a row of another kind than the caller has named. Reminders go with the costs.
func (k rowKind) isWanted(named models.Records) bool {
	return named == "" || k == rowsOfKind[named] || k == carRow || k == otherRow ||
		k == reminderRow && named == models.CostRecords
}

// own returns the records of the kind that the table holds.
func (s selection) own() []*record {
	switch s.table.layout.holds {
	case costRow:
		return s.costs
	case tripRow:
		return s.trips
	}
	return s.table.records
}
