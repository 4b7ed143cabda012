package logfile

import (
	"strings"

	"golang.org/x/text/encoding"
)

// textSheet tries each separator. Counting them would not work, because column names can hold commas.
func textSheet(name string, content []byte, codePage encoding.Encoding) sheet {
	text, note := decode(content, codePage)
	return sheet{name: name, encodingNote: note, splits: []rows{
		delimited(text, '\t'), delimited(text, ';'), splitWholeLines(delimited(text, ',')), delimited(text, '|'),
	}}
}

// delimited cuts text into cells. encoding/csv cannot do it: Drivvo writes text after a closing quote,
// Spritmonitor escapes quotes with a backslash, and with LazyQuotes one unclosed quote joins all the rows after it.
func delimited(text string, separator byte) rows {
	return func(yield func(row, error) bool) {
		s := splitter{rest: text, separator: separator, line: 1}
		var cells []cell
		for s.rest != "" {
			line, start := s.line, s.rest
			cells = s.row(cells[:0])
			r := row{line: line, cells: cells, text: start[:len(start)-len(s.rest)], separator: separator}
			if first, _ := firstFilled(cells); first >= 0 && !yield(r, nil) {
				return
			}
		}
	}
}

// splitWholeLines splits rows that are a whole line of CSV in one cell.
// Excel makes such rows when it expects semicolons and the file has commas.
func splitWholeLines(source rows) rows {
	return func(yield func(row, error) bool) {
		for r, err := range source {
			if first, alone := firstFilled(r.cells); first == 0 && alone && strings.Count(r.cells[0].text, ",") >= 3 {
				r.text, r.separator = r.cells[0].text, ','
				r.cells = splitRow(r.text, ',')
			}
			if !yield(r, err) {
				return
			}
		}
	}
}

// splitRow returns the cells of the first row of a text.
func splitRow(text string, separator byte) []cell {
	s := splitter{rest: text, separator: separator}
	return s.row(nil)
}

// firstFilled returns the column of the first cell with text, or -1, and whether it is the only one.
func firstFilled(cells []cell) (column int, alone bool) {
	column = -1
	for i, c := range cells {
		if c.text != "" && column >= 0 {
			return column, false
		} else if c.text != "" {
			column = i
		}
	}
	return column, column >= 0
}

// splitter takes one row after another from the start of a text.
type splitter struct {
	rest      string
	separator byte
	line      int
}

// row appends the cells of the next row.
func (s *splitter) row(cells []cell) []cell {
	for more := true; more; {
		text := s.quoted(len(cells))
		end := 0
		for end < len(s.rest) && !s.endsCell(end) {
			end++
		}
		if len(cells) < maxColumns {
			text = strings.TrimSpace(text + s.rest[:end])
			if s.separator == '|' {
				text = strings.Trim(text, "*`") // Markdown's emphasis
			}
			cells = append(cells, cell{text: text})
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
	// A quote at the start of a cell in a later row does not close this one. People type it to mean "same as above".
	lastLine := text[strings.LastIndexByte(text, '\n')+1:]
	meansSameAsAbove := s.rest[end-1] == s.separator && (s.endsCell(start) || strings.Count(lastLine, string(s.separator)) == column)
	if breaks > 0 && (!s.closesCell(end) || meansSameAsAbove && s.holdsRow(text, column)) {
		return ""
	}
	s.line += breaks
	s.rest = s.rest[end+1:]
	return strings.ReplaceAll(text, escape, `"`)
}

// quoteAfterBareOnes finds the end of a cell whose inner quotes are not escaped. It is -1 if another quoted cell starts first.
func (s *splitter) quoteAfterBareOnes(start int) int {
	for i := start; i < min(len(s.rest), start+maxNoteBytes); i++ {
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
		if hasDigit(line) && strings.Count(line, string(s.separator)) >= max(column, 3) {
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
