package sheet

import (
	"errors"
	"image"
	"io"
	"strconv"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"

	"qauto-mcp/internal/models"
)

// cellStyles are the ids of a workbook's styles.
type cellStyles struct{ bold, date, amount int }

// WriteXLSX writes a workbook with a sheet for each table: real dates and numbers under a frozen header.
func WriteXLSX(w io.Writer, tables ...Table) error {
	book := excelize.NewFile()
	defer book.Close()
	bold, errBold := book.NewStyle(&excelize.Style{Font: &excelize.Font{Bold: true, Family: "Calibri", Size: 11}})
	date, errDate := book.NewStyle(&excelize.Style{CustomNumFmt: new("yyyy-mm-dd")})
	// An amount shows all its decimals, because Excel saves a cell to CSV as it is displayed.
	amount, errAmount := book.NewStyle(&excelize.Style{CustomNumFmt: new("0.00#####")})
	if err := errors.Join(errBold, errDate, errAmount, book.SetSheetName("Sheet1", tables[0].Name)); err != nil {
		return err
	}
	for _, table := range tables {
		if err := writeSheet(book, table, cellStyles{bold, date, amount}); err != nil {
			return err
		}
	}
	return book.Write(w)
}

func writeSheet(book *excelize.File, table Table, styles cellStyles) error {
	sheet, err := startSheet(book, table)
	if err != nil {
		return err
	}
	var titles []any
	for _, title := range table.Header {
		titles = append(titles, excelize.Cell{StyleID: styles.bold, Value: title})
	}
	if err := sheet.SetRow("A1", titles); err != nil {
		return err
	}
	for i := range table.RowCount {
		values := table.Row(i)
		for column, value := range values {
			values[column] = styles.cell(value)
		}
		if err := sheet.SetRow("A"+strconv.Itoa(i+2), values); err != nil {
			return err
		}
	}
	return sheet.Flush()
}

// startSheet sets what must come before the rows: the size, the column widths and the frozen header.
func startSheet(book *excelize.File, table Table) (*excelize.StreamWriter, error) {
	_, errNew := book.NewSheet(table.Name)
	corner := place{Point: image.Pt(len(table.Header), table.RowCount+1)}
	errSize := book.SetSheetDimension(table.Name, "A1:"+corner.name())
	sheet, err := book.NewStreamWriter(table.Name)
	if err := errors.Join(errNew, errSize, err); err != nil {
		return nil, err
	}
	const narrowest, widest, measuredRows = 12, 60, 1000
	widths := make([]int, len(table.Header))
	for i := range min(table.RowCount, measuredRows) {
		for column, value := range table.Row(i) {
			text, _ := value.(string)
			widths[column] = max(widths[column], utf8.RuneCountInString(text))
		}
	}
	for column, title := range table.Header {
		width := min(max(narrowest, widths[column]+2, len(title)+2), widest)
		if err := sheet.SetColWidth(column+1, column+1, float64(width)); err != nil {
			return nil, err
		}
	}
	return sheet, sheet.SetPanes(&excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"})
}

// cell leaves a string as it is: excelize stores it as text, even if it starts with "=".
func (s cellStyles) cell(value any) any {
	if value == "" || value == models.Date("") {
		return nil
	}
	switch value := value.(type) {
	case float64:
		return excelize.Cell{StyleID: s.amount, Value: value}
	case models.Date:
		// Excel counts a 29 February 1900, so programs disagree about earlier days.
		if value < "1900-03-01" {
			return string(value)
		}
		return excelize.Cell{StyleID: s.date, Value: value.DaysSince("1899-12-30")}
	}
	return value
}
