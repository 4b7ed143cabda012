package logfile_test

import (
	"encoding/csv"
	"errors"
	"flag"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/xuri/excelize/v2"
	"pgregory.net/rapid"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/logfile"
	"qauto-mcp/internal/models"
)

// TestMain fixes rapid's seed, and keeps its runs short. -rapid.seed=0 draws a new seed.
func TestMain(m *testing.M) {
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "40")); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

// drawer draws the values of an account's records.
type drawer struct{ *rapid.T }

func oneOf[T any](d drawer, values ...T) T { return rapid.SampledFrom(values).Draw(d.T, "choice") }

func (d drawer) between(least, most int) int { return rapid.IntRange(least, most).Draw(d.T, "number") }

func (d drawer) thousandths(r models.Range) float64 {
	return float64(oneOf(d, d.between(int(r.Min*1000), int(r.Max*1000)), 1234, 12345, 123456, 1000)) / 1000
}

func (d drawer) day() models.Date {
	return models.DateOf(time.Date(1950, 1, d.between(1, 40_000), 0, 0, 0, 0, time.UTC))
}

func (d drawer) text() string {
	return oneOf(d, append(awkwardCars(), "", "", "Date", "Oil", "''-1", "## Log", "Заміна оливи", "12.5")...)
}

func (d drawer) note() models.Note {
	return models.Note(oneOf(d, d.text(), "a\n- b\n\n\"c\",", "x,y,z,\n1,2,3,4,5,6,7,8,9,10,", strings.Repeat("ї", 2000)))
}

func (d drawer) bill() models.ForeignBill {
	return oneOf(d, models.ForeignBill{}, models.ForeignBill{
		Paid: models.Amount(d.thousandths(models.Money(0).Range())), Currency: "czk",
		Rate: oneOf[models.Rate](d, 1.234, 0.0000421, 1),
	})
}

func (d drawer) fill(logbook bool) models.Expense {
	fill := models.Expense{CarID: models.ID(d.between(0, 2)), ExpenseValues: models.ExpenseValues{
		ReportedAt: d.day(), Mileage: models.Mileage(d.between(1, 999_999)),
		Liters:    models.Liters(d.thousandths(models.Liters(0).Range())),
		TotalCost: models.Money(d.thousandths(models.Money(0).Range())),
	}}
	if !logbook {
		return fill
	}
	fill.Mileage, fill.TotalCost = oneOf(d, fill.Mileage, 0), oneOf(d, fill.TotalCost, 0)
	fill.ExpenseDetails = models.ExpenseDetails{
		Full: oneOf(d, 0, models.Yes, models.No), MissedBefore: oneOf(d, false, true),
		Fuel:    models.Fuel(oneOf(d, append(fill.Fuel.Choices(), "")...)),
		Station: d.text(), Note: d.note(), ForeignBill: d.bill(),
	}
	switch fill.Unit = fill.Fuel.Unit(); {
	case fill.Unit != models.Liter:
		fill.Quantity, fill.Liters, fill.UnitPrice = models.Quantity(fill.Liters), 0, oneOf[models.UnitPrice](d, 0, 4.32)
	case oneOf(d, false, true):
		fill.Quantity, fill.Unit, fill.Liters, fill.UnitPrice = 11.2, models.USGallon, 42.397, 3.459
	default:
		fill.Unit = ""
	}
	return fill
}

