package logfile_test

import (
	"strconv"
	"testing"

	"github.com/xuri/excelize/v2"
)

func TestFormulasWithNoSavedResult(t *testing.T) {
	const header = "Date;Odometer;Liters;Cost"
	// After the total come E2 to I2: 55, an empty cell, a formula that fails, a saved result and a saved error.
	total := func(formula string) string {
		return rawWorkbook(t, rawRows(header, "45717;50000;40;"+formula+`;55;;=1/0;<c><f>UNKNOWN()</f><v>55</v></c>;<c t="e"><v>#N/A</v></c>`))
	}
	for _, formula := range []string{
		"=C2*E2", "=$C$2*Log!E2", "=ROUND(C2*55.0001,0)", "=ROUND(C2*(E2+F2),2)", "=SUM(E2:F2)*C2", "=PRODUCT(C2,E2)",
		`=IF(C2="","",C2*E2)`, `=IF(OR(ISBLANK(C2),ISBLANK(E2)),"",C2*E2)`, `=IF(C2>0,C2*E2,"")`, "=IF(AND(C2>0,E2>0),C2*E2,0)", "=IFERROR(C2/F2,2200)", "=4400*50%", "=-C2*-E2",
		"=AVERAGE(E2:F2)*C2", "=MIN(E2:F2)*MAX(C2,1)",
	} {
		t.Run(formula, readCase{file: total(formula), fills: firstFill}.check)
	}
	for formula, cause := range map[string]string{
		"=D2+2200":                        "D2: it has a circular reference",
		"=SUM(C2:E2)":                     "circular",
		"=C2/F2":                          "gives an error",
		"=IFERROR(X(),2200)":              "X()",
		"=2200+G2":                        "gives an error",
		"=SUM(2200,I2)":                   "gives an error",
		"=C2*H2":                          "UNKNOWN()",
		"=IF(C2,2200,1)":                  "IF()",
		`=IF(F2="",C2*E2,1)`:              "IF()",
		"=A1*2":                           "A1 is a text",
		`=IF(C2="","",IF(C2,2200,1))`:     "IF()",
		"=C2*":                            "gives an error",
		"=SUM(A3:XFD1048576)":             "at most 500 cells",
		"=SUM(E:E)":                       `"E:E"`,
		"=C2*price":                       `"price"`,
		"=2200+Gone!A1":                   "gives an error",
		"=2200+[1]Log!A1":                 "gives an error",
		`=WEBSERVICE("http://localhost")`: "WEBSERVICE()",
		`=INDIRECT("E2")`:                 "INDIRECT",
		"=E2&E2":                          "joining",
	} {
		t.Run(formula, readCase{file: total(formula), problems: map[int]string{2: "no total cost"}, says: cause}.check)
	}

	chain, chainFills := []string{header, "45717;50000;40;2200"}, firstFill
	for line := 3; line < 500; line++ {
		chain = append(chain, "45717;=B"+strconv.Itoa(line-1)+"+1;40;2200")
		chainFills += "; 2025-03-01 " + strconv.Itoa(49_998+line) + " 40 2200"
	}
	run(t, []readCase{
		{name: "in every column", fills: firstFill + "; 2025-03-10 50300 10 550", file: rawWorkbook(t,
			rawRows(header, "=DATE(2025,3,1);50000;=D2/55;2200", "=A2+9;=B2+300;=C2/4;=C3*55"))},
		{name: "shared", fills: firstFill + "; 2025-03-10 50300 10 550", file: rawWorkbook(t, rawRows(header,
			`45717;50000;40;<c><f t="shared" ref="D2:D3" si="0">C2*$E$2</f></c>;55`, `45726;50300;10;<c><f t="shared" si="0"/></c>`))},
		{name: "from another sheet", fills: firstFill, file: workbookOf(t, func(book *excelize.File) {
			addLog(t, book, "Log", []any{45717, 50000, 40, nil, "A95"})
			must(t, book.SetSheetName("Sheet1", "My prices"), book.SetSheetRow("My prices", "A2", &[]any{"A95", 55}),
				book.SetCellFormula("Log", "E4", "D4*VLOOKUP(F4,'My prices'!$A$1:$B$9,2,FALSE)"))
		})},
		{name: "a long chain", fills: chainFills, file: rawWorkbook(t, rawRows(chain...))},
		{name: "a price that is not needed", fills: firstFill, file: rawWorkbook(t, rawRows(header+";Price", "45717;50000;40;2200;=UNKNOWN()"))},
		{name: "a total that its price gives", fills: firstFill, says: "UNKNOWN()", file: rawWorkbook(t, rawRows(header+";Price", "45717;50000;40;=UNKNOWN();55"))},
		{name: "a total that is unknown is not 0", logbook: true, problems: map[int]string{2: "no total cost"}, file: total("=UNKNOWN()")},
		{name: "a price that is needed", problems: map[int]string{2: "no total cost"}, says: "UNKNOWN()", file: rawWorkbook(t, rawRows(header+";Price", "45717;50000;40;;=UNKNOWN()"))},
		{name: "rows that wait for input", fills: firstFill, file: rawWorkbook(t,
			rawRows(header, "45717;50000;40;=C2*55", ";;;=C3*55", ";;=D4/E4;=E4", `;;;=IF(C5="","",C5*55)`, "Total;;=SUM(C2:C3);=SUM(D2:D3)"))},
		{name: "a row of nothing else", fills: firstFill, says: "TODAY()", file: rawWorkbook(t, rawRows(header, "45717;50000;40;2200", "=TODAY();=X();=X();=X()"))},
		{name: "a covered cell is empty", fills: firstFill, file: rawWorkbook(t, rawRows(header, "45717;50000;40;=E2+F2;2200"), "E2:F2")},
		{name: "a sheet too large to load", fills: firstFill, problems: map[int]string{3: "no total cost"}, says: "only its stored values", file: rawWorkbook(t,
			rawRows(header, "45717;50000;40;2200", "45718;50300;10;=C3*55")+farCells(4, 70))},
		{name: "a shared formula that is missing", problems: map[int]string{2: "no total cost"}, file: rawWorkbook(t,
			rawRows(header, `45717;50000;40;<c><f t="shared" si="7"/></c>`))},
	})
}
