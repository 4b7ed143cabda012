package fuellog

import (
	"encoding/csv"
	"errors"
	"io"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"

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
		"Total cost (" + strings.ToUpper(string(account.Currency)) + ")",
	}
	switch format {
	case models.CSV:
		return writeCSV(w, header, entries)
	case models.XLSX:
		return writeXLSX(w, header, entries)
	}
	return models.Errorf(models.InvalidInput, "format must be %s.", strings.Join(format.Choices(), " or "))
}

// formulaStart also looks behind semicolons and tabs, where a spreadsheet in another locale would start a cell.
var formulaStart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(^|[;\t\r\n])([\s"]*[=+\-@])`) })

func writeCSV(w io.Writer, header []string, entries []Entry) error {
	// Without the mark, Excel reads the file in the system's code page.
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

func writeXLSX(w io.Writer, header []string, entries []Entry) error {
	const name = "Fills"
	book := excelize.NewFile()
	defer book.Close()
	if err := book.SetSheetName(book.GetSheetName(0), name); err != nil {
		return err
	}
	sheet, err := book.NewStreamWriter(name)
	if err != nil {
		return err
	}
	// All three decimals are shown, since Excel saves a cell to CSV as it is displayed.
	bold, errBold := book.NewStyle(&excelize.Style{Font: &excelize.Font{Bold: true}})
	date, errDate := book.NewStyle(&excelize.Style{CustomNumFmt: new("yyyy-mm-dd")})
	amount, errAmount := book.NewStyle(&excelize.Style{CustomNumFmt: new("0.00#")})

	carWidth := 12
	for _, e := range entries {
		carWidth = min(max(carWidth, utf8.RuneCountInString(e.Car)+2), 60)
	}
	titles := make([]any, len(header))
	for i, title := range header {
		titles[i] = excelize.Cell{StyleID: bold, Value: title}
	}
	err = errors.Join(errBold, errDate, errAmount,
		sheet.SetColWidth(1, 1, 12), sheet.SetColWidth(2, 2, float64(carWidth)), sheet.SetColWidth(3, len(header), 18),
		sheet.SetPanes(&excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}),
		sheet.SetRow("A1", titles))
	for i := 0; i < len(entries) && err == nil; i++ {
		e := entries[i]
		err = sheet.SetRow("A"+strconv.Itoa(i+2), []any{
			excelize.Cell{StyleID: date, Value: e.ReportedAt.Time()}, e.Car, int(e.Mileage),
			excelize.Cell{StyleID: amount, Value: float64(e.Liters)}, excelize.Cell{StyleID: amount, Value: float64(e.TotalCost)},
		})
	}
	if err = errors.Join(err, sheet.Flush()); err != nil {
		return err
	}
	return book.Write(w)
}
