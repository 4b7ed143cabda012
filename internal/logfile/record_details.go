package logfile

import (
	"cmp"
	"slices"
	"strings"

	"qauto-mcp/internal/models"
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
	if slices.Contains(splitWords(kind), "station") { // "Service station" sells fuel
		return false
	}
	if first := firstWord(kind); fuelNamed(kind) == "" && (categoryNamed(first) != "" || first == "expense") {
		return true
	}
	if rec.volume.value != 0 || rec.price.value != 0 || !rec.total.isPositive() {
		return false
	}
	// The row has a bill and no fuel. A note may name what was bought, as "Oil change" does.
	if start := splitWords(string(rec.Note)); rec.category == "" && !slices.Contains(start, "station") {
		rec.category, rec.costByNote = categoryNamed(strings.Join(start[:min(len(start), 2)], " ")), true
	}
	return rec.category != ""
}

// noteOf also takes the cells after a last column of notes, because a comma without quotes splits a note.
func (t *table) noteOf(r row) string {
	note := r.at(t.columns[noteField]).text
	if t.noteTakesRest(r) {
		for _, c := range r.cells[min(len(t.headings), len(r.cells)):] {
			note = joinTexts(note, c.text)
		}
	}
	return note
}

func (t *table) noteTakesRest(r row) bool {
	return r.separator == ',' && t.has(noteField) && t.columns[noteField] == len(t.headings)-1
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

// categoryMeanings have service last, so that "Tyre service" is about tyres.
var categoryMeanings = []meaning[models.Category]{
	{models.Insurance, "осаго каско осцпв автоцивілка", "insur versicher seguro assurance assicura страх"},
	{models.Parking, "park parken parkhaus parkovné parkeren", "parking parkgeb estaciona парк стоянк"},
	{models.Toll, "toll tolls maut", "vignette pedágio peaje"},
	{models.Fine, "fine fines multa bußgeld strafzettel", "штраф"},
	{models.Tax, "tax taxes ipva", "registration steuer zulassung imposto impuesto податок налог"},
	{models.Wash, "care", "wash carwash wäsche pflege lavagem lavado мийк мойк"},
	{models.Tyres, "tire tires гума резина", "tyre reifen pneu neumátic шин"},
	{models.Purchase, "purchase kaufpreis", ""},
	{models.Repair, "parts", "repair reparat reparo ersatzteil ремонт запчаст"},
	{models.Service, "mot tüv то oil öl", "servic serviç maint inspe supervisory wartung ölwechsel manuten manteni серв техобсл техогляд масл олив мастил"},
}

// categoryNamed is empty for words that name no category.
func categoryNamed(text string) models.Category { return firstMeaning(categoryMeanings, text) }
