package logfile

import (
	"regexp"
	"slices"

	"qauto-mcp/internal/logfile/cell"
)

// No list holds every name that people give to a column. If no column has a known name for a field, the only
// column that mentions the field is used: "Money spent" for the cost. A note tells the user.

// Stems of the words that mention a field, and of those that show a column to be about something else.
const (
	dateStems     = "date дата"
	odometerStems = "odo mileage milage meter одометр спідометр спидометр пробіг пробег кілометраж километраж"
	volumeStems   = "volume quantity qty обєм объем обсяг кількість количество"
	totalStems    = "cost amount paid spen value bill сум вартіст стоимост сплат оплат гроші деньги витрати затраты"
	priceStems    = "price rate цін цен"

	derivedStems = "avg average running cumulative daily monthly remaining left balance capacity " +
		"consumption econom серед сред накоп нарост нараст залиш остат норм добов суточ"
	otherMomentStems = "next prev last start begin due наступ следующ поперед предыдущ почат начал"
	tripStems        = "trip driven travel since between diff між между після после пройд проїх проех різниц разниц"
	thousandsStems   = "thousand 000 1000 тис тыс"
	usedFuelStems    = "витрат расход"
	notPaidStems     = "per unit by method type discount saved bonus знижки скидки бонус спосіб способ вид тип форма"
	otherGoodsStems  = "oil adblue service repair wash олив масл серв ремонт мийк мойк"
)

// guessColumns finds columns for the fields that have none yet.
func (h *header) guessColumns() {
	for _, f := range fillFields {
		// Without a volume, an "amount" could also be litres.
		if h.has(f) || f == TotalField && !h.has(VolumeField) || f == DateField && h.has(dayField) {
			continue
		}
		var found []int
		for i, name := range h.names {
			if !h.uses(i) && mentions(splitCamelCase(name), f) {
				found = append(found, i)
			}
		}
		// "Price" beside "Price per litre" is the whole bill.
		alternative := h.alternatives[PriceField]
		if f == TotalField && found == nil && alternative != absent && h.headings[alternative].Volume == cell.NoUnit {
			found = []int{alternative}
		}
		if len(found) == 1 {
			h.columns[f], h.guessed[f] = found[0], true
			h.headings[found[0]] = cell.ParseHeading(splitCamelCase(h.names[found[0]]))
		}
	}
}

func (h *header) isGuessed() bool { return slices.Contains(h.guessed[:], true) }

// mentions reports whether the name of a column mentions a field, and has no word that excludes it.
func mentions(name string, f Field) bool {
	all := cell.Terms(name)
	says := func(lists ...string) bool {
		return slices.ContainsFunc(lists, func(stems string) bool {
			return slices.ContainsFunc(all, func(word string) bool { return cell.HasStem(word, stems) })
		})
	}
	if says(derivedStems, otherMomentStems, otherGoodsStems, thousandsStems) {
		return false
	}
	h := cell.ParseHeading(name)
	noUnits := !h.HasUnit()
	switch f {
	case DateField:
		return noUnits && says(dateStems)
	case OdometerField:
		return h.Volume == cell.NoUnit && h.Currency == "" && says(odometerStems) && !says(tripStems)
	case VolumeField:
		measured := h.Volume != cell.NoUnit && !h.PerUnit
		return h.Distance == cell.NoUnit && h.Currency == "" && (measured || noUnits && says(volumeStems)) &&
			!says(usedFuelStems, priceStems, "cost")
	default:
		return noUnits && says(totalStems) && !says(priceStems, notPaidStems)
	}
}

// wordBreak needs two small letters, so that "kWh" stays one word.
var wordBreak = regexp.MustCompile(`(\p{Ll}{2})(\p{Lu})`)

// splitCamelCase separates the words of a name such as "OdometerKm".
func splitCamelCase(name string) string { return wordBreak.ReplaceAllString(name, "$1 $2") }
