package logfile

import (
	"cmp"
	"slices"
	"strings"

	"qauto-mcp/internal/logfile/cell"
	"qauto-mcp/internal/logfile/sheet"
	"qauto-mcp/internal/models"
)

// counts are compared with the limits. They cover all the sheets of a file.
type counts struct{ rows, records, tables, headings int }

// scanner finds the tables in one sheet.
type scanner struct {
	sheet sheet.Sheet
	// number is the sheet's place in its file.
	number int
	// start is set if no header has known names.
	start   *tableStart
	settled map[place]header
	counts  counts
	rows    int

	tables   []*table
	foundLog bool
	// current is the table that rows are added to, and main the latest one that is a log by itself.
	current, main *table
	// list is the header of the current section, if that describes the tables.
	list     *header
	metadata *metadata

	// marker is the name on a line such as "## Log".
	// The next row shows whether it starts a section or is a comment.
	marker string
	// above is the last row of words before the first header, and may be that header's upper half.
	above []cell.Cell
	// titles are the lines of one cell since the last record.
	titles []cell.Heading
	// lostFill is passed on to each table.
	lostFill int
}

func (s *scanner) scan(source sheet.Rows) error {
	for r, err := range source {
		if err != nil {
			return err
		}
		s.addRow(r)
		s.findQuotedRows(r)
		if t := s.current; t != nil {
			t.width = max(t.width, len(r.Cells))
			t.addToProfiles(r)
		}
		s.rows++
		s.counts.rows++
		switch {
		case s.counts.records > models.MaxImportRows, s.counts.rows > sheet.MaxRows:
			return sheet.ErrTooManyRows
		case s.counts.tables > sheet.MaxSheets:
			return sheet.ErrTooManySheets
		case s.counts.headings > maxHeadings:
			return ErrNoLog
		case s.current == nil && s.list == nil && s.rows > maxTitleRows:
			return nil
		}
	}
	return nil
}

// addRow takes a row as a title, a section's marker, a header or a record, or skips it.
func (s *scanner) addRow(r sheet.Row) {
	if s.start != nil && s.main == nil && r.Line >= s.start.header.Line {
		s.startByValues()
		if r.Line == s.start.header.Line {
			return
		}
	}
	first, alone := r.FirstFilled()
	if first < 0 {
		return
	}
	t := s.current
	inMain := t != nil && t == s.main
	if alone && (!inMain || t.isSkipped(r)) {
		if inMain {
			t.markRemark(r)
		}
		s.marker = cmp.Or(markerName(r.Cells[first].Text), s.marker)
		if len(s.titles) < maxTitleRows {
			s.titles = append(s.titles, cell.ParseHeading(r.Cells[first].Text))
		}
		return
	}
	marker := s.marker
	onlyWords := !slices.ContainsFunc(r.Cells, cell.Cell.StartsWithDigit) && (t == nil || !t.dateCell(r).IsDate())
	s.marker = ""
	mayBeHeader := t != nil && onlyWords || !s.foundLog && s.rows <= maxTitleRows
	switch {
	case marker != "" && onlyWords && (!inMain || !t.layout.userMade):
		s.startSection(marker, r)
	case inMain && t.isSkipped(r):
		t.markRemark(r)
	case inMain && onlyWords && len(t.records) == 0 && t.addUnits(r):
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
	name := strings.Join(cell.Terms(text), "")
	isMarked := strings.HasPrefix(text, "#") && !cell.HasDigit(text) && !strings.ContainsAny(text, ":!?")
	if isMarked || models.IsOneOf(name, unmarkedSections) {
		return name
	}
	return ""
}

// header reads a row as a header of fills.
func (s *scanner) header(r sheet.Row, section string) header {
	s.counts.headings += len(r.Cells)
	h := parseHeader(r, section)
	// Under a header with known names, a row that only mentions them is a summary.
	mayGuess := s.main == nil || s.main.isGuessed() || s.main.minor
	if h.layout.userMade && mayGuess && !models.IsOneOf(section, vehicleSections) {
		h.guessColumns()
	}
	return h
}

// tryHeader reports whether a row starts a table, alone or together with the row above it.
func (s *scanner) tryHeader(r sheet.Row, onlyWords bool) bool {
	above := s.above
	s.above = nil
	h := s.header(r, "")
	if above != nil && onlyWords && !h.isOfFills() {
		if joined := s.header(joinHeaderRows(above, r), ""); joined.isOfFills() {
			h = joined
		}
	}
	switch other := otherHeader(h); {
	case s.main != nil && s.main.hasNamesOf(&h):
		h = s.main.header
		h.line = r.Line
		s.startMain(h)
	case h.isOfFills() && other.layout.format != OwnFormat:
		s.startMain(h)
	case other.layout.holds != otherRow:
		s.startOther(other)
	case s.main != nil && s.main.sharesDateName(&h):
		h.layout.holds = otherRow // until its values show costs
		s.startOther(h)
		s.current.minor = true
	case !s.foundLog && s.start == nil && h.layout.userMade && h.isOfCosts():
		s.startMain(h)
		s.main.minor = true
	default:
		if onlyWords && s.current == nil && s.list == nil {
			s.above = slices.Clone(r.Cells)
		}
		return false
	}
	return true
}

// otherHeader reads a header as that of costs, or of other rows that are no fills.
func otherHeader(h header) header {
	l := recognise(otherLayouts(), &h)
	if l.holds == otherRow && !h.has(DateField) {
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
	own := t.heading(DateField).Key
	isOwn := func(other cell.Heading) bool { return own != "" && other.Key == own }
	return h.heading(DateField).IsCalled(dateNames) || slices.ContainsFunc(h.headings, isOwn)
}

func (s *scanner) startSection(name string, r sheet.Row) {
	// A program's export has one section of fills. Other sections may have similar columns, but are not fills.
	switch h := s.header(r, name); {
	case h.isOfFills() && (s.main == nil || !h.layout.userMade):
		s.startMain(h)
	case models.IsOneOf(name, listSections):
		if models.IsOneOf(name, vehicleSections) {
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
	if h.lacks(DateField) && s.start.dateColumn != absent {
		h.set(DateField, s.start.dateColumn)
		h.dateByValues = true
	}
	s.startMain(h)
	s.main.minor = true
}

// startMain starts a log, or goes on with the last one if its header is only repeated.
func (s *scanner) startMain(h header) {
	if s.main != nil && s.main.isContinuedBy(&h, s.titles) && (s.current == s.main || s.main.layout.userMade) {
		s.current, s.list, s.titles = s.main, nil, nil
		return
	}
	minor := s.main != nil && s.main.minor && s.main.hasNamesOf(&h)
	s.startTable(h)
	s.main, s.current.minor, s.foundLog = s.current, minor, true
}

func (s *scanner) startOther(h header) {
	s.startTable(h)
	s.foundLog = s.foundLog || h.layout.holds != otherRow
}

func (s *scanner) startTable(h header) {
	// What stands above a user's own table is its title, not records.
	if h.layout.userMade && !s.foundLog {
		s.tables = nil
	}
	at := place{sheet: s.number, line: h.line}
	if settled, found := s.settled[at]; found {
		h = settled
	}
	s.current = &table{
		header: h, sheet: s.sheet, place: at, width: len(h.names), titles: s.titles, metadata: s.metadata,
	}
	s.tables, s.list, s.titles = append(s.tables, s.current), nil, nil
	s.counts.tables++
}
