package logfile_test

import (
	"cmp"
	"html"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"qauto-mcp/internal/logfile"
	"qauto-mcp/internal/logfile/sheet"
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

const (
	mainNamespace     = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
	relationNamespace = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
)

// rawParts are the names and contents of a workbook of one sheet,
// with this XML in its sheet, shared strings and styles.
func rawParts(sheet, sharedStrings, styles string) []string {
	relation := func(id, kind, target string) string {
		return `<Relationship Id="` + id + `" Type="` + relationNamespace + "/" + kind + `" Target="` + target + `"/>`
	}
	relations := func(all string) string {
		const namespace = "http://schemas.openxmlformats.org/package/2006/relationships"
		return `<Relationships xmlns="` + namespace + `">` + all + "</Relationships>"
	}
	part := func(root, content string) string {
		const namespaces = ` xmlns="` + mainNamespace + `" xmlns:r="` + relationNamespace + `"`
		return "<" + root + namespaces + ">" + content + "</" + root + ">"
	}
	return []string{
		"_rels/.rels", relations(relation("a", "officeDocument", "xl/workbook.xml")),
		"xl/workbook.xml", part("workbook", `<sheets><sheet name="Log" sheetId="1" r:id="a"/></sheets>`),
		"xl/_rels/workbook.xml.rels", relations(relation("a", "worksheet", "/xl/s.xml") +
			relation("b", "sharedStrings", "texts.xml") + relation("c", "styles", "looks.xml")),
		"xl/s.xml", part("worksheet", sheet),
		"xl/texts.xml", part("sst", sharedStrings),
		"xl/looks.xml", part("styleSheet", styles),
	}
}

// rawWorkbook is a workbook of one sheet with this XML for its rows, and these merged cells.
func rawWorkbook(t testing.TB, rows string, merges ...string) string {
	t.Helper()
	var sheet strings.Builder
	sheet.WriteString("<sheetData>" + rows + "</sheetData><mergeCells>")
	for _, area := range merges {
		sheet.WriteString(`<mergeCell ref="` + area + `"/>`)
	}
	return zipOf(t, rawParts(sheet.String()+"</mergeCells>", "", "")...)
}

// rawRows makes XML of rows such as "45717;Audi;=A1*2": a number, a text, and a formula with no saved result.
func rawRows(rows ...string) string {
	var all strings.Builder
	for i, row := range rows {
		all.WriteString(`<row r="` + strconv.Itoa(i+1) + `">`)
		for value := range strings.SplitSeq(row, ";") {
			_, notNumber := strconv.ParseFloat(value, 64)
			switch {
			case value == "" || strings.HasPrefix(value, "<"):
				all.WriteString(cmp.Or(value, "<c/>"))
			case value[0] == '=':
				all.WriteString("<c><f>" + html.EscapeString(value[1:]) + "</f><v/></c>")
			case notNumber == nil:
				all.WriteString("<c><v>" + value + "</v></c>")
			default:
				all.WriteString(`<c t="inlineStr"><is><t>` + value + "</t></is></c>")
			}
		}
		all.WriteString("</row>")
	}
	return all.String()
}

const rawFill = `<row><c><v>45717</v></c><c><v>50000</v></c><c><v>40</v></c><c><v>2200</v></c></row>`

const rawHeader = `<row><c t="str"><v>Date</v></c><c t="inlineStr"><is><r><t>Odo</t></r>` +
	`<r><t>meter</t></r><rPh><t>x</t></rPh></is></c>` +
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
		{
			name: "stored, not displayed", file: formatted("E4", "#,##0", []any{day, 50000, 1.234, 2.345}),
			fills: "2025-03-01 50000 1.234 2.345",
		},
		{
			name: "numbers as text", file: formatted("B4", "@", []any{"01.03.2025", "50 000", "40,0", "2.200"}),
			fills: firstFill,
		},
		{name: "date with words", file: formatted("B4", `[$-FC22]d\ mmmm\ yyyy" р.";@`, fill), fills: firstFill},
		{
			name: "currency of the format", file: formatted("E4", `_-* #,##0.00\ [$€-407]_-;\-0`, fill),
			fills: firstFill, namesCurrency: "EUR",
		},
		{
			name: "cost turned into a date", file: formatted("E4", "dd.mmm", []any{day, 50000, 40, 45789}),
			problems: reasons{4: logfile.NotANumber{Field: logfile.TotalField, Text: "2025-05-12"}},
		},
		{name: "sheets are not merged", file: years, asks: logfile.WhichVehicle{Names: []string{"2024", "2025"}}},
		{name: "one sheet", file: years, hints: hints{Vehicle: "2025"}, fills: firstFill},
		{
			name: "saved results",
			file: rawWorkbook(t, rawHeader+
				`<row><c t="d"><v>2025-03-01T00:00:00</v></c><c><v>5E4</v></c>`+
				`<c><v>40.000000000000007</v></c><c><f>C2*55</f><v>2200</v></c></row>`+
				`<row r="9"><c><v>45718</v></c><c><v>1</v></c><c><v>1</v></c><c t="str"><f>IF(C9=1,"",5)</f><v></v></c></row>`+
				`<row><c><v>45718</v></c><c><v>1</v></c><c><v>1</v></c><c t="e"><f>1/0</f><v>#DIV/0!</v></c></row>`),
			fills: firstFill, problems: reasons{9: noTotal, 10: logfile.NotANumber{Field: logfile.TotalField, Text: "#DIV/0!"}},
		},
		{name: "CSV in the first column", fills: metricFills, file: workbookOf(t, func(book *excelize.File) {
			lines := strings.Split(edit(t, under("Date;Odometer;Liters;Cost"), ";", ","), "\n")
			must(t, book.SetSheetCol("Sheet1", "A1", &lines))
		})},
		{
			name: "CSV in one cell", file: rawWorkbook(t, rawRows("Date,Odometer,Liters,Cost\n2025-03-01,50000,40,2200")),
			warning: logfile.LostFill{Line: 2},
		},
		{name: "beside a chart sheet", fills: firstFill, file: workbookOf(t, func(book *excelize.File) {
			addLog(t, book, "Sheet1", fill)
			series := []excelize.ChartSeries{{Values: "Sheet1!$E$4:$E$4"}}
			must(t, book.AddChartSheet("Chart", &excelize.Chart{Type: excelize.Line, Series: series}))
		})},
		{
			name: "true is not 1", file: formatted("A1", "0", []any{day, 50000, true, 2200}),
			problems: reasons{4: logfile.NotANumber{Field: logfile.VolumeField, Text: "true"}},
		},
		{name: "cut short", file: years[:len(years)/2], err: sheet.ErrDamaged},
		{name: "broken XML", file: rawWorkbook(t, rawHeader+"<row><c"), err: sheet.ErrDamaged},
	})
}

