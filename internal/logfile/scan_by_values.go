package logfile

import (
	"slices"

	"qauto-mcp/internal/logfile/cell"
	"qauto-mcp/internal/logfile/sheet"
)

// tableStart is where a table begins that has no header with known names.
type tableStart struct {
	source sheet.Rows
	// header has line 0 and empty cells if the table has none.
	header sheet.Row
	// dateColumn is the only one with a date, or absent.
	dateColumn int
	// rows counts the rows of numbers near the top, and dated those of them with a date.
	rows, dated int
}

// findByValues returns the start of a table that has two columns of numbers, or nil.
// Of the ways to split a sheet, that with the most such rows wins.
func findByValues(one sheet.Sheet) *tableStart {
	var best *tableStart
	for _, source := range one.Splits {
		start := firstRowsOfNumbers(source)
		if start != nil && (best == nil || start.rows+start.dated > best.rows+best.dated) {
			best = start
		}
	}
	return best
}

// firstRowsOfNumbers looks near the top of a sheet. The last row of words above the numbers is their header.
func firstRowsOfNumbers(source sheet.Rows) *tableStart {
	var (
		start *tableStart
		names sheet.Row
		seen  int
	)
	for r, err := range source {
		seen++
		if err != nil || seen > maxTitleRows {
			break
		}
		kinds := kindsOfCells(r)
		dates, isUnits := kinds.dateColumns, 2*kinds.units >= kinds.words
		switch {
		case kinds.values() == 0 && kinds.words > 1 && (names.Cells == nil || !isUnits):
			names = sheet.Row{Line: r.Line, Cells: slices.Clone(r.Cells)}
			continue
		case kinds.numbers < 2 || isColumnNumbers(r):
			continue
		// Rows without dates above a new header were a summary.
		case start == nil, start.dated == 0 && len(dates) > 0 && names.Line > start.header.Line:
			start = &tableStart{source: source, header: names, dateColumn: absent}
		}
		if start.dated == 0 && len(dates) == 1 {
			start.dateColumn = dates[0]
		}
		start.rows, start.dated = start.rows+1, start.dated+min(len(dates), 1)
		if start.header.Line == 0 && len(r.Cells) > len(start.header.Cells) {
			start.header.Cells = make([]cell.Cell, len(r.Cells))
		}
	}
	return start
}

// cellKinds counts the cells of a row. units are those of its words that name only a unit.
type cellKinds struct {
	numbers, words, units int
	dateColumns           []int
}

func (k cellKinds) values() int { return k.numbers + len(k.dateColumns) }

func kindsOfCells(r sheet.Row) (kinds cellKinds) {
	for i, c := range r.Cells {
		switch c.Kind() {
		case cell.KindNumber:
			kinds.numbers++
		case cell.KindDate:
			kinds.dateColumns = append(kinds.dateColumns, i)
		case cell.KindText:
			kinds.words++
			if cell.ParseHeading(c.Text).OnlyUnits() {
				kinds.units++
			}
		}
	}
	return kinds
}
