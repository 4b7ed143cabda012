package logfile_test

import (
	"bytes"
	"slices"
	"testing"

	"qauto-mcp/internal/logfile"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/wording"
)

// checkAnyFile checks what must be true of any file: an error is fit to show, and every record can be stored.
func checkAnyFile(t *testing.T, content []byte, given hints) {
	for _, logbook := range []bool{false, true} {
		account := logfile.Account{Settings: metricAccount().Settings, Logbook: logbook}
		log, err := logfile.Read(content, account, given)
		if models.HasCode(wording.FileError(err), models.Internal) {
			t.Fatalf("not an error for users: %v", err)
		}
		for _, fill := range log.Fills {
			_, errDate := models.ParseDate(string(fill.ReportedAt))
			must(t, errDate, fill.Validate())
			if !logbook {
				must(t, fill.ValidatePlain())
			}
		}
		for _, cost := range log.Costs {
			must(t, cost.Validate())
		}
		for _, reminder := range log.Reminders {
			must(t, reminder.Validate())
		}
		lacksReason := func(p logfile.Problem) bool { return p.Reason == nil }
		if len(log.Costs)+len(log.CostProblems) > log.NotFuel || slices.ContainsFunc(log.Problems, lacksReason) {
			t.Fatalf("rows are not accounted for: %+v", log)
		}
	}
}

func FuzzText(f *testing.F) {
	for _, c := range slices.Concat(samples(f), costFiles(f)) {
		f.Add([]byte(c.file), "")
	}
	f.Add([]byte("|Car|Date|Mileage|Gallons|Price|\n|A|1 Mar 25|1,000|1.234|$3.500|\n|A|3/4/25|900|2||"), "fuel=1")
	f.Add([]byte("1;3;2025;410;40;62;EUR;45;x\n9;3;2025;390;38;2100;;;"),
		"day=1,month=2,year=3,trip=4,volume=5,total=6,currency=7,rate=8,full=9")
	f.Add([]byte("Date,Car,Odometer (km),Volume (litres),Total cost (UAH),Fuel,Quantity,Unit,Paid,Currency,Rate\n"+
		"2025-03-01,A,,,45,cng,3,kg,1,EUR,45"), "")
	f.Fuzz(func(t *testing.T, content []byte, columns string) {
		var given hints
		if columns != "" {
			given = hints{
				Columns: models.ColumnRoles(columns), DateOrder: models.MonthFirst, FirstMileage: 1000,
				VolumeUnit: models.USGallon, DistanceUnit: models.FileMiles,
			}
		}
		checkAnyFile(t, content, given)
	})
}

func FuzzZip(f *testing.F) {
	var workbook bytes.Buffer
	must(f, logfile.Write(&workbook, models.XLSX, "", logbookAccount(), history(3)))
	f.Add(workbook.Bytes())
	f.Add([]byte(rawWorkbook(f, rawHeader)))
	f.Add([]byte(zipOf(f, "a.csv", sample(f, "fuelio"))))
	f.Fuzz(func(t *testing.T, content []byte) { checkAnyFile(t, content, hints{}) })
}

// FuzzWorkbook changes the parts before they are packed, since a checksum stops most changes to a zip.
func FuzzWorkbook(f *testing.F) {
	f.Add(rawHeader+`<row r="3"><c r="A3" s="1"><v>45717</v></c><c t="s"><v>0</v></c>`+
		`<c><v>4E1</v></c><c r="D3" s="2"><f>1</f><v>9.5</v></c></row>`,
		`<si><r><t>50 000</t></r></si>`, `#,##0.00\ [$€-407]_-;"x"`)
	f.Add(rawRows("Date;Odometer;Liters;Cost", `=DATE(2025,3,1);=B1;40;=IF(C2="",0,SUM(C1:C2)*55)`), "", "")
	f.Fuzz(func(t *testing.T, sheetData, sharedStrings, format string) {
		styles := `<numFmts><numFmt numFmtId="164" formatCode='` + format + `'/></numFmts>` +
			`<cellXfs><xf/><xf numFmtId="14"/><xf numFmtId="164"/></cellXfs>`
		checkAnyFile(t, []byte(zipOf(t, rawParts("<sheetData>"+sheetData+"</sheetData>", sharedStrings, styles)...)), hints{})
	})
}
