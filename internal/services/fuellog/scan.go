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
	// maxOtherRows is the allowance for titles, headers and lists, on top of the row limit.
	maxOtherRows = 10_000
	// maxHeadings bounds the time spent on rows of words, each of which might be a header.
	maxHeadings = 200_000
)

// findTables returns the tables of fills in a file; at least one, or an error.
func findTables(sheets []sheet) ([]*table, error) {
	var (
		tables   []*table
		seen     tally
		nearMiss error
	)
	// Hidden sheets come last, and count only if no other has a log.
	for _, hidden := range []bool{false, true} {
		for _, sheet := range sheets {
			for i := 0; i < len(sheet.splits) && sheet.hidden == hidden; i++ {
				s := scanner{sheet: sheet, tally: seen}
				if err := s.scan(sheet.splits[i]); err != nil {
					return nil, err
				}
				seen.headings, nearMiss = s.tally.headings, cmp.Or(nearMiss, s.nearMiss)
				if len(s.tables) > 0 {
					tables, seen = append(tables, s.tables...), s.tally
					break
				}
			}
		}
		if len(tables) > 0 {
			return tables, nil
		}
	}
	return nil, cmp.Or(nearMiss, errNoLog())
}

// tally counts toward the limits, over all the sheets of a file.
type tally struct{ rows, records, tables, headings int }

// scanner walks down one sheet.
type scanner struct {
	sheet  sheet
	tally  tally
	rows   int
	tables []*table
	// nearMiss explains a header that lacked one column.
	nearMiss error

	// marker is the name on a marker line, until the next row shows whether a section starts or it was a comment.
	marker  string
	section string
	// current takes the rows. It is nil above the first header and in sections of other records, whose header is other.
	current *table
	other   *header

	// above is the last row of words before the first header, and may be that header's upper half.
	above []cell
	// titles are the lines of one cell since the last record.
	titles []heading
	facts  facts
	// costs are the vehicles of records in other sections that wait for a table to belong to.
	costs []string
}

func (s *scanner) scan(reading rows) error {
	for r, err := range reading {
		if err != nil {
			return err
		}
		s.take(r)
		s.rows++
		s.tally.rows++
		switch {
		case s.tally.records > models.MaxImportRows, s.tally.rows > models.MaxImportRows+maxOtherRows:
			return errTooManyRows()
		case s.tally.tables > maxSheets:
			return errTooManySheets()
		case s.tally.headings > maxHeadings:
			return errNoLog()
		case s.tables == nil && s.section == "" && s.rows > maxTitleRows:
			return nil
		}
	}
	return nil
}

func (s *scanner) take(r row) {
	first, alone := firstFilled(r.cells)
	if first < 0 {
		return
	}
	if alone && (s.current == nil || s.current.isDecoration(r)) {
		s.marker = cmp.Or(markerName(r.cells[first].text), s.marker)
		if len(s.titles) < maxTitleRows {
			s.titles = append(s.titles, parseHeading(r.cells[first].text))
		}
		return
	}
	marker, onlyWords := s.marker, !slices.ContainsFunc(r.cells, startsWithDigit)
	s.marker = ""
	switch t := s.current; {
	case marker != "" && onlyWords && (t == nil || !t.layout.handKept):
		s.startSection(marker, r)
	case t != nil && t.isDecoration(r):
	case t != nil && onlyWords && len(t.records) == 0 && t.addUnits(r):
	case (t != nil && onlyWords || s.tables == nil && s.rows <= maxTitleRows) && s.tryHeader(r, onlyWords):
	case t != nil:
		t.add(r)
		s.titles = nil
		s.tally.records++
	case s.other == nil || isOneOf(s.section, listSections) || s.other.isTotals(r):
	case isOneOf(s.section, factSections):
		s.facts.add(s.other, r)
	default:
		s.addCost(clip(r.at(s.other.columns[vehicleField]).text))
	}
}

// markerName returns the name of the section that a line with one cell may start.
func markerName(text string) string {
	name := strings.Join(words(text), "")
	if strings.HasPrefix(text, "#") && !hasDigit(text) && !strings.ContainsAny(text, ":!?") || isOneOf(name, bareSections) {
		return name
	}
	return ""
}

func startsWithDigit(c cell) bool { return c.text != "" && isDigit(rune(c.text[0])) }

func (s *scanner) header(r row, section string) header {
	s.tally.headings += len(r.cells)
	h := parseHeader(r, section)
	// Under a header with known names, a row that only mentions them is a summary.
	mayGuess := s.tables == nil || s.current != nil && s.current.isGuessed()
	if h.layout.handKept && mayGuess && !isOneOf(section, factSections) {
		h.guessColumns(r)
	}
	return h
}

// tryHeader reports whether a row starts a table, alone or together with the row above it.
func (s *scanner) tryHeader(r row, onlyWords bool) bool {
	above := s.above
	s.above = nil
	if s.startTable(s.header(r, "")) || above != nil && onlyWords && s.startTable(s.header(stack(above, r), "")) {
		return true
	}
	if onlyWords && s.tables == nil && s.section == "" {
		s.above = slices.Clone(r.cells)
	}
	return false
}

func (s *scanner) startSection(name string, r row) {
	h := s.header(r, name)
	// Beside a program's own table of fills, no other section is one, whatever its columns.
	besideExport := h.layout.handKept && s.tables != nil
	waiting := s.costs
	if !besideExport && s.startTable(h) {
		if !h.layout.handKept {
			s.current.costs = append(s.current.costs, waiting...)
		}
		return
	}
	s.section, s.current, s.other, s.titles = name, nil, &h, nil
	if isOneOf(name, factSections) {
		s.facts.vehicles = nil
	}
}

// startTable reports whether the header is that of a table of fills.
func (s *scanner) startTable(h header) bool {
	if len(h.missing()) > 0 {
		s.nearMiss = cmp.Or(s.nearMiss, h.errIncomplete())
		return false
	}
	if s.current == nil || !s.current.isContinuedBy(&h, s.titles) {
		s.current = &table{header: h, sheet: s.sheet.name, from1904: s.sheet.from1904, titles: s.titles, facts: s.facts}
		s.tables = append(s.tables, s.current)
		s.tally.tables++
	}
	s.other, s.costs, s.titles = nil, nil, nil
	return true
}

func (s *scanner) addCost(vehicle string) {
	s.tally.records++
	if len(s.tables) == 0 {
		s.costs = append(s.costs, vehicle)
		return
	}
	last := s.tables[len(s.tables)-1]
	last.costs = append(last.costs, vehicle)
}
