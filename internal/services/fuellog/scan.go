package fuellog

import (
	"cmp"
	"slices"
	"strings"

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

// findTables returns the tables of fills in a file; at least one, or an error.
func findTables(sheets []sheet) ([]*table, error) {
	var (
		tables           []*table
		seen             counts
		incompleteHeader error
	)
	// Hidden sheets come last, and count only if no other has a log.
	for _, hidden := range []bool{false, true} {
		for _, sheet := range sheets {
			for i := 0; i < len(sheet.splits) && sheet.hidden == hidden; i++ {
				s := scanner{sheet: sheet, counts: seen}
				if err := s.scan(sheet.splits[i]); err != nil {
					return nil, err
				}
				seen.headings, incompleteHeader = s.counts.headings, cmp.Or(incompleteHeader, s.incompleteHeader)
				if len(s.tables) > 0 {
					tables, seen = append(tables, s.tables...), s.counts
					break
				}
			}
		}
		if len(tables) > 0 {
			return tables, nil
		}
	}
	return nil, cmp.Or(incompleteHeader, errNoLog)
}

// counts are compared with the limits. They cover all the sheets of a file.
type counts struct{ rows, records, tables, headings int }

// scanner finds the tables in one sheet.
type scanner struct {
	sheet  sheet
	counts counts
	rows   int
	tables []*table
	// incompleteHeader explains a header that lacked one column.
	incompleteHeader error

	// marker is the name on a line such as "## Log". The next row shows whether it starts a section or is a comment.
	marker  string
	section string
	// current is the table that rows are added to. It is nil above the first header, and in a section without fills.
	// Such a section's header is other.
	current *table
	other   *header

	// above is the last row of words before the first header, and may be that header's upper half.
	above []cell
	// titles are the lines of one cell since the last record.
	titles   []heading
	metadata metadata
	// costs has the vehicle of each record that is not a fill and comes before the first table.
	costs []string
}

func (s *scanner) scan(source rows) error {
	for r, err := range source {
		if err != nil {
			return err
		}
		s.addRow(r)
		s.rows++
		s.counts.rows++
		switch {
		case s.counts.records > models.MaxImportRows, s.counts.rows > models.MaxImportRows+maxOtherRows:
			return errTooManyRows
		case s.counts.tables > maxSheets:
			return errTooManySheets
		case s.counts.headings > maxHeadings:
			return errNoLog
		case s.tables == nil && s.section == "" && s.rows > maxTitleRows:
			return nil
		}
	}
	return nil
}

func (s *scanner) addRow(r row) {
	first, alone := firstFilled(r.cells)
	if first < 0 {
		return
	}
	if alone && (s.current == nil || s.current.isSkipped(r)) {
		s.marker = cmp.Or(markerName(r.cells[first].text), s.marker)
		if len(s.titles) < maxTitleRows {
			s.titles = append(s.titles, parseHeading(r.cells[first].text))
		}
		return
	}
	marker, onlyWords := s.marker, !slices.ContainsFunc(r.cells, startsWithDigit)
	s.marker = ""
	switch t := s.current; {
	case marker != "" && onlyWords && (t == nil || !t.layout.userMade):
		s.startSection(marker, r)
	case t != nil && t.isSkipped(r):
	case t != nil && onlyWords && len(t.records) == 0 && t.addUnits(r):
	case (t != nil && onlyWords || s.tables == nil && s.rows <= maxTitleRows) && s.tryHeader(r, onlyWords):
	case t != nil:
		t.add(r)
		s.titles = nil
		s.counts.records++
	case s.other == nil || isOneOf(s.section, listSections) || s.other.isTotals(r):
	case isOneOf(s.section, metadataSections):
		s.metadata.add(s.other, r)
	default:
		s.addCost(clip(r.at(s.other.columns[vehicleField]).text))
	}
}

// markerName returns the name of the section that a line with one cell may start.
func markerName(text string) string {
	name := strings.Join(words(text), "")
	if strings.HasPrefix(text, "#") && !hasDigit(text) && !strings.ContainsAny(text, ":!?") || isOneOf(name, unmarkedSections) {
		return name
	}
	return ""
}

func startsWithDigit(c cell) bool { return c.text != "" && isDigit(rune(c.text[0])) }

func (s *scanner) header(r row, section string) header {
	s.counts.headings += len(r.cells)
	h := parseHeader(r, section)
	// Under a header with known names, a row that only mentions them is a summary.
	mayGuess := s.tables == nil || s.current != nil && s.current.isGuessed()
	if h.layout.userMade && mayGuess && !isOneOf(section, metadataSections) {
		h.guessColumns(r)
	}
	return h
}

// tryHeader reports whether a row starts a table, alone or together with the row above it.
func (s *scanner) tryHeader(r row, onlyWords bool) bool {
	above := s.above
	s.above = nil
	if s.startTable(s.header(r, "")) || above != nil && onlyWords && s.startTable(s.header(joinHeaderRows(above, r), "")) {
		return true
	}
	if onlyWords && s.tables == nil && s.section == "" {
		s.above = slices.Clone(r.cells)
	}
	return false
}

func (s *scanner) startSection(name string, r row) {
	h := s.header(r, name)
	// A program's export has one section of fills. Other sections may have similar columns, but are not fills.
	afterFills := h.layout.userMade && s.tables != nil
	waiting := s.costs
	if !afterFills && s.startTable(h) {
		if !h.layout.userMade {
			s.current.costs = append(s.current.costs, waiting...)
		}
		return
	}
	s.section, s.current, s.other, s.titles = name, nil, &h, nil
	if isOneOf(name, metadataSections) {
		s.metadata.vehicles = nil
	}
}

// startTable reports whether the header is that of a table of fills.
func (s *scanner) startTable(h header) bool {
	if len(h.missing()) > 0 {
		s.incompleteHeader = cmp.Or(s.incompleteHeader, h.errIncomplete())
		return false
	}
	if s.current == nil || !s.current.isContinuedBy(&h, s.titles) {
		s.current = &table{header: h, sheet: s.sheet.name, from1904: s.sheet.from1904, titles: s.titles, metadata: s.metadata}
		s.tables = append(s.tables, s.current)
		s.counts.tables++
	}
	s.other, s.costs, s.titles = nil, nil, nil
	return true
}

func (s *scanner) addCost(vehicle string) {
	s.counts.records++
	if len(s.tables) == 0 {
		s.costs = append(s.costs, vehicle)
		return
	}
	last := s.tables[len(s.tables)-1]
	last.costs = append(last.costs, vehicle)
}
