package logfile

import (
	"cmp"

	"qauto-mcp/internal/logfile/cell"
	"qauto-mcp/internal/models"
)

// The names that people give to columns, without spaces and units.
const (
	dateNames = "date datetime dateandtime timestamp reportedat " +
		"дата датаічас датачас датаивремя датавремя датаначас datum data fecha"
	odometerNames = "odometer odo odometre odometervalue odometertotal totalmileage odometro odômetro odómetro " +
		"kmstand kilometerstand tachostand одометр спідометр спидометр показникодометра показникиодометра " +
		"показанняодометра показанияодометра показникспідометра показникиспідометра показанняспідометра " +
		"показанияспидометра загальнийпробіг пробігзагальний общийпробег пробегобщий " +
		"пробігодометр пробегодометр пробігодометру пробегодометру"
	// mileageNames may also mean the distance since the last fill.
	mileageNames = "mileage milage kilometrage reading endkm kmend пробіг пробег кілометраж километраж " +
		"пробігавто пробегавто показники показання показания przebieg"
	tripNames = "trip tripdistance tripmeter tripodometer distance driven travelled traveled " +
		"distancetravelled distancetraveled teil пройдено"
	volumeNames = "volume vol quantity qty обєм объем обьем обем кількість ксть количество колво " +
		"заправлено залито літраж литраж menge"
	totalNames = "totalcost totalprice totalamount totalpaid totalspent amountpaid amountspent pricepaid " +
		"costtotal pricetotal fuelcost сума сумма загальнасума общаясумма загальнавартість общаястоимость " +
		"сумачека суммачека загальнаціна общаяцена gesamtpreis"
	costNames = "cost costs paid spent sum сплачено оплачено заплачено вартість стоимость витрачено потрачено " +
		"kosten betrag"
	amountNames = "amount expense payment money витрати затраты расходы оплата"
	sumNames    = "total разом всього усього итого всего"
	priceNames  = "price unitprice priceunit unitcost costunit rate ppg ціна цена preis"

	// unnamed stands in a list of names for a heading that is little more than a unit: "Litres", "Fuel (UAH)".
	unnamed = "-"
)

// plainNames are those of the fields whose heading has no unit. The best list of each comes first.
var plainNames = [fieldCount][]string{
	DateField: {dateNames, "day when день число"},
	fullField: {
		"full isfull fulltank isfulltank tankfull filledtank filledup filledtankcompletely filltofull isfilltofull " +
			"повний повнийбак доповного полный полныйбак",
	},
	partialField: {"partial ispartial partialfuelup partialtank"},
	missedField:  {"missed missedbefore missedfuelup missedprevious previouslymissedfillups reset пропущено"},
	fuelField: {
		"fuelcategory fueltype видпалива типпалива видпального типпального видтоплива типтоплива",
		"fuel паливо пальне топливо",
	},
	stationField: {
		"station stationname fillingstation fuelbrand gasbrand vendor placename servicecentername " +
			"tankstelle posto азс заправка",
		"place location where city fuelingstationaddress localservice servicelocation expenselocation ort місце место",
	},
	noteField: {
		"note notes comment comments remark remarks memo bemerkung " +
			"примітка примітки коментар нотатки примечание примечания комментарий заметки",
	},
	kindField: {
		"type category kind recordtype costtype costtypeid kostenart тип вид категорія категория",
		"item product expensetype товар стаття статья операція операция найменування наименование " +
			"видвитрат видрасхода що что",
	},
	titleField: {
		"title costtitle description services expenses subtypes typeofservice typeofexpense recorddesc " +
			"bezeichnung опис описание",
	},
}

