package logbook

import (
	"errors"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"qauto-mcp/internal/models"
)

type fillList = []models.Expense

// march is a fill of March 2025.
func march(day models.Date, reading models.Mileage) models.Expense {
	return fill("2025-03-"+day, reading)
}

func withLiters(liters models.Liters, fill models.Expense) models.Expense {
	fill.Liters = liters
	return fill
}

func at(station string, fill models.Expense) models.Expense {
	fill.Station = station
	return fill
}

// planImport numbers the lines of a file from 1, and gives the stored fills ids.
func planImport(rules Rules, car models.Car, file, stored fillList) *ImportPlan {
	in := Import{Rules: rules}
	for i, fill := range file {
		in.Fills = append(in.Fills, models.FillRow{Source: models.Source{Line: i + 1}, Expense: fill})
	}
	stored = slices.Clone(stored)
	for i := range stored {
		stored[i].ID = models.ID(101 + i)
	}
	return in.Plan(car, Stored{Fills: stored})
}

// verdicts has the lines of a file.
type verdicts struct {
	New     []int
	Present int
	// Refused names the type of each line's violation.
	Refused map[int]string
}

func verdictsOf(plan *ImportPlan) verdicts {
	got := verdicts{Present: plan.Summary().AlreadyPresent}
	for _, row := range plan.NewFills {
		got.New = append(got.New, row.Line)
	}
	for _, row := range plan.RefusedFills {
		if got.Refused == nil {
			got.Refused = map[int]string{}
		}
		for _, line := range append([]int{row.Line}, row.Repeats...) {
			got.Refused[line] = reflect.TypeOf(row.Reason).Name()
		}
	}
	return got
}

func TestEveryRowIsNewPresentOrRefused(t *testing.T) {
	type lines = []int
	type why = map[int]string
	a, b, c := march("01", 1000), march("08", 1500), march("15", 2000)
	lpg, typo := of(models.LPG, withLiters(9, b)), march("15", 20_000)
	for _, test := range []struct {
		name         string
		file, stored fillList
		want         verdicts
	}{
		{"newest first", fillList{c, b, a}, nil, verdicts{New: lines{3, 2, 1}}},
		{"a line twice", fillList{a, a, b}, nil, verdicts{New: lines{1, 3}, Present: 1}},
		{"twice with no reading", fillList{march("01", 0), march("01", 0)}, nil, verdicts{New: lines{1, 2}}},
		{"one reading, two amounts", fillList{a, withLiters(39, a)}, nil, verdicts{lines{1}, 0, why{2: "RowsClash"}}},
		{"a top-up", fillList{a, withLiters(5, a)}, nil, verdicts{New: lines{1, 2}}},
		{"a top-up of a stored fill", fillList{a, withLiters(5, a)}, fillList{a}, verdicts{New: lines{2}, Present: 1}},
		{"from a receipt too", fillList{withLiters(40.02, march("01", 0)), a}, nil, verdicts{New: lines{2}, Present: 1}},
		{"two receipts, one twin", fillList{march("01", 0), march("01", 0), a}, nil, verdicts{lines{2, 3}, 1, nil}},
		{"from two stations", fillList{at("A", march("01", 0)), at("B", a)}, nil, verdicts{New: lines{1, 2}}},
		{"a receipt of a stored fill", fillList{withLiters(40.02, march("01", 0))}, fillList{a}, verdicts{Present: 1}},
		{"one reading, two tanks", fillList{b, lpg}, nil, verdicts{New: lines{1, 2}}},
		{"partly stored", fillList{a, b, c}, fillList{b}, verdicts{New: lines{1, 3}, Present: 1}},
		{"stored with other amounts", fillList{withLiters(41, a)}, fillList{a}, verdicts{Present: 1}},
		{"stored with no reading", fillList{a}, fillList{march("01", 0)}, verdicts{Present: 1}},
		{"stored with no fuel", fillList{b, lpg}, fillList{withLiters(9, b)}, verdicts{New: lines{1}, Present: 1}},
		{"against the stored order", fillList{march("09", 1400)}, fillList{b}, verdicts{Refused: why{1: "OutOfOrder"}}},
		{"in the future", fillList{a, fill("2999-01-01", 1500)}, nil, verdicts{lines{1}, 0, why{2: "InFuture"}}},
		{"too high", fillList{a, march("05", 12_000), b, c}, nil, verdicts{lines{1, 3, 4}, 0, why{2: "OutOfOrder"}}},
		{"too low", fillList{a, b, march("10", 170), c}, nil, verdicts{lines{1, 2, 4}, 0, why{3: "OutOfOrder"}}},
		{"copied down", fillList{a, march("08", 1000)}, nil, verdicts{lines{1}, 0, why{2: "OutOfOrder"}}},
		{"a digit too many", fillList{a, b, typo, typo}, nil, verdicts{lines{1, 2}, 0, why{3: "Jump", 4: "Jump"}}},
		{"a digit too few", fillList{a}, fillList{typo}, verdicts{Refused: why{1: "Jump"}}},
		{"a long break", fillList{fill("2024-03-01", 1000), typo}, nil, verdicts{New: lines{1, 2}}},
	} {
		got := verdictsOf(planImport(rules, models.Car{ID: 1}, test.file, test.stored))
		if diff := cmp.Diff(test.want, got); diff != "" {
			t.Errorf("%s (-want +got)\n%s", test.name, diff)
		}
	}
}

