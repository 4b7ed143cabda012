package ledger

import (
	"testing"

	"qauto-mcp/internal/models"
)

func TestUndoLosesNothingThatCameLater(t *testing.T) {
	for name, c := range map[string]struct {
		// story makes the change "key", and what comes after it.
		story   func(f *fixture)
		want    error
		mileage models.Mileage
		fills   int
	}{
		"two requests of one change": {func(f *fixture) {
			f.addFill(f.book("key"), "2026-02-10", 2500)
			f.addFill(f.book("key"), "2026-02-20", 3000)
		}, nil, 2000, 1},
		"a later fill by other means": {func(f *fixture) {
			f.addFill(f.book("key"), "2026-02-10", 2500)
			f.addFill(f.book(""), "2026-02-20", 3000)
		}, nil, 3000, 2},
		"a later change": {func(f *fixture) {
			f.addFill(f.book("key"), "2026-02-10", 2500)
			f.addFill(f.book("later"), "2026-02-20", 3000)
		}, nil, 3000, 2},
		"a change that is too old": {func(f *fixture) {
			f.addFill(f.book("key"), "2026-02-10", 2500)
			f.clock = f.clock.AddDate(0, 0, models.UndoDays+1)
		}, ErrNoChange, 2500, 2},
		"a fill that was corrected since": {func(f *fixture) {
			added := f.addFill(f.book("key"), "2026-02-10", 2500)
			_, err := Expenses.Update(f.ctx, f.book(""), added.ID, f.newFill("2026-02-10", 2600))
			f.must(err)
		}, Blocked{}, 2600, 2},
		"a deleted fill whose place is taken": {func(f *fixture) {
			_, err := Expenses.Delete(f.ctx, f.book("key"), f.fill.ID)
			f.must(err)
			f.addFill(f.book(""), "2026-02-10", 1900)
		}, Blocked{}, 1900, 1},
		"a new car that has got a fill": {func(f *fixture) {
			f.car = f.addCar(f.book("key"))
			f.addFill(f.book(""), today, 1500)
		}, Blocked{}, 1500, 2},
		"a deleted car": {func(f *fixture) { f.must(f.book("key").DeleteCar(f.ctx, f.car)) }, nil, 2000, 1},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			c.story(f)
			f.expectError(f.book("").Undo(f.ctx, "key"), c.want)
			f.expect(c.mileage, c.fills)
		})
	}
}
