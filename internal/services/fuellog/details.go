package fuellog

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/wording"
)

// readDetails reads what a row says in words: its flags, fuel, place and note, and whether it is a fill at all.
func (t *table) readDetails(r row, offset int, rec *record) {
	kind := t.text(r, kindField)
	rec.fuelName = clip(t.ofFuel(r, fuelField, offset).text)
	rec.Fuel = cmp.Or(fuelNamed(rec.fuelName), fuelNamed(kind))
	if rec.fuelName == "" && t.layout.userMade && t.heading(volumeField).name != "" {
		rec.Fuel = cmp.Or(rec.Fuel, fuelNamed(strings.Trim(t.heading(volumeField).name, digits)))
	}
	t.readFlags(r, offset, rec)

	rec.Station = r.shared(t.columns[stationField]).text
	if t.has(stationField) && !slices.Contains(t.columns[:], t.alternatives[stationField]) {
		rec.Station = joinTexts(rec.Station, r.at(t.alternatives[stationField]).text)
	}
	rec.Note, rec.title = models.Note(t.noteOf(r)), r.at(t.columns[titleField]).text

	rec.category = cmp.Or(categoryNamed(kind), categoryNamed(rec.title))
	if rec.kind == fillRow && t.layout.userMade && isCostAmongFills(rec, kind) {
		rec.kind = costRow
	}
	if rec.kind == costRow && !hasDigit(kind) {
		rec.title = cmp.Or(rec.title, kind)
	}
	if startsWithOneOf(firstWord(rec.fuelName), "hydrogen водень водород") {
		rec.kind = otherRow
	}
}

// isCostAmongFills reports whether a row of a user's sheet is about something else than fuel.
func isCostAmongFills(rec *record, kind string) bool {
	if slices.Contains(words(kind), "station") { // "Service station" sells fuel
		return false
	}
	if first := firstWord(kind); fuelNamed(kind) == "" && (categoryNamed(first) != "" || first == "expense") {
		return true
	}
	if rec.volume.value != 0 || rec.price.value != 0 || !rec.total.isPositive() {
		return false
	}
	// The row has a bill and no fuel. A note may name what was bought, as "Oil change" does.
	if start := words(string(rec.Note)); rec.category == "" && !slices.Contains(start, "station") {
		rec.category, rec.costByNote = categoryNamed(strings.Join(start[:min(len(start), 2)], " ")), true
	}
	return rec.category != ""
}

