package logfile

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/logfile/cell"
	"qauto-mcp/internal/logfile/sheet"
	"qauto-mcp/internal/models"
)

// isSkipped reports whether a row is a title, a rule, a totals row, or formulas whose inputs are still empty.
func (t *table) isSkipped(r sheet.Row) bool {
	if first, alone := r.FirstFilled(); alone {
		return t.isTitle(r.Cells[first], first)
	}
	if t.isTotals(r) || isColumnNumbers(r) {
		return true
	}
	hasFillValue := slices.ContainsFunc(t.fillColumns(), func(column int) bool { return hasValue(r.At(column)) })
	hasDistance := t.layout.holds == tripRow && hasValue(r.At(t.columns[TripField]))
	return !hasFillValue && !hasDistance && !looksLikeFill(r.Cells)
}

// isTitle takes the only cell of a row. A reading or a date alone is no title, but an unfinished fill.
func (t *table) isTitle(c cell.Cell, column int) bool {
	const dateParts, dateAndTimeParts = 3, 6
	runs := cell.DigitRuns(cell.Clip(c.Text))
	switch {
	case isFillInOneCell(c):
		return false
	case c.StartsWithDigit():
		isYear := len(runs) == 1 && len(runs[0]) <= len("2025") && column == t.dateColumn()
		inUse := slices.Contains(t.fillColumns(), column)
		return isYear || !inUse && len(runs) <= dateParts || cell.ParseNumber(c).IsZero()
	}
	return len(runs) <= dateAndTimeParts && !c.IsDate()
}

// markRemark takes a skipped row. Under a fill of a user's sheet, its text may be the rest of a note.
func (t *table) markRemark(r sheet.Row) {
	hasText := slices.ContainsFunc(r.Cells, func(c cell.Cell) bool { return hasValue(c) && c.Kind() == cell.KindText })
	if t.layout.userMade && len(t.records) > 0 && hasText && !t.isTotals(r) {
		t.remarks = append(t.remarks, r.Line)
	}
}

// isColumnNumbers reports whether a row is the "1, 2, 3, 4" that official forms have under their header.
func isColumnNumbers(r sheet.Row) bool {
	next := 1
	for _, c := range r.Cells {
		if c.Text == strconv.Itoa(next) {
			next++
		} else if c.Text != "" {
			return false
		}
	}
	return next > 3
}

// hasValue is false for a dash, an error and the zero of a formula.
func hasValue(c cell.Cell) bool {
	isWritten := cell.HasDigit(c.Text) || strings.ContainsFunc(c.Text, unicode.IsLetter)
	return isWritten && !strings.HasPrefix(c.Text, "#") && !cell.ParseNumber(c).IsZero()
}

// looksLikeFill tells a fill that is in the wrong place from a remark or a summary:
// it has a date and three more values.
func looksLikeFill(cells []cell.Cell) bool {
	values := lists.Filter(cells, func(c cell.Cell) bool { return cell.HasDigit(c.Text) })
	isDate := func(c cell.Cell) bool { return c.Kind() == cell.KindDate }
	// A count of days is taken for a date only as the first value, because a reading looks the same.
	return len(values) > 3 && (slices.ContainsFunc(values, isDate) || values[0].IsDate())
}

// isFillInOneCell finds a row that has another separator than the rest of the file.
func isFillInOneCell(c cell.Cell) bool {
	return slices.ContainsFunc([]byte("\t;,|"), func(separator byte) bool {
		return looksLikeFill(sheet.Split(cell.Clip(c.Text), separator))
	})
}

// isContinuedBy reports whether a header repeats the table's, as on each page or for each year.
// Under a new title of any other kind it may be another car's.
func (t *table) isContinuedBy(h *header, titles []cell.Heading) bool {
	return t.hasNamesOf(h) && !slices.ContainsFunc(titles, func(title cell.Heading) bool {
		name := strings.Trim(title.Name, cell.Digits)
		isMonth := name != title.Name && cell.MonthNamed(name) != 0
		isPeriod := name == "" || isMonth || models.IsOneOf(name, "page year рік год сторінка страница")
		isSame := func(own cell.Heading) bool { return strings.Trim(own.Name, cell.Digits) == name }
		return !isPeriod && !slices.ContainsFunc(t.titles, isSame)
	})
}
