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
	// rows counts its rows near the top, dated those of them with a date, and cells the cells of the dated ones.
	rows, dated, cells int
}

// findByValues returns the start of a table of dates and numbers, or nil.
// Of the ways to split a sheet, that with the most such rows wins.
func findByValues(one sheet.Sheet) *tableStart {
	var best *tableStart
	for _, source := range one.Splits {
		start := firstLog(source)
		if start != nil && (best == nil || start.rows+start.dated > best.rows+best.dated) {
			best = start
		}
	}
	return best
}

// firstLog looks near the top of a sheet. The last row of words above some values is their header.
// A table of one or two rows gives way to a larger one, because it may only describe the car or the file.
func firstLog(source sheet.Rows) (best *tableStart) {
	const rowsOfALog = 3
	var (
		latest *tableStart
		names  sheet.Row
		// nameCount is that of the words in names, until a row of values has followed them.
		nameCount, seen int
	)
	for r, err := range source {
		if seen++; err != nil || seen > maxTitleRows {
			break
		}
		kinds := kindsOfCells(r)
		isUnitsOfHeader := nameCount > 0 && 2*kinds.units >= kinds.words
		switch {
		case kinds.values() == 0 && kinds.words > 1 && !isUnitsOfHeader:
			names, nameCount = sheet.Row{Line: r.Line, Cells: slices.Clone(r.Cells)}, kinds.words
			continue
		case kinds.numbers == 0 || kinds.values() < 2 || isColumnNumbers(r):
			continue
		// Among dated rows, a few words are a remark.
		case latest == nil, nameCount > 0 && latest.dated == 0,
			nameCount >= kinds.filled() && !slices.Equal(names.Cells, latest.header.Cells):
			latest = &tableStart{source: source, header: names, dateColumn: absent}
		}
		nameCount = 0
		latest.add(r, kinds)
		if best == nil || best.dated < rowsOfALog && latest.cells > best.cells {
			best = latest
		}
	}
	return best
}

func (s *tableStart) add(r sheet.Row, kinds cellKinds) {
	if s.dated == 0 && len(kinds.dateColumns) == 1 {
		s.dateColumn = kinds.dateColumns[0]
	}
	s.rows++
	if kinds.dateColumns != nil {
		s.dated, s.cells = s.dated+1, s.cells+kinds.filled()
	}
	if s.header.Line == 0 && len(r.Cells) > len(s.header.Cells) {
		s.header.Cells = make([]cell.Cell, len(r.Cells))
	}
}

// cellKinds counts the cells of a row. units are those of its words that name only a unit.
type cellKinds struct {
	each                  []cell.Kind
	numbers, words, units int
	dateColumns           []int
}

func (k cellKinds) values() int { return k.numbers + len(k.dateColumns) }
func (k cellKinds) filled() int { return k.values() + k.words }

func kindsOfCells(r sheet.Row) cellKinds {
	kinds := cellKinds{each: make([]cell.Kind, len(r.Cells))}
	for i, c := range r.Cells {
		switch kinds.each[i] = c.Kind(); kinds.each[i] {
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
