package logbook

import (
	"strings"

	"qauto-mcp/internal/models"
)

// The violations of a car's rules.
type (
	// TooManyCars is one car more than an account holds.
	TooManyCars struct{ violation }
	// MileageFalls is a new mileage below the car's.
	MileageFalls struct {
		violation
		Car models.Car
	}
	// BelowRecord is a forced mileage below the reading of one of the car's records.
	BelowRecord struct {
		violation
		Highest models.Mileage
	}
	// StartRaised is a higher initial mileage, which can only be lowered.
	StartRaised struct {
		violation
		InitialMileage models.Mileage
	}
	// OwnedAfterFill is a start of a car's log that is later than its first fill.
	OwnedAfterFill struct {
		violation
		FirstFill models.Date
	}
)

// CheckCarCount refuses a garage that would have this many cars.
func CheckCarCount(cars int) error {
	if cars > models.MaxCars {
		return TooManyCars{}
	}
	return nil
}

// CheckDetails refuses a car's new details. old is empty for a new car.
func (r Rules) CheckDetails(old, details models.CarDetails) error {
	if err := r.Today.checkChanged(models.CarKind, old.SoldOn, details.SoldOn); err != nil {
		return err
	}
	return details.Validate()
}

// CheckMileage refuses to lower a car's mileage, unless that corrects a typo.
func CheckMileage(car models.Car, mileage models.Mileage, corrects bool) error {
	if mileage < car.Mileage && !corrects {
		return MileageFalls{Car: car}
	}
	return nil
}

// EnterMileage returns a car after a reading was given for the car itself. highest is that of its records.
// A reading equal to the present one is ignored: clients send it again with other changes, and it may come from
// a mistyped fill that is corrected later.
func EnterMileage(car models.KeptCar, mileage, highest models.Mileage) (models.KeptCar, error) {
	switch {
	case mileage == car.Mileage:
		return car, nil
	case mileage < highest:
		return car, BelowRecord{Highest: highest}
	}
	car.EnteredMileage, car.InitialMileage = mileage, min(car.InitialMileage, mileage)
	return car, nil
}

// MileageOf returns a car's mileage: the highest of its records' readings and the one entered on it.
// So correcting a mistyped record also corrects the car.
func MileageOf(car models.KeptCar, highest models.Mileage) models.Mileage {
	return max(car.EnteredMileage, highest)
}

// Restored returns a new car with the start that it had in another garage. Its mileage counts as entered only if none
// of its records has that reading, so that correcting the last record still corrects the car. highest is theirs.
func Restored(car models.KeptCar, start models.CarStart, highest models.Mileage) models.KeptCar {
	car.InitialMileage = max(0, min(start.InitialMileage, car.Mileage))
	car.CarCreatedAt = models.TimestampOf(start.CarCreatedAt)
	car.UpdatedMileageAt = models.TimestampOf(start.UpdatedMileageAt)
	if highest >= car.Mileage {
		car.EnteredMileage = car.InitialMileage
	}
	return car
}

// CheckInitialMileage refuses to raise the reading at which a car's log starts.
func CheckInitialMileage(car models.Car, initial models.Mileage) error {
	if initial > car.InitialMileage {
		return StartRaised{InitialMileage: car.InitialMileage}
	}
	return nil
}

// CheckOwnedSince refuses to start a car's log after its first fill. fills begin with that one, if it has any.
func CheckOwnedSince(day models.Date, fills []models.Expense) error {
	if len(fills) > 0 && day > fills[0].ReportedAt {
		return OwnedAfterFill{FirstFill: fills[0].ReportedAt}
	}
	return nil
}

// The notes on a car.
type (
	// LongRise is a new mileage that looks mistyped.
	LongRise struct {
		note
		By models.Mileage
	}
	// NoteReplaced is a new note that has lost what the old one said.
	NoteReplaced struct {
		note
		Old models.Note
	}
	// RecordsAfterSale is a day of sale that some of the car's records come after.
	RecordsAfterSale struct {
		note
		Records models.Counts
	}
	// AfterSale is a record that is dated after its car was sold.
	AfterSale struct {
		note
		SoldOn models.Date
	}
)

// NotesOnCar returns what is odd about a change to a car. afterSale counts its records after a new day of sale.
func NotesOnCar(old, car models.Car, afterSale models.Counts) (notes []Note) {
	if isJump(old.Mileage, car.Mileage) {
		notes = append(notes, LongRise{By: car.Mileage - old.Mileage})
	}
	if car.Note != "" && !strings.Contains(string(car.Note), string(old.Note)) {
		notes = append(notes, NoteReplaced{Old: old.Note})
	}
	if afterSale.Records() > 0 {
		notes = append(notes, RecordsAfterSale{Records: afterSale})
	}
	return notes
}

func isAfterSale(car models.Car, day models.Date) bool { return car.SoldOn != "" && day > car.SoldOn }
