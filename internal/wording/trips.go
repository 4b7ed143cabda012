package wording

import (
	"fmt"

	"qauto-mcp/internal/logbook"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/words"
)

// Trip reads "a business trip of 42 km on 2026-03-14, from 85258 to 85300 (Client; Kyiv - Irpin)".
func Trip(trip models.Trip, unit models.DistanceUnits) string {
	text := fmt.Sprintf("trip of %s on %s", words.Join(" ", trip.Distance.String(), unit.Label()), trip.Date)
	switch {
	case trip.IsReading():
		text = "reading of " + Moment(trip.Moment(), unit)
	case trip.Business:
		text = "business " + text
	}
	if !trip.IsReading() && trip.Mileage > 0 {
		text += fmt.Sprintf(", from %d to %d", trip.StartMileage, trip.Mileage)
	}
	if details := words.Join("; ", trip.Purpose, trip.Route); details != "" {
		text += " (" + details + ")"
	}
	return "a " + text
}

// SecondTrip says how to log a trip that only looks like a stored one. With readings it cannot be another.
func SecondTrip(stored models.Trip) string {
	if stored.Mileage > 0 {
		return ""
	}
	return "For a second one, such as the way back, give it another route or purpose."
}

// TripTotals says how far some trips went, and what can be claimed for them.
func TripTotals(totals models.TripTotals, rate models.UnitPrice, settings models.Settings) string {
	unit := settings.DistanceUnits.Label()
	driven := fmt.Sprintf("The trips come to %s %s, of which %s %[2]s for business.",
		totals.Distance, unit, totals.BusinessDistance)
	switch {
	case totals.Distance == 0:
		return ""
	case totals.Claim == nil:
		return driven
	case totals.BusinessDistance == 0:
		return driven + " So there is nothing to claim: only a trip with business set counts."
	}
	return driven + fmt.Sprintf(" At %s for each %s, the claim is %.2f %s.",
		models.FormatNumber(rate), unit, float64(*totals.Claim), settings.Currency.Label())
}

func tripRefusal(broken logbook.Violation) error {
	switch v := broken.(type) {
	case logbook.TripUnmeasured:
		return invalid("A trip needs distance, or mileage: the odometer at its end.")
	case logbook.TripDisagrees:
		return invalid("%s. Give the two of startMileage, mileage and distance that are right.", disagreement(v.Trip))
	case logbook.LongTrip:
		return refused("A trip of %s is longer than %d. Check its readings and its distance for a typo; "+
			"if it is right, set force.", v.Distance, logbook.LongestJump)
	}
	return nil
}

func disagreement(trip models.Trip) string {
	switch {
	case trip.StartMileage == 0:
		return fmt.Sprintf("A trip of %s cannot end at the reading %d", trip.Distance, trip.Mileage)
	case trip.Mileage < trip.StartMileage:
		return fmt.Sprintf("A trip cannot start at %d and end at %d", trip.StartMileage, trip.Mileage)
	}
	return fmt.Sprintf("From %d to %d is %d, not %s",
		trip.StartMileage, trip.Mileage, trip.Mileage-trip.StartMileage, trip.Distance)
}
