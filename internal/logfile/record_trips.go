package logfile

import (
	"cmp"
	"strings"

	"qauto-mcp/internal/logfile/cell"
	"qauto-mcp/internal/logfile/sheet"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/words"
)

// drive is what a row says of a trip, besides the date, the reading and the distance that any record has.
type drive struct {
	start          cell.Number
	purpose, route string
	business       models.Flag
	// unreadUse is a word in the column for business that is neither yes nor no.
	unreadUse string
}

func (t *table) readDrive(r sheet.Row, rec *record) {
	d := &drive{
		start:   cell.ParseNumber(r.At(t.columns[StartField])),
		purpose: joinTexts(t.longText(r, purposeField), string(rec.Note)),
		route:   cmp.Or(t.longText(r, routeField), words.Join(" - ", t.longText(r, fromField), t.longText(r, toField))),
	}
	switch text, yes := t.text(r, businessField), t.chosen.yes[businessField]; {
	case yes != "":
		d.business = models.FlagOf(new(cell.Fold(text) == yes))
	case t.has(businessField):
		if d.business = cmp.Or(useNamed(text), cell.ParseFlag(text)); d.business == 0 {
			d.unreadUse = text
		}
	case t.chosen.denies(businessField):
	case t.says(t.columns[TripField], businessStems): // "Business miles"
		d.business = models.Yes
	default:
		d.business = useNamed(t.text(r, purposeField))
	}
	rec.drive = d

	// The readings and the distance may be in different units, and the row may join a table that names others.
	if !t.layout.unitless {
		rec.trip.Unit = cmp.Or(rec.trip.Unit, t.heading(TripField).Distance)
		rec.distanceUnit = cmp.Or(
			rec.distanceUnit, d.start.Unit, t.heading(OdometerField).Distance, t.heading(StartField).Distance)
	}
}

// useNamed reads one word, such as "Business" or "Private".
func useNamed(text string) models.Flag {
	switch terms := cell.Terms(text); {
	case len(terms) != 1 || terms[0] == "workshop":
	case cell.HasStem(terms[0], businessStems):
		return models.Yes
	case cell.HasStem(terms[0], privateStems):
		return models.No
	}
	return 0
}

// readFuelioTrip reads a distance that GPS has measured, in metres. A trip's readings are 0 unless the user gave them.
func readFuelioTrip(t *table, r sheet.Row, rec *record) {
	const work, metresInAKm, gpsError = 2, 1000, 1.25
	rec.trip.Value, rec.trip.Unit, rec.trip.AmbiguousMark = rec.trip.Value/metresInAKm, cell.Kilometers, 0
	between := rec.odometer.Value - rec.drive.start.Value
	unit := cmp.Or(t.metadata.vehicle(rec.vehicle).distance, cell.Kilometers)
	measured := rec.trip.Value * cell.Kilometers.Size() / unit.Size()
	if rec.drive.start.IsPositive() && between > 0 && ratio(between, measured) < gpsError {
		rec.trip = cell.Number{} // the odometer is what a tax office goes by
	}

	id := t.code(r, businessField)
	rec.drive.business = cmp.Or(useNamed(t.metadata.uses[id]), models.FlagOf(new(id == work)))
	if rec.drive.route == "GPS - GPS" { // it knew no address
		rec.drive.route = ""
	}
}

// readLubeLoggerTrip looks among the tags, which are separated by spaces.
func readLubeLoggerTrip(t *table, r sheet.Row, rec *record) {
	for tag := range strings.FieldsSeq(t.named(r, "tags").Text) {
		rec.drive.business = max(rec.drive.business, useNamed(tag))
	}
}
