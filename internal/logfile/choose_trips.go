package logfile

import (
	"slices"

	"qauto-mcp/internal/logfile/cell"
	"qauto-mcp/internal/models"
)

// keepTrips leaves out the trips that the user could not see, and refuses a file that has nothing else.
// Those of our own workbook come in all the same, so that a garage never loses a record by being moved.
func keepTrips(rows *selection, account Account, told models.Records, found *findings) error {
	t := rows.table
	switch off := (TripsOff{NoLogbook: !account.Logbook, Rows: len(rows.trips)}); {
	case account.Trips || len(rows.trips) == 0:
	case t.layout.holds == tripRow && slices.ContainsFunc(found.questions, isWhichRecords): // they may be no trips
	case t.layout.holds == tripRow || told == models.TripRecords:
		return off
	case t.layout.format == OwnFormat && account.Logbook:
		found.warn(TripsHidden)
	default:
		rows.trips = nil
		found.warn(off)
	}
	return nil
}

func isWhichRecords(question Question) bool {
	_, is := question.(WhichRecords)
	return is
}

// checkTripColumns asks what the columns of a user's trips leave open. told is the kind that the caller has named.
func checkTripColumns(rows selection, told models.Records, found *findings) error {
	t := rows.table
	// A caller who has given columns has seen the table.
	if t.chosen.isEmpty() && t.hasSpare(cell.KindNumber) {
		if told == "" {
			found.askColumns(WhichRecords{MayBeTrips: true})
			return nil
		}
		if !t.has(StartField) || !t.has(OdometerField) {
			found.askColumns(WhichColumns{Fields: []Field{TripField}})
		}
	}
	if t.lacks(OdometerField) && !found.showsColumns {
		found.askColumns(WhichColumns{Fields: []Field{TripField, OdometerField}})
	}
	if t.has(TripField) && !t.has(OdometerField) && !t.has(StartField) && !t.chosen.names(TripField) {
		column := t.profile(t.columns[TripField]).column(t.nameOf(t.columns[TripField]))
		// Alone, "Km" may be the readings of a new car, and "Distance" those of any.
		isNamed := t.says(t.columns[TripField], distanceStems) || t.has(purposeField) || t.has(routeField) || t.has(toField)
		if column.Least > longestTrip || !isNamed && (column.Rises || column.Falls || len(rows.trips) == 1) {
			found.askColumns(DistancesOrReadings{Column: column.Number})
		}
	}
	var unread []string
	for _, rec := range rows.trips {
		if word := rec.drive.unreadUse; word != "" && len(unread) <= fewValues && !slices.Contains(unread, word) {
			unread = append(unread, word)
		}
	}
	if unread != nil {
		found.insist(WhichYes{Column: t.position(businessField), Field: businessField, Words: unread})
	}
	return checkFields(rows, []Field{DateField}, found, func(Field) bool { return false })
}
