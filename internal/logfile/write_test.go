package logfile_test

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"io/fs"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/xuri/excelize/v2"

	"qauto-mcp/internal/logfile"
	"qauto-mcp/internal/models"
)

// history is a car's fills, one a day.
func history(fills int) logfile.Garage {
	garage := logfile.Garage{Names: map[models.ID]string{0: "Audi TT"}}
	for i := range fills {
		garage.Fills = append(garage.Fills, models.Expense{ExpenseValues: models.ExpenseValues{
			ReportedAt: models.DateOf(time.Date(1995, 3, 1+i%10_000, 0, 0, 0, 0, time.UTC)),
			Mileage:    models.Mileage(1000 + 90*i),
			Liters:     models.Liters(7125+i%50) / 1000,
			TotalCost:  models.Money(40050+i) / 100,
		}})
	}
	return garage
}

// oneFillEach is a history in which each fill is of another car.
func oneFillEach(cars ...string) logfile.Garage {
	garage := history(len(cars))
	for i, car := range cars {
		garage.Fills[i].CarID, garage.Names[models.ID(i)] = models.ID(i), car
	}
	return garage
}

func written(t testing.TB, format models.FileFormat, garage logfile.Garage) string {
	t.Helper()
	var file strings.Builder
	must(t, logfile.Write(&file, format, "", metricAccount(), garage))
	return file.String()
}

func awkwardCars() []string {
	return []string{
		"=1+1", "+A1", "-2", "@SUM(A1)", "'=x y", "a;=1+1", `Ford "Focus", 2`, `a\",b`,
		"ЗАЗ Таврія", "Total", "#1", "007", "A | B", "<&>", "a_x0041_",
	}
}

func TestCSVExport(t *testing.T) {
	entries := oneFillEach("=1+1", "Ford, \"x\";@y")
	want := "\ufeffDate,Car,Odometer (km),Volume (litres),Total cost (UAH)\r\n" +
		"1995-03-01,'=1+1,1000,7.125,400.5\r\n1995-03-02,\"Ford, \"\"x\"\";'@y\",1090,7.126,400.51\r\n"
	if diff := cmp.Diff(want, written(t, models.CSV, entries)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestXLSXExport(t *testing.T) {
	entries := oneFillEach("=1+1")
	book, err := excelize.OpenReader(strings.NewReader(written(t, models.XLSX, entries)))
	must(t, err)
	defer book.Close()
	shown, errShown := book.GetRows("Fills")
	stored, errStored := book.GetRows("Fills", excelize.Options{RawCellValue: true})
	formula, errFormula := book.GetCellFormula("Fills", "B2")
	panes, errPanes := book.GetPanes("Fills")
	width, errWidth := book.GetColWidth("Fills", "E")
	must(t, errShown, errStored, errFormula, errPanes, errWidth)
	if diff := cmp.Diff([]string{"1995-03-01", "=1+1", "1000", "7.125", "400.50"}, shown[1]); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	if stored[1][0] != "34759" || formula != "" || !panes.Freeze || panes.YSplit != 1 || int(width) < len(shown[0][4]) {
		t.Errorf("date stored as %q, formula %q, panes %+v, width %v", stored[1][0], formula, panes, width)
	}
}

// The XML is read here without excelize, which could hide a mistake by making it both ways.
func TestXMLOfAnXLSXExport(t *testing.T) {
	garage := oneFillEach(awkwardCars()...)
	entries := garage.Fills
	entries[0].ReportedAt, entries[1].ReportedAt = "1899-01-01", "1900-03-01"
	file := written(t, models.XLSX, garage)
	archive, err := zip.NewReader(strings.NewReader(file), int64(len(file)))
	must(t, err)
	content, err := fs.ReadFile(archive, "xl/worksheets/sheet1.xml")
	must(t, err)
	type cell struct {
		Type    string  `xml:"t,attr"`
		Formula *string `xml:"f"`
		Number  string  `xml:"v"`
		Text    string  `xml:"is>t"`
	}
	var sheet struct {
		Rows []struct {
			Cells []cell `xml:"c"`
		} `xml:"sheetData>row"`
	}
	must(t, xml.Unmarshal(content, &sheet))
	if len(sheet.Rows) != len(entries)+1 {
		t.Fatalf("got %d rows", len(sheet.Rows))
	}
	for i, e := range entries {
		want := []cell{
			{Number: strconv.Itoa(34759 + i)},
			// Excel would read _x0041_ as A.
			{Type: "inlineStr", Text: strings.ReplaceAll(garage.Names[e.CarID], "_x", "_x005F_x")},
			{Number: strconv.Itoa(int(e.Mileage))},
			{Number: e.Liters.String()},
			{Number: e.TotalCost.String()},
		}
		if early := []cell{{Type: "inlineStr", Text: "1899-01-01"}, {Number: "61"}}; i < len(early) {
			want[0] = early[i]
		}
		if diff := cmp.Diff(want, sheet.Rows[i+1].Cells); diff != "" {
			t.Errorf("(-want +got):\n%s", diff)
		}
	}
}

func TestExportOfNothingImportsAsNothing(t *testing.T) {
	for _, format := range []models.FileFormat{models.CSV, models.XLSX} {
		t.Run(string(format), readCase{file: written(t, format, history(0)), format: "qauto"}.check)
	}
}

func TestUnknownFormat(t *testing.T) {
	err := logfile.Write(&bytes.Buffer{}, "pdf", "", metricAccount(), history(0))
	if !errors.Is(err, logfile.ErrUnknownFormat) {
		t.Errorf("got %v", err)
	}
}
