package wording_test

import (
	"errors"
	"testing"

	"github.com/google/go-cmp/cmp"

	"qauto-mcp/internal/logbook"
	"qauto-mcp/internal/logbook/economy"
	"qauto-mcp/internal/logfile"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/testkit/sample"
	"qauto-mcp/internal/wording"
)

func TestAnImportSaysWhatItDoes(t *testing.T) {
	car, fills := models.Car{Brand: "BMW", Model: "X5"}, sample.Monthly(models.Car{}, "1000/40 1500/40 2000/40")
	plan := &logbook.ImportPlan{Car: car, DifferingReminders: []string{"Oil"}}
	for _, fill := range fills {
		plan.NewFills = append(plan.NewFills, logbook.Row{FillRow: models.FillRow{Expense: fill}})
	}
	report := economy.Report([]models.Car{car}, fills, sample.InKm, models.ReportOptions{}).Cars[0]

	data, message := wording.Imports{{Plan: plan, Report: report, Settings: sample.InKm, Before: sample.InKm}}.Reply()
	const uses = "With this log the car uses an estimated 8.0 ± 4.0 L/100 km."
	if diff := cmp.Diff([]string{
		"Preview, nothing written: apply would add 3 fills to a new BMW X5. " + uses,
		"The import makes a new car, BMW X5, starting at 999 on 2025-01-10, just before its oldest fill.",
		uses,
		`These reminders have other limits in the file, and stay as they are: "Oil".`,
	}, append([]string{message}, data.Notes...)); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

func TestARefusedRowIsQuotedFromTheFile(t *testing.T) {
	source := models.Source{Line: 7, WrittenDate: "9/3/25", WrittenReading: "1,400"}
	earlier := models.FillRow{Source: models.Source{Line: 2, WrittenDate: "8/3/25", WrittenReading: "1,500"}}
	stored := models.FillRow{Expense: sample.Monthly(sample.Audi, "90000/40")[0]}
	for _, test := range []struct {
		reason error
		other  models.FillRow
		start  string
	}{
		{logbook.InFuture{Today: "2025-03-01"}, models.FillRow{}, "The date 9/3/25 is in the future: today is 2025-03-01."},
		{logbook.RowsClash{}, earlier, "Line 2 has the same date and reading with other amounts, and two such"},
		{logbook.OutOfOrder{}, earlier, "The reading 1,400 on 9/3/25 is out of order with 1,500 on 8/3/25, in line 2."},
		{logbook.OutOfOrder{}, models.FillRow{}, "The reading 1,400 on 9/3/25 is out of order with the rows around it."},
		{logbook.Jump{}, stored, "The reading 1,400 is implausibly far from the nearest one, 90000 km on 2025-01-10,"},
		{logbook.BelowStart{Car: sample.Audi}, stored, "The reading 1,400 is not above the car's initial mileage, 10 km"},
		{models.Errorf(models.Refused, "QAuto said no."), models.FillRow{}, "QAuto said no."},
	} {
		row := logbook.RefusedRow{Source: source, Repeats: []int{9}, Reason: test.reason, Other: test.other}
		plan := &logbook.ImportPlan{RefusedFills: []logbook.RefusedRow{row}}
		data, _ := wording.Imports{{Plan: plan, Settings: sample.InKm}}.Reply()
		if data.Rows != 2 || len(data.Problems) != 2 || data.Problems[1].Line != 9 {
			t.Fatalf("a row and its repeat became %+v", data)
		}
		expectReportText(t, data.Problems[1].Reason, test.start)
	}
}

func TestAnImportAsksOfTheCarAndTheFileAtOnce(t *testing.T) {
	const gallons = "Date,Odometer (km),Gallons,Cost\n2025-03-01,1000,9,30"
	_, ofFile := logfile.Read([]byte(gallons), logfile.Account{Settings: sample.InKm}, models.FileHints{})
	got := models.AsError(wording.ImportError(errors.Join(models.Errorf(models.NotFound, "Which car?"), ofFile), ""))
	if want := wording.FileError(ofFile).Error() + " Which car?"; got.Code != models.Ambiguous || got.Message != want {
		t.Errorf("got %+v, want %q", got, want)
	}
}

func TestExport(t *testing.T) {
	const fill, cost, reminder = models.FillKind, models.CostKind, models.ReminderKind
	if diff := cmp.Diff([]string{
		"Wrote 2 fills and 1 reminder to a.xlsx.",
		"Exported 0 costs as CSV text.",
		"Exported 1 fill as CSV text.",
		"Exported 1 fill as CSV text. It does not hold the 3 costs: " +
			"set records to costs, or export as XLSX, which holds all.",
	}, []string{
		wording.Export("a.xlsx", false, models.Counts{fill: 2, cost: 0, reminder: 1}, nil),
		wording.Export("", false, models.Counts{cost: 0}, nil),
		wording.Export("", false, models.Counts{fill: 1}, models.Counts{cost: 0, reminder: 0}),
		wording.Export("", false, models.Counts{fill: 1}, models.Counts{cost: 3, reminder: 0}),
	}); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}
