package logfile

import (
	"cmp"
	"strings"

	"golang.org/x/text/currency"

	"qauto-mcp/internal/words"
)

// heading is the name of a column, taken apart: "Fuel price, грн/л".
// The label beside a number, such as "грн/л", is read as a heading without a name.
type heading struct {
	// key is all its words run together: "fuelpriceгрнл".
	key string
	// name is the key without units: "fuelprice".
	name string
	// core is the name without the words that any column of a fuel log may have: "price".
	core string

	distance, volume unit
	currency         string
	// perUnit says that something is divided by a unit.
	perUnit bool
}

const (
	perWords     = "/ per за pro"
	ignoredWords = "optional in of the at on 1 в у на з с по utc dd mm yy yyyy d m y дд мм рр рррр гг гггг"
	fuelWords    = "fuel gas gasoline petrol diesel lpg fill filled up fillup refuel refill refueling refuelling fueling purchase purchased " +
		"bought added pumped pump reading current incl vat заправки заправка заправці заправке паливо палива пальне пального топливо топлива " +
		"бензин бензину бензина газ газу газа дизель дп дт поточний текущий пдв ндс"
	usWords = "us usa сша"
	ukWords = "uk imp imperial"
)

// parseHeading sorts the words of a text into units, a currency and a name.
func parseHeading(text string) heading {
	var h heading
	if text == "" {
		return h
	}
	gallon, per, code := gallons, false, bracketedCurrency(text)
	for _, word := range splitWords(text) {
		if word != "/" {
			h.key += word
		}
		switch u, money := unitNamed(word), cmp.Or(currencyNamed(word), words.OnlyIf(strings.EqualFold(word, code), code)); {
		case u == kilometers || u == miles:
			h.distance, h.perUnit = u, per
		case u != noUnit:
			translated := u == h.volume && h.currency == "" // "Litres / Літри"
			h.volume, h.perUnit = u, per && !translated
		case money != "":
			// In "CAD $" the code says more than the sign.
			if h.currency == "" || word != "$" {
				h.currency = money
			}
		case isOneOf(word, perWords):
			per = true
		case isOneOf(word, usWords):
			gallon = usGallons
		case isOneOf(word, ukWords):
			gallon = ukGallons
		case isOneOf(word, fuelWords):
			h.name += word
		case !isOneOf(word, ignoredWords):
			h.name += word
			h.core += word
		}
	}
	if h.volume == gallons {
		h.volume = gallon
	}
	if h.core == "mpg" {
		h.distance, h.perUnit = miles, true
	}
	return h
}

// bracketedCurrency returns the code that ends a name such as "Total (KES)". Without brackets many codes are ordinary words.
func bracketedCurrency(text string) string {
	_, rest, _ := strings.Cut(text, "(")
	code, closed := strings.CutSuffix(rest, ")")
	if !closed || code != strings.ToUpper(code) {
		return ""
	}
	_, err := currency.ParseISO(code)
	return words.OnlyIf(err == nil, code)
}

// onlyUnits reports whether the heading names a unit or a currency, and nothing else.
func (h heading) onlyUnits() bool {
	return h.name == "" && (h.distance != noUnit || h.volume != noUnit || h.currency != "")
}

// isCalled reports whether the heading, with or without its units, is in a list of names.
func (h heading) isCalled(names string) bool { return isOneOf(h.key, names) || isOneOf(h.name, names) }

// The names that people give to columns, without spaces and units.
const (
	dateNames     = "date datetime dateandtime timestamp reportedat дата датаічас датачас датаивремя датавремя датаначас datum data fecha"
	odometerNames = "odometer odo odometre odometervalue odometro odômetro odómetro kmstand kilometerstand tachostand одометр спідометр " +
		"спидометр показникодометра показникиодометра показанняодометра показанияодометра показникспідометра показникиспідометра " +
		"показанняспідометра показанияспидометра загальнийпробіг пробігзагальний общийпробег пробегобщий totalmileage " +
		"odometertotal пробігодометр пробегодометр пробігодометру пробегодометру"
	// mileageNames may also mean the distance since the last fill.
	mileageNames = "mileage milage kilometrage reading пробіг пробег кілометраж километраж пробігавто пробегавто показники показання показания przebieg " +
		"endkm kmend"
	volumeNames = "volume vol quantity qty обєм объем обьем обем кількість ксть количество колво заправлено залито літраж литраж menge"
	totalNames  = "totalcost totalprice totalamount totalpaid totalspent amountpaid amountspent pricepaid costtotal pricetotal fuelcost " +
		"сума сумма загальнасума общаясумма загальнавартість общаястоимость сумачека суммачека загальнаціна общаяцена gesamtpreis"
	costNames  = "cost costs paid spent sum сплачено оплачено заплачено вартість стоимость витрачено потрачено kosten betrag"
	sumNames   = "total разом всього усього итого всего"
	priceNames = "price unitprice priceunit unitcost costunit rate ppg ціна цена preis"
)

