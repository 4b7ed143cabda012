package models

import "cmp"

// Dated is a record of one day, which may have an odometer reading. All such kinds are listed and judged alike.
type Dated interface {
	Record
	Moment() Moment
}

// ByDay orders records by date, then as they were logged.
func ByDay[T Dated](a, b T) int {
	return cmp.Or(cmp.Compare(a.Moment().Date, b.Moment().Date), cmp.Compare(a.Ref().ID, b.Ref().ID))
}

// Reading is what a Dated record of any kind says of its car's odometer. A reading of 0 is not known.
type Reading struct {
	ID           ID      `json:"id"`
	CarID        ID      `json:"carId"`
	Date         Date    `json:"date"`
	StartMileage Mileage `json:"startMileage"`
	Mileage      Mileage `json:"mileage"`
}

// MomentsOf returns the known readings among some.
func MomentsOf(readings []Reading) (moments []Moment) {
	for _, reading := range readings {
		for _, mileage := range []Mileage{reading.StartMileage, reading.Mileage} {
			if mileage > 0 {
				moments = append(moments, Moment{reading.Date, mileage})
			}
		}
	}
	return moments
}
