package sheet_test

import (
	"strings"
	"testing"

	"qauto-mcp/internal/logfile/sheet"
)

const asksForCalculation, from1904 = `<calcPr fullCalcOnLoad="1"/>`, `<workbookPr date1904="1"/>`

func TestASavedZeroIsCalculatedAgain(t *testing.T) {
	inputs := number("40") + number("1.5")
	for name, test := range map[string]struct{ settings, cells, want string }{
		"as XlsxWriter saves it": {asksForCalculation, formula("A1*B1", "0"), "60"},
		"with no request":        {"", formula("A1*B1", "0") + formula("C1+1", "0.0"), "60 61"},
		"beside a given result":  {asksForCalculation, formula("A1*B1", "0") + formula("X()", "7"), "60 7"},
		"marked as a text":       {"", `<c t="str"><f>A1*B1</f><v>0</v></c>`, "60"},
		"a date":                 {"", asDate(formula("DATE(2025,3,1)", "0")), "2025-03-01"},
		"a typed zero stays":     {asksForCalculation, number("0") + formula("A1+C1", "0"), "0 40"},
		"waiting for input":      {asksForCalculation, formula("A1*Z1", "0") + number("1"), "- 1"},
		"shared": {
			"", `<c><f t="shared" ref="C1:D1" si="0">A1*2</f><v>0</v></c><c><f t="shared" si="0"/><v>0</v></c>`, "80 3",
		},
	} {
		t.Run(name, func(t *testing.T) {
			wantCells(t, workbookOf(test.settings, sheetOf(inputs+test.cells)), "40 1.5 "+test.want)
		})
	}
}

func TestASavedZeroThatCannotBeCalculatedIsEmpty(t *testing.T) {
	doubts := wantCells(t, workbookOf(asksForCalculation, sheetOf(formula("SUMIF(B:B,1)", "0")+number("1"))), "- 1")
	want := sheet.FailedFormula{Cell: "A1", Fault: sheet.UnsupportedFunction, Culprit: "SUMIF"}
	if doubts.Formula == nil || *doubts.Formula != want {
		t.Errorf("the doubt is %+v", doubts.Formula)
	}
}

func TestASavedZeroIsEmptyInASheetTooLargeToLoad(t *testing.T) {
	rows := sheetOf(formula("B1*2", "0") + number("40") + number("0"))
	rows = strings.Replace(rows, "</sheetData>", `<row r="500000"><c/></row></sheetData>`, 1)
	if doubts := wantCells(t, workbookOf(asksForCalculation, rows), "- 40 0"); !doubts.ValuesOnly {
		t.Error("the sheet was loaded")
	}
}

func TestTheZeroOfACalculatedWorkbookStays(t *testing.T) {
	file := workbookOf("", sheetOf(formula("SUMIF(B:B,1)", "0")), sheetOf(formula("1/2", "0.5")))
	if doubts := wantCells(t, file, "0; 0.5"); doubts.Formula != nil {
		t.Errorf("the doubt is %+v", doubts.Formula)
	}
}

func TestDATEFollowsTheWorkbooksFirstDay(t *testing.T) {
	for settings, firstOf2020 := range map[string]string{"": "43831", from1904: "42369"} {
		wantCells(t, workbookOf(settings, sheetOf(
			asDate(number(firstOf2020)),
			asDate(formula("DATE(2020,1,2)", "")),
			asDate(formula("A2+1", "0")),
			asDate(formula("MAX(A1,DATE(2020,INT(1.5),(2+2)))", "")),
			formula("DATE(2020,1,6)-A1", "")+formula("2*DATE(2020,1,6)-DATE(2020,1,3)*2", ""),
			asDate(`<c><f t="shared" ref="A6:A7" si="0">DATE(2020,2,B6)</f></c>`)+number("28"),
			asDate(`<c><f t="shared" si="0"/></c>`)+number("29"),
		)), "2020-01-01; 2020-01-02; 2020-01-03; 2020-01-04; 5 6; 2020-02-28 28; 2020-02-29 29")
	}
	wantCells(t, workbookOf(from1904, sheetOf(asDate(formula("DATE(2020,1,1)", "42369")))), "2020-01-01")
}
