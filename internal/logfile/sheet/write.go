package sheet

import (
	"encoding/csv"
	"fmt"
	"io"
	"regexp"
	"strings"

	"qauto-mcp/internal/models"
)

// Table is one table to write.
type Table struct {
	Name     string
	Header   []string
	RowCount int
	// Row gives a value for each column: nil, a string, a models.Date, an int or a float64.
	Row func(i int) []any
}

// A spreadsheet would run a text such as "=1+1" as a formula, so a CSV file gets an apostrophe before it.
// One in another locale would also start a cell after a semicolon, a tab or a line end.
// A text that has an apostrophe there gets one more, so that exactly one can be taken away again.
var (
	formulaStart   = regexp.MustCompile(`(^|[;\t\r\n])([\s"']*[=+\-@])`)
	guardedFormula = regexp.MustCompile(`(^|[;\t\r\n])'([\s"']*[=+\-@])`)
)

// Unguard takes away the apostrophes that WriteCSV adds. A workbook has none.
func (s Sheet) Unguard(text string) string {
	if s.isText && strings.Contains(text, "'") {
		return guardedFormula.ReplaceAllString(text, "$1$2")
	}
	return text
}

// WriteCSV writes a table as Excel reads it best.
func WriteCSV(w io.Writer, table Table) error {
	// Without the byte order mark, Excel reads the file in the system's code page.
	if _, err := io.WriteString(w, byteOrderMark); err != nil {
		return err
	}
	file := csv.NewWriter(w)
	file.UseCRLF = true
	_ = file.Write(table.Header) // Error reports a failure of any write
	texts := make([]string, len(table.Header))
	for i := range table.RowCount {
		for column, value := range table.Row(i) {
			texts[column] = csvText(value)
		}
		_ = file.Write(texts)
	}
	file.Flush()
	return file.Error()
}

func csvText(value any) string {
	switch value := value.(type) {
	case nil:
		return ""
	case string:
		return formulaStart.ReplaceAllString(value, "$1'$2")
	case float64:
		return models.FormatNumber(value)
	}
	return fmt.Sprint(value)
}
