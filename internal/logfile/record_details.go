package logfile

import (
	"cmp"
	"slices"
	"strings"

	"qauto-mcp/internal/logfile/cell"
	"qauto-mcp/internal/logfile/sheet"
	"qauto-mcp/internal/models"
)

// readDetails reads what a row says in words: its flags, fuel, place and note, and whether it is a fill at all.
func (t *table) readDetails(r sheet.Row, offset int, rec *record) {
	kind := t.text(r, kindField)
	rec.fuelName = cell.Clip(t.ofFuel(r, fuelField, offset).Text)
	rec.Fuel = cmp.Or(cell.FuelNamed(rec.fuelName), cell.FuelNamed(kind))
	if rec.fuelName == "" && t.layout.userMade && t.heading(VolumeField).Name != "" {
		rec.Fuel = cmp.Or(rec.Fuel, cell.FuelNamed(strings.Trim(t.heading(VolumeField).Name, cell.Digits)))
	}
	t.readFlags(r, offset, rec)

	rec.Station = r.Shared(t.columns[stationField]).Text
	if t.has(stationField) && !t.uses(t.alternatives[stationField]) {
		rec.Station = joinTexts(rec.Station, r.At(t.alternatives[stationField]).Text)
	}
	rec.Note, rec.title = models.Note(t.noteOf(r)), r.At(t.columns[titleField]).Text

	rec.category = cmp.Or(cell.CategoryNamed(kind), cell.CategoryNamed(rec.title))
	if rec.kind == fillRow && t.layout.userMade && isCostAmongFills(rec, kind) {
		rec.kind = costRow
	}
	if rec.kind == costRow && !cell.HasDigit(kind) {
		rec.title = cmp.Or(rec.title, kind)
	}
	if cell.HasStem(cell.FirstTerm(rec.fuelName), "hydrogen водень водород") {
		rec.kind = otherRow
	}
}

// isCostAmongFills reports whether a row of a user's sheet is about something else than fuel.
func isCostAmongFills(rec *record, kind string) bool {
	if slices.Contains(cell.Terms(kind), "station") { // "Service station" sells fuel
		return false
	}
	first := cell.FirstTerm(kind)
	if cell.FuelNamed(kind) == "" && (cell.CategoryNamed(first) != "" || first == "expense") {
		return true
	}
	if rec.volume.Value != 0 || rec.price.Value != 0 || !rec.total.IsPositive() {
		return false
	}
	// The row has a bill and no fuel. A note may name what was bought, as "Oil change" does.
	if start := cell.Terms(string(rec.Note)); rec.category == "" && !slices.Contains(start, "station") {
		rec.category, rec.costByNote = cell.CategoryNamed(strings.Join(start[:min(len(start), 2)], " ")), true
	}
	return rec.category != ""
}

// noteOf also takes the cells after a last column of notes, because a comma without quotes splits a note.
func (t *table) noteOf(r sheet.Row) string {
	note := r.At(t.columns[noteField]).Text
	if t.noteTakesRest(r) {
		for _, c := range r.Cells[min(len(t.headings), len(r.Cells)):] {
			note = joinTexts(note, c.Text)
		}
	}
	return note
}

// joinTexts leaves out a text that the other holds.
func joinTexts(first, second string) string {
	switch {
	case strings.Contains(first, second):
		return first
	case strings.Contains(second, first):
		return second
	}
	return first + ", " + second
}

func (t *table) noteTakesRest(r sheet.Row) bool {
	return r.Separator == ',' && t.has(noteField) && t.columns[noteField] == len(t.headings)-1
}

// These say the same under any heading.
const (
	fullWords    = "full reset повний повна полный полная voll"
	partialWords = "partial part частково частковий неповний частично неполный teil"
)

func (t *table) readFlags(r sheet.Row, offset int, rec *record) {
	for _, f := range []Field{fullField, partialField, missedField} {
		text := t.ofFuel(r, f, offset).Text
		word, flag := cell.FirstTerm(text), cell.ParseFlag(text)
		switch {
		case !t.has(f), text == "" && f != partialField:
		case models.IsOneOf(word, "missed reset") && f == missedField:
			rec.MissedBefore = true
		case models.IsOneOf(word, fullWords):
			rec.Full, rec.MissedBefore = models.Yes, word == "reset"
		case models.IsOneOf(word, partialWords):
			rec.Full = models.No
		case text == "": // only the partial fills are marked
			rec.Full = cmp.Or(rec.Full, models.Yes)
		case flag == 0:
			rec.unreadFlag = text
		case f == fullField:
			rec.Full = flag
		case f == partialField:
			rec.Full = -flag
		default:
			rec.MissedBefore = rec.MissedBefore || flag == models.Yes
		}
	}
}
