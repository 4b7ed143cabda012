package logfile_test

import (
	"strconv"
	"testing"

	"github.com/xuri/excelize/v2"

	"qauto-mcp/internal/logfile"
	"qauto-mcp/internal/logfile/sheet"
)

func TestFormulasWithNoSavedResult(t *testing.T) {
	const header = "Date;Odometer;Liters;Cost"
	// After the total come E2 to I2: 55, an empty cell, a formula that fails, a saved result and a saved error.
	total := func(formula string) string {
		const inputs = `;55;;=1/0;<c><f>UNKNOWN()</f><v>55</v></c>;<c t="e"><v>#N/A</v></c>`
		return rawWorkbook(t, rawRows(header, "45717;50000;40;"+formula+inputs))
	}
	for _, formula := range []string{
		"=C2*E2", "=$C$2*Log!E2", "=ROUND(C2*55.0001,0)", "=ROUND(C2*(E2+F2),2)", "=SUM(E2:F2)*C2",
		"=PRODUCT(C2,E2)", `=IF(C2="","",C2*E2)`, `=IF(OR(ISBLANK(C2),ISBLANK(E2)),"",C2*E2)`,
		`=IF(C2>0,C2*E2,"")`, "=IF(AND(C2>0,E2>0),C2*E2,0)", "=IFERROR(C2/F2,2200)", "=4400*50%", "=-C2*-E2",
		"=AVERAGE(E2:F2)*C2", "=MIN(E2:F2)*MAX(C2,1)",
	} {
		t.Run(formula, readCase{file: total(formula), fills: firstFill}.check)
	}
	for formula, failed := range map[string]logfile.FormulaFailed{
		"=D2+2200":                        {Fault: sheet.Circular},
		"=SUM(C2:E2)":                     {Fault: sheet.Circular},
		"=C2/F2":                          {Fault: sheet.GivesError},
		"=2200+G2":                        {Fault: sheet.GivesError},
		"=SUM(2200,I2)":                   {Fault: sheet.GivesError},
		"=C2*":                            {Fault: sheet.GivesError},
		"=2200+Gone!A1":                   {Fault: sheet.GivesError},
		"=2200+[1]Log!A1":                 {Fault: sheet.GivesError},
		"=IFERROR(X(),2200)":              {Fault: sheet.UnsupportedFunction, Culprit: "X"},
		"=C2*H2":                          {Fault: sheet.UnsupportedFunction, Culprit: "UNKNOWN"},
		"=IF(C2,2200,1)":                  {Fault: sheet.UnsupportedFunction, Culprit: "IF"},
		`=IF(F2="",C2*E2,1)`:              {Fault: sheet.UnsupportedFunction, Culprit: "IF"},
		`=IF(C2="","",IF(C2,2200,1))`:     {Fault: sheet.UnsupportedFunction, Culprit: "IF"},
		`=WEBSERVICE("http://localhost")`: {Fault: sheet.UnsupportedFunction, Culprit: "WEBSERVICE"},
		`=INDIRECT("E2")`:                 {Fault: sheet.UnsupportedFunction, Culprit: "INDIRECT"},
		"=A1*2":                           {Fault: sheet.ReadsText, Culprit: "A1"},
		"=SUM(A3:XFD1048576)":             {Fault: sheet.BadRange, Culprit: "A3:XFD1048576"},
		"=SUM(E:E)":                       {Fault: sheet.BadRange, Culprit: "E:E"},
		"=C2*price":                       {Fault: sheet.BadRange, Culprit: "price"},
		"=E2&E2":                          {Fault: sheet.JoinsTexts},
	} {
		failed.Cell = "D2"
		t.Run(formula, readCase{file: total(formula), problems: reasons{2: noTotal}, note: failed}.check)
	}

	chain, chainFills := []string{header, "45717;50000;40;2200"}, firstFill
	for line := 3; line < 500; line++ {
		chain = append(chain, "45717;=B"+strconv.Itoa(line-1)+"+1;40;2200")
		chainFills += "; 2025-03-01 " + strconv.Itoa(49_998+line) + " 40 2200"
	}
	run(t, []readCase{
		{
			name: "in every column",
			file: rawWorkbook(t,
				rawRows(header, "=DATE(2025,3,1);50000;=D2/55;2200", "=A2+9;=B2+300;=C2/4;=C3*55")),
			fills: firstFill + "; 2025-03-10 50300 10 550",
		},
		{
			name: "shared",
			file: rawWorkbook(t, rawRows(header,
				`45717;50000;40;<c><f t="shared" ref="D2:D3" si="0">C2*$E$2</f></c>;55`,
				`45726;50300;10;<c><f t="shared" si="0"/></c>`)),
			fills: firstFill + "; 2025-03-10 50300 10 550",
		},
		{name: "from another sheet", fills: firstFill, file: workbookOf(t, func(book *excelize.File) {
			addLog(t, book, "Log", []any{45717, 50000, 40, nil, "A95"})
			must(t, book.SetSheetName("Sheet1", "My prices"), book.SetSheetRow("My prices", "A2", &[]any{"A95", 55}),
				book.SetCellFormula("Log", "E4", "D4*VLOOKUP(F4,'My prices'!$A$1:$B$9,2,FALSE)"))
		})},
		{name: "a long chain", fills: chainFills, file: rawWorkbook(t, rawRows(chain...))},
		{
			name: "a price that is not needed", file: rawWorkbook(t, rawRows(header+";Price", "45717;50000;40;2200;=UNKNOWN()")),
			fills: firstFill,
		},
		{
			name: "a total that its price gives", file: rawWorkbook(t, rawRows(header+";Price", "45717;50000;40;=UNKNOWN();55")),
			fills: firstFill, note: logfile.FormulaFailed{Cell: "D2", Fault: sheet.UnsupportedFunction, Culprit: "UNKNOWN"},
		},
		{name: "a total that is unknown is not 0", logbook: true, file: total("=UNKNOWN()"), problems: reasons{2: noTotal}},
		{
			name: "a price that is needed", file: rawWorkbook(t, rawRows(header+";Price", "45717;50000;40;;=UNKNOWN()")),
			note:     logfile.FormulaFailed{Cell: "E2", Fault: sheet.UnsupportedFunction, Culprit: "UNKNOWN"},
			problems: reasons{2: noTotal},
		},
		{
			name: "rows that wait for input",
			file: rawWorkbook(t,
				rawRows(header, "45717;50000;40;=C2*55", ";;;=C3*55", ";;=D4/E4;=E4",
					`;;;=IF(C5="","",C5*55)`, "Total;;=SUM(C2:C3);=SUM(D2:D3)")),
			fills: firstFill,
		},
		{
			name:  "a row of nothing else",
			file:  rawWorkbook(t, rawRows(header, "45717;50000;40;2200", "=TODAY();=X();=X();=X()")),
			fills: firstFill, note: logfile.FormulaFailed{Cell: "A3", Fault: sheet.UnsupportedFunction, Culprit: "TODAY"},
		},
		{
			name: "a covered cell is empty", file: rawWorkbook(t, rawRows(header, "45717;50000;40;=E2+F2;2200"), "E2:F2"),
			fills: firstFill,
		},
		{
			name: "a sheet too large to load",
			file: rawWorkbook(t,
				rawRows(header, "45717;50000;40;2200", "45718;50300;10;=C3*55")+farCells(4, 70)),
			fills: firstFill, note: logfile.OnlyStoredValues, problems: reasons{3: noTotal},
		},
		{
			name: "a shared formula that is missing",
			file: rawWorkbook(t,
				rawRows(header, `45717;50000;40;<c><f t="shared" si="7"/></c>`)),
			problems: reasons{2: noTotal},
		},
	})
}
