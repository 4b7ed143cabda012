package logfile

import (
	"slices"
	"strings"

	"qauto-mcp/internal/logfile/cell"
	"qauto-mcp/internal/logfile/sheet"
	"qauto-mcp/internal/models"
)

// layout is how one program's export differs from a user's own sheet. Names are written as heading keys are.
type layout struct {
	format string
	// holds is the kind of its rows, unless a row says otherwise.
	holds rowKind
	// A header is of this layout if it has every name of one of the signatures, or is in one of the sections.
	signatures []string
	sections   string
	// names replace the usual names of a field.
	names map[Field]string
	// positions are the columns in a language whose names are not known.
	positions []Field
	// tankStep is the number of columns between the fuels of one row, where a row can have several.
	tankStep int
	// category is that of a cost which names none.
	category models.Category
	// readCodes reads what only this program writes. It runs after the usual columns were read.
	readCodes func(t *table, r sheet.Row, rec *record)
	// unitless says that the header is the same whatever the units are.
	unitless bool
	// ungrouped says that the program never groups thousands, so 1.234 is a fraction.
	ungrouped bool
	// userMade says that a user chose the names of the columns, so the names are checked against the values.
	userMade bool
}

// fillLayouts are tried in order. The last has no signature, and matches any header.
func fillLayouts() []layout {
	return []layout{{
		format:     "fuelio",
		signatures: []string{"odo data", "odo priceoptional", "odo volumeprice", "odo price full missed", "odo price ##log"},
		names: map[Field]string{
			VolumeField: "fuel kg kwh m3 litres", TotalField: "price totalprice",
			PriceField: "volumeprice", tankField: "tanknumber",
		},
		readCodes: readFuelioFill,
		ungrouped: true,
	}, {
		format:     "fuelly-web",
		signatures: []string{"fuelupdate"},
		names:      map[Field]string{DateField: "fuelupdate", OdometerField: "odometer", stationField: "brand"},
		ungrouped:  true,
	}, {
		format:     "fuelly-app",
		signatures: []string{"type filledup vehicle"},
		readCodes:  readFuellyType,
	}, {
		format:     "drivvo",
		signatures: []string{"filledtankcompletely", "secondfuel", "второетопливо"},
		sections:   "refuelling refueling reabastecimiento abastecimento",
		positions:  []Field{OdometerField, DateField, fuelField, PriceField, TotalField, VolumeField, fullField},
		tankStep:   5,
		ungrouped:  true,
	}, {
		format:     "spritmonitor",
		signatures: []string{"kmstand spritmenge", "trip quantity totalprice"},
		names: map[Field]string{
			VolumeField: "spritmenge quantity", fuelField: "kraftstoff fuel", kindField: "tankart type",
			stationField: "tankstelle company ort location",
		},
		readCodes: readSpritmonitorFill,
		unitless:  true,
		ungrouped: true,
	}, {
		format:     "lubelogger",
		signatures: []string{"fuelconsumed isfilltofull", "fuelconsumed odometer cost"},
		names:      map[Field]string{VolumeField: "fuelconsumed", fuelField: "tags"},
		unitless:   true,
	}, {
		format:     "acar",
		signatures: []string{"odometerreading distanceunit volumeunit"},
		sections:   "filluprecords",
	}, {
		format:     "roadtrip",
		signatures: []string{"fillamount fillunits"},
		names:      map[Field]string{VolumeField: "fillamount"},
		ungrouped:  true,
	}, {
		format:     "simplyauto",
		signatures: []string{"qty partialtank recordtype"},
		readCodes:  readSimplyAutoType,
		ungrouped:  true,
	}, {
		format:     OwnFormat,
		signatures: []string{"date car odometer volumelitres totalcost¤"},
		names:      ownNames("volumelitres"),
		readCodes:  readOwnFill,
		ungrouped:  true,
	}, {
		format:   "sheet",
		userMade: true,
	}}
}

