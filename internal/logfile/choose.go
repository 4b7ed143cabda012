package logfile

import (
	"qauto-mcp/internal/logfile/sheet"
	"qauto-mcp/internal/models"
)

// selection is the records of one vehicle, sorted by their kind.
type selection struct {
	// table keeps only the fills.
	table *table
	costs []*record
	// listed has the car and the reminders of our own workbook.
	listed []*record
	car    models.Car
	// notFuel counts the costs, and the rows that are left out because they cannot be stored.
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
	rows := separateKinds(t, account, found)
	if err := checkColumns(t, account, found); err != nil {
		return selection{}, err
	}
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
		found.note(FormulaFailed(*doubts.Formula))
	}
	if doubts.SkippedSheet != nil {
		found.note(SheetSkipped(*doubts.SkippedSheet))
	}
}

// separateKinds leaves only fills in the table.
func separateKinds(t *table, account Account, found *findings) selection {
	rows := selection{table: t}
	var fills []*record
	var unread, paid []int
	for _, rec := range t.records {
		switch {
		case rec.kind == fillRow:
			fills = append(fills, rec)
		case rec.kind == costRow:
			rows.costs = append(rows.costs, rec)
		case rec.kind != otherRow:
			rows.listed = append(rows.listed, rec)
		case t.layout.userMade && account.Logbook && rec.total.IsPositive() && rec.volume.IsEmpty():
			paid = append(paid, rec.line)
		default:
			unread = append(unread, rec.line)
		}
	}
	t.records, rows.notFuel = fills, len(rows.costs)+len(unread)+len(paid)
	found.warnLines(AmountInOtherTable, paid)
	found.noteLines(NothingToStore, unread)
	return rows
}
