package logfile

import (
	"iter"
	"strings"

	"qauto-mcp/internal/logfile/sheet"
	"qauto-mcp/internal/models"
)

// findQuotedRows reports the rows that became part of a cell, because a stray quote opens in one row and closes in
// a later one. They are not imported, since a note of several lines is written in the same way.
func (s *scanner) findQuotedRows(r sheet.Row) {
	firstLine, laterLines, _ := strings.Cut(r.Text, "\n")
	// The quotes of our own export are right, and its notes may hold anything.
	isOwn := s.current != nil && s.current.layout.format == OwnFormat
	if laterLines == "" || s.list != nil || isOwn {
		return
	}
	later := func(yield func(sheet.Row) bool) {
		line := r.Line
		for text := range strings.Lines(laterLines) {
			line++
			inner := sheet.Row{Line: line, Cells: sheet.Split(text, r.Separator), Text: text}
			if s.counts.records > models.MaxImportRows || !yield(inner) {
				return
			}
		}
	}
	if t := s.current; t != nil && t.line != r.Line {
		s.refuseQuotedRows(r, sheet.Row{Cells: sheet.Split(firstLine, r.Separator)}, later)
		return
	}
	// The quote opens in a title or in the header, so the columns are not known.
	for inner := range later {
		s.checkForLostFill(inner)
	}
}

// refuseQuotedRows takes a row of several lines, and each of those lines split by itself.
func (s *scanner) refuseQuotedRows(r, first sheet.Row, later iter.Seq[sheet.Row]) {
	t := s.current
	isDated := func(r sheet.Row) bool { return t.dateCell(r).IsDate() }
	// After a note of several lines, the row's own date may follow.
	ownDateFollows := isDated(r) && !isDated(first)
	before, lastWidth := len(t.records), 0
	for inner := range later {
		lastWidth = len(inner.Cells)
		switch rec := t.record(inner, 0); {
		case !isDated(inner): // it may be a row of a later table, up to the closing quote
			quoted, _, _ := strings.Cut(inner.Text, `"`)
			s.checkForLostFill(sheet.Row{Line: inner.Line, Cells: sheet.Split(quoted, r.Separator)})
		case ownDateFollows:
			ownDateFollows = false
		case strings.HasSuffix(t.dateCell(inner).Text, `"`): // the note only ends with a date
		case rec.volume.IsPositive(), rec.total.IsPositive(), looksLikeFill(inner.Cells):
			rec.problem = InsideQuotes{OpensOn: r.Line}
			t.records = append(t.records, rec)
			s.counts.records++
		}
	}
	// If the first line and the last are whole rows, the last cells of r have come from another row.
	if len(t.records) > before && min(len(first.Cells), lastWidth) >= len(r.Cells) {
		for i := before - 1; i >= 0 && t.records[i].line == r.Line; i-- {
			t.records[i].problem = UnclosedQuote
		}
	}
}

// checkForLostFill takes a row that belongs to no table.
func (s *scanner) checkForLostFill(r sheet.Row) {
	if s.lostFill == 0 && looksLikeFill(r.Cells) {
		s.lostFill = r.Line
	}
}