// rank says how well a heading names a field of a user's own sheet: 1 is best, and 0 not at all.
func (h heading) rank(f field) int {
	noUnits := h.distance == noUnit && h.volume == noUnit
	switch f {
	case dateField:
		return h.rankAmong(noUnits, dateNames, "day when день число")
	case odometerField:
		fits := h.volume == noUnit && h.currency == ""
		return h.rankAmong(fits, odometerNames, mileageNames, words.OnlyIf(h.distance != noUnit, sumNames), words.OnlyIf(h.distance != noUnit, unnamed))
	case volumeField:
		fits, measured := (!h.perUnit || h.name != "") && h.distance == noUnit && h.currency == "", h.volume != noUnit
		if h.volume.isNotLiquid() { // after any column of litres
			return h.rankAmong(fits, "", "", "", volumeNames+" "+unnamed)
		}
		return h.rankAmong(fits, words.OnlyIf(measured, volumeNames+" amount "+unnamed), volumeNames+" fuelamount amountfuel", words.OnlyIf(measured, sumNames))
	case totalField:
		return h.rankAmong(noUnits, totalNames, sumNames, costNames, "amount expense payment money витрати затраты расходы оплата", words.OnlyIf(h.currency != "", unnamed))
	case priceField:
		perVolume := words.OnlyIf(h.volume != noUnit, priceNames+" "+costNames) + " " + words.OnlyIf(h.perUnit && (h.name == "" || h.currency != ""), unnamed)
		return h.rankAmong(h.distance == noUnit, perVolume, priceNames)
	case tripField:
		return h.rankAmong(h.volume == noUnit && h.currency == "" && !h.perUnit,
			"trip tripdistance tripmeter tripodometer distance driven travelled traveled distancetravelled distancetraveled teil пройдено",
			words.OnlyIf(h.distance != noUnit, unnamed))
	case dayField:
		return h.rankAmong(true, "day день число")
	case monthField:
		return h.rankAmong(true, "month місяць месяц")
	case yearField:
		return h.rankAmong(true, "year рік год")
	case fullField:
		return h.rankAmong(noUnits, "full isfull fulltank isfulltank tankfull filledtank filledup filledtankcompletely filltofull isfilltofull повний повнийбак доповного полный полныйбак")
	case partialField:
		return h.rankAmong(noUnits, "partial ispartial partialfuelup partialtank")
	case missedField:
		return h.rankAmong(noUnits, "missed missedbefore missedfuelup missedprevious previouslymissedfillups reset пропущено")
	case stationField:
		return h.rankAmong(noUnits, "station stationname fillingstation fuelbrand gasbrand vendor placename servicecentername tankstelle posto азс заправка",
			"place location where city fuelingstationaddress localservice servicelocation expenselocation ort місце место")
	case noteField:
		return h.rankAmong(noUnits, "note notes comment comments remark remarks memo bemerkung примітка примітки коментар нотатки примечание примечания комментарий заметки")
	case titleField:
		return h.rankAmong(noUnits, "title costtitle description services expenses subtypes typeofservice typeofexpense recorddesc bezeichnung опис описание")
	case rateField:
		return h.rankAmong(true, "exchangerate currencyrate fxrate wechselkurs курс")
	case modelField:
		return h.rankAmong(true, "model модель")
	case vehicleField:
		return h.rankAmong(true, "car vehicle carname vehiclename auto авто автомобіль автомобиль машина названиеавтомобиля назваавтомобіля "+
			"транспортнийзасіб транспортноесредство fahrzeug véhicule veicolo veículo veiculo vehículo vehiculo pojazd vozidlo voertuig "+
			"nomedoveículo nombredelvehículo",
			"plate licenseplate numberplate registration carid vehicleid держномер госномер номеравто", "model модель")
	case currencyField:
		return h.rankAmong(true, "currency currencycode валюта währung")
	case distanceUnitField:
		return h.rankAmong(true, "distanceunit distanceunits odometerunit")
	case volumeUnitField:
		return h.rankAmong(true, "volumeunit volumeunits fillunits unit units одиниця одиниці одвиміру едизм")
	case fuelField:
		return h.rankAmong(noUnits, "fuelcategory fueltype видпалива типпалива видпального типпального видтоплива типтоплива", "fuel паливо пальне топливо")
	case kindField:
		return h.rankAmong(noUnits, "type category kind recordtype costtype costtypeid kostenart тип вид категорія категория",
			"item product expensetype товар стаття статья операція операция найменування наименование видвитрат видрасхода що что")
	}
	return 0
}

// unnamed stands in a list of names for a heading that is little more than a unit: "Litres", "Fuel (UAH)".
const unnamed = "-"

// rankAmong finds the heading in lists of names, the best list first. "Date" ranks above "Date added".
func (h heading) rankAmong(fits bool, lists ...string) int {
	for i, names := range lists {
		switch {
		case !fits:
		case isOneOf(h.key, names), isOneOf(cmp.Or(h.name, unnamed), names):
			return 2*i + 1
		case isOneOf(cmp.Or(h.core, unnamed), names):
			return 2*i + 2
		}
	}
	return 0
}
