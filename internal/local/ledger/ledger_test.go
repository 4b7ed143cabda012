package ledger

import (
	"context"
	"errors"
	"path/filepath"
	"reflect"
	"testing"
	"time"

	"qauto-mcp/internal/local/store"
	"qauto-mcp/internal/models"
)

// The tests' clock stands at noon of today.
const today models.Date = "2026-03-05"

// fixture is the owner's garage, with one petrol car at 1,000 that has a fill at 2,000 on 1 February.
type fixture struct {
	*Ledger
	t     *testing.T
	ctx   context.Context
	clock time.Time
	car   models.ID
	fill  models.Expense
}

func newFixture(t *testing.T) *fixture {
	db, err := store.Open(t.Context(), filepath.Join(t.TempDir(), "garage.db"))
	if err != nil {
		t.Fatal(err)
	}
	f := &fixture{t: t, ctx: t.Context(), clock: today.Time().Add(12 * time.Hour)}
	t.Cleanup(func() { f.must(db.Close()) })
	f.Ledger = New(db, func() time.Time { return f.clock })
	f.car = f.addCar(f.book(""))
	f.fill = f.addFill(f.book(""), "2026-02-01", 2000)
	return f
}

func (f *fixture) must(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

// book opens the owner's book for one request of a change. With no key, that cannot be undone.
func (f *fixture) book(key string) *Book {
	book, err := f.Open(f.ctx, f.OwnerSID())
	f.must(err)
	book.ChangeKey = key
	return book
}

func (f *fixture) addCar(b *Book) models.ID {
	f.t.Helper()
	car, err := b.AddCar(f.ctx, models.Car{Mileage: 1000, CarDetails: models.CarDetails{Fuel: models.Petrol}})
	f.must(err)
	return car.ID
}

func (f *fixture) newFill(day models.Date, reading models.Mileage) models.Expense {
	values := models.ExpenseValues{ReportedAt: day, Mileage: reading, Liters: 40, TotalCost: 60}
	return models.Expense{CarID: f.car, ExpenseValues: values}
}

func (f *fixture) addFill(b *Book, day models.Date, reading models.Mileage) models.Expense {
	f.t.Helper()
	added, err := Expenses.Add(f.ctx, b, f.newFill(day, reading))
	f.must(err)
	return added
}

// expect checks the car's mileage, and how many fills the account has.
func (f *fixture) expect(mileage models.Mileage, fills int) {
	f.t.Helper()
	car, err := f.book("").Car(f.ctx, f.car)
	f.must(err)
	counts, err := f.db.Garage(store.OwnerID).CountRecords(f.ctx)
	f.must(err)
	if car.Mileage != mileage || counts[models.FillKind] != fills {
		f.t.Errorf("the car is at %d with %d fills, want %d with %d", car.Mileage, counts[models.FillKind], mileage, fills)
	}
}

// expectError compares a violation by its type, and any other error by its value.
func (f *fixture) expectError(got, want error) {
	f.t.Helper()
	isViolation := want != nil && reflect.TypeOf(want).Kind() == reflect.Struct
	if isViolation && reflect.TypeOf(got) != reflect.TypeOf(want) || !isViolation && !errors.Is(got, want) {
		f.t.Errorf("got %T (%[1]v), want %T (%[2]v)", got, want)
	}
}

func TestAWriteNeedsTheRevisionThatWasSeen(t *testing.T) {
	for name, c := range map[string]struct {
		otherKey, ownKey string
		want             error
	}{
		"another change came between":    {"other", "own", ErrStale},
		"a plain request came between":   {"", "", ErrStale},
		"its own first try came between": {"own", "own", nil},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			own := f.book(c.ownKey)
			seen, err := own.Revision(f.ctx)
			f.must(err)
			f.addCar(f.book(c.otherKey))

			own.Seen = &seen
			_, err = Expenses.Add(f.ctx, own, f.newFill(today, 2500))
			f.expectError(err, c.want)
			if wrote := own.Written == seen+2; wrote != (c.want == nil) {
				t.Errorf("the revision went from %d to %d", seen, own.Written)
			}
		})
	}
}

func TestASessionThatEndsStopsItsWrites(t *testing.T) {
	f := newFixture(t)
	session, err := f.SignUp(f.ctx, models.SignUp{Email: "ann@example.com", Password: "Garage2468x"}, time.Hour)
	f.must(err)
	book, err := f.Open(f.ctx, session.SID)
	f.must(err)

	f.clock = f.clock.Add(time.Hour)
	_, err = book.AddCar(f.ctx, models.Car{})
	f.expectError(err, ErrNotSignedIn)
}

func TestHashingWaitsForASlotUntilItsCallerLeaves(t *testing.T) {
	f := newFixture(t)
	for f.hasher.slots.TryAcquire(1) {
		continue
	}
	ctx, cancel := context.WithTimeout(f.ctx, 10*time.Millisecond)
	defer cancel()
	if _, err := f.SignUp(ctx, models.SignUp{Email: "ann@example.com"}, time.Hour); !errors.Is(
		err,
		context.DeadlineExceeded,
	) {
		t.Errorf("got %v, want the context's error", err)
	}
	f.addCar(f.book("")) // no hash is in its way
}
