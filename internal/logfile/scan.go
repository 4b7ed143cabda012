package logfile

import (
	"slices"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/logfile/cell"
	"qauto-mcp/internal/logfile/sheet"
)

const (
	// maxTitleRows is how far down a sheet its header, or the first section, is looked for.
	maxTitleRows = 100
	// maxHeadings bounds the time spent on rows of words, each of which might be a header.
	maxHeadings = 200_000
)

// table is a header and the records under it.
type table struct {
	header
	sheet sheet.Sheet
	// source gives the sheet's rows again. The table's own end at lastLine.
	source   sheet.Rows
	lastLine int
	// width is the most cells that a row has.
	width    int
	titles   []cell.Heading
	metadata *metadata
	records  []*record
	// unnamed are the columns that have a value and no heading.
	unnamed []int
	// remarks are the lines among the records that have only text.
	remarks []int
	// byValues says that the names did not show a table here, and only its numbers did.
	byValues bool
	// lostFill is the sheet's first line that looks like a fill and belongs to no table, or 0.
	lostFill int
}

// hasUnreadCells reports whether an empty cell may be a formula that could not be computed.
// Our own export has no formulas.
func (t *table) hasUnreadCells() bool {
	doubts := t.sheet.Doubts()
	return (doubts.ValuesOnly || doubts.Formula != nil) && t.layout.format != OwnFormat
}

// findTables returns the tables of a file; at least one, or an error.
func findTables(sheets []sheet.Sheet, chosen chosenColumns) ([]*table, error) {
	var seen counts
	var tables []*table
	// Hidden sheets come last, and count only if no other has a log with known names.
	for _, hidden := range []bool{false, true} {
		for _, one := range lists.Filter(sheets, func(s sheet.Sheet) bool { return s.Hidden == hidden }) {
			found, err := scanSheet(one, chosen, &seen)
			if err != nil {
				return nil, err
			}
			tables = append(tables, found...)
		}
		if slices.ContainsFunc(tables, func(t *table) bool { return !t.byValues }) {
			break
		}
	}
	if len(tables) == 0 {
		return nil, ErrNoLog
	}
	return joinTables(tables), nil
}

// scanSheet looks for known names in each way to split the sheet, and failing that for columns of numbers.
func scanSheet(one sheet.Sheet, chosen chosenColumns, seen *counts) ([]*table, error) {
	scan := func(source sheet.Rows, start *tableStart) ([]*table, error) {
		s := scanner{sheet: one, source: source, start: start, chosen: chosen, counts: *seen}
		s.metadata = newMetadata("")
		err := s.scan()
		seen.headings = s.counts.headings // a failed try takes time too
		if err != nil || !s.foundLog {
			return nil, err
		}
		*seen = s.counts
		for _, t := range s.tables {
			t.lostFill = s.lostFill
		}
		return s.tables, nil
	}
	for _, source := range one.Splits {
		if tables, err := scan(source, nil); err != nil || tables != nil {
			return tables, err
		}
	}
	if start := findByValues(one); start != nil {
		return scan(start.source, start)
	}
	return nil, nil
}

// joinTables moves costs and other records into the table of fills that they belong to:
// the nearest one of their sheet, or the file's only one.
func joinTables(tables []*table) []*table {
	fills := lists.Filter(tables, func(t *table) bool { return t.layout.holds == fillRow })
	named := lists.Filter(fills, func(t *table) bool { return !t.byValues })
	var joined []*table
	for _, t := range tables {
		var owner *table
		for _, candidate := range fills {
			if candidate.sheet.Name == t.sheet.Name && (owner == nil || candidate.line < t.line) {
				owner = candidate
			}
		}
		if owner == nil && len(named) == 1 {
			owner = named[0]
		}
		switch {
		case t.layout.holds == fillRow:
			joined = append(joined, t)
		case owner != nil:
			owner.records = append(owner.records, t.records...)
		case t.layout.holds != otherRow:
			joined, fills, named = append(joined, t), append(fills, t), append(named, t)
		}
	}
	return joined
}
