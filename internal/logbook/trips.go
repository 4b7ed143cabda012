package logbook

import (
	"cmp"
	"math"

	"qauto-mcp/internal/models"
)

// The violations of a trip's rules.
type (
	// TripUnmeasured is a trip with neither a distance nor a reading at its end.
	TripUnmeasured struct{ violation }
	// TripDisagrees is a trip whose readings and distance cannot all be right.
	TripDisagrees struct {
		violation
		Trip models.Trip
	}
	// LongTrip is a trip so long that its distance or one of its readings looks mistyped.
	LongTrip struct {
		violation
		Distance models.Distance
	}
)

// Measured returns a trip with the third of its figures worked out from the other two.
// A distance alone will do, and so will a reading alone.
func Measured(given models.Trip) (models.Trip, error) {
	trip := given
	trip.Distance = models.Round(trip.Distance, models.AmountDecimals)
	whole := models.Mileage(math.Round(float64(trip.Distance)))
	between := models.Distance(trip.Mileage - trip.StartMileage)
	switch hasStart, hasEnd := trip.StartMileage > 0, trip.Mileage > 0; {
	case !hasEnd && trip.Distance == 0:
		return trip, TripUnmeasured{}
	case hasStart && !hasEnd:
		trip.Mileage = trip.StartMileage + whole
	case hasEnd && !hasStart && trip.Distance > 0:
		trip.StartMileage = trip.Mileage - whole
	case hasStart && trip.Distance == 0:
		trip.Distance = between
	case hasStart && (between < 0 || math.Abs(float64(trip.Distance-between)) > 1): // readings have no decimals
		return trip, TripDisagrees{Trip: given}
	}
	if trip.Distance < 0 || trip.StartMileage < 0 {
		return trip, TripDisagrees{Trip: given}
	}
	if trip.IsReading() {
		trip.StartMileage = 0
	}
	return trip, trip.Validate()
}

// CorrectedTrip returns a stored trip, or an empty one, with what the user has said of it.
// Where one figure changes, a stored one stays and the third follows. The reading at the end stays if it can, because
// the car's mileage rests on it.
func CorrectedTrip(old models.Trip, given models.TripInput, cleared models.FieldNames) (models.Trip, error) {
	kept, err := given.AppliedTo(old).Without(cleared)
	if err != nil {
		return kept, err
	}
	// What is cleared would follow again from the other two.
	if cleared.Has("mileage") || cleared.Has("startMileage") {
		kept.Mileage, kept.StartMileage = 0, 0
	}
	if cleared.Has("distance") {
		kept.StartMileage = 0
	}

	trip := kept
	trip.StartMileage, trip.Mileage, trip.Distance = given.StartMileage, given.Mileage, given.Distance
	switch figuresOf(trip) {
	case 0:
		trip = kept
	case 1:
		trip.Mileage = cmp.Or(trip.Mileage, kept.Mileage)
		if figuresOf(trip) == 1 {
			trip.StartMileage = cmp.Or(trip.StartMileage, kept.StartMileage)
		}
		if figuresOf(trip) == 1 {
			trip.Distance = cmp.Or(trip.Distance, kept.Distance)
		}
	}
	return Measured(trip)
}

func figuresOf(trip models.Trip) (count int) {
	for _, isKnown := range []bool{trip.StartMileage > 0, trip.Mileage > 0, trip.Distance > 0} {
		if isKnown {
			count++
		}
	}
	return count
}

// CheckTrip is CheckCost for a trip that is Measured.
func (r Rules) CheckTrip(car models.Car, old, trip models.Trip, others []models.Trip) error {
	if err := checkEntry(r, car, old, trip, others); err != nil {
		return err
	}
	return r.checkLength(old, trip)
}

func (r Rules) checkLength(old, trip models.Trip) error {
	if !r.Force && trip.Distance != old.Distance && trip.Distance > LongestJump {
		return LongTrip{Distance: trip.Distance}
	}
	return nil
}

// NothingToClaim is a business trip that has only a reading, as when it starts at 0, which means "not known".
type NothingToClaim struct{ note }

// NotesOnTrip returns what is odd about a trip that was stored. car is as it was before.
func (r Rules) NotesOnTrip(car models.Car, old, trip models.Trip, others []models.Trip) []Note {
	isAlike := func(other models.Trip) bool { return other.ID != old.ID && mayBeSameTrip(other, trip) }
	notes := notesOnEntry(r, car, old, trip, others, isAlike)
	if trip.Business && trip.IsReading() {
		notes = append(notes, NothingToClaim{})
	}
	if isAfterSale(car, trip.Date) {
		notes = append(notes, AfterSale{SoldOn: car.SoldOn})
	}
	return notes
}

// mayBeSameTrip takes two trips of one day, which a claim would then count twice. The way back is as long as the way
// there, so without readings the route and the purpose must agree too.
func mayBeSameTrip(a, b models.Trip) bool {
	switch {
	case a.IsReading() || b.IsReading():
		return false
	case a.Mileage > 0 && b.Mileage > 0:
		return a.StartMileage < b.Mileage && b.StartMileage < a.Mileage
	}
	return a.Distance == b.Distance && a.Route == b.Route && a.Purpose == b.Purpose
}

// TotalsOf adds up some trips. With a rate for each unit of distance, it says what those for business come to.
func TotalsOf(trips []models.Trip, rate models.UnitPrice) models.TripTotals {
	totals := models.TripTotals{Total: len(trips)}
	for _, trip := range trips {
		totals.Distance = models.Round(totals.Distance+trip.Distance, models.AmountDecimals)
		if trip.Business {
			totals.BusinessDistance = models.Round(totals.BusinessDistance+trip.Distance, models.AmountDecimals)
		}
	}
	if rate > 0 {
		totals.Claim = new(models.Round(models.Amount(totals.BusinessDistance)*models.Amount(rate), 2))
	}
	return totals
}
