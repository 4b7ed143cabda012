package fuellog

import (
	"encoding/csv"
	"fmt"
	"io"

	"qauto-mcp/internal/models"
)

// formulaStart also looks after semicolons, tabs and line ends, where a spreadsheet in another locale would start a cell.
// A text that has an apostrophe there gets one more, so that Read can take exactly one away.
var formulaStart = lazyRegexp(`(^|[;\t\r\n])([\s"']*[=+\-@])`)

func writeCSV(w io.Writer, p page) error {
	// Without the byte order mark, Excel reads the file in the system's code page.
	if _, err := io.WriteString(w, byteOrderMark); err != nil {
		return err
	}
	file := csv.NewWriter(w)
	file.UseCRLF = true
	_ = file.Write(p.header) // Error reports a failure of any write
	texts := make([]string, len(p.header))
	for i := range p.rows {
		for column, value := range p.row(i) {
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
		return formulaStart().ReplaceAllString(value, "$1'$2")
	case float64:
		return models.FormatNumber(value)
	}
	return fmt.Sprint(value)
}