func TestAnImportKeepsTheRulesThatItIsGiven(t *testing.T) {
	// It is already tomorrow in Kyiv.
	night := today.Time().Add(23 * time.Hour).In(time.FixedZone("Kyiv", 2*60*60))
	local := Rules{Today: TodayAt(night, ""), Force: true}
	hosted := Rules{Today: TodayOnQAuto(night), OneTank: true, FixedStart: true}
	file := fillList{march("01", 1000), march("08", 1500), march("15", 90_000), fill(today.AddDays(1), 90_500)}
	car := models.Car{ID: 1, InitialMileage: 1000}

	if diff := cmp.Diff(verdicts{New: []int{1, 2, 3, 4}}, verdictsOf(planImport(local, car, file, nil))); diff != "" {
		t.Errorf("the logbook, with force (-want +got)\n%s", diff)
	}
	plan := planImport(hosted, car, file, nil)
	want := verdicts{New: []int{2}, Refused: map[int]string{1: "BelowStart", 3: "Jump", 4: "InFuture"}}
	if diff := cmp.Diff(want, verdictsOf(plan)); diff != "" || plan.TooOld().Rows != 1 {
		t.Errorf("hosted QAuto, with %d rows too old (-want +got)\n%s", plan.TooOld().Rows, diff)
	}
}

func TestARefusedRowNamesTheOtherFill(t *testing.T) {
	file := fillList{march("01", 1000), march("02", 900), march("03", 1100), march("20", 1400)}
	refused := planImport(rules, models.Car{ID: 1}, file, fillList{march("10", 1500)}).RefusedFills
	if len(refused) != 2 || refused[0].Other.ID != 101 || refused[1].Other.Line != 1 {
		t.Errorf("got %+v", refused)
	}
}

func TestWhatAPlanAddsFitsTheLogAndIsHeldNextTime(t *testing.T) {
	anyFill := rapid.Custom(func(t *rapid.T) models.Expense {
		day := models.Date("2025-03-01").AddDays(rapid.IntRange(0, 5).Draw(t, "day"))
		reading := models.Mileage(100 * rapid.IntRange(0, 9).Draw(t, "reading"))
		return of(rapid.SampledFrom([]models.Fuel{models.Petrol, models.LPG}).Draw(t, "fuel"), fill(day, reading))
	})
	rapid.Check(t, func(t *rapid.T) {
		car, file := models.Car{ID: 1}, rapid.SliceOfN(anyFill, 0, 20).Draw(t, "file")
		plan := planImport(rules, car, file, nil)
		got, added := verdictsOf(plan), plan.AllFills(car.ID)
		if len(got.New)+got.Present+len(got.Refused) != len(file) {
			t.Fatalf("%d rows became %+v", len(file), got)
		}
		if err := rules.CheckFills(car, nil, added); err != nil {
			t.Fatalf("the garage would refuse %v: %#v", added, err)
		}
		if again := planImport(rules, car, file, added); again.HeldFills < len(added) {
			t.Fatalf("only %d of %d fills are found again", again.HeldFills, len(added))
		}
	})
}

