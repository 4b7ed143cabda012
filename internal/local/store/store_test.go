package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"sync"
	"testing"

	"qauto-mcp/internal/models"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t testing.TB, location string) *Store {
	t.Helper()
	s, err := Open(t.Context(), location)
	must(t, err)
	t.Cleanup(func() { must(t, s.Close()) })
	return s
}

func run(t testing.TB, s *Store, statement string) {
	t.Helper()
	_, err := s.db.ExecContext(t.Context(), statement)
	must(t, err)
}

// addCar gives the owner a car whose model is any text.
func addCar(ctx context.Context, s *Store, model string) error {
	return s.Change(ctx, OwnerID, func(ctx context.Context, tx Tx) error {
		_, err := Cars.Add(ctx, tx, models.KeptCar{Car: models.Car{Model: model}})
		return err
	})
}

func expectCars(t testing.TB, s *Store, want int) {
	t.Helper()
	if got, err := s.Garage(OwnerID).Cars(t.Context()); err != nil || len(got) != want {
		t.Errorf("the owner has %d cars (%v), want %d", len(got), err, want)
	}
}

// expectMessage checks the part of an error that a user sees.
func expectMessage(t testing.TB, err error, parts ...string) {
	t.Helper()
	if err == nil {
		t.Fatalf("no error, want one with %q", parts)
	}
	for _, part := range parts {
		if !strings.Contains(models.AsError(err).Message, part) {
			t.Errorf("the message of %q does not have %q", err, part)
		}
	}
}

func TestLatestVersionIsTheLastMigrationOfEachEngine(t *testing.T) {
	for _, dir := range []string{"migrations/sqlite3", "migrations/postgres"} {
		files, err := fs.ReadDir(migrations, dir)
		must(t, err)
		if last := files[len(files)-1].Name(); !strings.HasPrefix(last, fmt.Sprintf("%05d_", latestVersion)) {
			t.Errorf("latestVersion is %d, but %s ends with %s", latestVersion, dir, last)
		}
	}
}

func TestUnusableLocationIsRefusedWithoutItsPassword(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, location := range []string{
		"",
		"mysql://ann:s3cret@127.0.0.1/garage",
		"host=127.0.0.1 password=s3cret",
		"host=127.0.0.1 dbname=garage",
		"postgres://ann:s3cret@127.0.0.1:port/garage",
		"postgres://ann:s3cret@127.0.0.1/garage?sslmode=maybe",
		"postgres://ann:s3cret%zz@127.0.0.1/garage",
		"postgres://ann:12/s3cret@127.0.0.1/garage",
		"postgres://ann:x@s3cret@127.0.0.1/garage",
	} {
		_, err := Open(t.Context(), location)
		expectMessage(t, err, "QAUTO_DATABASE", "postgres://")
		if strings.Contains(err.Error(), "s3cret") {
			t.Errorf("the error has the password: %v", err)
		}
	}
}

// transactionsHold is what both engines promise of Change.
func transactionsHold(t *testing.T, location string) {
	stores := []*Store{open(t, location), open(t, location)}
	refusal := errors.New("refused")
	err := stores[0].Change(t.Context(), OwnerID, func(ctx context.Context, tx Tx) error {
		_, err := Cars.Add(ctx, tx, models.KeptCar{})
		return errors.Join(err, refusal)
	})
	if !errors.Is(err, refusal) {
		t.Errorf("got %v, want the work's own error", err)
	}
	expectCars(t, stores[0], 0)
	if err := stores[0].Change(t.Context(), 99, nil); !errors.Is(err, ErrAccountGone) {
		t.Errorf("a change to no account gave %v", err)
	}

	const changes = 40
	var writers sync.WaitGroup
	for i := range changes {
		writers.Go(func() {
			if err := stores[i%2].Change(t.Context(), OwnerID, lengthenCountry); err != nil {
				t.Error(err)
			}
		})
	}
	writers.Wait()
	if owner, err := stores[0].Garage(OwnerID).User(t.Context()); err != nil || len(owner.Country) != changes {
		t.Errorf("%d of %d changes were kept (%v)", len(owner.Country), changes, err)
	}
}

// lengthenCountry reads and then writes, so a change is lost if two overlap.
func lengthenCountry(ctx context.Context, tx Tx) error {
	old, err := tx.User(ctx)
	if err != nil {
		return err
	}
	owner := old
	owner.Country += "x"
	return tx.SaveUser(ctx, old, owner)
}
