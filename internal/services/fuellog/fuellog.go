// Package fuellog turns the bytes of a fuel log into fills, and fills into a file. It opens no file itself.
//
// Reading has four steps:
//
//	open.go     bytes to sheets of rows: text, a zip of text files, or a workbook
//	scan.go     rows to tables of records, by the layouts in layouts.go
//	choose.go   one vehicle and one tank
//	fills.go    records to fills, once date order, decimal mark and units are known for the whole table
package fuellog

import (
	"cmp"
	"fmt"
	"slices"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/wording"
)

// OwnFormat is the Format of what Write wrote.
const OwnFormat = "qauto"

// Fill is one purchase of fuel, in the account's distance unit and in litres.
type Fill struct {
	// Line is the line in the file, or the row in a workbook's sheet.
	Line int
	models.ExpenseValues
}

// Log has every row of the chosen vehicle and tank. Each row is a fill, not fuel, or a problem.
type Log struct {
	// Format names the layout that was recognised.
	Format string
	// Fills are in the file's order. Their ranges and the order of their readings are not checked.
	Fills []Fill
	// NotFuel counts services, other costs, and energy that is not sold by the litre.
	NotFuel  int
	Problems []models.Problem
	// Notes say what was assumed, converted or left out.
	Notes []string
}

// Read recognises the layout of a file and returns its rows.
// If the file can be read in more than one way, the error is Ambiguous and names the hint to set.
func Read(content []byte, account models.Settings, hints models.FileHints) (Log, error) {
	sheets, err := open(content)
	if err != nil {
		return Log{}, err
	}
	tables, err := findTables(sheets)
	if err != nil {
		return Log{}, err
	}
	r := reader{account: account, hints: hints}
	if notes := sheets[0].notes; notes != nil {
		r.log.Notes = lists.Filter(notes(), func(note string) bool { return note != "" })
	}
	if err := r.chooseVehicle(tables); err != nil {
		return Log{}, err
	}
	if err := r.chooseTank(); err != nil {
		return Log{}, err
	}
	if err := r.readFills(); err != nil {
		return Log{}, err
	}
	slices.SortStableFunc(r.log.Problems, func(a, b models.Problem) int { return cmp.Compare(a.Line, b.Line) })
	return r.log, nil
}

// reader makes a Log of one table.
type reader struct {
	account models.Settings
	hints   models.FileHints
	table   *table
	log     Log
	// questions are asked together, so that one more call can answer them all.
	questions []string
}

// note adds a sentence to the log's notes, once.
func (r *reader) note(format string, args ...any) {
	if sentence := fmt.Sprintf(format, args...); !slices.Contains(r.log.Notes, sentence) {
		r.log.Notes = append(r.log.Notes, sentence)
	}
}

// noteLines says what is doubtful on these lines, if there are any.
func (r *reader) noteLines(lines []int, doubt string) {
	if len(lines) > 0 {
		r.note("In %s, first on line %d, %s", wording.Count(len(lines), "row"), lines[0], doubt)
	}
}

func (r *reader) ask(format string, args ...any) {
	r.questions = append(r.questions, fmt.Sprintf(format, args...))
}

func (r *reader) refuse(line int, reason string) {
	r.log.Problems = append(r.log.Problems, models.Problem{Line: line, Reason: reason})
}