func TestDetailsAreAddedAndNeverReplaced(t *testing.T) {
	bare := march("01", 1000)
	detailed, stored := bare, bare
	detailed.Full, detailed.Note, detailed.Station = models.No, "in a hurry", "Shell"
	stored.Station = "BP"

	plan := planImport(rules, models.Car{ID: 1}, fillList{bare, detailed}, nil)
	if len(plan.NewFills) != 1 || plan.NewFills[0].Expense != detailed {
		t.Errorf("from a repeated line: %+v", plan.NewFills)
	}

	want := detailed
	want.ID, want.Station = 101, "BP"
	detailed.ForeignBill = models.ForeignBill{Paid: 30, Currency: "gbp", Rate: 2}
	plan = planImport(rules, models.Car{ID: 1}, fillList{detailed}, fillList{stored})
	if diff := cmp.Diff(fillList{want}, plan.Batch.Completed); diff != "" {
		t.Errorf("of a stored fill (-want +got)\n%s", diff)
	}
}

func TestARowThatQAutoRefusedMayBeStoredByNow(t *testing.T) {
	file, no := fillList{march("01", 1000), march("08", 1500), march("15", 2000)}, errors.New("no")
	plan := planImport(rules, models.Car{ID: 1}, file, nil)
	plan.Recount(map[int]error{1: no, 2: no}, file[:2])
	got := verdictsOf(plan)
	if !slices.Equal(got.New, []int{1}) || got.Present != 1 || len(got.Refused) != 1 || len(plan.AllFills(1)) != 2 {
		t.Errorf("got %+v", got)
	}
}

func TestWhichCostsAnImportAdds(t *testing.T) {
	toll := models.Cost{Date: "2025-03-02", Category: models.Toll, Amount: 5}
	corrected, typo, future := toll, toll, toll
	corrected.ID, corrected.Note = 1, "way there"
	typo.Amount, typo.Mileage = 90, 110_000
	future.Date = "2999-01-01"

	in := Import{Rules: rules}
	for i, cost := range []models.Cost{toll, toll, typo, future} {
		in.Costs = append(in.Costs, models.CostRow{Source: models.Source{Line: i + 1}, Cost: cost})
	}
	stored := Stored{Fills: fillList{march("01", 11_000)}, Costs: []models.Cost{corrected}}
	plan := in.Plan(models.Car{ID: 1}, stored)
	typo.Mileage = 0
	if diff := cmp.Diff([]models.Cost{toll, typo}, plan.Batch.Costs); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
	if plan.HeldCosts != 1 || !slices.Equal(plan.DroppedReadings, []int{3}) || len(plan.RefusedCosts) != 1 {
		t.Errorf("held %d, readings dropped %v, refused %v", plan.HeldCosts, plan.DroppedReadings, plan.RefusedCosts)
	}

	in.FillsOnly = true
	if plan := in.Plan(models.Car{ID: 1}, stored); !plan.IsEmpty() {
		t.Errorf("a garage of fills gets %+v", plan.Batch)
	}
}

func TestAReminderWithOtherLimitsStays(t *testing.T) {
	every := func(title string, months models.Months) (reminder models.RunningReminder) {
		reminder.Title, reminder.EveryMonths = title, months
		return reminder
	}
	in := Import{Reminders: []models.RunningReminder{every("Oil", 6), every("Tyres", 6), every("Tax", 12)}}
	plan := in.Plan(models.Car{ID: 1}, Stored{Reminders: []models.RunningReminder{every("Oil", 12), every("Tyres", 6)}})
	if !slices.Equal(plan.DifferingReminders, []string{"Oil"}) || !slices.Equal(plan.Batch.Reminders, in.Reminders[2:]) {
		t.Errorf("differing %v, new %v", plan.DifferingReminders, plan.Batch.Reminders)
	}
}

func TestWhenAFileMayBeOfAnotherCar(t *testing.T) {
	nicknamed := func(name string) models.Car { return models.Car{CarDetails: models.CarDetails{Nickname: name}} }
	plan := planImport(rules, models.Car{ID: 1, Brand: "Ford", Model: "Focus"}, nil, nil)
	for named, want := range map[models.Car]bool{
		{}:                               false,
		nicknamed("My focus"):            false,
		nicknamed("Ford"):                false,
		nicknamed("Van"):                 true,
		{Brand: "Ford", Model: "Fiesta"}: true,
	} {
		if plan.Vehicle.Car = named; plan.MayBeOtherCar() != want {
			t.Errorf("%+v: want %v", named, want)
		}
	}
}
