package logfile

import (
	"cmp"

	"qauto-mcp/internal/logfile/cell"
	"qauto-mcp/internal/models"
)

// trips converts records to trips, or to problems. Whether a trip's figures agree is for the logbook to say.
func (to target) trips(records []*record, decimals decimals) (trips []models.TripRow, problems []Problem) {
	for _, rec := range records {
		trip := to.trip(rec, decimals)
		if rec.problem != nil {
			problems = append(problems, Problem{Line: rec.line, Reason: rec.problem})
		} else {
			trips = append(trips, models.TripRow{Source: rec.source(), Trip: trip})
		}
	}
	return trips, problems
}

func (to target) trip(rec *record, decimals decimals) models.Trip {
	figure := func(f Field, n cell.Number, value float64) float64 {
		if n.IsEmpty() || n.IsZero() {
			return 0
		}
		if limits := models.Mileage(0).Range(); checkNumber(f, n) != nil || !limits.Contains(value) {
			rec.refuse(cmp.Or(checkNumber(f, n), Reason(OutOfRange{Field: f, Text: n.Text, Range: limits})))
			return 0
		}
		return value
	}
	start := figure(StartField, rec.drive.start, decimals.odometer(rec.drive.start))
	end := figure(OdometerField, rec.odometer, decimals.odometer(rec.odometer))
	written, isCertain := decimals.distance(rec.trip)
	distance, unit := figure(TripField, rec.trip, written), to.units.ofDistance(rec)
	distanceUnit := cmp.Or(rec.trip.Unit, unit)
	switch {
	case start > 0 && end > start && (distance == 0 || !isCertain):
		distance, distanceUnit = end-start, unit // before the readings are rounded
	case !isCertain:
		rec.refuse(AmbiguousNumber{Field: TripField, Number: rec.trip})
	case distance == 0 && end == 0:
		rec.refuse(Missing{Field: TripField})
	}
	return models.Trip{
		Date: rec.day, StartMileage: to.mileage(start, unit), Mileage: to.mileage(end, unit),
		Distance: models.Distance(models.Round(to.distance(distance, distanceUnit), models.AmountDecimals)),
		Purpose:  to.line(rec.drive.purpose), Route: to.line(rec.drive.route), Business: rec.drive.business == models.Yes,
	}
}
