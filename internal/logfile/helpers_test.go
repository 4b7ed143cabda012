package logfile_test

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"qauto-mcp/internal/logfile"
	"qauto-mcp/internal/models"
)

// metricAccount is one on QAuto, which has no logbook.
func metricAccount() logfile.Account {
	return logfile.Account{Settings: models.Settings{Currency: "uah", DistanceUnits: models.Kilometers}}
}

func logbookAccount() logfile.Account {
	return logfile.Account{Settings: metricAccount().Settings, Logbook: true}
}

// The fills of the samples in testdata, oldest first.
const (
	firstFill    = "2025-03-01 50000 40 2200"
	secondFill   = "2025-03-10 50300 10 560"
	thirdFill    = "2025-03-20 50600 32 1840"
	metricFills  = firstFill + "; " + secondFill + "; " + thirdFill
	withoutTopUp = firstFill + "; " + thirdFill
	usFills      = "2025-03-01 16093 37.85 35; 2025-03-14 16576 45.42 42"
)

func sample(t testing.TB, format string) string {
	t.Helper()
	content, err := os.ReadFile("testdata/" + format + ".csv")
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(content), "\r\n", "\n")
}

// edit replaces each text, which must be there, with the one after it.
func edit(t testing.TB, text string, pairs ...string) string {
	t.Helper()
	for pair := range slices.Chunk(pairs, 2) {
		if !strings.Contains(text, pair[0]) {
			t.Fatalf("no %q to replace", pair[0])
		}
		text = strings.ReplaceAll(text, pair[0], pair[1])
	}
	return text
}

// zipOf packs pairs of a name and a content.
func zipOf(t testing.TB, pairs ...string) string {
	t.Helper()
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for pair := range slices.Chunk(pairs, 2) {
		file, err := archive.Create(pair[0])
		must(t, err)
		_, err = file.Write([]byte(pair[1]))
		must(t, err)
	}
	must(t, archive.Close())
	return packed.String()
}

func must(t testing.TB, errs ...error) {
	t.Helper()
	for _, err := range errs {
		if err != nil {
			t.Fatal(err)
		}
	}
}

// readCase is a file and all that reading it must give.
type readCase struct {
	name, file     string
	miles, logbook bool
	currency       models.Currency
	fuel           models.Fuel
	hints          models.FileHints

	format  string             // not checked if empty
	columns models.ColumnRoles // not checked if empty
	// fills and costs are as describeFill and describeCost write them. Costs are checked only with the logbook.
	fills, costs string
	notFuel      int
	// namesCurrency is not checked if empty.
	namesCurrency string
	// problems has the reason for each refused line.
	problems reasons
	// note must be among the log's notes or warnings, and warning among its warnings.
	note, warning logfile.Note
	// asks must be among the questions. err is any other error.
	asks logfile.Question
	err  error
}

func run(t *testing.T, cases []readCase) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.name, c.check)
	}
}

// runInLogbook reads each case for an account that has the logbook.
func runInLogbook(t *testing.T, cases []readCase) {
	t.Helper()
	for _, c := range cases {
		c.logbook = true
		t.Run(c.name, c.check)
	}
}

func (c readCase) read() (logfile.Log, error) {
	account := metricAccount()
	account.Logbook, account.Currency = c.logbook, cmp.Or(c.currency, account.Currency)
	account.Fuel = c.fuel
	if c.miles {
		account.DistanceUnits = models.Miles
	}
	return logfile.Read([]byte(c.file), account, c.hints)
}

// questions fails unless reading the file gives some.
func (c readCase) questions(t *testing.T) logfile.QuestionsError {
	t.Helper()
	log, err := c.read()
	open, asked := errors.AsType[logfile.QuestionsError](err)
	if !asked {
		t.Fatalf("got %v and %+v, want questions", err, log)
	}
	return open
}

func (c readCase) check(t *testing.T) {
	if c.asks != nil {
		mustHave(t, c.questions(t).Questions, c.asks)
		return
	}
	log, err := c.read()
	if !reflect.DeepEqual(err, c.err) {
		t.Fatalf("got the error %#v, want %#v", err, c.err)
	}
	if err != nil {
		return
	}
	c.checkRecords(t, log)
	problems := reasons{}
	for _, p := range slices.Concat(log.Problems, log.CostProblems) {
		problems[p.Line] = p.Reason
	}
	if len(log.Problems)+len(log.CostProblems) != len(c.problems) || !maps.Equal(problems, c.problems) {
		t.Errorf("problems\n got: %#v\nwant: %#v", problems, c.problems)
	}
	if c.note != nil {
		mustHave(t, slices.Concat(log.Notes, log.Warnings), c.note)
	}
	if c.warning != nil {
		mustHave(t, log.Warnings, c.warning)
	}
}

