package sheet_test

import (
	"archive/zip"
	"bytes"
	"cmp"
	"html"
	"strconv"
	"strings"
	"testing"

	"qauto-mcp/internal/logfile/sheet"
)

const csvLog = "Date,Odometer,Liters,Cost\n2025-03-01,50000,40,2200\n"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// zipOf packs pairs of a name and its content.
func zipOf(pairs ...string) string {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for i := 0; i < len(pairs); i += 2 {
		header := &zip.FileHeader{Name: pairs[i], Method: zip.Deflate}
		if header.Name == "mimetype" { // as OpenDocument asks
			header.Method = zip.Store
		}
		must(must(archive.CreateHeader(header)).Write([]byte(pairs[i+1])))
	}
	must(0, archive.Close())
	return packed.String()
}

// workbookOf has these settings in its main part, and a sheet for each text of XML. Its style 1 is a date.
func workbookOf(settings string, sheets ...string) string {
	const relations = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
	part := func(root, content string) string {
		return "<" + root + ` xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main" xmlns:r="` + relations +
			`">` + content + "</" + root + ">"
	}
	relation := func(id, kind, target string) string {
		return `<Relationship Id="` + id + `" Type="` + relations + "/" + kind + `" Target="` + target + `"/>`
	}
	list := func(all string) string {
		return `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">` + all +
			"</Relationships>"
	}
	var parts []string
	var names, links string
	for i, content := range sheets {
		n := strconv.Itoa(i + 1)
		names += `<sheet name="Log` + n + `" sheetId="` + n + `" r:id="r` + n + `"/>`
		links += relation("r"+n, "worksheet", "worksheets/sheet"+n+".xml")
		parts = append(parts, "xl/worksheets/sheet"+n+".xml", part("worksheet", content))
	}
	return zipOf(append(parts,
		"_rels/.rels", list(relation("a", "officeDocument", "xl/workbook.xml")),
		"xl/workbook.xml", part("workbook", settings+"<sheets>"+names+"</sheets>"),
		"xl/_rels/workbook.xml.rels", list(links),
		"xl/styles.xml", part("styleSheet", `<cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs>`),
	)...)
}

// sheetOf makes the XML of rows, each of which is the XML of its cells.
func sheetOf(rows ...string) string {
	var all strings.Builder
	for i, cells := range rows {
		all.WriteString(`<row r="` + strconv.Itoa(i+1) + `">` + cells + "</row>")
	}
	return "<sheetData>" + all.String() + "</sheetData>"
}

func number(value string) string { return "<c><v>" + value + "</v></c>" }

func formula(text, saved string) string {
	return "<c><f>" + html.EscapeString(text) + "</f><v>" + saved + "</v></c>"
}

func asDate(cell string) string { return strings.Replace(cell, "<c>", `<c s="1">`, 1) }

// read returns all cells of a file, such as "1 2; 3 4". An empty one is "-".
func read(file string) (cells string, doubts sheet.Doubts, err error) {
	sheets, err := sheet.Open([]byte(file), "")
	if err != nil {
		return "", doubts, err
	}
	var rows []string
	for _, one := range sheets {
		for row, err := range one.Splits[0] {
			if err != nil {
				return "", doubts, err
			}
			var texts []string
			for _, cell := range row.Cells {
				texts = append(texts, cmp.Or(cell.Text, "-"))
			}
			rows = append(rows, strings.Join(texts, " "))
		}
		doubts = one.Doubts()
	}
	return strings.Join(rows, "; "), doubts, nil
}

func wantCells(t *testing.T, file, want string) sheet.Doubts {
	t.Helper()
	got, doubts, err := read(file)
	if got != want || err != nil {
		t.Errorf("got %.200q (%v), want %.200q", got, err, want)
	}
	return doubts
}