// otherNames are those of the fields whose heading may have any unit or none.
var otherNames = [fieldCount][]string{
	dayField:   {"day день число"},
	monthField: {"month місяць месяц"},
	yearField:  {"year рік год"},
	vehicleField: {
		"car vehicle carname vehiclename auto авто автомобіль автомобиль машина названиеавтомобиля назваавтомобіля " +
			"транспортнийзасіб транспортноесредство fahrzeug véhicule veicolo veículo veiculo vehículo vehiculo " +
			"pojazd vozidlo voertuig nomedoveículo nombredelvehículo",
		"plate licenseplate numberplate registration carid vehicleid держномер госномер номеравто",
		"model модель",
	},
	modelField:        {"model модель"},
	currencyField:     {"currency currencycode валюта währung"},
	rateField:         {"exchangerate currencyrate fxrate wechselkurs курс"},
	volumeUnitField:   {"volumeunit volumeunits fillunits unit units одиниця одиниці одвиміру едизм"},
	distanceUnitField: {"distanceunit distanceunits odometerunit"},
}

// rank says how well a heading names a field of a user's own sheet: 1 is best, and 0 not at all.
func rank(h cell.Heading, f Field) int {
	switch {
	case f == OdometerField:
		return rankAsOdometer(h)
	case f == TripField:
		return rankAsTrip(h)
	case f == VolumeField:
		return rankAsVolume(h)
	case f == TotalField:
		return rankAsTotal(h)
	case f == PriceField:
		return rankAsPrice(h)
	case plainNames[f] != nil && !h.HasUnit():
		return rankAmong(h, plainNames[f]...)
	}
	return rankAmong(h, otherNames[f]...)
}

func rankAsOdometer(h cell.Heading) int {
	switch {
	case h.Volume != cell.NoUnit || h.Currency != "":
		return 0
	case h.Distance != cell.NoUnit:
		return rankAmong(h, odometerNames, mileageNames, sumNames, unnamed)
	}
	return rankAmong(h, odometerNames, mileageNames)
}

func rankAsTrip(h cell.Heading) int {
	switch {
	case h.Volume != cell.NoUnit || h.Currency != "" || h.PerUnit:
		return 0
	case h.Distance != cell.NoUnit:
		return rankAmong(h, tripNames, unnamed)
	}
	return rankAmong(h, tripNames)
}

// rankAsVolume puts a column with a unit first, and one of kWh or kg after any column of litres.
func rankAsVolume(h cell.Heading) int {
	const withoutUnit = volumeNames + " fuelamount amountfuel"
	switch {
	case h.PerUnit && h.Name == "" || h.Distance != cell.NoUnit || h.Currency != "":
		return 0
	case h.Volume.IsNotLiquid():
		return rankAmong(h, "", "", "", volumeNames+" "+unnamed)
	case h.Volume != cell.NoUnit:
		return rankAmong(h, volumeNames+" amount "+unnamed, withoutUnit, sumNames)
	}
	return rankAmong(h, "", withoutUnit)
}

func rankAsTotal(h cell.Heading) int {
	switch {
	case h.HasUnit():
		return 0
	case h.Currency != "":
		return rankAmong(h, totalNames, sumNames, costNames, amountNames, unnamed)
	}
	return rankAmong(h, totalNames, sumNames, costNames, amountNames)
}

func rankAsPrice(h cell.Heading) int {
	if h.Distance != cell.NoUnit {
		return 0
	}
	best := ""
	if h.Volume != cell.NoUnit {
		best = priceNames + " " + costNames
	}
	if h.PerUnit && (h.Name == "" || h.Currency != "") {
		best += " " + unnamed
	}
	return rankAmong(h, best, priceNames)
}

// rankAmong finds a heading in lists of names, the best list first. "Date" ranks above "Date added".
func rankAmong(h cell.Heading, lists ...string) int {
	for i, names := range lists {
		switch {
		case models.IsOneOf(h.Key, names), models.IsOneOf(cmp.Or(h.Name, unnamed), names):
			return 2*i + 1
		case models.IsOneOf(cmp.Or(h.Core, unnamed), names):
			return 2*i + 2
		}
	}
	return 0
}
