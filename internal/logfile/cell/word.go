package cell

import (
	"slices"
	"strings"

	"qauto-mcp/internal/models"
)

const (
	yesWords = "yes y true x х + ✓ ✔ v так да істина истина ja j wahr si sí sì sim oui vrai " +
		"tak ano áno da igen kyllä evet"
	noWords = "no n false - ні нет хибність ложь nein nee nej nei falsch não nao non faux nie ne nu nem ei hayır"
)

// ParseFlag reads a yes or a no. It is 0 for a word that is not known.
func ParseFlag(text string) models.Flag {
	word := Fold(text)
	switch code, isCode := WholeNumber(word); {
	case isCode && code > 0, models.IsOneOf(word, yesWords):
		return models.Yes
	case isCode, models.IsOneOf(word, noWords):
		return models.No
	}
	return 0
}

// meaning is a value with the words that name it, and the stems of more such words.
type meaning[T any] struct {
	value        T
	words, stems string
}

// firstMeaning returns the first value that a word of the text names.
func firstMeaning[T any](meanings []meaning[T], text string) (value T) {
	terms := Terms(text)
	for _, m := range meanings {
		namesIt := func(term string) bool { return models.IsOneOf(term, m.words) || HasStem(term, m.stems) }
		if slices.ContainsFunc(terms, namesIt) {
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
	{
		models.Petrol,
		"petrol super regular premium unleaded essence e5 e10 e85 87 91 92 95 98 a92 a95 а92 а95 pb95 sp95 sp98",
		"gasolin benzin benzyn бензин ethanol etanol",
	},
}

// FuelNamed is empty for words that name no fuel.
func FuelNamed(text string) models.Fuel {
	lower := strings.ToLower(text)
	for _, name := range []string{"natural gas", "gas natural", "gás natural"} {
		if strings.Contains(lower, name) {
			return models.CNG
		}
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
	{
		models.Service,
		"mot tüv то oil öl",
		"servic serviç maint inspe supervisory wartung ölwechsel manuten manteni " +
			"серв техобсл техогляд масл олив мастил",
	},
}

// CategoryNamed is empty for words that name no category of costs.
func CategoryNamed(text string) models.Category { return firstMeaning(categoryMeanings, text) }
