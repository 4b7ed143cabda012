package economy_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"qauto-mcp/internal/logbook/economy"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/testkit/sample"
)

type notes = []economy.Note

// Short names keep the tables readable.
var (
	audi, bmw                = sample.Audi, sample.BMW
	inKm, inMiles, inGallons = sample.InKm, sample.InMiles, sample.InGallons
	monthly, spread, costOf  = sample.Monthly, sample.Spread, sample.Cost
	steady, changing         = sample.Steady, sample.Changing
	noOptions                = models.ReportOptions{}
)

// oneDay reads the same fills as monthly, all on one date.
func oneDay(car models.Car, log string) []models.Expense {
	fills := monthly(car, log)
	for i := range fills {
		fills[i].ReportedAt = fills[0].ReportedAt
	}
	return fills
}

func reportOf(fills []models.Expense, options models.ReportOptions) economy.FuelReport {
	return economy.Report([]models.Car{audi}, fills, inKm, options)
}

func expect[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// expectNotes allows a small error, since notes hold figures that are not rounded.
func expectNotes(t *testing.T, got notes, want ...economy.Note) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateApprox(0, 0.005), cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("notes (-want +got):\n%s", diff)
	}
}

// noteOf returns the first note of a type.
func noteOf[T economy.Note](all notes) (note T, found bool) {
	for _, candidate := range all {
		if note, found = candidate.(T); found {
			break
		}
	}
	return note, found
}
