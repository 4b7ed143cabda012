package logfile

import (
	"math"
	"slices"
	"strconv"

	"qauto-mcp/internal/logfile/cell"
	"qauto-mcp/internal/models"
)

// longestTrip is more than one tank lasts, in kilometres or miles.
const longestTrip = 3000

// decideReadings gives each fill its reading: from the odometer column, or else by adding up the trip distances.
// first is the reading at the first fill, if the caller gave one.
func decideReadings(t *table, inOrder []*record, style style, first models.Mileage, account Account, found *findings) {
	for _, rec := range t.records {
		rec.reading = style.decimals.odometer(rec.odometer)
	}
	mayBeTrips := t.layout.userMade && (!t.chosen.names(OdometerField) || first > 0)
	if mayBeTrips && holdsTrips(t.heading(OdometerField), inOrder, style.units) {
		if first == 0 {
			found.askColumns(MayBeTrips{Column: t.position(OdometerField)})
			return
		}
		t.set(TripField, t.columns[OdometerField])
		for _, rec := range t.records {
			rec.trip, rec.odometer = rec.odometer, cell.Number{}
		}
	}
	ask := WhichFirstMileage{Unit: style.units.distance, Optional: account.Logbook}
	switch {
	case !t.usesTrips():
		t.columns[TripField] = absent
		if first > 0 {
			found.note(FirstMileageNotUsed)
		}
	case t.layout.userMade && !t.chosen.names(TripField) && t.usualTrip() > longestTrip:
		found.askColumns(MayBeReadings{Column: t.position(TripField)})
	case first == 0 && t.layout.userMade && t.hasSpare(cell.KindNumber):
		found.askColumns(ask) // the readings may be in a column whose name is not known
	case first == 0:
		found.insist(ask)
	default:
		gaps := addUpTrips(inOrder, first)
		found.warn(ReadingsFromTrips{First: first})
		found.warnLines(NoTrip, gaps)
	}
}

func (t *table) usesTrips() bool {
	return slices.ContainsFunc(t.records, func(rec *record) bool { return rec.trip.IsPositive() }) &&
		!slices.ContainsFunc(t.records, func(rec *record) bool { return rec.odometer.IsPositive() })
}

// tripDistance reads 1,020 as thousands, and 512.375 as a fraction.
func (rec *record) tripDistance() float64 {
	if rec.trip.IsAmbiguous() && rec.trip.Value < 100 {
		return rec.trip.InThousands()
	}
	return rec.trip.Value
}

func (t *table) usualTrip() float64 {
	var trips []float64
	for _, rec := range t.records {
		if rec.trip.IsPositive() {
			trips = append(trips, rec.tripDistance())
		}
	}
	return median(trips)
}

// addUpTrips returns the lines that have no trip. The first fill's own trip lies before the log.
func addUpTrips(inOrder []*record, first models.Mileage) (lines []int) {
	reading, gap := float64(first), false
	for i, rec := range inOrder {
		switch trip := rec.tripDistance(); {
		case i == 0, trip == 0 && rec.day == inOrder[i-1].day:
		case trip > 0:
			reading += trip
			rec.MissedBefore, gap = rec.MissedBefore || gap, false
		default:
			// Its distance is lost, so the stretch around it must not count for consumption.
			gap, lines = true, append(lines, rec.line)
			rec.odometer = cell.Number{}
			continue
		}
		rec.reading, rec.readingWorkedOut = reading, true
		rec.odometer = cell.Number{Text: strconv.Itoa(int(math.Round(reading))), Value: reading}
	}
	return lines
}

// holdsTrips reports whether the odometer column has the distances between fills. As readings they would be small,
// would not keep rising, and would cover too little distance for the fuel that was bought.
func holdsTrips(heading cell.Heading, inOrder []*record, units units) bool {
	// The last two are in litres per 100 km.
	const longestTripKm, unusual, impossible = 2000, 15, 30
	var (
		kms    []float64
		fuel   float64
		falls  int
		before *record
	)
	for _, rec := range inOrder {
		if !(rec.reading > 0) || !rec.volume.IsPositive() || rec.problem != nil {
			continue
		}
		kms = append(kms, rec.reading*units.ofDistance(rec).Size())
		if before != nil && (rec.day != before.day || rec.reading != before.reading) {
			fuel += rec.volume.Value * units.ofVolume(rec).Size()
			if rec.reading <= before.reading && rec.day != before.day {
				falls++
			}
		}
		before = rec
	}
	if len(kms) < 2 || median(kms) > longestTripKm {
		return false
	}
	consumption := 100 * fuel / (slices.Max(kms) - slices.Min(kms))
	if rankAmong(heading, odometerNames) > 0 {
		return consumption > impossible && falls >= max(2, len(kms)/4)
	}
	// A few short trips can rise by chance.
	fewAndShort := len(kms) < 5 && median(kms) < longestTripKm/2
	return falls > 0 && consumption > unusual || falls > max(1, len(kms)/4) || fewAndShort && consumption > impossible
}