func TestWorkbookPackaging(t *testing.T) {
	// The date and the reading come out right only if the styles and the shared strings are found.
	packed := func(pairs ...string) string {
		const row = `<row><c s="1"><v>29000</v></c><c t="s"><v>0</v></c><c><v>40</v></c><c><v>2200</v></c></row>`
		parts := rawParts("<sheetData>"+rawHeader+row+"</sheetData>",
			"<si><t>50.123</t></si>", `<cellXfs><xf/><xf numFmtId="14"/></cellXfs>`)
		return zipOf(t, strings.Split(edit(t, strings.Join(parts, "\n"), pairs...), "\n")...)
	}
	const fill = "1979-05-25 50123 40 2200"
	// The first entry of this zip's directory is made to expect another checksum.
	wrongChecksum := []byte(packed())
	wrongChecksum[strings.Index(packed(), "PK\x01\x02")+16]++
	run(t, []readCase{
		{name: "usual", file: packed(), fills: fill},
		{name: "another name", file: packed("workbook.xml", "book2.xml"), fills: fill},
		{name: "another folder", file: packed("xl/", "data/"), fills: fill},
		{name: "no folder", file: packed("xl/", ""), fills: fill},
		{
			name:  "beside a sheet whose name is too long",
			file:  packed("</sheets>", `<sheet name="`+strings.Repeat("a", 32)+`" r:id="a"/></sheets>`),
			fills: fill, note: logfile.SheetSkipped{Name: "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"},
		},
		{
			name: "no reading, beside such a sheet", logbook: true,
			file:  packed("</sheets>", `<sheet name="a:b" r:id="a"/></sheets>`, "50.123", ""),
			fills: "1979-05-25 0 40 2200",
		},
		{
			name: "strict",
			file: packed(mainNamespace, "http://purl.oclc.org/ooxml/spreadsheetml/main",
				relationNamespace, "http://purl.oclc.org/ooxml/officeDocument/relationships"),
			fills: fill,
		},
		{
			name: "prefixed elements",
			file: packed("<worksheet xmlns=", "<x:worksheet xmlns:x=", "</worksheet", "</x:worksheet", "<row", "<x:row", "</row",
				"</x:row"),
			fills: fill,
		},
		{name: "wrong checksum", file: string(wrongChecksum), err: sheet.ErrDamaged},
		{name: "missing sheet", file: packed(`"/xl/s.xml"`, `"gone.xml"`), err: sheet.ErrDamaged},
		{
			name: "name of a sheet too long", file: packed(`"Log"`, `"`+strings.Repeat("a", 32)+`"`),
			err: sheet.BadSheetNameError{Name: "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"},
		},
	})
}
