package fuellog

import (
	"cmp"
	"fmt"
	"maps"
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
	// notLiquid is kilograms, cubic metres and kilowatt-hours.
	notLiquid
	unitCount
)

func unitNamed(word string) unit {
	return unit(max(0, slices.IndexFunc([]string{
		kilometers: models.KilometerWords,
		miles:      models.MileWords,
		liters:     models.LiterWords,
		gallons:    "gal gals gallon gallons гал галон галони галонів галлон галлоны галлонов",
		usGallons:  "usgal usgallons",
		ukGallons:  "ukgal ukgallons impgal",
		notLiquid:  "kg kwh m3 gge кг квт м3",
	}, func(names string) bool { return isOneOf(word, names) })))
}

func (u unit) String() string {
	return [unitCount]string{"", "kilometres", "miles", "litres", "gallons", "US gallons", "UK gallons", "another unit"}[u]
}

// size is in kilometres or in litres.
func (u unit) size() float64 {
	return [unitCount]float64{kilometers: 1, miles: models.KmPerMile, liters: 1, usGallons: models.LitersPerUSGallon, ukGallons: models.LitersPerUKGallon}[u]
}

func (u unit) isGallon() bool { return u == gallons || u == usGallons || u == ukGallons }

// unitOf reads the value of a hint or a setting, each of which is also a word that a file might use.
func unitOf[T ~string](value T) unit {
	h := parseHeading(string(value))
	return cmp.Or(h.distance, h.volume)
}

// units are those of the rows that state none of their own.
type units struct {
	distance, volume unit
	// gallon is what "gallon" means without US or UK.
	gallon unit
}

func (u units) ofDistance(rec *record) unit { return cmp.Or(rec.distanceUnit, u.distance) }

func (u units) ofVolume(rec *record) unit {
	if stated := cmp.Or(rec.volumeUnit, u.volume); stated != gallons {
		return stated
	}
	return u.gallon
}

// decideUnits takes what the file states, then the hints, then the account's units.
// A hint that contradicts the file is an error, because the wrong choice would misread every row.
func (r *reader) decideUnits(currency string) (units, error) {
	t := r.table
	var u units
	if !t.layout.unitless {
		u.distance, u.volume = t.heading(odometerField).distance, t.heading(volumeField).volume
	}
	u.distance = cmp.Or(t.usualUnit(func(rec *record) unit { return rec.distanceUnit }), u.distance)
	u.volume = cmp.Or(t.usualUnit(func(rec *record) unit { return rec.volumeUnit }), u.volume)

	distance, volume := unitOf(r.hints.DistanceUnit), unitOf(r.hints.VolumeUnit)
	const contradiction = "%s is %s, but the file says that it is in %s. Leave %[1]s out, or correct the unit in the file."
	if distance != noUnit && u.distance != noUnit && distance != u.distance {
		return u, models.Errorf(models.InvalidInput, contradiction, "fileDistanceUnit", r.hints.DistanceUnit, u.distance)
	}
	someGallons := u.volume == gallons || slices.ContainsFunc(t.records, func(rec *record) bool { return rec.volumeUnit == gallons })
	if volume != noUnit && u.volume != noUnit && volume != u.volume && (!someGallons || !volume.isGallon()) {
		return u, models.Errorf(models.InvalidInput, contradiction, "fileVolumeUnit", r.hints.VolumeUnit, u.volume)
	}
	if volume.isGallon() {
		u.gallon = volume
	}
	if per := t.heading(priceField).volume; u.volume == noUnit && volume != noUnit && per != noUnit && per.isGallon() != volume.isGallon() {
		r.note("The price column is for %s, but the volumes were read as %s, as fileVolumeUnit says.", per, volume)
	}
	if u.volume = cmp.Or(u.volume, volume); u.volume == noUnit {
		u.volume = r.impliedVolume()
	}
	if u.distance = cmp.Or(u.distance, distance); u.distance == noUnit {
		u.distance = r.impliedDistance(u.volume)
	}
	switch {
	case u.gallon != noUnit || !someGallons && u.volume != gallons:
	case currency == "USD" && u.distance == miles:
		u.gallon = usGallons
		r.note("Gallons beside miles and dollars were taken as US gallons. If they are not, set fileVolumeUnit to uk_gal.")
	default:
		r.ask("The file says gallons, but not which. Set fileVolumeUnit to us_gal or uk_gal%s.", onlyIf(!someGallons, ", or to l if the volumes are litres"))
	}
	return u, nil
}

