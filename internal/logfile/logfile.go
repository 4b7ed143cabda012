package logfile

import (
	"cmp"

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

// Source is where a record stands in the file, and how it is written there.
type Source struct {
	// Line is the line in the file, or the row in a workbook's sheet.
	Line                        int
	WrittenDate, WrittenReading string
}

// Fill is one purchase of fuel, in the account's units.
type Fill struct {
	Source
	models.Expense
}

// Cost is one payment for anything else.
type Cost struct {
	Source
	models.Cost
}

// Log has every row of the chosen vehicle. Each row is a fill, not fuel, or a problem.
type Log struct {
	// Format names the layout that was recognised.
	Format  string
	Columns models.ColumnRoles
	// Car is what the file says of its vehicle. A name that is not known to be a brand or a model is its Nickname.
	Car models.Car
	// Fills are in the file's order. The order of their readings is not checked.
	Fills []Fill
	// NotFuel counts the rows that are no fills. Costs and CostProblems are among them.
	NotFuel      int
	Costs        []Cost
	CostProblems []models.Problem
	Reminders    []models.RunningReminder
	Problems     []models.Problem
	// Notes say what was assumed, converted or left out. Warnings are the notes that must not be overlooked.
	Notes, Warnings []string
}

// Read recognises the layout of a file and returns its rows.
// If the file can be read in more than one way, the error is Ambiguous and names the hints to set.
func Read(content []byte, account Account, hints models.FileHints) (Log, error) {
	chosen, errColumns := parseColumns(hints.Columns)
	codePage, errEncoding := codePageNamed(hints.Encoding)
	if err := cmp.Or(errColumns, errEncoding); err != nil {
		return Log{}, err
	}
	sheets, err := open(content, codePage)
	if err != nil {
		return Log{}, err
	}
	tables, err := findTables(sheets, chosen)
	if err != nil {
		return Log{}, err
	}
	r := reader{account: account, hints: hints}
	if err := r.choose(tables); err != nil {
		return Log{}, err
	}
	if err := r.decide(); err != nil {
		return Log{}, err
	}
	r.convert()
	r.report()
	// Answers about dates and units cannot help a file whose rows are all refused.
	if r.mustAsk || len(r.questions) > 0 && len(r.log.Fills)+len(r.log.Costs) > 0 {
		return Log{}, r.errQuestions()
	}
	return r.log, nil
}

// reader makes a Log of the tables of one file.
type reader struct {
	account Account
	hints   models.FileHints
	log     Log

	// choose sets these. The table keeps only the fills, and listed has the cars and reminders of our own workbook.
	table         *table
	costs, listed []*record

	// decide sets these. The currency is empty if the file names none.
	currency string
	decimals decimals
	units    units

	// ratesInverted says that the file's rates give the foreign currency for one of its own.
	ratesInverted bool

	questions []string
	// mustAsk says that an answer decides which rows or columns are read.
	mustAsk bool
	// showsColumns says that the questions end with a list of the columns.
	showsColumns bool
}
