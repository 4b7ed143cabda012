package sheet

import (
	"strings"

	"qauto-mcp/internal/logfile/cell"
)

// delimited cuts text into cells. encoding/csv cannot do it: Drivvo writes text after a closing quote,
// Spritmonitor escapes quotes with a backslash, and with LazyQuotes one unclosed quote joins all the rows after it.
func delimited(text string, separator byte) Rows {
	return func(yield func(Row, error) bool) {
		s := splitter{rest: text, separator: separator, line: 1}
		var cells []cell.Cell
		for s.rest != "" {
			line, start := s.line, s.rest
			cells = s.row(cells[:0])
			r := Row{Line: line, Cells: cells, Text: start[:len(start)-len(s.rest)], Separator: separator}
			if first, _ := r.FirstFilled(); first >= 0 && !yield(r, nil) {
				return
			}
		}
	}
}

// splitWholeLines splits rows that are a whole line of CSV in one cell.
// Excel makes such rows when it expects semicolons and the file has commas.
func splitWholeLines(source Rows) Rows {
	return func(yield func(Row, error) bool) {
		for r, err := range source {
			if first, alone := r.FirstFilled(); first == 0 && alone && strings.Count(r.Cells[0].Text, ",") >= 3 {
				r.Text, r.Separator = r.Cells[0].Text, ','
				r.Cells = Split(r.Text, ',')
			}
			if !yield(r, err) {
				return
			}
		}
	}
}

// Split returns the cells of the first row of a text.
func Split(text string, separator byte) []cell.Cell {
	s := splitter{rest: text, separator: separator}
	return s.row(nil)
}

// splitter takes one row after another from the start of a text.
type splitter struct {
	rest      string
	separator byte
	line      int
}

// row appends the cells of the next row.
func (s *splitter) row(cells []cell.Cell) []cell.Cell {
	for more := true; more; {
		text := s.quoted(len(cells))
		end := 0
		for end < len(s.rest) && !s.endsCell(end) {
			end++
		}
		if len(cells) < MaxColumns {
			text = strings.TrimSpace(text + s.rest[:end])
			if s.separator == '|' {
				text = strings.Trim(text, "*`") // Markdown's emphasis
			}
			cells = append(cells, cell.Cell{Text: text})
		}
		more = end < len(s.rest) && s.rest[end] == s.separator
		s.rest = s.rest[min(end+1, len(s.rest)):]
	}
	s.line++
	return cells
}

func (s *splitter) endsCell(i int) bool {
	return i >= len(s.rest) || s.rest[i] == s.separator || s.rest[i] == '\n'
}

func (s *splitter) skipSpaces(i int) int {
	for i < len(s.rest) && s.rest[i] == ' ' {
		i++
	}
	return i
}

// quoted takes the quoted start of a cell, if it has one. A quote that is never properly closed is ordinary text.
func (s *splitter) quoted(column int) string {
	start := s.skipSpaces(0) + 1
	if start > len(s.rest) || s.rest[start-1] != '"' {
		return ""
	}
	escape := `""`
	end := s.closingQuote(start, escape)
	if !s.closesCell(end) {
		if escaped := s.closingQuote(start, `\"`); s.closesCell(escaped) {
			end, escape = escaped, `\"`
		} else if last := s.quoteAfterBareOnes(start); last >= 0 && !s.holdsRow(s.rest[start:last], column) {
			end, escape = last, `"`
		}
	}
	if end < 0 {
		return ""
	}
	text := s.rest[start:end]
	breaks := strings.Count(text, "\n")
	// A quote at the start of a cell in a later row does not close this one. People type it to mean "as above".
	lastLine := text[strings.LastIndexByte(text, '\n')+1:]
	inSameColumn := strings.Count(lastLine, string(s.separator)) == column
	meansAsAbove := s.rest[end-1] == s.separator && (s.endsCell(start) || inSameColumn)
	if breaks > 0 && (!s.closesCell(end) || meansAsAbove && s.holdsRow(text, column)) {
		return ""
	}
	s.line += breaks
	s.rest = s.rest[end+1:]
	return strings.ReplaceAll(text, escape, `"`)
}

// quoteAfterBareOnes finds the end of a cell whose inner quotes are not escaped.
// It is -1 if another quoted cell starts first.
func (s *splitter) quoteAfterBareOnes(start int) int {
	for i := start; i < min(len(s.rest), start+maxCellBytes); i++ {
		switch {
		case s.rest[i] != '"':
		case s.endsCell(i - 1):
			return -1
		case s.closesCell(i):
			return i
		}
	}
	return -1
}

// holdsRow reports whether a later line of a quoted text has as many cells as stand before the text.
func (s *splitter) holdsRow(text string, column int) bool {
	_, later, _ := strings.Cut(text, "\n")
	for line := range strings.Lines(later) {
		if cell.HasDigit(line) && strings.Count(line, string(s.separator)) >= max(column, 3) {
			return true
		}
	}
	return false
}

// closingQuote returns the index of the first quote that is not escaped, or -1.
func (s *splitter) closingQuote(start int, escape string) int {
	for i := start; i < len(s.rest); i++ {
		if strings.HasPrefix(s.rest[i:], escape) {
			i++
		} else if s.rest[i] == '"' {
			return i
		}
	}
	return -1
}

func (s *splitter) closesCell(quote int) bool { return quote >= 0 && s.endsCell(s.skipSpaces(quote+1)) }
