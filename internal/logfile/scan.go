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
	place place
	// profiles sum up the columns of the first rows. profiled counts those rows, and isDated says that they have dates.
	profiles []profile
	profiled int
	isDated  bool
	// width is the most cells that a row has.
	width    int
	titles   []cell.Heading
	metadata *metadata
	records  []*record
	// unnamed are the columns that have a value and no heading.
	unnamed []int
	// remarks are the lines among the records that have only text.
	remarks []int
	// minor says that its names are not those of a log of fills, so it is read only if the file has no such log.
	minor bool
	// lostFill is the sheet's first line that looks like a fill and belongs to no table, or 0.
	lostFill int
}

// place finds a table again in a second scan: by the number of its sheet, and the line of its header.
type place struct{ sheet, line int }

// hasUnreadCells reports whether an empty cell may be a formula that could not be computed.
// Our own export has no formulas.
func (t *table) hasUnreadCells() bool {
	doubts := t.sheet.Doubts()
	return (doubts.ValuesOnly || doubts.Formula != nil) && t.layout.format != OwnFormat
}

// findTables returns the tables of a file; at least one, or an error. A settled header replaces the one at its place.
func findTables(sheets []sheet.Sheet, settled map[place]header) ([]*table, error) {
	var seen counts
	var tables []*table
	// Hidden sheets come last, and count only if no other has a log with known names.
	for _, hidden := range []bool{false, true} {
		for i, one := range sheets {
			if one.Hidden != hidden {
				continue
			}
			found, err := scanSheet(scanner{sheet: one, number: i, settled: settled}, &seen)
			if err != nil {
				return nil, err
			}
			tables = append(tables, found...)
		}
		if slices.ContainsFunc(tables, func(t *table) bool { return !t.minor || t.isOfCosts() }) {
			break
		}
	}
	if len(tables) == 0 {
		return nil, ErrNoLog
	}
	return tables, nil
}

// scanSheet looks for known names in each way to split the sheet, and failing that for columns of values.
func scanSheet(blank scanner, seen *counts) ([]*table, error) {
	scan := func(source sheet.Rows, start *tableStart) ([]*table, error) {
		s := blank
		s.start, s.counts, s.metadata = start, *seen, newMetadata("")
		err := s.scan(source)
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
	for _, source := range blank.sheet.Splits {
		if tables, err := scan(source, nil); err != nil || tables != nil {
			return tables, err
		}
	}
	if start := findByValues(blank.sheet); start != nil {
		return scan(start.source, start)
	}
	return nil, nil
}

// joinTables moves costs and other records into the table of fills that they belong to: the nearest one of their
// sheet, or the file's only one. A user's costs and trips join only the fills of their sheet: another may be another
// car's.
func joinTables(tables []*table) []*table {
	owners := lists.Filter(tables, func(t *table) bool { return t.layout.holds == fillRow })
	named := lists.Filter(owners, func(t *table) bool { return !t.minor })
	var joined []*table
	for _, t := range tables {
		isUsersOwn := t.layout.userMade && (t.layout.holds == costRow || t.layout.holds == tripRow)
		var owner *table
		for _, other := range owners {
			mayOwn := other.place.sheet == t.place.sheet && (!isUsersOwn || other.layout.holds == fillRow)
			if mayOwn && (owner == nil || other.line < t.line) {
				owner = other
			}
		}
		if owner == nil && len(named) == 1 && !isUsersOwn {
			owner = named[0]
		}
		switch {
		case t.layout.holds == fillRow:
			joined = append(joined, t)
		case owner != nil:
			owner.records = append(owner.records, t.records...)
		case isUsersOwn:
			joined, owners = append(joined, t), append(owners, t)
		case t.layout.holds != otherRow:
			joined, owners, named = append(joined, t), append(owners, t), append(named, t)
		}
	}
	return joined
}
