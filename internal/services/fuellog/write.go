package fuellog

import (
	"encoding/csv"
	"errors"
	"io"
	"regexp"
	"strconv"
	"strings"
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
var formulaStart = regexp.MustCompile(`(^|[;\t\r\n])([\s"]*[=+\-@])`)

func writeCSV(w io.Writer, header []string, entries []Entry) error {
	// Without the byte order mark, Excel reads the file in the system's code page.
	if _, err := io.WriteString(w, byteOrderMark); err != nil {
		return err
	}
	file := csv.NewWriter(w)
	file.UseCRLF = true
	_ = file.Write(header) // Error reports a failure of any write
	for _, e := range entries {
		car := formulaStart.ReplaceAllString(e.Car, "$1'$2")
		_ = file.Write([]string{string(e.ReportedAt), car, strconv.Itoa(int(e.Mileage)), e.Liters.String(), e.TotalCost.String()})
	}
	file.Flush()
	return file.Error()
}

const exportSheet = "Fills"

func writeXLSX(w io.Writer, header []string, entries []Entry) error {
	book := excelize.NewFile()
	defer book.Close()
	bold, errBold := book.NewStyle(&excelize.Style{Font: &excelize.Font{Bold: true, Family: "Calibri", Size: 11}})
	date, errDate := book.NewStyle(&excelize.Style{CustomNumFmt: new("yyyy-mm-dd")})
	// An amount shows all three decimals, because Excel saves a cell to CSV as it is displayed.
	amount, errAmount := book.NewStyle(&excelize.Style{CustomNumFmt: new("0.00#")})
	sheet, err := startExportSheet(book, entries)
	if err := errors.Join(errBold, errDate, errAmount, err); err != nil {
		return err
	}

	var titles []any
	for _, title := range header {
		titles = append(titles, excelize.Cell{StyleID: bold, Value: title})
	}
	if err := sheet.SetRow("A1", titles); err != nil {
		return err
	}
	for i, e := range entries {
		err := sheet.SetRow("A"+strconv.Itoa(i+2), []any{
			excelize.Cell{StyleID: date, Value: dateValue(e.ReportedAt)},
			e.Car, // excelize stores a string as text, even if it starts with "="
			int(e.Mileage),
			excelize.Cell{StyleID: amount, Value: float64(e.Liters)},
			excelize.Cell{StyleID: amount, Value: float64(e.TotalCost)},
		})
		if err != nil {
			return err
		}
	}
	if err := sheet.Flush(); err != nil {
		return err
	}
	return book.Write(w)
}

// startExportSheet sets what must come before the rows: the name, the size, the column widths and the frozen header.
func startExportSheet(book *excelize.File, entries []Entry) (*excelize.StreamWriter, error) {
	errName := book.SetSheetName("Sheet1", exportSheet)
	errSize := book.SetSheetDimension(exportSheet, "A1:E"+strconv.Itoa(len(entries)+1))
	sheet, err := book.NewStreamWriter(exportSheet)
	if err := errors.Join(errName, errSize, err); err != nil {
		return nil, err
	}
	carWidth := 12
	for _, e := range entries {
		carWidth = min(max(carWidth, utf8.RuneCountInString(e.Car)+2), 60)
	}
	return sheet, errors.Join(
		sheet.SetColWidth(1, 1, 12),
		sheet.SetColWidth(2, 2, float64(carWidth)),
		sheet.SetColWidth(3, 5, 18),
		sheet.SetPanes(&excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}),
	)
}

// dateValue is text before March 1900. Excel counts a 29 February 1900, so programs disagree about earlier days.
func dateValue(day models.Date) any {
	if day < "1900-03-01" {
		return string(day)
	}
	return day.DaysSince("1899-12-30")
}
