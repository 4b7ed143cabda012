package logfile

import (
	"cmp"
	"slices"
	"strings"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
)

const (
	// maxTitleRows is how far down a sheet its header, or the first section, is looked for.
	maxTitleRows = 100
	// maxOtherRows is how many titles, headers and list rows a file may have, besides the row limit.
	maxOtherRows = 10_000
	// maxHeadings bounds the time spent on rows of words, each of which might be a header.
	maxHeadings = 200_000
)

// table is a header and the records under it.
type table struct {
	header
	sheet sheet
	// source gives the sheet's rows again. The table's own end at lastLine.
	source   rows
	lastLine int
	// width is the most cells that a row has.
	width    int
	titles   []heading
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

// hasUnreadCells reports whether an empty cell may be a formula that could not be computed. Our own export has no formulas.
func (t *table) hasUnreadCells() bool {
	w := t.sheet.workbook
	return w != nil && (w.valuesOnly || w.formulaNote != "") && t.layout.format != OwnFormat
}

// findTables returns the tables of a file; at least one, or an error.
func findTables(sheets []sheet, chosen chosenColumns) ([]*table, error) {
	var seen counts
	var tables []*table
	// Hidden sheets come last, and count only if no other has a log with known names.
	for _, hidden := range []bool{false, true} {
		for _, sheet := range lists.Filter(sheets, func(s sheet) bool { return s.hidden == hidden }) {
			found, err := scanSheet(sheet, chosen, &seen)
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
		return nil, errNoLog
	}
	return joinTables(tables), nil
}

// scanSheet looks for known names in each way to split the sheet, and failing that for columns of numbers.
func scanSheet(sheet sheet, chosen chosenColumns, seen *counts) ([]*table, error) {
	scan := func(source rows, start *tableStart) ([]*table, error) {
		s := scanner{sheet: sheet, source: source, start: start, chosen: chosen, counts: *seen, metadata: newMetadata("")}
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
	for _, source := range sheet.splits {
		if tables, err := scan(source, nil); err != nil || tables != nil {
			return tables, err
		}
	}
	if start := findByValues(sheet); start != nil {
		return scan(start.source, start)
	}
	return nil, nil
}

// joinTables moves costs and other records into the table of fills that they belong to: the nearest one of their sheet, or the file's only one.
func joinTables(tables []*table) []*table {
	fills := lists.Filter(tables, func(t *table) bool { return t.layout.holds == fillRow })
	named := lists.Filter(fills, func(t *table) bool { return !t.byValues })
	var joined []*table
	for _, t := range tables {
		var owner *table
		for _, candidate := range fills {
			if candidate.sheet.name == t.sheet.name && (owner == nil || candidate.line < t.line) {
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

// counts are compared with the limits. They cover all the sheets of a file.
type counts struct{ rows, records, tables, headings int }

// scanner finds the tables in one sheet.
type scanner struct {
	sheet  sheet
	source rows
	// start is set if no header has known names.
	start  *tableStart
	chosen chosenColumns
	counts counts
	rows   int

	tables   []*table
	foundLog bool
	// current is the table that rows are added to, and fills the latest table of fills.
	current, fills *table
	// list is the header of the current section, if that describes the tables.
	list     *header
	metadata *metadata

	// marker is the name on a line such as "## Log". The next row shows whether it starts a section or is a comment.
	marker string
	// above is the last row of words before the first header, and may be that header's upper half.
	above []cell
	// titles are the lines of one cell since the last record.
	titles []heading
	// lostFill is passed on to each table.
	lostFill int
}

func (s *scanner) scan() error {
	for r, err := range s.source {
		if err != nil {
			return err
		}
		s.addRow(r)
		s.findQuotedRows(r)
		if t := s.current; t != nil {
			t.lastLine, t.width = r.line, max(t.width, len(r.cells))
		}
		s.rows++
		s.counts.rows++
		switch {
		case s.counts.records > models.MaxImportRows, s.counts.rows > models.MaxImportRows+maxOtherRows:
			return errTooManyRows
		case s.counts.tables > maxSheets:
			return errTooManySheets
		case s.counts.headings > maxHeadings:
			return errNoLog
		case s.current == nil && s.list == nil && s.rows > maxTitleRows:
			return nil
		}
	}
	return nil
}

// addRow takes a row as a title, a section's marker, a header or a record, or skips it.
func (s *scanner) addRow(r row) {
	if s.start != nil && s.fills == nil && r.line >= s.start.header.line {
		s.startByValues()
		if r.line == s.start.header.line {
			return
		}
	}
	first, alone := firstFilled(r.cells)
	if first < 0 {
		return
	}
	t := s.current
	inFills := t != nil && t == s.fills
	if alone && (!inFills || t.isSkipped(r)) {
		if inFills {
			t.markRemark(r)
		}
		s.marker = cmp.Or(markerName(r.cells[first].text), s.marker)
		if len(s.titles) < maxTitleRows {
			s.titles = append(s.titles, parseHeading(r.cells[first].text))
		}
		return
	}
	marker, onlyWords := s.marker, !slices.ContainsFunc(r.cells, startsWithDigit)
	s.marker = ""
	mayBeHeader := t != nil && onlyWords || !s.foundLog && s.rows <= maxTitleRows
	switch {
	case marker != "" && onlyWords && (!inFills || !t.layout.userMade):
		s.startSection(marker, r)
	case inFills && t.isSkipped(r):
		t.markRemark(r)
	case inFills && onlyWords && len(t.records) == 0 && t.addUnits(r):
	case mayBeHeader && s.tryHeader(r, onlyWords):
	case s.list != nil:
		s.metadata.add(s.list, r)
	case t != nil && (t.layout.format == OwnFormat || !t.isTotals(r)):
		t.add(r)
		s.titles = nil
		s.counts.records++
	case t == nil:
		s.checkForLostFill(r)
	}
}

// markerName returns the name of the section that a line with one cell may start.
func markerName(text string) string {
	name := strings.Join(splitWords(text), "")
	if strings.HasPrefix(text, "#") && !hasDigit(text) && !strings.ContainsAny(text, ":!?") || isOneOf(name, unmarkedSections) {
		return name
	}
	return ""
}

func startsWithDigit(c cell) bool { return c.text != "" && isDigit(rune(c.text[0])) }

// header reads a row as a header of fills.
func (s *scanner) header(r row, section string) header {
	s.counts.headings += len(r.cells)
	h := parseHeader(r, section)
	// Under a header with known names, a row that only mentions them is a summary.
	if mayGuess := s.fills == nil || s.fills.isGuessed(); h.layout.userMade && mayGuess && !isOneOf(section, vehicleSections) {
		h.guessColumns()
	}
	return h
}

// tryHeader reports whether a row starts a table, alone or together with the row above it.
func (s *scanner) tryHeader(r row, onlyWords bool) bool {
	above := s.above
	s.above = nil
	h := s.header(r, "")
	if above != nil && onlyWords && !h.isOfFills() {
		if joined := s.header(joinHeaderRows(above, r), ""); joined.isOfFills() {
			h = joined
		}
	}
	switch other := otherHeader(h); {
	case s.fills != nil && s.fills.hasNamesOf(&h):
		h = s.fills.header
		h.line = r.line
		s.startFills(h)
	case h.isOfFills() && other.layout.format != OwnFormat:
		s.startFills(h)
	case other.layout.holds != otherRow:
		s.startOther(other)
	case s.fills != nil && s.fills.sharesDateName(&h):
		if other.isOfCosts() {
			other.layout.holds = costRow
		}
		s.startOther(other)
	default:
		if onlyWords && s.current == nil && s.list == nil {
			s.above = slices.Clone(r.cells)
		}
		return false
	}
	return true
}

// otherHeader reads a header as that of costs, or of other rows that are no fills.
func otherHeader(h header) header {
	l := recognise(otherLayouts(), &h)
	if l.holds == otherRow && !h.has(dateField) {
		h.layout = l // no column of it will be used
		return h
	}
	other := h.as(l)
	if other.layout.holds == costRow && !other.isOfCosts() {
		other.layout.holds = otherRow
	}
	return other
}

// sharesDateName reports whether a row of words names a date, as the header of another table does.
func (t *table) sharesDateName(h *header) bool {
	own := t.heading(dateField).key
	return h.heading(dateField).isCalled(dateNames) || own != "" && slices.ContainsFunc(h.headings, func(h heading) bool { return h.key == own })
}

func (s *scanner) startSection(name string, r row) {
	// A program's export has one section of fills. Other sections may have similar columns, but are not fills.
	switch h := s.header(r, name); {
	case h.isOfFills() && (s.fills == nil || !h.layout.userMade):
		s.startFills(h)
	case isOneOf(name, listSections):
		if isOneOf(name, vehicleSections) {
			s.metadata = newMetadata(s.metadata.datePattern)
		}
		s.current, s.list, s.titles = nil, &h, nil
	default:
		s.startOther(otherHeader(h))
	}
}

// startByValues starts the table that findByValues has found.
func (s *scanner) startByValues() {
	h := s.header(s.start.header, "")
	if h.lacks(dateField) && s.start.dateColumn != absent {
		h.set(dateField, s.start.dateColumn)
		h.dateByValues = true
	}
	s.startFills(h)
	s.fills.byValues = true
}

// startFills starts a table of fills, or goes on with the last one if its header is only repeated.
func (s *scanner) startFills(h header) {
	if s.fills != nil && s.fills.isContinuedBy(&h, s.titles) && (s.current == s.fills || s.fills.layout.userMade) {
		s.current, s.list, s.titles = s.fills, nil, nil
		return
	}
	h.overrule(s.chosen)
	h.onlyCosts = h.chosen.names(volumeField) && h.lacks(volumeField)
	byValues := s.fills != nil && s.fills.byValues && s.fills.hasNamesOf(&h)
	s.startTable(h)
	s.fills, s.current.byValues, s.foundLog = s.current, byValues, true
}

func (s *scanner) startOther(h header) {
	if h.section == "" && s.fills == nil && h.layout.format != OwnFormat {
		h.overrule(s.chosen)
	}
	s.startTable(h)
	s.foundLog = s.foundLog || h.layout.holds != otherRow
}

func (s *scanner) startTable(h header) {
	// What stands above a user's own table is its title, not records.
	if h.layout.userMade && !s.foundLog {
		s.tables = nil
	}
	s.current = &table{header: h, sheet: s.sheet, source: s.source, width: len(h.names), titles: s.titles, metadata: s.metadata}
	s.tables, s.list, s.titles = append(s.tables, s.current), nil, nil
	s.counts.tables++
}
