package logbook

import (
	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
)

// Entry is a dated record of the type T, such as a cost. All of them follow the rules of this file.
type Entry[T any] interface {
	models.Dated
	// Same reports whether two entries are one.
	Same(T) bool
}

// checkEntry refuses an entry that its car's log cannot take. old is the entry as it is stored, and empty for a new
// one. others are the car's entries of its kind, or at least those of that day.
func checkEntry[T Entry[T]](r Rules, car models.Car, old, entry T, others []T) error {
	if err := r.Today.checkChanged(entry.Ref().Kind, old.Moment().Date, entry.Moment().Date); err != nil {
		return err
	}
	if stored, found := lists.Find(others, entry.Same); found && old.Ref().ID == 0 {
		return Repeat{Of: stored}
	}
	return r.checkEntryJump(car, old, entry)
}

// LowReading is an entry whose reading is far below what its car had by then.
type LowReading struct {
	note
	CarMileage models.Mileage
}

// notesOnEntry returns what is odd about an entry that was stored. car is as it was before.
// isAlike says which other entry of that day may be the same one.
func notesOnEntry[T Entry[T]](r Rules, car models.Car, old, entry T, others []T, isAlike func(T) bool) (notes []Note) {
	if r.isFarBelow(car, old.Moment(), entry.Moment()) {
		notes = append(notes, LowReading{CarMileage: car.Mileage})
	}
	mayRepeat := func(other T) bool { return other.Moment().Date == entry.Moment().Date && isAlike(other) }
	if other, found := lists.Find(others, mayRepeat); found {
		notes = append(notes, MayRepeat{Of: other.Ref()})
	}
	return notes
}

// AgainstFill is an entry whose reading is out of order with a fill of another day.
type AgainstFill struct {
	note
	Fill models.Expense
}

// NotesOnReading compares an entry's reading with the fills around its day. A bill is often paid some time after the
// work, so a reading may be a little low.
func NotesOnReading(entry models.Moment, fills []models.Expense) []Note {
	const lateBill = 1000
	fill, found := lists.Find(fills, func(fill models.Expense) bool {
		return fill.HasReading() && (fill.ReportedAt > entry.Date && fill.Mileage < entry.Mileage ||
			fill.ReportedAt < entry.Date && fill.Mileage > entry.Mileage+lateBill)
	})
	if !found {
		return nil
	}
	return []Note{AgainstFill{Fill: fill}}
}
