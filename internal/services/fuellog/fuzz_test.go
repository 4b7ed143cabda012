package fuellog_test

import (
	"bytes"
	"math"
	"testing"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/fuellog"
)

// checkAnyFile checks what must be true of any file: an error is fit to show, and a fill is complete.
func checkAnyFile(t *testing.T, content []byte, given hints) {
	log, err := fuellog.Read(content, metricAccount(), given)
	if models.HasCode(err, models.Internal) {
		t.Fatalf("not an error for users: %v", err)
	}
	lines := map[int]bool{}
	for _, fill := range log.Fills {
		_, err := models.ParseDate(string(fill.ReportedAt))
		sum := float64(fill.Liters) + float64(fill.TotalCost)
		if err != nil || fill.Mileage < 0 || fill.Liters < 0 || fill.TotalCost < 0 || math.IsNaN(sum) || math.IsInf(sum, 0) || lines[fill.Line] {
			t.Fatalf("bad fill %+v", fill)
		}
		lines[fill.Line] = true
	}
	for _, problem := range log.Problems {
		if problem.Reason == "" || lines[problem.Line] {
			t.Fatalf("bad problem %+v", problem)
		}
		lines[problem.Line] = true
	}
}

func FuzzText(f *testing.F) {
	for _, c := range samples(f) {
		f.Add([]byte(c.file), false)
		f.Add([]byte(c.file), true)
	}
	f.Add([]byte("|Car|Date|Mileage|Gallons|Price|\n|A|1 Mar 25|1,000|1.234|$3.500|\n|A|3/4/25|900|2||"), true)
	f.Fuzz(func(t *testing.T, content []byte, hinted bool) {
		var given hints
		if hinted {
			given = hints{DateOrder: models.MonthFirst, VolumeUnit: models.FileUSGallons, DistanceUnit: models.FileMiles, Tank: 1}
		}
		checkAnyFile(t, content, given)
	})
}

func FuzzZip(f *testing.F) {
	var workbook bytes.Buffer
	must(f, fuellog.Write(&workbook, models.XLSX, metricAccount(), history(3)))
	f.Add(workbook.Bytes())
	f.Add([]byte(rawWorkbook(f, rawHeader)))
	f.Add([]byte(zipOf(f, "a.csv", sample(f, "fuelio"))))
	f.Fuzz(func(t *testing.T, content []byte) { checkAnyFile(t, content, hints{}) })
}

// FuzzWorkbook changes the parts before they are packed, since a checksum stops most changes to a zip.
func FuzzWorkbook(f *testing.F) {
	f.Add(rawHeader+`<row r="3"><c r="A3" s="1"><v>45717</v></c><c t="s"><v>0</v></c><c><v>4E1</v></c><c r="D3" s="2"><f>1</f><v>9.5</v></c></row>`,
		`<si><r><t>50 000</t></r></si>`, `#,##0.00\ [$€-407]_-;"x"`)
	f.Add(rawRows("Date;Odometer;Liters;Cost", `=DATE(2025,3,1);=B1;40;=IF(C2="",0,SUM(C1:C2)*55)`), "", "")
	f.Fuzz(func(t *testing.T, sheetData, sharedStrings, format string) {
		styles := `<numFmts><numFmt numFmtId="164" formatCode='` + format + `'/></numFmts><cellXfs><xf/><xf numFmtId="14"/><xf numFmtId="164"/></cellXfs>`
		checkAnyFile(t, []byte(zipOf(t, rawParts("<sheetData>"+sheetData+"</sheetData>", sharedStrings, styles)...)), hints{})
	})
}
