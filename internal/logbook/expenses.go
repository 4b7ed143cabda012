package logbook

import (
	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
)

// CheckFill refuses a fill that its car's log cannot take. old is the fill as it is stored, and empty for a new one.
// others are the car's other fills, oldest first: all of them, or the NearReadings on each side of its date.
func (r Rules) CheckFill(car models.Car, old, fill models.Expense, others []models.Expense) error {
	if err := r.CheckDayOf(old, fill); err != nil {
		return err
	}
	if fill.CarID != old.CarID && !r.OneTank {
		if err := checkFuel(car, fill); err != nil {
			return err
		}
	}
	if stored, found := FindRepeat(car, fill, others); found && old.ID == 0 && !r.OneTank && !fill.HasReading() {
		return Repeat{Of: stored} // one with a reading is out of order
	}
	if twin, found := r.FindTwin(car, fill, others); found && old.ID == 0 {
		return Repeat{Of: twin}
	}
	newReading := fill.Mileage != old.Mileage || fill.CarID != old.CarID
	if !newReading && fill.ReportedAt == old.ReportedAt && fill.Fuel == old.Fuel {
		return nil // it keeps its place in the log
	}
	if err := r.checkOrder(car, fill, others); err != nil {
		return err
	}
	if newReading {
		if err := r.checkJump(car, fill, others); err != nil {
			return err
		}
	}
	return r.CheckAboveStart(car, fill)
}

// checkFuel refuses litres of no named fuel for a car that takes none.
func checkFuel(car models.Car, fill models.Expense) error {
	if fill.Fuel == "" && car.Fuel.Unit() != models.Liter {
		return WrongUnit{Fuel: car.Fuel, Unit: models.Liter}
	}
	return nil
}

// CheckDayOf refuses a new date of a fill that cannot have come.
func (r Rules) CheckDayOf(old, fill models.Expense) error {
	return r.Today.checkChanged(models.FillKind, old.ReportedAt, fill.ReportedAt)
}

// CheckFills is CheckFill for many new fills, oldest first. Equal ones with no reading are all kept, since a file lists
// each once. Force also lets in litres from before a car's fuel was set.
func (r Rules) CheckFills(car models.Car, stored, added []models.Expense) error {
	if err := r.CheckOrder(car, stored, added); err != nil || r.Force {
		return err
	}
	for _, fill := range added {
		if err := checkFuel(car, fill); err != nil {
			return err
		}
	}
	if first, found := lists.Find(added, models.Expense.HasReading); found && len(stored) == 0 {
		if err := r.checkJump(car, first, nil); err != nil {
			return err
		}
	}
	return r.checkEnds(stored, added)
}

// The notes on a fill.
type (
	// DateMoved is a fill that is stored under another day than the user's.
	DateMoved struct {
		note
		Meant, Stored models.Date
	}
	// StartMoved is a fill that is older than its car's log was.
	StartMoved struct {
		note
		From, To models.Date
	}
	// MayBeMiles is a car's first fill in gallons, on an account that counts km.
	MayBeMiles struct{ note }
	// MileageKept is a car that still shows a reading which its fill no longer has. Only hosted QAuto does that.
	MileageKept struct {
		note
		Mileage models.Mileage
	}
)

// NotesOnFill returns what is odd about a fill that was stored. car is as it was before.
func (r Rules) NotesOnFill(
	car models.Car, fill models.Expense, others []models.Expense, settings models.Settings,
) []Note {
	var notes []Note
	if other, found := lists.Find(others, func(other models.Expense) bool { return mayBeSame(car, other, fill) }); found {
		repeat := MayRepeat{Of: other.Ref()}
		if other.ReportedAt != fill.ReportedAt {
			repeat.Date = other.ReportedAt
		}
		notes = append(notes, repeat)
	}
	if other, found := sharingReading(car, fill, others); found {
		notes = append(notes, SharesReading{With: other.ID})
	}
	inGallons := fill.Unit.Liters() > 1
	if inGallons && settings.DistanceUnits == models.Kilometers && fill.HasReading() && len(others) == 0 {
		notes = append(notes, MayBeMiles{})
	}
	if isAfterSale(car, fill.ReportedAt) {
		notes = append(notes, AfterSale{SoldOn: car.SoldOn})
	}
	if !r.Today.isSince(fill.ReportedAt, car.CarCreatedAt) {
		notes = append(notes, StartMoved{From: car.CarCreatedAt.Date(), To: fill.ReportedAt})
	}
	return notes
}
