package logfile

import (
	"math"
	"slices"
	"strconv"

	"qauto-mcp/internal/words"
)

// longestTrip is more than one tank lasts, in kilometres or miles.
const longestTrip = 3000

// decideReadings gives each fill its reading: from the odometer column, or else by adding up the trip distances.
func (r *reader) decideReadings(inOrder []*record) {
	t := r.table
	for _, rec := range t.records {
		rec.reading = r.decimals.odometer(rec.odometer)
	}
	mayBeTrips := t.layout.userMade && (!t.chosen.names(odometerField) || r.hints.FirstMileage > 0)
	if mayBeTrips && r.holdsTrips(inOrder) {
		if r.hints.FirstMileage == 0 {
			r.askColumns("Column %d seems to hold trip distances, because its values do not keep rising as the fuel is used. If so, set firstMileage "+
				"to the reading at the first fill. If it holds readings, give it the role odometer.", t.columns[odometerField]+1)
			return
		}
		t.set(tripField, t.columns[odometerField])
		for _, rec := range t.records {
			rec.trip, rec.odometer = rec.odometer, number{}
		}
	}
	switch {
	case !t.usesTrips():
		t.columns[tripField] = absent
		if r.hints.FirstMileage > 0 {
			r.note("The file has no trip distances in place of readings, so firstMileage was not used.")
		}
	case t.layout.userMade && !t.chosen.names(tripField) && t.usualTrip() > longestTrip:
		r.askColumns("Column %d has a name for trip distances, but values as large as readings. If it holds readings, give it the role odometer.", t.columns[tripField]+1)
	case r.hints.FirstMileage == 0:
		r.ask("The log has trip distances and no readings. Set firstMileage to the reading at its first fill, in %s.%s", r.units.distance,
			words.OnlyIf(r.account.Logbook, " To import it without readings, set columns to odometer=0,trip=0."))
		// The readings may be in a column whose name is not known.
		r.mustAsk, r.showsColumns = true, r.showsColumns || t.layout.userMade && t.spareColumns()[numberValue]
	default:
		r.addUpTrips(inOrder)
	}
}

func (t *table) usesTrips() bool {
	return slices.ContainsFunc(t.records, func(rec *record) bool { return rec.trip.isPositive() }) &&
		!slices.ContainsFunc(t.records, func(rec *record) bool { return rec.odometer.isPositive() })
}

// tripDistance reads 1,020 as thousands, and 512.375 as a fraction.
func (rec *record) tripDistance() float64 {
	if rec.trip.ambiguousMark != 0 && rec.trip.value < 100 {
		return rec.trip.inThousands()
	}
	return rec.trip.value
}

func (t *table) usualTrip() float64 {
	var trips []float64
	for _, rec := range t.records {
		if rec.trip.isPositive() {
			trips = append(trips, rec.tripDistance())
		}
	}
	return median(trips)
}

// addUpTrips counts from firstMileage. The first fill's own trip lies before the log.
func (r *reader) addUpTrips(inOrder []*record) {
	reading, gap := float64(r.hints.FirstMileage), false
	var lines []int
	for i, rec := range inOrder {
		switch trip := rec.tripDistance(); {
		case i == 0, trip == 0 && rec.day == inOrder[i-1].day:
		case trip > 0:
			reading += trip
			rec.MissedBefore, gap = rec.MissedBefore || gap, false
		default:
			// Its distance is lost, so the stretch around it must not count for consumption.
			gap, lines = true, append(lines, rec.line)
			rec.odometer = number{}
			continue
		}
		rec.reading, rec.odometer = reading, number{text: strconv.Itoa(int(math.Round(reading))), value: reading}
	}
	r.note("The readings were worked out from the trip distances, starting at %d.", r.hints.FirstMileage)
	r.noteLines(lines, "the trip distance is missing, so the fill has no reading and later readings are too low.")
}

// holdsTrips reports whether the odometer column has the distances between fills. As readings they would be small,
// would not keep rising, and would cover too little distance for the fuel that was bought.
func (r *reader) holdsTrips(inOrder []*record) bool {
	// The last two are in litres per 100 km.
	const longestTripKm, unusual, impossible = 2000, 15, 30
	var (
		kms    []float64
		fuel   float64
		falls  int
		before *record
	)
	for _, rec := range inOrder {
		if !(rec.reading > 0) || !rec.volume.isPositive() || rec.problem != "" {
			continue
		}
		kms = append(kms, rec.reading*r.units.ofDistance(rec).size())
		if before != nil && (rec.day != before.day || rec.reading != before.reading) {
			fuel += rec.volume.value * r.units.ofVolume(rec).size()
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
	if r.table.heading(odometerField).rankAmong(true, odometerNames) > 0 {
		return consumption > impossible && falls >= max(2, len(kms)/4)
	}
	// A few short trips can rise by chance.
	fewAndShort := len(kms) < 5 && median(kms) < longestTripKm/2
	return falls > 0 && consumption > unusual || falls > max(1, len(kms)/4) || fewAndShort && consumption > impossible
}