// noteOf also takes the cells after a last column of notes, because a comma without quotes splits a note.
func (t *table) noteOf(r row) string {
	note := r.at(t.columns[noteField]).text
	if r.separator == ',' && t.has(noteField) && t.columns[noteField] == len(t.headings)-1 {
		for _, c := range r.cells[min(len(t.headings), len(r.cells)):] {
			note = joinTexts(note, c.text)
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

const (
	yesWords = "yes y true x х + ✓ ✔ v так да істина истина ja j wahr si sí sì sim oui vrai tak ano áno da igen kyllä evet"
	noWords  = "no n false - ні нет хибність ложь nein nee nej nei falsch não nao non faux nie ne nu nem ei hayır"
	// These say the same under any heading.
	fullWords    = "full reset повний повна полный полная voll"
	partialWords = "partial part частково частковий неповний частично неполный teil"
)

// parseFlag is 0 for a word that is not known.
func parseFlag(text string) models.Flag {
	word := fold(text)
	switch code, isCode := wholeNumber(word); {
	case isCode && code > 0, isOneOf(word, yesWords):
		return models.Yes
	case isCode, isOneOf(word, noWords):
		return models.No
	}
	return 0
}

func (t *table) readFlags(r row, offset int, rec *record) {
	for _, f := range []field{fullField, partialField, missedField} {
		text := t.ofFuel(r, f, offset).text
		word, flag := firstWord(text), parseFlag(text)
		switch {
		case !t.has(f), text == "" && f != partialField:
		case isOneOf(word, "missed reset") && f == missedField:
			rec.MissedBefore = true
		case isOneOf(word, fullWords):
			rec.Full, rec.MissedBefore = models.Yes, word == "reset"
		case isOneOf(word, partialWords):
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

// meaning is a value with the words that name it, and the stems of more such words.
type meaning[T any] struct {
	value        T
	words, stems string
}

// firstMeaning returns the first value that a word of the text names.
func firstMeaning[T any](meanings []meaning[T], text string) (value T) {
	all := words(text)
	for _, m := range meanings {
		if slices.ContainsFunc(all, func(word string) bool { return isOneOf(word, m.words) || startsWithOneOf(word, m.stems) }) {
			return m.value
		}
	}
	return value
}

// fuelMeanings have petrol last, because its grades are also those of diesel.
var fuelMeanings = []meaning[models.Fuel]{
	{models.AdBlue, "def", "adblue arla"},
	{models.Electric, "kwh ev strom", "electr elektr elétr eléctr électr elettr електр электр charging заряд"},
	{models.CNG, "cng gnv gnc erdgas", "methan metan метан"},
	{models.LPG, "lpg gpl glp gaz газ", "autogas propan пропан"},
	{models.Diesel, "дп дт gazole gasoil gasóleo gasolio b7", "diesel diésel дизел biodiesel"},
	{models.Petrol, "petrol super regular premium unleaded essence e5 e10 e85 87 91 92 95 98 a92 a95 а92 а95 pb95 sp95 sp98", "gasolin benzin benzyn бензин ethanol etanol"},
}

func fuelNamed(text string) models.Fuel {
	if lower := strings.ToLower(text); strings.Contains(lower, "natural gas") || strings.Contains(lower, "gas natural") || strings.Contains(lower, "gás natural") {
		return models.CNG
	}
	return firstMeaning(fuelMeanings, text)
}

// storedLine returns a name or a title as the logbook can hold it.
func (r *reader) storedLine(text string) string {
	return r.shorten(strings.Join(strings.FieldsFunc(text, unicode.IsControl), " "), models.MaxTextLength)
}

func (r *reader) storedNote(note string) models.Note {
	note = strings.Map(func(c rune) rune {
		if unicode.IsControl(c) && !unicode.IsSpace(c) {
			return -1
		}
		return c
	}, note)
	return models.Note(r.shorten(note, int(models.Note("").Length().Max)))
}

func (r *reader) shorten(text string, most int) string {
	if utf8.RuneCountInString(text) > most {
		text = wording.Shorten(text, most-1)
		r.note("Texts of more than %d characters were shortened.", most)
	}
	return strings.TrimSpace(text)
}

// details returns what the logbook keeps of a fill besides its amounts.
func (r *reader) details(rec *record) models.ExpenseDetails {
	details := rec.ExpenseDetails
	if rec.stationID != "" && rec.stationID != "0" {
		details.Station = joinTexts(r.table.metadata.stations[rec.stationID], rec.Station)
	}
	details.Station = r.storedLine(details.Station)
	details.Note = r.storedNote(joinTexts(rec.title, string(rec.Note)))
	return details
}

// markRestarts takes a new start of counting as a gap in the log, unless it is where the log starts.
func markRestarts(oldestFirst []*record) {
	for i, rec := range oldestFirst {
		rec.MissedBefore = rec.MissedBefore || rec.restarts && i > 0
	}
}

// noteUnreadDetails names the words and the columns that were not understood.
func (r *reader) noteUnreadDetails() {
	t := r.table
	if rec, found := lists.Find(t.records, func(rec *record) bool { return rec.unreadFlag != "" }); found {
		r.warn("The flag %s on line %d is not known, so such fills are unmarked. Write yes or no.", quote(rec.unreadFlag), rec.line)
	}
	isUnknown := func(rec *record) bool {
		return rec.Fuel == "" && rec.fuelName != "" && t.heading(fuelField).key != "tags"
	}
	if rec, found := lists.Find(t.records, isUnknown); found {
		r.noteRows(t.records, "a fuel such as "+quote(rec.fuelName)+" is not known, and counts as the car's own. If it is another, write one of "+
			strings.Join(models.Fuel("").Choices(), ", ")+".", isUnknown)
	}
	r.noteRows(t.records, "CNG has no unit of its own, and was read as kg.", func(rec *record) bool { return rec.volumeUnit == assumedKilograms })

	var unread []string
	for i, name := range t.names {
		if (name != "" || t.line == 0) && !slices.Contains(t.columns[:], i) && i != t.alternatives[stationField] {
			unread = append(unread, t.describeColumn(i))
		}
	}
	switch {
	case unread == nil || t.layout.format == OwnFormat:
	case t.layout.userMade:
		r.note("These other columns were not read: %s. To keep one, give columns its role: full, partial, missed, fuel, station or note.",
			wording.Shorten(strings.Join(unread, ", "), 400))
	default:
		r.note("The file's other columns, such as times, tags and its own economy figures, are not kept.")
	}
}
