package cell

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/currency"

	"qauto-mcp/internal/models"
)

// Unit is a unit of distance or of fuel, as a file names it.
type Unit uint8

// UnitCount is the number of units.
const (
	NoUnit Unit = iota
	Kilometers
	Miles
	Liters
	// Gallons does not say which gallon.
	Gallons
	USGallons
	UKGallons
	KilowattHours
	Kilograms
	// OtherMeasure is a unit that the logbook does not have, such as cubic metres or Wh.
	OtherMeasure
	UnitCount
)

var unitWords = []string{
	Kilometers:    models.KilometerWords,
	Miles:         models.MileWords,
	Liters:        models.LiterWords,
	Gallons:       "gal gals gallon gallons гал галон галони галонів галлон галлоны галлонов",
	USGallons:     "usgal usgallons",
	UKGallons:     "ukgal ukgallons impgal",
	KilowattHours: "kwh квт",
	Kilograms:     "kg кг",
	OtherMeasure:  "m3 gge м3 wh",
}

func unitNamed(term string) Unit {
	return Unit(max(0, slices.IndexFunc(unitWords, func(names string) bool { return models.IsOneOf(term, names) })))
}

// UnitOf reads the value of a hint or a setting, each of which is also a word that a file might use.
func UnitOf[T ~string](value T) Unit {
	h := ParseHeading(string(value))
	return cmp.Or(h.Distance, h.Volume)
}

// MarshalText writes a unit as the tools' arguments name it.
func (u Unit) MarshalText() ([]byte, error) {
	names := [UnitCount]string{
		Kilometers: "km", Miles: "mi", Liters: "l", Gallons: "gal", USGallons: "us_gal", UKGallons: "uk_gal",
		KilowattHours: "kwh", Kilograms: "kg",
	}
	return []byte(names[u]), nil
}

// Size is in kilometres or in litres. It is 1 for a unit that is not converted.
func (u Unit) Size() float64 {
	switch u {
	case Miles:
		return models.KmPerMile
	case USGallons:
		return models.LitersPerUSGallon
	case UKGallons:
		return models.LitersPerUKGallon
	default:
		return 1
	}
}

// IsDistance is true for kilometres and miles.
func (u Unit) IsDistance() bool { return u == Kilometers || u == Miles }

// IsGallon is true for each of the gallons.
func (u Unit) IsGallon() bool { return u == Gallons || u == USGallons || u == UKGallons }

// IsNotLiquid is true for the units of electricity and of gas.
func (u Unit) IsNotLiquid() bool { return u >= KilowattHours }

// currencyWords start with the currency's code, or with the sign of all dollars.
var currencyWords = []string{
	"uah ₴ грн гр гривень гривні гривен гривны гривнях гривнах", "$ dollar dollars дол долл", "usd",
	"eur € euro euros євро евро", "gbp £ pounds", "pln zł zl", "rub ₽ руб р рубли рублей рублях",
	"czk kč", "huf ft", "inr ₹ rs", "ron lei", "kzt ₸ тг", "bgn лв",
}

const otherCurrencies = "cad aud nzd chf sek nok dkk isk kr jpy cny krw brl mxn ars zar try byn mdl gel ils thb " +
	"idr myr php sgd hkd aed rsd din hrk rm rp"

// currencyNamed returns the currency code for a word or sign. A sign of several currencies is returned as it is.
func currencyNamed(term string) string {
	for _, names := range currencyWords {
		if models.IsOneOf(term, names) {
			code, _, _ := strings.Cut(names, " ")
			return strings.ToUpper(code)
		}
	}
	if models.IsOneOf(term, otherCurrencies) || strings.ContainsFunc(term, isCurrencySign) {
		return strings.ToUpper(term)
	}
	return ""
}

// CurrencyOfSign returns the first of some codes that a sign, such as $ or kr, can stand for. With none, $ is USD.
// A code, or a sign that fits none, stays as it is.
func CurrencyOfSign(sign string, codes ...string) string {
	for _, code := range append(codes, "USD") {
		unit, err := currency.ParseISO(code)
		if err != nil {
			continue
		}
		narrow := fmt.Sprint(currency.NarrowSymbol(unit))
		// Canadians write C$ or CA$.
		letters, isDollar := strings.CutSuffix(sign, "$")
		if strings.EqualFold(sign, narrow) || isDollar && narrow == "$" && strings.HasPrefix(code, letters) {
			return code
		}
	}
	return sign
}
