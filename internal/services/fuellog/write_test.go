package fuellog_test

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"encoding/xml"
	"flag"
	"io/fs"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/xuri/excelize/v2"
	"pgregory.net/rapid"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/fuellog"
)

// TestMain fixes rapid's seed. -rapid.seed=0 draws a new one.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

// history is a car's fills, one a day.
func history(fills int) []fuellog.Entry {
	entries := make([]fuellog.Entry, fills)
	for i := range entries {
		entries[i] = fuellog.Entry{Car: "Audi TT", Expense: models.Expense{
			ExpenseValues: models.ExpenseValues{
				ReportedAt: models.DateOf(time.Date(1995, 3, 1+i%10_000, 0, 0, 0, 0, time.UTC)),
				Mileage:    models.Mileage(1000 + 90*i), Liters: models.Liters(7125+i%50) / 1000, TotalCost: models.Money(40050+i) / 100,
			},
		}}
	}
	return entries
}

func written(t testing.TB, format models.FileFormat, entries []fuellog.Entry) string {
	t.Helper()
	var file strings.Builder
	must(t, fuellog.Write(&file, format, metricAccount(), entries))
	return file.String()
}

func awkwardCars() []string {
	return []string{"=1+1", "+A1", "-2", "@SUM(A1)", "'=x y", "a;=1+1", `Ford "Focus", 2`, `a\",b`, "ЗАЗ Таврія", "Total", "#1", "007", "A | B", "<&>", "a_x0041_"}
}

func drawEntries(t *rapid.T) []fuellog.Entry {
	thousandths := func(r models.Range) *rapid.Generator[int] {
		return rapid.OneOf(rapid.IntRange(int(r.Min*1000), int(r.Max*1000)), rapid.SampledFrom([]int{1234, 12345, 123456, 1000}))
	}
	return rapid.SliceOfN(rapid.Custom(func(t *rapid.T) fuellog.Entry {
		return fuellog.Entry{Car: rapid.SampledFrom(awkwardCars()).Draw(t, "car"), Expense: models.Expense{
			ExpenseValues: models.ExpenseValues{
				ReportedAt: models.DateOf(time.Date(1950, 1, rapid.IntRange(1, 40_000).Draw(t, "day"), 0, 0, 0, 0, time.UTC)),
				Mileage:    models.Mileage(rapid.IntRange(1, 999_999).Draw(t, "mileage")),
				Liters:     models.Liters(thousandths(models.Liters(0).Range()).Draw(t, "liters")) / 1000,
				TotalCost:  models.Money(thousandths(models.Money(0).Range()).Draw(t, "cost")) / 1000,
			},
		}}
	}), 1, 20).Draw(t, "entries")
}

// savedAgain is our CSV as a spreadsheet with semicolons saves it, after each row went through change.
func savedAgain(t *rapid.T, file string, change func(line string, cells []string) []string) string {
	var saved strings.Builder
	out := csv.NewWriter(&saved)
	out.Comma = ';'
	for line := range strings.Lines(strings.TrimPrefix(file, "\ufeff")) {
		cells, err := csv.NewReader(strings.NewReader(line)).Read()
		if err != nil || out.Write(change(strings.TrimSpace(line), cells)) != nil {
			t.Fatalf("cannot save %q: %v", line, err)
		}
	}
	out.Flush()
	return saved.String()
}

func TestExportThenImportChangesNothing(t *testing.T) {
	inGerman := func(_ string, cells []string) []string {
		if day, err := time.Parse(time.DateOnly, cells[0]); err == nil {
			cells[0] = day.Format("02.01.2006")
		}
		return append(cells[:3], strings.ReplaceAll(cells[3], ".", ","), strings.ReplaceAll(cells[4], ".", ","))
	}
	inOneColumn := func(line string, _ []string) []string { return []string{line} }
	for name, form := range map[string]struct {
		format models.FileFormat
		change func(string, []string) []string
	}{
		"csv": {format: models.CSV}, "xlsx": {format: models.XLSX},
		"saved in German": {models.CSV, inGerman}, "saved in one column": {models.CSV, inOneColumn},
	} {
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) {
			account := models.Settings{
				Currency:      models.Currency(rapid.SampledFrom(models.Currency("").Choices()).Draw(t, "currency")),
				DistanceUnits: rapid.SampledFrom([]models.DistanceUnits{models.Kilometers, models.Miles}).Draw(t, "unit"),
			}
			entries := drawEntries(t)
			var exported strings.Builder
			if err := fuellog.Write(&exported, form.format, account, entries); err != nil {
				t.Fatal(err)
			}
			file := exported.String()
			if form.change != nil {
				file = savedAgain(t, file, form.change)
			}
			var want []fuellog.Fill
			for i, e := range entries {
				if e.Car == entries[0].Car {
					want = append(want, fuellog.Fill{Line: i + 2, ExpenseValues: e.ExpenseValues})
				}
			}
			log, err := fuellog.Read([]byte(file), account, hints{Vehicle: entries[0].Car})
			if diff := cmp.Diff(want, log.Fills); err != nil || diff != "" || log.Format != "qauto" || log.Problems != nil {
				t.Fatalf("got %v, %s, %v (-want +got):\n%s", err, log.Format, log.Problems, diff)
			}
		}))
	}
}

func TestCSVExport(t *testing.T) {
	entries := history(2)
	entries[0].Car, entries[1].Car = "=1+1", "Ford, \"x\";@y"
	want := "\ufeffDate,Car,Odometer (km),Volume (litres),Total cost (UAH)\r\n" +
		"1995-03-01,'=1+1,1000,7.125,400.5\r\n1995-03-02,\"Ford, \"\"x\"\";'@y\",1090,7.126,400.51\r\n"
	if diff := cmp.Diff(want, written(t, models.CSV, entries)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestXLSXExport(t *testing.T) {
	entries := history(1)
	entries[0].Car = "=1+1"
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
	entries := history(len(awkwardCars()))
	for i, car := range awkwardCars() {
		entries[i].Car = car
	}
	entries[0].ReportedAt, entries[1].ReportedAt = "1899-01-01", "1900-03-01"
	file := written(t, models.XLSX, entries)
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
			{Type: "inlineStr", Text: strings.ReplaceAll(e.Car, "_x", "_x005F_x")}, // or Excel would read _x0041_ as A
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
		t.Run(string(format), readCase{file: written(t, format, nil), format: "qauto"}.check)
	}
}

func TestUnknownFormat(t *testing.T) {
	if err := fuellog.Write(&bytes.Buffer{}, "pdf", metricAccount(), nil); !models.HasCode(err, models.InvalidInput) {
		t.Errorf("got %v", err)
	}
}
