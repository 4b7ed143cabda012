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
	rec.Note, rec.title = models.Note(t.longText(r, noteField)), t.longText(r, titleField)
	rec.label, rec.isIncome = cmp.Or(kind, rec.title), models.IsOneOf(kind, "income refund")

	rec.category = cmp.Or(cell.CategoryNamed(kind), cell.CategoryNamed(rec.title))
	if strings.EqualFold(kind, string(models.Sale)) {
		rec.category = models.Sale
	}
	if rec.kind == fillRow && t.layout.userMade && isCostAmongFills(rec, kind) {
		rec.kind = costRow
	}
	if rec.kind == costRow && !cell.HasDigit(kind) {
		rec.title = cmp.Or(rec.title, kind)
	}
	if rec.kind == fillRow && cell.HasStem(cell.FirstTerm(rec.fuelName), "hydrogen водень водород") {
		rec.kind = otherRow
	}
}

// isCostAmongFills reports whether a row of a user's sheet is about something else than fuel.
func isCostAmongFills(rec *record, kind string) bool {
	if slices.Contains(cell.Terms(kind), "station") { // "Service station" sells fuel
		return false
	}
	first := cell.FirstTerm(kind)
	if cell.FuelNamed(kind) == "" && (cell.CategoryNamed(first) != "" || first == "expense" || rec.isIncome) {
		return true
	}
	if rec.volume.Value != 0 || rec.price.Value != 0 || rec.total.Value == 0 || rec.total.IsInvalid() {
		return false
	}
	// The row has a bill and no fuel. A note may name what was bought, as "Oil change" does.
	if start := cell.Terms(string(rec.Note)); rec.category == "" && !slices.Contains(start, "station") {
		rec.category, rec.costByNote = cell.CategoryNamed(strings.Join(start[:min(len(start), 2)], " ")), true
	}
	return rec.category != ""
}

// namesFuel reports whether a row calls itself a purchase of fuel.
func (rec *record) namesFuel() bool {
	heading := cell.ParseHeading(rec.label) // its core lacks words such as "fuel" and "refill"
	return rec.category == "" && (cell.FuelNamed(rec.label) != "" || heading.Name != "" && heading.Core == "")
}

// longText also takes the cells after a last column, because a comma without quotes splits a text.
func (t *table) longText(r sheet.Row, f Field) string {
	text := r.At(t.columns[f]).Text
	if t.takesRest(r, f) {
		for _, c := range r.Cells[min(len(t.headings), len(r.Cells)):] {
			text = joinTexts(text, c.Text)
		}
	}
	return text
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

func (t *table) takesRest(r sheet.Row, f Field) bool {
	return r.Separator == ',' && t.has(f) && t.columns[f] == len(t.headings)-1
}

// These say the same under any heading.
const (
	fullWords    = "full reset повний повна полный полная voll"
	partialWords = "partial part частково частковий неповний частично неполный teil"
)

func isFlagWord(text string) bool {
	return cell.ParseFlag(text) != 0 || models.IsOneOf(cell.FirstTerm(text), fullWords+" missed "+partialWords)
}

func (t *table) readFlags(r sheet.Row, offset int, rec *record) {
	for i, f := range flagFields {
		text := cell.Clip(t.ofFuel(r, f, offset).Text)
		word, flag := cell.FirstTerm(text), cell.ParseFlag(text)
		switch {
		case !t.has(f), text == "" && f != partialField:
		case t.chosen.yes[f] != "":
			rec.setFlag(f, cell.Fold(text) == t.chosen.yes[f])
		case models.IsOneOf(word, "missed reset") && f == missedField:
			rec.MissedBefore = true
		case models.IsOneOf(word, fullWords):
			rec.Full, rec.MissedBefore = models.Yes, word == "reset"
		case models.IsOneOf(word, partialWords):
			rec.Full = models.No
		case text == "": // only the partial fills are marked
			rec.Full = cmp.Or(rec.Full, models.Yes)
		case flag == 0:
			rec.unreadFlags[i] = text
		default:
			rec.setFlag(f, flag == models.Yes)
		}
	}
}

func (rec *record) setFlag(f Field, isSet bool) {
	if f == missedField {
		rec.MissedBefore = rec.MissedBefore || isSet
	} else {
		rec.Full = models.FlagOf(new(isSet == (f == fullField)))
	}
}
