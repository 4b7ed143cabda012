package logfile

import (
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
)

// isSkipped reports whether a row is a title, a rule, a totals row, or formulas whose inputs are still empty.
func (t *table) isSkipped(r row) bool {
	switch first, alone := firstFilled(r.cells); {
	case alone && isFillInOneCell(r.cells[first]):
		return false
	case alone && startsWithDigit(r.cells[first]):
		// "2025" may be the title of a year's fills. A reading or date alone is an unfinished fill.
		runs := digitRuns(clip(r.cells[first].text))
		isYear := len(runs) == 1 && len(runs[0]) <= len("2025")
		inUse := slices.Contains(t.fillColumns(), first)
		return isYear && first == t.dateColumn() || !inUse && len(runs) <= 3 || parseNumber(r.cells[first]).isZero()
	case alone:
		const dateAndTimeParts = 6
		return len(digitRuns(clip(r.cells[first].text))) <= dateAndTimeParts && !parseDate(r.cells[first], false).valid()
	case t.isTotals(r), isColumnNumbers(r):
		return true
	}
	return !slices.ContainsFunc(t.fillColumns(), func(column int) bool { return hasValue(r.at(column)) }) && !looksLikeFill(r.cells)
}

// markRemark takes a skipped row. Under a fill of a user's sheet, its text may be the rest of a note.
func (t *table) markRemark(r row) {
	hasText := slices.ContainsFunc(r.cells, func(c cell) bool { return hasValue(c) && kindOf(c) == textValue })
	if t.layout.userMade && len(t.records) > 0 && hasText && !t.isTotals(r) {
		t.remarks = append(t.remarks, r.line)
	}
}

// isColumnNumbers reports whether a row is the "1, 2, 3, 4" that official forms have under their header.
func isColumnNumbers(r row) bool {
	next := 1
	for _, c := range r.cells {
		if c.text == strconv.Itoa(next) {
			next++
		} else if c.text != "" {
			return false
		}
	}
	return next > 3
}

// hasValue is false for a dash, an error and the zero of a formula.
func hasValue(c cell) bool {
	return !strings.HasPrefix(c.text, "#") && (hasDigit(c.text) || strings.ContainsFunc(c.text, unicode.IsLetter)) && !parseNumber(c).isZero()
}

// looksLikeFill tells a fill that is in the wrong place from a remark or a summary: it has a date and three more values.
func looksLikeFill(cells []cell) bool {
	values := lists.Filter(cells, func(c cell) bool { return hasDigit(c.text) })
	isDate := func(c cell) bool { return kindOf(c) == dateValue }
	// A count of days is taken for a date only as the first value, because a reading looks the same.
	return len(values) > 3 && (slices.ContainsFunc(values, isDate) || parseDate(values[0], false).valid())
}

// isFillInOneCell finds a row that has another separator than the rest of the file.
func isFillInOneCell(c cell) bool {
	return slices.ContainsFunc([]byte("\t;,|"), func(separator byte) bool { return looksLikeFill(splitRow(clip(c.text), separator)) })
}

// isContinuedBy reports whether a header repeats the table's, as on each page or for each year.
// Under a new title of any other kind it may be another car's.
func (t *table) isContinuedBy(h *header, titles []heading) bool {
	return t.hasNamesOf(h) && !slices.ContainsFunc(titles, func(title heading) bool {
		name := strings.Trim(title.name, digits)
		isPeriod := name == "" || name != title.name && monthNamed(name) != 0 || isOneOf(name, "page year рік год сторінка страница")
		return !isPeriod && !slices.ContainsFunc(t.titles, func(own heading) bool { return strings.Trim(own.name, digits) == name })
	})
}

// findQuotedRows reports the rows that became part of a cell, because a stray quote opens in one row and closes in a later one.
// They are not imported, since a note of several lines is written in the same way.
func (s *scanner) findQuotedRows(r row) {
	firstLine, laterLines, _ := strings.Cut(r.text, "\n")
	isOwn := s.current != nil && s.current.layout.format == OwnFormat // its quotes are right, and its notes may hold anything
	if laterLines == "" || s.list != nil || isOwn {
		return
	}
	later := func(yield func(row) bool) {
		line := r.line
		for text := range strings.Lines(laterLines) {
			line++
			if s.counts.records > models.MaxImportRows || !yield(row{line: line, cells: splitRow(text, r.separator), text: text}) {
				return
			}
		}
	}
	if t := s.current; t != nil && t.line != r.line {
		s.refuseQuotedRows(r, row{cells: splitRow(firstLine, r.separator)}, later)
		return
	}
	// The quote opens in a title or in the header, so the columns are not known.
	for inner := range later {
		s.checkForLostFill(inner)
	}
}

// refuseQuotedRows takes a row of several lines, and each of those lines split by itself.
func (s *scanner) refuseQuotedRows(r, first row, later iter.Seq[row]) {
	t := s.current
	isDated := func(r row) bool { return parseDate(t.dateCell(r), false).valid() }
	// After a note of several lines, the row's own date may follow.
	ownDateFollows := isDated(r) && !isDated(first)
	before, lastWidth := len(t.records), 0
	for inner := range later {
		lastWidth = len(inner.cells)
		switch rec := t.record(inner, 0); {
		case !isDated(inner): // it may be a row of a later table, up to the closing quote
			quoted, _, _ := strings.Cut(inner.text, `"`)
			s.checkForLostFill(row{line: inner.line, cells: splitRow(quoted, r.separator)})
		case ownDateFollows:
			ownDateFollows = false
		case strings.HasSuffix(t.dateCell(inner).text, `"`): // the note only ends with a date
		case rec.volume.isPositive(), rec.total.isPositive(), looksLikeFill(inner.cells):
			rec.problem = fmt.Sprintf("It is inside a text that opens on line %d. If it is a row, remove the stray quotation mark there.", r.line)
			t.records = append(t.records, rec)
			s.counts.records++
		}
	}
	// If the first line and the last are whole rows by themselves, the last cells of r have come from another row.
	if len(t.records) > before && min(len(first.cells), lastWidth) >= len(r.cells) {
		for i := before - 1; i >= 0 && t.records[i].line == r.line; i-- {
			t.records[i].problem = "A quotation mark in it is closed only in a later row. Remove it."
		}
	}
}

// checkForLostFill takes a row that belongs to no table.
func (s *scanner) checkForLostFill(r row) {
	if s.lostFill == 0 && looksLikeFill(r.cells) {
		s.lostFill = r.line
	}
}
