package fuellog_test

import (
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"qauto-mcp/internal/models"
)

// workbookOf has excelize write a workbook, so that the reader meets another program's idea of the format.
func workbookOf(t testing.TB, build func(book *excelize.File)) string {
	t.Helper()
	book := excelize.NewFile()
	defer book.Close()
	build(book)
	content, err := book.WriteToBuffer()
	must(t, err)
	return content.String()
}

// addLog writes a header and rows from B3 down.
func addLog(t testing.TB, book *excelize.File, sheet string, rows ...[]any) {
	t.Helper()
	_, err := book.NewSheet(sheet)
	must(t, err)
	for i, row := range append([][]any{{"Дата", "Пробіг", "Літри", "Сума"}}, rows...) {
		must(t, book.SetSheetRow(sheet, "B"+strconv.Itoa(i+3), &row))
	}
}

// rawWorkbook is a workbook of one sheet with this XML for its rows.
func rawWorkbook(t testing.TB, sheetData string) string {
	t.Helper()
	return zipOf(t,
		"xl/workbook.xml", `<workbook xmlns:r="r"><sheets><sheet name="Log" r:id="a"/></sheets></workbook>`,
		"xl/_rels/workbook.xml.rels", `<Relationships><Relationship Id="a" Target="/xl/s.xml"/></Relationships>`,
		"xl/s.xml", "<worksheet><sheetData>"+sheetData+"</sheetData></worksheet>")
}

const rawHeader = `<row><c t="str"><v>Date</v></c><c t="inlineStr"><is><r><t>Odo</t></r><r><t>meter</t></r><rPh><t>x</t></rPh></is></c>` +
	`<c t="str"><v>Liters</v></c><c t="str"><v>Cost</v></c></row>`

func TestWorkbooks(t *testing.T) {
	day := time.Date(2025, 3, 1, 18, 30, 0, 0, time.UTC)
	fill := []any{day, 50000, 40, 2200}
	formatted := func(cell, format string, rows ...[]any) string {
		return workbookOf(t, func(book *excelize.File) {
			addLog(t, book, "Sheet1", rows...)
			style, err := book.NewStyle(&excelize.Style{CustomNumFmt: &format})
			must(t, err, book.SetCellStyle("Sheet1", cell, cell, style))
		})
	}
	years := workbookOf(t, func(book *excelize.File) {
		long := make([][]any, 150)
		for i := range long {
			long[i] = []any{day, 100 + i, 1, 1}
		}
		addLog(t, book, "2024", long...)
		addLog(t, book, "2025", fill)
	})
	run(t, []readCase{
		{name: "on a later sheet, beside a hidden one", fills: firstFill, file: workbookOf(t, func(book *excelize.File) {
			addLog(t, book, "Old", fill, fill)
			addLog(t, book, "Log", fill)
			must(t, book.SetCellValue("Sheet1", "A1", "Summary"), book.SetSheetVisible("Old", false))
		})},
		{name: "1904", fills: firstFill + "; " + firstFill, file: workbookOf(t, func(book *excelize.File) {
			must(t, book.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: new(true)}))
			addLog(t, book, "Sheet1", fill, []any{44255, 50000, 40, 2200})
		})},
		{name: "stored, not displayed", file: formatted("E4", "#,##0", []any{day, 50000, 1.234, 2.345}), fills: "2025-03-01 50000 1.234 2.345"},
		{name: "numbers as text", file: formatted("B4", "@", []any{"01.03.2025", "50 000", "40,0", "2.200"}), fills: firstFill},
		{name: "date with words", file: formatted("B4", `[$-FC22]d\ mmmm\ yyyy" р.";@`, fill), fills: firstFill},
		{name: "currency of the format", file: formatted("E4", `_-* #,##0.00\ [$€-407]_-;\-0`, fill), fills: firstFill, says: "in EUR"},
		{name: "cost turned into a date", file: formatted("E4", "dd.mmm", []any{day, 50000, 40, 45789}), problems: map[int]string{4: "2025-05-12"}},
		{name: "sheets are not merged", file: years, code: models.Ambiguous, says: `"2024", "2025"`},
		{name: "one sheet", file: years, hints: hints{Vehicle: "2025"}, fills: firstFill},
		{
			name: "formulas", fills: firstFill, problems: map[int]string{9: "no total cost", 10: "#div/0!"},
			file: rawWorkbook(t, rawHeader+
				`<row><c t="d"><v>2025-03-01T00:00:00</v></c><c><v>5E4</v></c><c><v>40.000000000000007</v></c><c><f>C2*55</f><v>2200</v></c></row>`+
				`<row r="9"><c><v>45718</v></c><c><v>1</v></c><c><v>1</v></c><c><f>C9*55</f></c></row>`+
				`<row><c><v>45718</v></c><c><v>1</v></c><c><v>1</v></c><c t="e"><f>1/0</f><v>#DIV/0!</v></c></row>`),
		},
		{name: "CSV in the first column", fills: metricFills, file: workbookOf(t, func(book *excelize.File) {
			must(t, book.SetSheetCol("Sheet1", "A1", new(strings.Split(edit(t, under("Date;Odometer;Liters;Cost"), ";", ","), "\n"))))
		})},
		{name: "cut short", file: years[:len(years)/2], code: models.InvalidInput, says: "damaged"},
		{name: "broken XML", file: rawWorkbook(t, rawHeader+"<row><c"), code: models.InvalidInput, says: "damaged"},
	})
}
