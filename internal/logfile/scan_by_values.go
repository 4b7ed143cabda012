package logfile

import (
	"math"
	"slices"
)

// tableStart is where a table begins that has no header with known names.
type tableStart struct {
	source rows
	// header has line 0 and empty cells if the table has none.
	header row
	// dateColumn is the only one with a date, or absent.
	dateColumn int
	// rows counts the rows of numbers near the top, and dated those of them with a date.
	rows, dated int
}

// findByValues returns the start of a table that has two columns of numbers, or nil. Of the ways to split a sheet, that with the most such rows wins.
func findByValues(sheet sheet) *tableStart {
	var best *tableStart
	for _, source := range sheet.splits {
		if start := firstRowsOfNumbers(source); start != nil && (best == nil || start.rows+start.dated > best.rows+best.dated) {
			best = start
		}
	}
	return best
}

// firstRowsOfNumbers looks near the top of a sheet. The last row of words above the numbers is their header.
func firstRowsOfNumbers(source rows) *tableStart {
	var (
		start *tableStart
		names row
		seen  int
	)
	for r, err := range source {
		seen++
		if err != nil || seen > maxTitleRows {
			break
		}
		numbers, dates, words, units := kindsOfCells(r)
		switch {
		case numbers+len(dates) == 0 && words > 1 && (names.cells == nil || 2*units < words): // a row of units is not the header
			names = row{line: r.line, cells: slices.Clone(r.cells)}
			continue
		case numbers < 2 || isColumnNumbers(r):
			continue
		case start == nil, start.dated == 0 && len(dates) > 0 && names.line > start.header.line: // the rows above were a summary
			start = &tableStart{source: source, header: names, dateColumn: absent}
		}
		if start.dated == 0 && len(dates) == 1 {
			start.dateColumn = dates[0]
		}
		start.rows, start.dated = start.rows+1, start.dated+min(len(dates), 1)
		if start.header.line == 0 && len(r.cells) > len(start.header.cells) {
			start.header.cells = make([]cell, len(r.cells))
		}
	}
	return start
}

func kindsOfCells(r row) (numbers int, dateColumns []int, words, units int) {
	for i, c := range r.cells {
		switch kindOf(c) {
		case numberValue:
			numbers++
		case dateValue:
			dateColumns = append(dateColumns, i)
		case textValue:
			words++
			if parseHeading(c.text).onlyUnits() {
				units++
			}
		case noValue:
		}
	}
	return numbers, dateColumns, words, units
}

type valueKind uint8

const (
	noValue valueKind = iota
	textValue
	numberValue
	dateValue
)

// kindOf takes a count of days as a number, because a reading looks the same.
func kindOf(c cell) valueKind {
	switch n := parseNumber(c); {
	case n.isEmpty():
		return noValue
	case !math.IsNaN(n.value):
		return numberValue
	case parseDate(c, false).valid():
		return dateValue
	}
	return textValue
}
