package fuellog

import (
	"cmp"
	"slices"
	"strings"

	"qauto-mcp/internal/models"
)

const (
	// maxTitleRows is how far down a sheet without sections its header is looked for.
	maxTitleRows = 100
	// maxOtherRows is the allowance for titles, headers and lists, on top of the row limit.
	maxOtherRows = 10_000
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
			for _, reading := range sheet.readings {
				if sheet.hidden != hidden {
					break
				}
				s := scanner{sheet: sheet, tally: seen}
				if err := s.scan(reading); err != nil {
					return nil, err
				}
				if nearMiss = cmp.Or(nearMiss, s.nearMiss); len(s.tables) > 0 {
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
type tally struct{ rows, records, tables int }

// scanner walks down one sheet.
type scanner struct {
	sheet  sheet
	tally  tally
	tables []*table
	// nearMiss explains a header that lacked one column.
	nearMiss error

	// marker is the name on a marker line, until the next row shows whether a section starts or it was a comment.
	marker  string
	section string
	// current takes the rows. It is nil above the first header and in sections of other records, whose header is other.
	current *table
	other   *header

	titles []heading
	facts  facts
	// costs are the vehicles of records in other sections that wait for a table to belong to.
	costs []string
}

func (s *scanner) scan(reading rows) error {
	start := s.tally.rows
	for r, err := range reading {
		if err != nil {
			return err
		}
		s.take(r)
		s.tally.rows++
		switch {
		case s.tally.records > models.MaxImportRows, s.tally.rows > models.MaxImportRows+maxOtherRows:
			return errTooManyRows()
		case s.tally.tables > maxSheets:
			return errTooManySheets()
		case s.tables == nil && s.section == "" && s.tally.rows-start > maxTitleRows:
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
	if name := markerName(r.cells[first].text); alone && name != "" {
		s.marker = name
		return
	}
	marker := s.marker
	s.marker = ""
	switch {
	case marker != "" && !alone && !slices.ContainsFunc(r.cells, startsWithDigit):
		s.startSection(marker, r)
	case s.current != nil:
		s.takeInTable(r)
	case s.other == nil && alone:
		s.titles = append(s.titles, parseHeading(r.cells[first].text))
	case s.tables == nil && s.tally.rows < maxTitleRows && s.startTable(parseHeader(r, "")):
	case s.other == nil || alone || isOneOf(s.section, listSections):
	case isOneOf(s.section, factSections):
		s.facts.add(s.other, r)
	default:
		s.addCost(clip(r.at(s.other.columns[vehicleField]).text))
	}
}

// markerName returns the name of the section that a line with one cell may start.
func markerName(text string) string {
	name := strings.Join(words(text), "")
	if strings.HasPrefix(text, "#") || isOneOf(name, bareSections) {
		return name
	}
	return ""
}

func startsWithDigit(c cell) bool { return c.text != "" && isDigit(rune(c.text[0])) }

func (s *scanner) startSection(name string, r row) {
	h := parseHeader(r, name)
	// Beside a program's own table of fills, no other section is one, whatever its columns.
	besideExport := h.layout.handKept && s.tables != nil && !s.tables[0].layout.handKept
	if !besideExport && !isOneOf(name, factSections) && s.startTable(h) {
		return
	}
	s.section, s.current, s.other = name, nil, &h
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
	if s.current != nil && s.current.sameAs(&h) {
		return true
	}
	s.current = &table{header: h, sheet: s.sheet.name, from1904: s.sheet.from1904, titles: s.titles, facts: s.facts}
	if !h.layout.handKept {
		s.current.costs = s.costs
	}
	s.tables, s.other, s.costs = append(s.tables, s.current), nil, nil
	s.tally.tables++
	return true
}

func (s *scanner) takeInTable(r row) {
	t := s.current
	switch {
	case t.isDecoration(r):
	case !slices.ContainsFunc(r.cells, startsWithDigit) && (len(t.records) == 0 && t.addUnits(r) || s.startTable(parseHeader(r, ""))):
	default:
		t.add(r)
		s.tally.records++
	}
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