func (d drawer) garage(logbook bool) logfile.Garage {
	names := rapid.Permutation(awkwardCars()).Draw(d.T, "cars")
	garage := logfile.Garage{Names: map[models.ID]string{0: names[0], 1: names[1], 2: names[2]}}
	for range d.between(1, 12) {
		garage.Fills = append(garage.Fills, d.fill(logbook))
	}
	if !logbook {
		return garage
	}
	for id := range models.ID(3) {
		details := models.CarDetails{
			Nickname: d.text(), Plate: d.text(), Year: oneOf[models.Year](d, 0, 1999), Fuel: oneOf(d, "", models.LPG),
			FillsToFull: oneOf(d, false, true), SoldOn: oneOf(d, "", d.day()),
		}
		garage.Cars = append(garage.Cars, models.Car{
			ID: id, Brand: "ЗАЗ", Model: names[id], Mileage: models.Mileage(d.between(0, 999_999)), CarDetails: details,
		})
	}
	for range d.between(0, 6) {
		garage.Costs = append(garage.Costs, models.Cost{
			CarID: models.ID(d.between(0, 2)), Date: d.day(), Category: models.Category(oneOf(d, models.Other.Choices()...)),
			Amount:  models.Amount(oneOf(d, 0, d.thousandths(models.Range{Max: 1e8}))),
			Mileage: models.Mileage(d.between(0, 999_999)),
			Title:   d.text(), Place: d.text(), Note: d.note(), ForeignBill: d.bill(),
			Jobs: models.JobsOf(d.text(), d.text()),
		})
		if cost := &garage.Costs[len(garage.Costs)-1]; cost.Category != models.Sale && oneOf(d, false, true) {
			cost.Amount, cost.Paid = -cost.Amount, -cost.Paid
		}
	}
	for range d.between(0, 3) {
		schedule := models.Schedule{
			EveryDistance: oneOf[models.Interval](d, 0, 10_000), EveryMonths: models.Months(d.between(1, 240)),
			DueMileage: oneOf[models.Mileage](d, 0, 45_717), DueDate: oneOf(d, "", d.day()),
		}
		garage.Reminders = append(garage.Reminders, models.RunningReminder{
			ReminderRule: models.ReminderRule{
				CarID: models.ID(d.between(0, 2)), Title: oneOf(d, awkwardCars()...), Schedule: schedule,
			},
			Since: models.Moment{Date: d.day(), Mileage: models.Mileage(d.between(0, 999_999))},
			Done:  oneOf(d, false, true),
		})
	}
	return garage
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
		format  models.FileFormat
		records models.Records
		logbook bool
		change  func(string, []string) []string
	}{
		"csv": {format: models.CSV}, "xlsx": {format: models.XLSX},
		"saved in German":     {format: models.CSV, change: inGerman},
		"saved in one column": {format: models.CSV, change: inOneColumn},
		"logbook's fills":     {format: models.CSV, logbook: true},
		"logbook's costs":     {format: models.CSV, records: models.CostRecords, logbook: true},
		"whole logbook":       {format: models.XLSX, logbook: true},
	} {
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) {
			d := drawer{t}
			account := logfile.Account{Logbook: form.logbook, Settings: models.Settings{
				Currency:      oneOf[models.Currency](d, "usd", "eur", "gbp", "uah", "pln", "kes", "all"),
				DistanceUnits: oneOf(d, models.Kilometers, models.Miles),
			}}
			garage := d.garage(form.logbook)
			var exported strings.Builder
			if err := logfile.Write(&exported, form.format, form.records, account, garage); err != nil {
				t.Fatal(err)
			}
			file := exported.String()
			if form.change != nil {
				file = savedAgain(t, file, form.change)
			}
			car := garage.Fills[0].CarID
			if form.records == models.CostRecords && garage.Costs != nil {
				car = garage.Costs[0].CarID
			}
			log, err := logfile.Read([]byte(file), account, hints{Vehicle: garage.Names[car]})
			log.Warnings = slices.DeleteFunc(log.Warnings, func(note logfile.Note) bool {
				_, namesOtherCars := note.(logfile.OtherVehicles)
				return namesOtherCars
			})
			isClean := log.Problems == nil && log.CostProblems == nil && len(log.Warnings) == 0
			if err != nil || log.Format != logfile.OwnFormat || !isClean {
				t.Fatalf("got %v, %s, %v, %v, %v", err, log.Format, log.Problems, log.CostProblems, log.Warnings)
			}
			want := partOf(garage, car, form.format, form.records)
			got := recordsOf(log, form.format == models.XLSX && form.logbook)
			if diff := cmp.Diff(want, got, cmpopts.IgnoreTypes(models.ID(0)), cmpopts.EquateEmpty()); diff != "" {
				t.Fatalf("(-want +got):\n%s", diff)
			}
		}))
	}
}

// partOf is what one file holds of one car.
func partOf(garage logfile.Garage, car models.ID, format models.FileFormat, records models.Records) logfile.Garage {
	var part logfile.Garage
	if records != models.CostRecords {
		part.Fills = lists.Filter(garage.Fills, func(fill models.Expense) bool { return fill.CarID == car })
	}
	if records == models.CostRecords || format == models.XLSX {
		part.Costs = lists.Filter(garage.Costs, func(cost models.Cost) bool { return cost.CarID == car })
	}
	if format == models.XLSX {
		part.Reminders = lists.Filter(garage.Reminders, func(r models.RunningReminder) bool { return r.CarID == car })
		part.Cars = lists.Filter(garage.Cars, func(c models.Car) bool { return c.ID == car })
	}
	return part
}

func recordsOf(log logfile.Log, withCar bool) logfile.Garage {
	read := logfile.Garage{Reminders: log.Reminders}
	for _, fill := range log.Fills {
		read.Fills = append(read.Fills, fill.Expense)
	}
	for _, cost := range log.Costs {
		read.Costs = append(read.Costs, cost.Cost)
	}
	if withCar {
		read.Cars = []models.Car{log.Car}
	}
	return read
}

func TestTextNeverBecomesAFormula(t *testing.T) {
	account := logbookAccount()
	for _, text := range []string{"=1+1", "+1", "-1", "@A1", "a;=1", "a\n=1", "a\t=1"} {
		garage := history(1)
		garage.Fills[0].Station, garage.Fills[0].Note = text, models.Note(text)
		var file, workbook strings.Builder
		must(t, logfile.Write(&file, models.CSV, "", account, garage),
			logfile.Write(&workbook, models.XLSX, "", account, garage))
		if regexp.MustCompile(`[,;\t\n]"?[=+\-@]`).MatchString(file.String()) {
			t.Errorf("a cell of the CSV starts a formula: %q", file.String())
		}
		book, err := excelize.OpenReader(strings.NewReader(workbook.String()))
		must(t, err)
		rows, errRows := book.GetRows("Fills")
		formula, errFormula := book.GetCellFormula("Fills", "J2")
		must(t, errRows, errFormula, book.Close())
		if formula != "" || !slices.Equal(rows[1][8:10], []string{text, text}) {
			t.Errorf("%q became %q, with the formula %q", text, rows[1], formula)
		}
	}
}
