package logfile

import (
	"cmp"
	"slices"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/logfile/cell"
	"qauto-mcp/internal/models"
)

// reportUnread names the words and the columns that the logbook could keep, but that were not understood.
func reportUnread(t *table, found *findings) {
	unreadFlag := func(rec *record) string { return cmp.Or(rec.unreadFlags[:]...) }
	if rec, exists := lists.Find(t.records, func(rec *record) bool { return unreadFlag(rec) != "" }); exists {
		found.warn(UnknownFlag{Line: rec.line, Text: unreadFlag(rec)})
	}
	unknown := lists.Filter(t.records, func(rec *record) bool { return rec.Fuel == "" && rec.fuelName != "" })
	if len(unknown) > 0 && t.heading(fuelField).Key != "tags" {
		found.warn(UnknownFuel{Count: len(unknown), FirstLine: unknown[0].line, Text: unknown[0].fuelName})
	}
	found.warnLines(CNGTakenAsKilograms, linesWhere(t.records, func(rec *record) bool { return rec.unitAssumed }))

	var unread []ColumnName
	for i := range t.width {
		name, isRead := t.nameOf(i), t.uses(i) || i == t.alternatives[stationField]
		if !isRead && (name.Heading != "" || slices.Contains(t.unnamed, i)) {
			unread = append(unread, name)
		}
	}
	isCosts, isCharges := t.layout.holds == costRow, len(t.records) > 0 && t.records[0].Fuel == models.Electric
	switch {
	case unread == nil || t.layout.format == OwnFormat:
	case t.layout.userMade && t.layout.holds == tripRow:
		found.warn(ColumnsNotRead{Columns: unread, OfTrips: true})
	case t.layout.userMade && isCosts, t.layout.userMade && isCharges && t.hasSpare(cell.KindNumber):
		found.warn(ColumnsNotRead{Columns: unread, OfCosts: isCosts}) // one may be a fee, a sign or another car
	case t.layout.userMade:
		found.note(ColumnsNotRead{Columns: unread})
	default:
		found.note(ProgramColumnsNotKept)
	}
}

// dropDetails leaves each fill the four values that QAuto keeps, and says what that loses.
func dropDetails(fills []models.FillRow, t *table, found *findings) {
	hasMoreColumns := len(t.names) > len(fillFields) || t.unnamed != nil
	lost := DetailsNotKept{OtherColumns: hasMoreColumns && t.layout.format != OwnFormat}
	for i, fill := range fills {
		lost.Flags = lost.Flags || fill.Full != 0 || fill.MissedBefore
		lost.Fuels = lost.Fuels || fill.Fuel != ""
		lost.Notes = lost.Notes || fill.Note != ""
		lost.Stations = lost.Stations || fill.Station != ""
		fills[i].ExpenseDetails = models.ExpenseDetails{}
	}
	if lost != (DetailsNotKept{}) {
		found.note(lost)
	}
}
