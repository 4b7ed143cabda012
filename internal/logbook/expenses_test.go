package logbook

import (
	"errors"
	"flag"
	"reflect"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"qauto-mcp/internal/models"
)

var (
	// It is still today everywhere on earth.
	morning = today.Time().Add(8 * time.Hour)
	rules   = Rules{Today: TodayAt(morning, "")}
	history = []models.Expense{fill("2025-03-01", 20_000), fill("2025-03-10", 20_500), fill("2025-03-20", 20_501)}
)

// TestMain fixes the seed; -rapid.seed chooses another.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

func fill(day models.Date, reading models.Mileage) models.Expense {
	values := models.ExpenseValues{ReportedAt: day, Mileage: reading, Liters: 40, TotalCost: 60}
	return models.Expense{ExpenseValues: values}
}

func of(fuel models.Fuel, fill models.Expense) models.Expense {
	fill.Fuel = fuel
	return fill
}

func sameType(a, b any) bool { return reflect.TypeOf(a) == reflect.TypeOf(b) }

func TestWhichNewFillsALogTakes(t *testing.T) {
	car := models.Car{InitialMileage: 19_000, Mileage: 20_501, CarCreatedAt: "2025-01-01T00:00:00.000Z"}
	car.UpdatedMileageAt, car.Fuel = car.CarCreatedAt, models.Petrol
	others := append(slices.Clone(history), fill("2025-03-25", 0))
	for _, test := range []struct {
		tried          models.Expense
		logbook, qauto error
	}{
		{fill("2025-02-01", 19_999), nil, nil},
		{fill("2025-03-05", 20_001), nil, nil},
		{fill("2025-03-10", 20_400), nil, nil}, // those of one day may come in any order
		{fill(today, 30_501), nil, nil},
		{fill("2025-02-01", 20_000), OutOfOrder{}, OutOfOrder{}},
		{fill("2025-03-05", 20_500), OutOfOrder{}, OutOfOrder{}},
		{fill("2025-03-10", 20_500), OutOfOrder{}, OutOfOrder{}},
		{fill("2025-03-15", 20_501), OutOfOrder{}, OutOfOrder{}},
		{fill("2025-04-01", 20_501), OutOfOrder{}, OutOfOrder{}},
		{of(models.Petrol, fill("2025-03-10", 20_500)), OutOfOrder{}, OutOfOrder{}},
		{of(models.LPG, fill("2025-03-10", 20_500)), nil, OutOfOrder{}},
		{of(models.LPG, fill("2025-03-21", 20_500)), OutOfOrder{}, OutOfOrder{}},
		{fill("2025-02-01", 19_000), nil, BelowStart{}},
		{fill("2025-03-24", 0), nil, BelowStart{}},
		{of(models.Petrol, fill("2025-03-25", 0)), Repeat{}, BelowStart{}},
		{fill(today, 30_502), Jump{}, nil},
		{fill("2025-02-01", 1900), Jump{}, BelowStart{}},
		{fill(today.AddDays(1), 21_000), InFuture{}, InFuture{}},
		{fill("0025-03-01", 19_500), TooEarly{}, nil},
	} {
		for rules, want := range map[Rules]error{rules: test.logbook, QAutoRules(morning): test.qauto} {
			if got := rules.CheckFill(car, models.Expense{}, test.tried, others); !sameType(got, want) {
				t.Errorf("%+v, one tank %t: got %T, want %T", test.tried, rules.OneTank, got, want)
			}
		}
	}
}

func TestARefusedReadingComesWithThoseThatFit(t *testing.T) {
	for tried, want := range map[models.Expense]models.Range{
		fill("2025-02-01", 20_000): {Min: 1, Max: 19_999},
		fill("2025-03-05", 20_500): {Min: 20_001, Max: 20_499},
		fill("2025-03-15", 20_501): {Min: 20_501, Max: 20_500},
		fill("2025-04-01", 20_501): models.AtLeast(20_502),
	} {
		got, _ := errors.AsType[OutOfOrder](rules.CheckFill(models.Car{}, models.Expense{}, tried, history))
		if got.Fits() != want {
			t.Errorf("%+v: got %v, want %v", tried, got.Fits(), want)
		}
	}
}

