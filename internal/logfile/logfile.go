package logfile

import (
	"cmp"

	"qauto-mcp/internal/logfile/cell"
	"qauto-mcp/internal/logfile/sheet"
	"qauto-mcp/internal/models"
)

// OwnFormat is the Format of what Write wrote.
const OwnFormat = "qauto"

// Account is whose file is read or written.
type Account struct {
	models.Settings
	// Logbook says that the garage keeps more than QAuto's four values of a fill.
	Logbook bool
}

func (a Account) distanceUnit() cell.Unit {
	if a.DistanceUnits == models.Miles {
		return cell.Miles
	}
	return cell.Kilometers
}

// Log has every row of the chosen vehicle. Each row is a fill, not fuel, or a problem.
type Log struct {
	// Format names the layout that was recognised.
	Format  string
	Columns models.ColumnRoles
	// Currency is that of the amounts: a code, or a sign such as "KR" that several currencies share.
	// It is empty if the file names none, or has only a sign that fits the account's.
	Currency string
	// Car is what the file says of its vehicle. A name that is not known to be a brand or a model is its Nickname.
	Car models.Car
	// Vehicle is the text that its rows have for it.
	Vehicle string
	// Fills are in the file's order. The order of their readings is not checked.
	Fills []models.FillRow
	// NotFuel counts the rows that are no fills. Costs and CostProblems are among them.
	NotFuel      int
	Costs        []models.CostRow
	CostProblems []Problem
	Reminders    []models.RunningReminder
	Problems     []Problem
	// Notes say what was assumed, converted or left out. Warnings are the notes that must not be overlooked.
	Notes, Warnings []Note
}

// Read recognises the layout of a file and returns its rows.
// If the file can be read in more than one way, the error is a [QuestionsError].
func Read(content []byte, account Account, hints models.FileHints) (Log, error) {
	chosen, err := parseColumns(hints.Columns)
	if err != nil {
		return Log{}, err
	}
	sheets, err := sheet.Open(content, hints.Encoding)
	if err != nil {
		return Log{}, err
	}
	tables, err := findTables(sheets, chosen)
	if err != nil {
		return Log{}, err
	}
	var found findings
	rows, err := choose(tables, account, hints, &found)
	if err != nil {
		return Log{}, err
	}
	style, err := decide(&rows, account, hints, &found)
	if err != nil {
		return Log{}, err
	}
	log := convert(rows, style, account, &found)
	report(rows.table, style, cmp.Or(log.Currency, account.Currency.Label()), &found)
	if account.Logbook {
		reportUnread(rows.table, &found)
	} else {
		dropDetails(log.Fills, rows.table, &found)
	}

	// Answers about dates and units cannot help a file whose rows are all refused.
	if found.mustAsk || len(found.questions) > 0 && len(log.Fills)+len(log.Costs) > 0 {
		return Log{}, found.questionsError(rows.table)
	}
	log.Notes, log.Warnings = found.notes, found.warnings
	return log, nil
}