func mustHave[T any](t *testing.T, got []T, want T) {
	t.Helper()
	if !slices.ContainsFunc(got, func(one T) bool { return reflect.DeepEqual(one, want) }) {
		t.Errorf("got %#v, which lacks %#v", got, want)
	}
}

func (c readCase) checkRecords(t *testing.T, log logfile.Log) {
	var fills, costs []string
	for _, f := range log.Fills {
		fills = append(fills, describeFill(f.Expense))
	}
	for _, cost := range log.Costs {
		costs = append(costs, describeCost(cost.Cost))
	}
	slices.Sort(fills)
	slices.Sort(costs)
	if got := strings.Join(fills, "; "); got != c.fills {
		t.Errorf("fills\n got: %s\nwant: %s", got, c.fills)
	}
	if got := strings.Join(costs, "; "); got != c.costs && c.logbook {
		t.Errorf("costs\n got: %s\nwant: %s", got, c.costs)
	}
	if c.columns != "" && log.Columns != c.columns {
		t.Errorf("got columns %s, want %s", log.Columns, c.columns)
	}
	if c.namesCurrency != "" && log.Currency != c.namesCurrency {
		t.Errorf("the currency is %q, want %s", log.Currency, c.namesCurrency)
	}
	if c.format != "" && log.Format != c.format || log.NotFuel != c.notFuel {
		t.Errorf("got format %s and %d not fuel, want %s and %d", log.Format, log.NotFuel, c.format, c.notFuel)
	}
}

// describeFill gives the four values, and then the details that are set.
func describeFill(f models.Expense) string {
	flags := map[models.Flag]string{models.Yes: "full", models.No: "partial"}[f.Full]
	if f.MissedBefore {
		flags += " missed"
	}
	return oneLine(f.ReportedAt, f.Mileage, f.Liters, f.TotalCost, flags, f.Fuel, unlessZero(f.Quantity, "%v"),
		f.Unit, unlessZero(f.Station, "@%s"), unlessZero(f.Note, "%q"), unlessZero(f.ForeignBill, "%v"))
}

func describeCost(c models.Cost) string {
	return oneLine(c.Date, c.Mileage, c.Category, c.Amount, c.Title,
		unlessZero(c.Place, "@%s"), unlessZero(c.Note, "%q"), unlessZero(c.ForeignBill, "%v"))
}

func oneLine(values ...any) string { return strings.Join(strings.Fields(fmt.Sprintln(values...)), " ") }

func unlessZero[T comparable](value T, format string) string {
	var zero T
	if value == zero {
		return ""
	}
	return fmt.Sprintf(format, value)
}

type (
	hints   = models.FileHints
	reasons = map[int]logfile.Reason
)

// asText is how pasted text is read. One or two letters above ASCII are too few for UTF-8 to be detected.
var asText = hints{Encoding: "utf-8"}

var (
	noDate     = logfile.Missing{Field: logfile.DateField}
	noOdometer = logfile.Missing{Field: logfile.OdometerField}
	noVolume   = logfile.Missing{Field: logfile.VolumeField}
	noTotal    = logfile.Missing{Field: logfile.TotalField}
)

func inRows(fact logfile.RowFact, count, firstLine int) logfile.InRows {
	return logfile.InRows{Fact: fact, Count: count, FirstLine: firstLine}
}

func whichColumns(fields ...logfile.Field) logfile.WhichColumns {
	return logfile.WhichColumns{Fields: fields}
}

// plain is a sheet with these rows, separated by semicolons.
func plain(rows ...string) string {
	return "Date;Odometer;Liters;Cost\n" + strings.Join(rows, "\n") + "\n"
}

// under is the three metric fills under a header for date, reading, volume and total.
func under(header string) string {
	return header + "\n2025-03-01;50000;40;2200\n2025-03-10;50300;10;560\n2025-03-20;50600;32;1840\n"
}
