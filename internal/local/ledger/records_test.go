package ledger

import (
	"testing"

	"qauto-mcp/internal/logbook"
	"qauto-mcp/internal/models"
)

func TestTheRulesOfANewFill(t *testing.T) {
	for name, c := range map[string]struct {
		day            models.Date
		reading        models.Mileage
		fuel           models.Fuel
		logbook, plain error
	}{
		"the next one":                   {today, 2500, "", nil, nil},
		"a reading that falls":           {today, 1500, "", logbook.OutOfOrder{}, logbook.OutOfOrder{}},
		"the same tank by its name":      {"2026-02-01", 2000, models.Petrol, logbook.OutOfOrder{}, logbook.OutOfOrder{}},
		"another tank at that reading":   {"2026-02-01", 2000, models.LPG, nil, logbook.OutOfOrder{}},
		"a digit too many":               {today, 25_000, "", logbook.Jump{}, nil},
		"older than the log":             {"2025-01-01", 500, "", nil, logbook.BeforeStart{}},
		"the year 25":                    {"0025-01-01", 500, "", logbook.TooEarly{}, logbook.BeforeStart{}},
		"a day that has begun somewhere": {"2026-03-06", 2500, "", nil, logbook.InFuture{}},
		"a day that has begun nowhere":   {"2026-03-07", 2500, "", logbook.InFuture{}, logbook.InFuture{}},
	} {
		t.Run(name, func(t *testing.T) {
			for plain, want := range map[bool]error{false: c.logbook, true: c.plain} {
				f := newFixture(t)
				book, fill := f.book(""), f.newFill(c.day, c.reading)
				book.Plain, fill.Fuel = plain, c.fuel
				_, err := Expenses.Add(f.ctx, book, fill)
				if f.expectError(err, want); want == nil {
					f.expect(max(2000, c.reading), 2)
				} else {
					f.expect(2000, 1)
				}
			}
		})
	}
}

func TestACarsMileageFollowsItsRecords(t *testing.T) {
	for name, c := range map[string]struct {
		write   func(f *fixture, b *Book) error
		mileage models.Mileage
		fills   int
	}{
		"a corrected fill": {func(f *fixture, b *Book) error {
			_, err := Expenses.Update(f.ctx, b, f.fill.ID, f.newFill("2026-02-01", 1200))
			return err
		}, 1200, 1},
		"a deleted fill": {func(f *fixture, b *Book) error {
			_, err := Expenses.Delete(f.ctx, b, f.fill.ID)
			return err
		}, 1000, 0},
		"a fill that moves to another car": {func(f *fixture, b *Book) error {
			f.fill.CarID = f.addCar(b)
			_, err := Expenses.Update(f.ctx, b, f.fill.ID, f.fill)
			return err
		}, 1000, 1},
		"a cost with a reading": {func(f *fixture, b *Book) error {
			_, err := Costs.Add(f.ctx, b, models.Cost{CarID: f.car, Date: today, Category: models.Wash, Mileage: 2300})
			return err
		}, 2300, 1},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			f.must(c.write(f, f.book("key")))
			f.expect(c.mileage, c.fills)
			f.must(f.book("").Undo(f.ctx, "key"))
			f.expect(2000, 1)
		})
	}
}

func TestABatchIsStoredWholeOrNotAtAll(t *testing.T) {
	wash := models.Cost{Date: today, Category: models.Wash}
	inEuros := models.Cost{Date: today, Category: models.Toll, ForeignBill: models.ForeignBill{Currency: "eur"}}
	for name, c := range map[string]struct {
		day     models.Date
		reading models.Mileage
		cost    models.Cost
		want    error
	}{
		"a good one":              {today, 3000, wash, nil},
		"a reading out of order":  {today, 2400, wash, logbook.OutOfOrder{}},
		"a digit too many":        {today, 30_000, wash, logbook.Jump{}},
		"a fill in the future":    {"2027-01-01", 3000, wash, BadFill{}},
		"a cost that has no rate": {today, 3000, inEuros, logbook.NeedsRate{}},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			batch := Batch{CarID: f.car, Expenses: []models.Expense{f.newFill(c.day, c.reading), f.newFill("2026-03-01", 2500)}}
			batch.Costs = []models.Cost{c.cost}
			_, err := f.book("").AddBatch(f.ctx, batch)
			if f.expectError(err, c.want); c.want == nil {
				f.expect(3000, 3)
			} else {
				f.expect(2000, 1)
			}
		})
	}
}
