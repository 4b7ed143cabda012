package logfile

import (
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
	// Trips says that the user has the tools for trips.
	Trips bool
	// HasNoCar says that the garage is empty, so it can take the units of our own workbook.
	HasNoCar bool
	// Fuel is that of the car which the file is for, if that is known.
	Fuel models.Fuel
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
	// Headings are those of all the table's columns.
	Headings []ColumnName
	// Currency is that of the amounts: a code, or a sign such as "KR" that several currencies share.
	// It is empty if the file names none, or has only a sign that fits the account's.
	Currency string
	// Car is what the file says of its vehicle. A name that is not known to be a brand or a model is its Nickname.
	Car models.Car
	// Vehicle is the text that its rows have for it.
	Vehicle string
	// OfGarage says that the log is one car of our own workbook, all of which was read.
	OfGarage bool
	// Settings are the account's, or those that it takes from our own workbook. Its currency is not among those.
	Settings models.Settings
	// Fills are in the file's order. The order of their readings is not checked.
	Fills []models.FillRow
	// NotFuel counts the rows that are no fills. The costs, the trips and their problems are among them.
	NotFuel      int
	Costs        []models.CostRow
	CostProblems []Problem
	Trips        []models.TripRow
	TripProblems []Problem
	Reminders    []models.RunningReminder
	Problems     []Problem
	// Files are those that the rows of our own workbook name. Their names and bytes are in its Zip.
	Files []models.FileRow
	// Notes say what was assumed, converted or left out. Warnings are those that change what a figure means.
	Notes, Warnings []Note
}

// Read recognises the layout of a file and returns the rows of one vehicle.
// If the file can be read in more than one way, the error is a [QuestionsError].
func Read(content []byte, account Account, hints models.FileHints) (Log, error) {
	tables, err := openTables(content, account, hints)
	if err != nil {
		return Log{}, err
	}
	return readVehicle(tables, account, hints)
}

// ReadAll is Read, but of our own workbook it returns every car, the oldest first.
func ReadAll(content []byte, account Account, hints models.FileHints) ([]Log, error) {
	tables, err := openTables(content, account, hints)
	if err != nil {
		return nil, err
	}
	if isOwnWorkbook(tables) && hints.Vehicle == "" {
		return readGarage(tables[0], account, hints)
	}
	log, err := readVehicle(tables, account, hints)
	return []Log{log}, err
}

// openTables returns at least one table, or an error.
func openTables(content []byte, account Account, hints models.FileHints) ([]*table, error) {
	chosen, err := parseColumns(hints.Columns)
	if err != nil {
		return nil, err
	}
	sheets, err := sheet.Open(content, hints.Encoding)
	if err != nil {
		return nil, err
	}
	tables, err := findTables(sheets, nil)
	if err != nil {
		return nil, err
	}
	// The first scan has only the names to go by. If the values or the caller say more, the rows are read again.
	if headers := settleHeaders(tables, chosen, hints, account); len(headers) > 0 {
		if tables, err = findTables(sheets, headers); err != nil {
			return nil, err
		}
	}
	return joinTables(tablesOf(tables, hints.Records)), nil
}

func readVehicle(tables []*table, account Account, hints models.FileHints) (Log, error) {
	var found findings
	rows, err := choose(tables, account, hints, &found)
	if err != nil {
		return Log{}, err
	}
	style, err := decide(&rows, account, hints, &found)
	if err != nil {
		return Log{}, err
	}
	log := convert(&rows, style, account, &found)
	report(rows, log, style, account, &found)

	// Answers about dates and units cannot help a file whose rows are all refused.
	if found.mustAsk || len(found.questions) > 0 && len(log.Fills)+len(log.Costs)+len(log.Trips) > 0 {
		return Log{}, found.questionsError(rows.table)
	}
	log.Headings, log.Notes, log.Warnings = rows.table.columnNames(), found.notes, found.warnings
	return log, nil
}
