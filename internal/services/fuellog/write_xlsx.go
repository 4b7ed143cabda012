package fuellog

import (
	"archive/zip"
	"bufio"
	"encoding/xml"
	"fmt"
	"io"
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"

	"qauto-mcp/internal/models"
)

// The parts that are the same in every export. They are written out here because linking a spreadsheet
// library costs every start of the server time and memory. The tests read them back with one.
const (
	sheetNamespace    = `http://schemas.openxmlformats.org/spreadsheetml/2006/main`
	relationNamespace = `http://schemas.openxmlformats.org/officeDocument/2006/relationships`

	contentTypesXML = `<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="xml" ContentType="application/xml"/>
<Override PartName="/xl/workbook.xml" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.sheet.main+xml"/>
<Override PartName="/xl/worksheets/sheet1.xml" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.worksheet+xml"/>
<Override PartName="/xl/styles.xml" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.styles+xml"/>
</Types>`

	packageRelationsXML = `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">
<Relationship Id="rId1" Type="` + relationNamespace + `/officeDocument" Target="xl/workbook.xml"/>
</Relationships>`

	workbookXML = `<workbook xmlns="` + sheetNamespace + `" xmlns:r="` + relationNamespace + `">
<bookViews><workbookView/></bookViews>
<sheets><sheet name="Fills" sheetId="1" r:id="rId1"/></sheets>
</workbook>`

	workbookRelationsXML = `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">
<Relationship Id="rId1" Type="` + relationNamespace + `/worksheet" Target="worksheets/sheet1.xml"/>
<Relationship Id="rId2" Type="` + relationNamespace + `/styles" Target="styles.xml"/>
</Relationships>`

	// An amount shows all three decimals, since Excel saves a cell to CSV as it is displayed.
	stylesXML = `<styleSheet xmlns="` + sheetNamespace + `">
<numFmts count="2"><numFmt numFmtId="164" formatCode="yyyy-mm-dd"/><numFmt numFmtId="165" formatCode="0.00#"/></numFmts>
<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts>
<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>
<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>
<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
<cellXfs count="4">
<xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>
<xf numFmtId="0" fontId="1" fillId="0" borderId="0" xfId="0" applyFont="1"/>
<xf numFmtId="164" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>
<xf numFmtId="165" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>
</cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
</styleSheet>`

	// sheetStartXML takes the last row and the width of the car's column.
	sheetStartXML = `<worksheet xmlns="` + sheetNamespace + `"><dimension ref="A1:E%d"/>
<sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>
<cols><col min="1" max="1" width="12" customWidth="1"/><col min="2" max="2" width="%d" customWidth="1"/><col min="3" max="5" width="18" customWidth="1"/></cols>
<sheetData>`
)

// The cellXfs of stylesXML, in order.
const (
	plainCell = iota
	boldCell
	dateCell
	amountCell
)

func writeXLSX(w io.Writer, header []string, entries []Entry) error {
	book := zip.NewWriter(w)
	for _, part := range []struct{ name, content string }{
		{"[Content_Types].xml", contentTypesXML}, {"_rels/.rels", packageRelationsXML},
		{workbookPart, workbookXML}, {"xl/_rels/workbook.xml.rels", workbookRelationsXML}, {"xl/styles.xml", stylesXML},
	} {
		file, err := book.Create(part.name)
		if err != nil {
			return err
		}
		if _, err := io.WriteString(file, xml.Header+part.content); err != nil {
			return err
		}
	}
	file, err := book.Create("xl/worksheets/sheet1.xml")
	if err != nil {
		return err
	}
	if err := writeSheet(file, header, entries); err != nil {
		return err
	}
	return book.Close()
}

func writeSheet(w io.Writer, header []string, entries []Entry) error {
	carWidth := 12
	for _, e := range entries {
		carWidth = min(max(carWidth, utf8.RuneCountInString(e.Car)+2), 60)
	}
	out := bufio.NewWriter(w) // Flush reports a failure of any write
	fmt.Fprintf(out, xml.Header+sheetStartXML, len(entries)+1, carWidth)

	titles := make([]string, len(header))
	for i, title := range header {
		titles[i] = textCellXML(boldCell, title)
	}
	writeRow(out, 1, titles...)
	for i, e := range entries {
		writeRow(out, i+2, dateCellXML(e.ReportedAt), textCellXML(plainCell, e.Car), numberCellXML(plainCell, float64(e.Mileage)),
			numberCellXML(amountCell, float64(e.Liters)), numberCellXML(amountCell, float64(e.TotalCost)))
	}
	fmt.Fprint(out, "</sheetData></worksheet>")
	return out.Flush()
}

// writeRow takes each cell's XML from just after its address.
func writeRow(out io.Writer, row int, cells ...string) {
	fmt.Fprintf(out, `<row r="%d">`, row)
	for column, cell := range cells {
		fmt.Fprintf(out, `<c r="%c%d" %s</c>`, 'A'+column, row, cell)
	}
	fmt.Fprint(out, "</row>")
}

func numberCellXML(style int, number float64) string {
	return fmt.Sprintf(`s="%d"><v>%s</v>`, style, models.FormatNumber(number))
}

// characterCode finds text such as _x0041_, which Excel reads as A unless its first underscore is written as a code too.
var characterCode = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`_x[[:xdigit:]]{4}`) })

// textCellXML is never a formula, whatever the text starts with.
func textCellXML(style int, text string) string {
	var escaped strings.Builder
	_ = xml.EscapeText(&escaped, []byte(characterCode().ReplaceAllString(text, "_x005F$0"))) // a Builder cannot fail
	return fmt.Sprintf(`s="%d" t="inlineStr"><is><t xml:space="preserve">%s</t></is>`, style, &escaped)
}

func dateCellXML(day models.Date) string {
	// Excel counts a 29 February 1900, so its days are right only after that.
	const epoch, firstCountedDay models.Date = "1899-12-30", "1900-03-01"
	if day < firstCountedDay {
		return textCellXML(plainCell, string(day))
	}
	return numberCellXML(dateCell, float64(day.DaysSince(epoch)))
}
