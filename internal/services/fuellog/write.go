package fuellog

import (
	"encoding/csv"
	"io"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"qauto-mcp/internal/models"
)

// Entry is a fill to export, with the name of its car. Read tells cars apart by name, ignoring case.
type Entry struct {
	Car string
	models.Expense
}

// Write writes entries in the order given, as a file that Read gives back unchanged.
func Write(w io.Writer, format models.FileFormat, account models.Settings, entries []Entry) error {
	header := []string{
		"Date", "Car", "Odometer (" + account.DistanceUnits.Label() + ")", "Volume (litres)",
		"Total cost (" + account.Currency.Label() + ")",
	}
	switch format {
	case models.CSV:
		return writeCSV(w, header, entries)
	case models.XLSX:
		return writeXLSX(w, header, entries)
	}
	return models.Errorf(models.InvalidInput, "format must be %s.", strings.Join(format.Choices(), " or "))
}

// formulaStart also looks after semicolons and tabs, where a spreadsheet in another locale would start a cell.
var formulaStart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(^|[;\t\r\n])([\s"]*[=+\-@])`) })

func writeCSV(w io.Writer, header []string, entries []Entry) error {
	// Without the byte order mark, Excel reads the file in the system's code page.
	if _, err := io.WriteString(w, byteOrderMark); err != nil {
		return err
	}
	file := csv.NewWriter(w)
	file.UseCRLF = true
	_ = file.Write(header) // Error reports a failure of any write
	for _, e := range entries {
		car := formulaStart().ReplaceAllString(e.Car, "$1'$2")
		_ = file.Write([]string{string(e.ReportedAt), car, strconv.Itoa(int(e.Mileage)), e.Liters.String(), e.TotalCost.String()})
	}
	file.Flush()
	return file.Error()
}
