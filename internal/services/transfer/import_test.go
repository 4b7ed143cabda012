package transfer

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"qauto-mcp/internal/logfile"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/qauto"
)

func values(day models.Date, reading models.Mileage, liters models.Liters) models.ExpenseValues {
	return models.ExpenseValues{ReportedAt: "2025-03-" + day, Mileage: reading, Liters: liters, TotalCost: 60}
}

// outcome has the lines of a file, which count from 1.
type outcome struct {
	Added, Refused []int
	Present        int
}

func TestEveryRowIsAddedPresentOrRefused(t *testing.T) {
	type rows = []models.ExpenseValues
	first, second, third := values("01", 1000, 40), values("08", 1500, 40), values("15", 2000, 40)
	for name, test := range map[string]struct {
		file, stored rows
		format       string
		initial      models.Mileage
		want         outcome
	}{
		"newest first":              {file: rows{third, second, first}, want: outcome{Added: []int{3, 2, 1}}},
		"a line twice":              {file: rows{first, first, second}, want: outcome{Added: []int{1, 3}, Present: 1}},
		"one reading, two amounts":  {file: rows{first, values("01", 1000, 5)}, want: outcome{Added: []int{1}, Refused: []int{2}}},
		"partly stored":             {file: rows{first, second, third}, stored: rows{second}, want: outcome{Added: []int{1, 3}, Present: 1}},
		"stored with other amounts": {file: rows{values("01", 1000, 41)}, stored: rows{first}, want: outcome{Present: 1}},
		"against the stored order":  {file: rows{values("09", 1400, 40)}, stored: rows{second}, want: outcome{Refused: []int{1}}},
		"in the future":             {file: rows{first, values("31", 1500, 40)}, want: outcome{Added: []int{1}, Refused: []int{2}}},
		"one reading too high":      {file: rows{first, values("05", 12_000, 40), second, third}, want: outcome{Added: []int{1, 3, 4}, Refused: []int{2}}},
		"one reading too low":       {file: rows{first, second, values("10", 170, 40), third}, want: outcome{Added: []int{1, 2, 4}, Refused: []int{3}}},
		"a reading copied down":     {file: rows{first, values("08", 1000, 40)}, want: outcome{Added: []int{1}, Refused: []int{2}}},
		"a digit too many, last":    {file: rows{first, second, values("15", 20_000, 40)}, want: outcome{Added: []int{1, 2}, Refused: []int{3}}},
		"the same in our own export": {
			file: rows{first, second, values("15", 20_000, 40)}, format: logfile.OwnFormat, want: outcome{Added: []int{1, 2, 3}},
		},
		"below the start of a hosted car": {file: rows{first, second, third}, initial: 1500, want: outcome{Added: []int{3}, Refused: []int{1, 2}}},
	} {
		file := logfile.Log{Format: test.format}
		for i, row := range test.file {
			file.Fills = append(file.Fills, logfile.Fill{Source: logfile.Source{Line: i + 1}, Expense: models.Expense{ExpenseValues: row}})
		}
		var has stored
		for i, row := range test.stored {
			has.fills = append(has.fills, models.Expense{ID: models.ID(i + 1), ExpenseValues: row})
		}
		// A client that has seen no extension is one of hosted QAuto.
		plan := planner{api: qauto.New(qauto.Options{}), file: file, today: "2025-03-30"}.plan(models.Car{ID: 1, InitialMileage: test.initial}, has)

		summary := plan.summary()
		got := outcome{Present: summary.AlreadyPresent}
		for _, row := range plan.add {
			got.Added = append(got.Added, row.Line)
		}
		for _, problem := range summary.Problems {
			got.Refused = append(got.Refused, problem.Line)
		}
		if diff := cmp.Diff(test.want, got); diff != "" || summary.Rows != len(test.file) {
			t.Errorf("%s: %d rows (-want +got)\n%s", name, summary.Rows, diff)
		}
	}
}

func TestARepeatedLineGivesItsDetails(t *testing.T) {
	bare := models.Expense{ExpenseValues: values("01", 1000, 40)}
	detailed := bare
	detailed.Full, detailed.Note = models.No, "in a hurry"
	file := logfile.Log{Fills: []logfile.Fill{{Source: logfile.Source{Line: 1}, Expense: bare}, {Source: logfile.Source{Line: 2}, Expense: detailed}}}

	plan := logbookPlanner(file).plan(models.Car{ID: 1}, stored{})
	if len(plan.add) != 1 || plan.add[0].Expense != detailed {
		t.Errorf("got %+v", plan.add)
	}
}

func TestAReminderWithOtherLimitsIsNamed(t *testing.T) {
	every := func(title string, months models.Months) models.RunningReminder {
		return models.RunningReminder{ReminderRule: models.ReminderRule{Title: title, Schedule: models.Schedule{EveryMonths: months}}}
	}
	file := logfile.Log{Reminders: []models.RunningReminder{every("Oil", 6), every("Tyres", 6), every("Tax", 12)}}
	has := stored{reminders: []models.RunningReminder{every("Oil", 12), every("Tyres", 6)}}

	result := logbookPlanner(file).plan(models.Car{ID: 1}, has).result()
	want := []string{`These reminders have other limits in the file, and stay as they are: "Oil".`}
	if diff := cmp.Diff(want, result.Notes); diff != "" || result.Reminders != 1 {
		t.Errorf("%d new reminders (-want +got)\n%s", result.Reminders, diff)
	}
}

func logbookPlanner(file logfile.Log) planner {
	return planner{api: qauto.New(qauto.Options{}), account: logfile.Account{Logbook: true}, file: file, today: "2025-03-30"}
}

func TestTheConsumptionComesWithItsMargin(t *testing.T) {
	var file logfile.Log
	for i, day := range []models.Date{"01", "08", "15"} {
		fill := models.Expense{ExpenseValues: values(day, models.Mileage(1000+500*i), 40)}
		file.Fills = append(file.Fills, logfile.Fill{Source: logfile.Source{Line: i + 1}, Expense: fill})
	}
	planner := logbookPlanner(file)
	planner.account.DistanceUnits = models.Kilometers

	const want = "With this log the car uses an estimated 8.0 ± 4.0 L/100 km."
	if got := planner.plan(models.Car{ID: 1}, stored{}).result().Consumption; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
