package logbook

import (
	"cmp"
	"slices"
	"strings"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/words"
)

// Repeat is a new record that is stored already.
type Repeat struct {
	violation
	Of models.Record
}

// The notes on records that are alike.
type (
	// MayRepeat is a new record that may be the same as a stored one, and is kept beside it.
	MayRepeat struct {
		note
		Of models.Ref
		// Date is set if that record is of another day.
		Date models.Date
	}
	// SharesReading is a second fill of one tank at one reading.
	SharesReading struct {
		note
		With models.ID
	}
	// ReadingAdded is a stored fill that had no reading, and has got that of its repeat.
	ReadingAdded struct{ note }
	// NotStored names what a repeat of a fill said, and the stored fill does not.
	NotStored struct {
		note
		Fill   models.ID
		Fields []string
	}
	// NothingTellsApart is a repeat of a fill with no reading, which may have been meant as a second fill.
	NothingTellsApart struct {
		note
		StoredHasReading bool
	}
)

// SamePurchase reports whether two of a car's fills put the same amounts into one tank.
func SamePurchase(car models.Car, a, b models.Expense) bool {
	return a.SameAmounts(b) && car.SameTank(a, b)
}

// SameFill is the rule on when two fills of a car are one: the same purchase, on one day and at one reading.
// Without a reading the station and the note count too, because a car may be charged twice a day.
func SameFill(car models.Car, a, b models.Expense) bool {
	return a.ReportedAt == b.ReportedAt && a.Mileage == b.Mileage && SamePurchase(car, a, b) &&
		(a.HasReading() || a.Station == b.Station && a.Note == b.Note)
}

// twinDays is how far apart a receipt and an app may date one fill.
const twinDays = 3

// mayBeTwins reports whether two fills differ in little but that only one has a reading, as when one is from a receipt
// and the other from an app. People round, a volume more often than a bill.
func mayBeTwins(car models.Car, a, b models.Expense) bool {
	const ofBill = 0.0025
	ofVolume := 0.01
	if a.TotalCost == 0 {
		ofVolume = ofBill // nothing else tells two free charges apart
	}
	if a.HasReading() == b.HasReading() || !car.SameTank(a, b) ||
		!isWithin(a.Bought(), b.Bought(), ofVolume) || !isWithin(float64(a.TotalCost), float64(b.TotalCost), ofBill) {
		return false
	}
	days := a.ReportedAt.DaysSince(b.ReportedAt)
	return -twinDays <= days && days <= twinDays
}

// areTwins is the rule on when those are one fill: they are of one day, and do not name different stations.
func areTwins(car models.Car, a, b models.Expense) bool {
	isIn := func(part, whole string) bool { return strings.Contains(words.Fold(whole), words.Fold(part)) }
	return a.ReportedAt == b.ReportedAt && mayBeTwins(car, a, b) &&
		(isIn(a.Station, b.Station) || isIn(b.Station, a.Station))
}

// FindTwin returns the stored fill that a new one is the twin of.
func (r Rules) FindTwin(
	car models.Car,
	fill models.Expense,
	others []models.Expense,
) (twin models.Expense, found bool) {
	return lists.Find(others, func(other models.Expense) bool {
		return !r.Force && !r.OneTank && areTwins(car, other, fill)
	})
}

// Joined returns a stored fill with the reading and the details that only its twin has.
func Joined(stored, twin models.Expense) models.Expense {
	stored.Mileage = cmp.Or(stored.Mileage, twin.Mileage)
	stored.ExpenseDetails = completed(stored.ExpenseDetails, twin.ExpenseDetails)
	return stored
}

// mayBeSame is true where only a missing reading, or a few days, keep us from knowing.
func mayBeSame(car models.Car, a, b models.Expense) bool {
	if !a.HasReading() && !b.HasReading() {
		return a.ReportedAt == b.ReportedAt && SamePurchase(car, a, b)
	}
	return mayBeTwins(car, a, b)
}

// FindRepeat returns the stored fill that a new one repeats.
func FindRepeat(car models.Car, fill models.Expense, others []models.Expense) (stored models.Expense, found bool) {
	return lists.Find(others, func(other models.Expense) bool { return SameFill(car, other, fill) })
}

// FindRetry is FindRepeat for a fill that was given a date, or none. A date that we chose may be a day off, because a
// retry may come after midnight. Without a reading it may not: a car may be charged the same every day.
func FindRetry(
	car models.Car, fill models.Expense, given models.Date, others []models.Expense,
) (stored models.Expense, found bool) {
	mayBeADayOff := fill.ReportedAt != given && fill.HasReading()
	return lists.Find(others, func(other models.Expense) bool {
		if mayBeADayOff && other.Mileage == fill.Mileage {
			days := other.ReportedAt.DaysSince(fill.ReportedAt)
			return -1 <= days && days <= 1 && SamePurchase(car, other, fill)
		}
		return SameFill(car, other, fill)
	})
}

// NotesOnRepeat returns what a user should know when a fill was not stored again.
func NotesOnRepeat(stored, repeat models.Expense) []Note {
	repeat.Quantity, repeat.Unit, repeat.UnitPrice = 0, "", 0 // the same amount may be given in another unit
	if fields := models.DifferingFields(repeat.ExpenseDetails, stored.ExpenseDetails); len(fields) > 0 {
		return []Note{NotStored{Fill: stored.ID, Fields: fields}}
	}
	if !repeat.HasReading() {
		return []Note{NothingTellsApart{StoredHasReading: stored.HasReading()}}
	}
	return nil
}

// FillsRepeatedBy returns those of a car's stored fills that some of the added ones repeat.
func FillsRepeatedBy(car models.Car, stored, added []models.Expense) []models.Record {
	day := func(fill models.Expense) models.Date { return fill.ReportedAt }
	return repeatedBy(stored, added, day, func(a, b models.Expense) bool { return SameFill(car, a, b) })
}

// RepeatedBy is FillsRepeatedBy for entries.
func RepeatedBy[T Entry[T]](stored, added []T) []models.Record {
	return repeatedBy(stored, added, func(entry T) models.Date { return entry.Moment().Date }, T.Same)
}

func repeatedBy[T models.Record](stored, added []T, day func(T) models.Date, same func(a, b T) bool) []models.Record {
	byDay := map[models.Date][]T{}
	for _, record := range added {
		byDay[day(record)] = append(byDay[day(record)], record)
	}
	var repeated []models.Record
	for _, record := range stored {
		if slices.ContainsFunc(byDay[day(record)], func(other T) bool { return same(record, other) }) {
			repeated = append(repeated, record)
		}
	}
	return repeated
}