// otherLayouts are tried in order for a header that is not one of fills. The last matches any.
func otherLayouts() []layout {
	drivvo := []Field{OdometerField, DateField, TotalField, titleField, stationField}
	return []layout{{
		format: OwnFormat, holds: costRow,
		signatures: []string{"date car odometer category amount¤"},
		names:      ownNames(""),
		readCodes:  readOwnCost,
		ungrouped:  true,
	}, {
		format: OwnFormat, holds: reminderRow,
		signatures: []string{"car title everymonths duedate"},
		readCodes:  readOwnReminder,
	}, {
		format: OwnFormat, holds: carRow,
		signatures: []string{"car brand model nickname fillstofull"},
		readCodes:  readOwnCar,
	}, {
		format: OwnFormat, holds: tripRow,
		signatures: []string{"date car startodometer odometer distance purpose route business"},
		names:      map[Field]string{StartField: "startodometer", OdometerField: "odometer", TripField: "distance"},
		readCodes:  readOwnTrip,
		ungrouped:  true,
	}, {
		format: "fuelio", holds: tripRow,
		signatures: []string{"startdate startodo endodo tripdist"},
		names: map[Field]string{
			DateField: "startdate", StartField: "startodo", OdometerField: "endodo", TripField: "tripdist",
			titleField: "", purposeField: "title", noteField: "tripnote", fromField: "startname", toField: "endname",
			businessField: "tripcategory",
		},
		readCodes: readFuelioTrip,
		ungrouped: true,
	}, {
		format: "lubelogger", holds: tripRow,
		signatures: []string{"date initialodometer odometer notes"},
		names:      map[Field]string{StartField: "initialodometer"},
		readCodes:  readLubeLoggerTrip,
		unitless:   true,
	}, {
		format: "fuelio", holds: costRow,
		signatures: []string{"costtitle"},
		readCodes:  readFuelioCost,
		ungrouped:  true,
	}, {
		format: "fuelly-web", holds: costRow,
		signatures: []string{"servicedate servicetype"},
		names: map[Field]string{
			DateField: "servicedate", TotalField: "price", PriceField: "", kindField: "servicetype",
			titleField: "subservicetypes",
		},
		readCodes: readFuellyService,
		ungrouped: true,
	}, {
		format: "spritmonitor", holds: costRow,
		signatures: []string{
			"kmstand kostenart", "odometer costtype totalprice", "date odometer type totalprice currency note",
		},
		readCodes: readSpritmonitorCost,
		unitless:  true,
		ungrouped: true,
	}, {
		format: "lubelogger", holds: costRow, category: models.Service,
		signatures: []string{"date description cost notes odometer tags"},
		unitless:   true,
	}, {
		format: "lubelogger", holds: costRow, category: models.Tax,
		signatures: []string{"date description cost notes tags"},
	}, {
		format: "drivvo", holds: costRow, category: models.Service,
		sections:  "service serviço servico servicio",
		positions: drivvo,
		ungrouped: true,
	}, {
		format: "drivvo", holds: costRow,
		sections:  "expense despesa gasto gastos",
		positions: drivvo,
		ungrouped: true,
	}, {
		format: "drivvo", holds: costRow,
		sections:  "income receita ingreso",
		positions: drivvo[:4],
		readCodes: func(_ *table, _ sheet.Row, rec *record) { rec.isIncome = true },
		ungrouped: true,
	}, {
		format: "acar", holds: costRow, category: models.Service,
		sections: "servicerecords",
	}, {
		format: "acar", holds: costRow,
		sections: "eventrecords expenserecords",
	}, {
		format: "roadtrip", holds: costRow,
		sections:  "maintenancerecords",
		names:     map[Field]string{kindField: "subtype"},
		readCodes: readRoadTripCost,
		ungrouped: true,
	}, {
		format: "sheet", holds: otherRow,
	}}
}

// Sections. A marker starts with #, except in aCar and Road Trip.
const (
	unmarkedSections = "metadata vehicles filluprecords eventrecords servicerecords expenserecords triprecords " +
		"maintenancerecords roadtrips vehicle tirelog valuations"
	// vehicleSections describe the vehicles and the file.
	vehicleSections = "vehicle vehicles veículo veiculo vehículo vehiculo metadata"
	// listSections hold nothing that happened to a car, so their records are not rows.
	listSections = vehicleSections + " costcategories category categories favstations stations pictures"
)

// recognise returns the first layout that fits a header.
// In a signature, ##name is a section, and name¤ a name with a currency.
func recognise(layouts []layout, h *header) layout {
	lacks := func(name string) bool {
		return name != "##"+h.section && !slices.ContainsFunc(h.headings, func(h cell.Heading) bool {
			return h.Key == name || h.Name == name || h.Currency != "" && h.Name+"¤" == name
		})
	}
	matches := func(signature string) bool { return !slices.ContainsFunc(strings.Fields(signature), lacks) }
	for _, l := range layouts {
		if models.IsOneOf(h.section, l.sections) || slices.ContainsFunc(l.signatures, matches) {
			return l
		}
	}
	return layouts[len(layouts)-1]
}