func TestAFirstReadingIsJudgedByTheCars(t *testing.T) {
	car := models.Car{InitialMileage: 19_000, Mileage: 19_000, UpdatedMileageAt: "2025-01-01T00:00:00.000Z"}
	for _, test := range []struct {
		car   models.Car
		tried models.Expense
		want  error
	}{
		{car, fill("2025-04-01", 29_000), nil},
		{car, fill("2025-04-01", 190_000), Jump{Reading: 190_000, From: 19_000}},
		{car, fill("2025-04-01", 1_900), Jump{Reading: 1_900, From: 19_000}},
		{car, fill("2020-04-01", 1_900), nil},            // years earlier it can be true
		{models.Car{}, fill("2025-04-01", 190_000), nil}, // the car was added without a reading
	} {
		if err := rules.CheckFill(test.car, models.Expense{}, test.tried, nil); !errors.Is(err, test.want) {
			t.Errorf("%+v: got %#v", test.tried, err)
		}
		forced := Rules{Today: rules.Today, Force: true}
		if err := forced.CheckFill(test.car, models.Expense{}, test.tried, nil); err != nil {
			t.Errorf("%+v with force: got %#v", test.tried, err)
		}
	}
}

func TestACorrectionIsJudgedOnlyOnWhatItChanges(t *testing.T) {
	old := fill("0025-03-10", 900_000) // a plain request can store this
	old.ID = 7
	cheaper, higher := old, old
	cheaper.TotalCost--
	higher.Mileage++
	if err := rules.CheckFill(models.Car{}, old, cheaper, history); err != nil {
		t.Errorf("a new amount: got %#v", err)
	}
	if err := rules.CheckFill(models.Car{}, old, higher, history); !sameType(err, OutOfOrder{}) {
		t.Errorf("a new reading: got %#v", err)
	}
}

func TestOnlyARetryMayBeADayOff(t *testing.T) {
	others := append(slices.Clone(history), fill("2025-03-25", 0))
	otherAmount, otherNote := fill("2025-03-10", 20_500), fill("2025-03-25", 0)
	otherAmount.Liters++
	otherNote.Note = "evening"
	for tried, want := range map[models.Expense][2]bool{
		fill("2025-03-10", 20_500):                 {true, true},
		fill("2025-03-11", 20_500):                 {false, true},
		fill("2025-03-12", 20_500):                 {false, false},
		fill("2025-03-25", 0):                      {true, true},
		fill("2025-03-26", 0):                      {false, false},
		of(models.LPG, fill("2025-03-10", 20_500)): {false, false},
		otherAmount:                                {false, false},
		otherNote:                                  {false, false},
	} {
		_, repeats := FindRepeat(models.Car{}, tried, others)
		_, retries := FindRetry(models.Car{}, tried, "", others)
		if got := [2]bool{repeats, retries}; got != want {
			t.Errorf("%+v: got %v, want %v", tried, got, want)
		}
	}
}

// One fill at a time and many at once are two ways to the same rule.
func TestABatchIsInOrderIfEachOfItsFillsIs(t *testing.T) {
	forced := Rules{Today: rules.Today, Force: true}
	anyFill := rapid.Custom(func(t *rapid.T) models.Expense {
		day := today.AddDays(-rapid.IntRange(0, 4).Draw(t, "age"))
		fuel := rapid.SampledFrom([]models.Fuel{"", models.Petrol, models.LPG, models.AdBlue}).Draw(t, "fuel")
		return of(fuel, fill(day, models.Mileage(rapid.IntRange(1, 5).Draw(t, "reading"))))
	})
	rapid.Check(t, func(t *rapid.T) {
		var stored []models.Expense
		for _, tried := range rapid.SliceOfN(anyFill, 1, 12).Draw(t, "fills") {
			alone := forced.CheckFill(models.Car{}, models.Expense{}, tried, stored)
			inBatch := forced.CheckFills(models.Car{}, stored, []models.Expense{tried})
			if !sameType(alone, inBatch) {
				t.Fatalf("%+v after %+v: alone %T, in a batch %T", tried, stored, alone, inBatch)
			}
			if alone == nil {
				stored = append(stored, tried)
				slices.SortFunc(stored, models.OldestFirst)
			}
		}
	})
}

func TestABatchMayJumpOnlyOverALongTime(t *testing.T) {
	for added, want := range map[models.Expense]error{
		fill("2025-03-25", 30_501):  nil,
		fill("2025-03-25", 205_010): Jump{Reading: 205_010, From: 20_501, FromFill: true},
		fill("2026-03-01", 50_000):  nil,
		fill("2025-02-25", 2000):    Jump{Reading: 2000, From: 20_000, FromFill: true},
	} {
		if err := rules.CheckFills(models.Car{}, history, []models.Expense{added}); !errors.Is(err, want) {
			t.Errorf("%+v: got %#v", added, err)
		}
	}
}