// usualUnit returns the unit that most rows state, if most do.
func (t *table) usualUnit(of func(*record) unit) unit {
	var counts [unitCount]int
	for _, rec := range t.records {
		counts[of(rec)]++
	}
	return unit(slices.Index(counts[:], slices.Max(counts[:])))
}

// impliedVolume is the unit of a volume column that names none: that of the price, or one in the title, or litres.
func (r *reader) impliedVolume() unit {
	t := r.table
	if u := t.heading(priceField).volume; u != noUnit && u != notLiquid {
		return u
	}
	for _, title := range t.titles {
		if title.volume.isGallon() {
			return title.volume
		}
	}
	r.note("The file names no unit of volume, so it was read as litres. If it is in gallons, set fileVolumeUnit to us_gal or uk_gal.")
	return liters
}

// impliedDistance is the unit of an odometer column that names none. A program's other columns, such as MPG, decide it.
// In a user's own sheet they are not reliable, so the user is asked.
func (r *reader) impliedDistance(volume unit) unit {
	t := r.table
	var named [unitCount]bool
	for _, h := range slices.Concat(t.headings, t.titles) {
		named[h.distance] = !t.layout.unitless
	}
	// An economy in mpg or l/100km says less than a distance does: people pick either for display.
	if trip := slices.IndexFunc(t.headings, func(h heading) bool { return h.distance != noUnit && !h.rate }); trip >= 0 && !t.layout.userMade && !t.layout.unitless {
		return t.headings[trip].distance
	}
	own, other := kilometers, miles
	if r.account.DistanceUnits == models.Miles {
		own, other = miles, kilometers
	}
	switch {
	case !t.layout.userMade && named[other] && !named[own]:
		return other
	case !t.layout.userMade && named[own] && !named[other]:
	case named[other] && !named[own], volume.isGallon() && own == kilometers && !named[own]:
		r.ask("The odometer column names no unit, and the file may be in %s while the account is in %s. Set fileDistanceUnit to km or mi.", other, own)
		return other
	default:
		r.note("The file names no unit of distance, so it was read in the account's %s. If that is wrong, set fileDistanceUnit.", own)
	}
	return own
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

func isAccountCurrency(code string) bool {
	return slices.Contains(models.Currency("").Choices(), strings.ToLower(code))
}

// decideCurrency returns the currency that most rows state, themselves or through the header. It is empty if none does.
func (r *reader) decideCurrency() string {
	ofHeader := cmp.Or(r.table.heading(totalField).currency, r.table.heading(priceField).currency)
	counts := map[string]int{}
	for _, rec := range r.table.records {
		// The codes of the other dollars end in D, and they share the sign.
		if rec.currency == "" || rec.currency == "USD" && strings.HasSuffix(ofHeader, "D") && strings.Contains(rec.total.text, "$") {
			rec.currency = ofHeader
		}
		if rec.currency != "" {
			counts[rec.currency]++
		}
	}
	usual := r.account.Currency.Label()
	for _, currency := range slices.Sorted(maps.Keys(counts)) {
		if counts[currency] > counts[usual] {
			usual = currency
		}
	}
	return onlyIf(counts[usual] > 0, usual)
}

// keepOneCurrency refuses the purchases in any other currency than the file's.
func (r *reader) keepOneCurrency(purchases []purchase, currency string) []purchase {
	var labelled, unlabelled []float64
	for _, p := range purchases {
		switch p.currency {
		case "":
			unlabelled = append(unlabelled, p.total/p.volume)
		case currency:
			labelled = append(labelled, p.total/p.volume)
		}
	}
	// People label the few fills that they made abroad, and not the others.
	if len(labelled) > 0 && len(unlabelled) >= len(labelled) && ratio(median(unlabelled), median(labelled)) > 2 && currency != r.account.Currency.Label() {
		currency = r.account.Currency.Label()
	}
	if currency != "" && currency != r.account.Currency.Label() {
		r.note("The file's costs are in %.10s and the account's are in %s. They were not converted. To have them labelled rightly, change the account's currency before importing.", currency, r.account.Currency.Label())
	}
	return slices.DeleteFunc(purchases, func(p purchase) bool {
		foreign := p.currency != "" && p.currency != currency
		if foreign {
			r.refuse(p.line, fmt.Sprintf("Its cost is in %.10s, and the file's other costs are in %.10s. Convert it.", p.currency, currency))
		}
		return foreign
	})
}

// median sorts values, of which there is at least one.
func median(values []float64) float64 {
	slices.Sort(values)
	return values[len(values)/2]
}
