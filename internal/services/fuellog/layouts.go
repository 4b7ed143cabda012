package fuellog

import (
	"slices"
	"strings"
)

// layout is how one program's export differs from a user's own sheet. Names are written as heading keys are.
type layout struct {
	format string
	// A header is of this layout if it has every name of one of the signatures, or is in one of the sections.
	signatures []string
	sections   string
	// names replace the usual names of a field.
	names map[field]string
	// positions are the columns in a language whose names are not known.
	positions []field
	// tankStep is the number of columns between the fuels of one row, where a row can have several.
	tankStep int
	// fuelKinds are the only kinds of row that are fills.
	fuelKinds string
	// otherFuel reports whether a code in the fuel column is not for litres of motor fuel.
	otherFuel func(code int) bool
	// unitless says that the header is the same whatever the units are.
	unitless bool
	// ungrouped says that the program never groups thousands, so 1.234 is a fraction.
	ungrouped bool
	// userMade says that a user chose the names of the columns, so the names are checked against the values.
	userMade bool
	// notKept is what the file holds and QAuto has no place for.
	notKept string
}

// layouts are tried in order. The last has no signature, and matches any header.
func layouts() []layout {
	return []layout{{
		format:     "fuelio",
		signatures: []string{"odo data", "odo priceoptional", "odo volumeprice", "odo price full missed", "odo price ##log"},
		names:      map[field]string{volumeField: "fuel kg kwh m3 litres", totalField: "price totalprice", priceField: "volumeprice", tankField: "tanknumber"},
		otherFuel:  func(code int) bool { return code/100 == 5 || code/100 == 6 || code == 216 || code == 217 }, // gas, electricity, AdBlue
		ungrouped:  true,
		notKept:    "partial and missed flags, times, fuel types, places or notes",
	}, {
		format:     "fuelly-web",
		signatures: []string{"fuelupdate"},
		names:      map[field]string{dateField: "fuelupdate", odometerField: "odometer"},
		ungrouped:  true,
		notKept:    "partial and missed flags, tags, places or notes",
	}, {
		format:     "fuelly-app",
		signatures: []string{"type filledup vehicle"},
		fuelKinds:  "gas fuel",
		notKept:    "partial flags, times, fuel types, stations or notes",
	}, {
		format:     "drivvo",
		signatures: []string{"filledtankcompletely", "secondfuel", "второетопливо"},
		sections:   "refuelling refueling reabastecimiento abastecimento",
		positions:  []field{odometerField, dateField, fuelField, priceField, totalField, volumeField},
		tankStep:   5,
		ungrouped:  true,
		notKept:    "partial flags, times, fuel types, stations or notes",
	}, {
		format:     "spritmonitor",
		signatures: []string{"kmstand spritmenge", "trip quantity totalprice"},
		names:      map[field]string{volumeField: "spritmenge quantity", fuelField: "kraftstoff fuel"},
		otherFuel:  func(code int) bool { return slices.Contains([]int{13, 14, 19, 21, 23, 24}, code) }, // gas, electricity, AdBlue, hydrogen
		unitless:   true,
		ungrouped:  true,
		notKept:    "partial flags, fuel types, tyres, roads, stations or notes",
	}, {
		format:     "lubelogger",
		signatures: []string{"fuelconsumed isfilltofull", "fuelconsumed odometer cost"},
		names:      map[field]string{volumeField: "fuelconsumed"},
		unitless:   true,
		notKept:    "partial and missed flags, tags or notes",
	}, {
		format:     "acar",
		signatures: []string{"odometerreading distanceunit volumeunit"},
		sections:   "filluprecords",
		notKept:    "partial and missed flags, times, fuel types, stations or notes",
	}, {
		format:     OwnFormat,
		signatures: []string{"date car odometer volumelitres totalcost¤"},
		ungrouped:  true,
	}, {
		format:   "sheet",
		userMade: true,
	}}
}

// Sections other than those of fills. A marker starts with #, except in aCar.
const (
	unmarkedSections = "metadata vehicles filluprecords eventrecords servicerecords expenserecords triprecords"
	// metadataSections describe the vehicles and the file.
	metadataSections = "vehicle vehicles veículo veiculo vehículo vehiculo metadata"
	// listSections hold nothing that happened to a car, so their records are not rows.
	listSections = "costcategories category categories favstations stations pictures"
)

// recognise returns the layout of a header. In a signature, ##name is a section, and name¤ a name with a currency.
func recognise(headings []heading, section string) layout {
	lacks := func(name string) bool {
		return name != "##"+section && !slices.ContainsFunc(headings, func(h heading) bool {
			return h.key == name || h.name == name || h.currency != "" && h.name+"¤" == name
		})
	}
	all := layouts()
	for _, l := range all {
		if isOneOf(section, l.sections) ||
			slices.ContainsFunc(l.signatures, func(signature string) bool { return !slices.ContainsFunc(strings.Fields(signature), lacks) }) {
			return l
		}
	}
	return all[len(all)-1]
}

// Stems of what a fuel or kind column says of a row that is not a fill.
const (
	otherEnergy = "electr elektr elétr eléctr elettr електр электр kwh charging заряд cng gnv gnc methan metan метан " +
		"adblue arla hydrogen водень водород"
	otherCosts = "service repair maint oil wash carwash insur parking toll tyre tire tax fine parts expense " +
		"серв ремонт мийк мойк страх парк масл олив мастил шин запчаст штраф техобсл"
)

// isFuel reports whether a row of this kind, and with this fuel, is a purchase of motor fuel by volume.
func (l layout) isFuel(kind, fuel string) bool {
	if code, isCode := wholeNumber(fuel); isCode && l.otherFuel != nil {
		return !l.otherFuel(code)
	}
	if l.fuelKinds != "" && kind != "" {
		return isOneOf(firstWord(kind), l.fuelKinds)
	}
	if first := firstWord(kind); startsWithOneOf(first, otherCosts) || first == "то" {
		return false
	}
	named := words(kind + " " + fuel)
	naturalGas := slices.Contains(named, "natural") && slices.Contains(named, "gas") // "Natural 95" is petrol
	return !naturalGas && !slices.ContainsFunc(named, func(word string) bool { return startsWithOneOf(word, otherEnergy) })
}
