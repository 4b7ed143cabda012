package logfile

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"qauto-mcp/internal/models"
)

type unit uint8

const (
	noUnit unit = iota
	kilometers
	miles
	liters
	// gallons does not say which gallon.
	gallons
	usGallons
	ukGallons
	kilowattHours
	kilograms
	// assumedKilograms is the unit of CNG in a file that names none for it.
	assumedKilograms
	// otherMeasure is a unit of gas that the logbook does not have, such as cubic metres.
	otherMeasure
	unitCount
)

func unitNamed(word string) unit {
	return unit(max(0, slices.IndexFunc([]string{
		kilometers:    models.KilometerWords,
		miles:         models.MileWords,
		liters:        models.LiterWords,
		gallons:       "gal gals gallon gallons гал галон галони галонів галлон галлоны галлонов",
		usGallons:     "usgal usgallons",
		ukGallons:     "ukgal ukgallons impgal",
		kilowattHours: "kwh квт",
		kilograms:     "kg кг",
		otherMeasure:  "m3 gge м3",
	}, func(names string) bool { return isOneOf(word, names) })))
}

func (u unit) String() string {
	return [unitCount]string{"", "kilometres", "miles", "litres", "gallons", "US gallons", "UK gallons", "kWh", "kg", "kg", "another unit"}[u]
}

// size is in kilometres or in litres. It is 1 for a unit that is not converted.
func (u unit) size() float64 {
	return cmp.Or([unitCount]float64{miles: models.KmPerMile, usGallons: models.LitersPerUSGallon, ukGallons: models.LitersPerUKGallon}[u], 1)
}

// stored is the logbook's name for a unit of fuel.
func (u unit) stored() models.Unit {
	return [unitCount]models.Unit{
		usGallons: models.USGallon, ukGallons: models.UKGallon, kilowattHours: models.KilowattHour, kilograms: models.Kilogram, assumedKilograms: models.Kilogram,
	}[u]
}

func (u unit) isNotLiquid() bool { return u >= kilowattHours }

func (u unit) isGallon() bool { return u == gallons || u == usGallons || u == ukGallons }

// unitOf reads the value of a hint or a setting, each of which is also a word that a file might use.
func unitOf[T ~string](value T) unit {
	h := parseHeading(string(value))
	return cmp.Or(h.distance, h.volume)
}

// currencyNamed returns the currency code for a word or sign. A sign of several currencies is returned as it is.
func currencyNamed(word string) string {
	for _, names := range []string{
		"uah ₴ грн гр гривень гривні гривен гривны гривнях гривнах", "usd $ dollar dollars дол долл", "eur € euro euros євро евро",
		"gbp £ pounds", "pln zł zl", "rub ₽ руб р рубли рублей рублях", "czk kč", "huf ft", "inr ₹ rs", "ron lei", "kzt ₸ тг", "bgn лв",
	} {
		if isOneOf(word, names) {
			return strings.ToUpper(names[:3])
		}
	}
	const others = "cad aud nzd chf sek nok dkk isk kr jpy cny krw brl mxn ars zar try byn mdl gel ils thb idr myr php sgd hkd aed rsd din hrk rm rp"
	if isOneOf(word, others) || strings.ContainsFunc(word, func(r rune) bool { return unicode.Is(unicode.Sc, r) }) {
		return strings.ToUpper(word)
	}
	return ""
}
