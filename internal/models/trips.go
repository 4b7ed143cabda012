package models

import (
	"cmp"
	"errors"
)

// Distance is how far a trip went, in the account's unit. Unlike a reading it may have decimals.
type Distance float64

// Range is that of an odometer.
func (Distance) Range() Range { return Mileage(0).Range() }

func (d Distance) String() string { return FormatNumber(d) }

// Trip is one drive. With a reading and no distance it only says what the odometer showed on a day.
type Trip struct {
	ID           ID       `json:"id" jsonschema:"Trip id: the tripId."`
	CarID        ID       `json:"carId" jsonschema:"Car id."`
	Date         Date     `json:"date" jsonschema:"Date of the trip."`
	StartMileage Mileage  `json:"startMileage,omitempty" jsonschema:"Odometer at its start, if known."`
	Mileage      Mileage  `json:"mileage,omitempty" jsonschema:"Odometer at its end, if known."`
	Distance     Distance `json:"distance,omitempty" jsonschema:"In the account's unit; none for a bare reading."`
	Purpose      string   `json:"purpose,omitempty" jsonschema:"What it was for."`
	Route        string   `json:"route,omitempty" jsonschema:"From where to where."`
	Business     bool     `json:"business,omitempty" jsonschema:"It counts in a claim."`
}

// TripInput is what a user can say of a trip.
type TripInput struct {
	Date         Date     `json:"date,omitempty" mistaken:"reportedAt,day" jsonschema:"Day driven."`
	Mileage      Mileage  `json:"mileage,omitempty" mistaken:"odometer,endMileage" jsonschema:"Odometer at the end."`
	StartMileage Mileage  `json:"startMileage,omitempty" mistaken:"startOdometer" jsonschema:"Odometer at the start."`
	Distance     Distance `json:"distance,omitempty" mistaken:"length" jsonschema:"How far, in the account's unit."`
	Purpose      string   `json:"purpose,omitempty" mistaken:"title,note,description" jsonschema:"Such as Client visit."`
	Route        string   `json:"route,omitempty" mistaken:"from,to,destination" jsonschema:"Such as Kyiv - Irpin."`
	Business     *bool    `json:"business,omitempty" mistaken:"work" jsonschema:"For work, so it counts in a claim."`
	Force        bool     `json:"force,omitempty" jsonschema:"Accept a confirmed jump of over 10,000."`
}

// AppliedTo returns a trip with the given fields in their place. Package logbook works out its readings and distance.
func (in TripInput) AppliedTo(trip Trip) Trip {
	trip.Date = cmp.Or(in.Date, trip.Date)
	trip.Purpose = cmp.Or(in.Purpose, trip.Purpose)
	trip.Route = cmp.Or(in.Route, trip.Route)
	trip.Business = Given(in.Business, trip.Business)
	return trip
}

// Without returns the trip with the named fields emptied.
func (t Trip) Without(names FieldNames) (Trip, error) {
	return ClearFields(t, names, "mileage", "startMileage", "distance", "purpose", "route", "business")
}

// Validate checks a trip's values.
func (t Trip) Validate() error {
	if t.Date == "" {
		return Errorf(InvalidInput, "A trip needs a date.")
	}
	return errors.Join(
		checkNumber("The odometer reading", t.Mileage),
		checkNumber("The reading at the start", t.StartMileage),
		checkNumber("The distance", t.Distance),
		checkLine("purpose", t.Purpose),
		checkLine("route", t.Route),
	)
}

// Ref implements Record.
func (t Trip) Ref() Ref { return Ref{TripKind, t.ID, t.CarID} }

// Moment is when the trip ended.
func (t Trip) Moment() Moment { return Moment{t.Date, t.Mileage} }

// Same reports whether two trips differ in nothing but their ids.
func (t Trip) Same(other Trip) bool {
	t.ID = other.ID
	return t == other
}

// IsReading is true for a bare reading of the odometer.
func (t Trip) IsReading() bool { return t.Distance == 0 }

// TripTotals add up some trips.
type TripTotals struct {
	Total            int      `json:"total" jsonschema:"Trips that match, listed or not."`
	Distance         Distance `json:"distance" jsonschema:"Of all that match."`
	BusinessDistance Distance `json:"businessDistance" jsonschema:"Of those for business."`
	Claim            *Amount  `json:"claim,omitempty" jsonschema:"businessDistance times ratePerDistance."`
}

// TripPage is a part of a list of trips.
type TripPage struct {
	TripTotals
	Trips []Trip `json:"trips" jsonschema:"Newest first."`
}
