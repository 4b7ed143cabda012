package logfile

import (
	"cmp"
	"slices"

	"qauto-mcp/internal/models"
)

// These functions read the codes and words that one program writes.

// code returns the number in a column, or -1.
func (t *table) code(r row, f field) int {
	if code, isCode := wholeNumber(r.at(t.columns[f]).text); isCode {
		return code
	}
	return -1
}

func readFuelioFill(t *table, r row, rec *record) {
	rec.Fuel, rec.fuelName = fuelioFuel(rec.fuelName), ""
	if fuels := t.metadata.vehicle(rec.vehicle).fuels; rec.Fuel == "" && rec.tank <= len(fuels) {
		rec.Fuel = fuels[rec.tank-1]
	}
	rec.stationID = t.named(r, "stationid").text
}

// fuelioFuel goes by the hundreds of a code. Ethanol, 300, goes into the petrol tank.
func fuelioFuel(text string) models.Fuel {
	code, _ := wholeNumber(text)
	if code == 216 || code == 217 {
		return models.AdBlue
	}
	return map[int]models.Fuel{1: models.Petrol, 2: models.Diesel, 3: models.Petrol, 4: models.LPG, 5: models.CNG, 6: models.Electric}[code/100]
}

func fuelioUnit(text string, byCode ...unit) unit {
	switch code, isCode := wholeNumber(text); {
	case !isCode:
		return noUnit
	case code < len(byCode):
		return byCode[code]
	}
	return otherMeasure
}

func readFuelioCost(t *table, r row, rec *record) {
	if parseFlag(t.named(r, "istemplate").text) == models.Yes || parseFlag(t.named(r, "isincome").text) == models.Yes {
		rec.kind = otherRow
	}
	// The names of the categories are in the user's language. The built-in ones keep their ids.
	builtIn := map[int]models.Category{
		1: models.Service, 2: models.Service, 4: models.Tax, 5: models.Parking, 6: models.Wash, 7: models.Toll, 8: models.Fine, 31: models.Insurance,
	}
	id := t.code(r, kindField)
	name := t.metadata.categories[id]
	rec.category = cmp.Or(categoryNamed(name), builtIn[id], categoryNamed(rec.title))
	rec.title = cmp.Or(r.at(t.columns[titleField]).text, name)
}

func readFuellyType(t *table, r row, rec *record) {
	if kind := firstWord(r.at(t.columns[kindField]).text); kind != "" && !isOneOf(kind, "gas fuel") {
		rec.kind = costRow
	}
}

func readSpritmonitorFill(t *table, r row, rec *record) {
	const invalid, full, partial, first = 0, 1, 2, 3
	kind := t.code(r, kindField)
	rec.Full = cmp.Or(rec.Full, map[int]models.Flag{full: models.Yes, partial: models.No, first: models.Yes}[kind])
	rec.MissedBefore, rec.restarts = rec.MissedBefore || kind == invalid, kind == first

	const hydrogen = 23
	code := t.code(r, fuelField)
	for fuel, codes := range map[models.Fuel][]int{
		models.Diesel: {1, 2, 3, 4, 25, 26}, models.Petrol: {6, 7, 8, 9, 15, 16, 18, 20, 22},
		models.LPG: {12}, models.CNG: {13, 14}, models.Electric: {19, 24}, models.AdBlue: {21},
	} {
		if slices.Contains(codes, code) {
			rec.Fuel = fuel
		}
	}
	if code == hydrogen {
		rec.kind = otherRow
	}
}

// readSpritmonitorCost reads a cost type that is a number. Newer files have its name.
func readSpritmonitorCost(t *table, r row, rec *record) {
	if code := t.code(r, kindField); code >= 0 {
		rec.title = r.at(t.columns[titleField]).text
		rec.category = map[int]models.Category{
			1: models.Service, 2: models.Repair, 3: models.Tyres, 4: models.Service, 5: models.Insurance, 6: models.Tax, 7: models.Service,
			10: models.Purchase, 12: models.Wash, 14: models.Tax, 17: models.Fine, 18: models.Parking, 19: models.Toll, 20: models.Repair,
		}[code]
	}
}

func readRoadTripCost(t *table, r row, rec *record) {
	rec.category = cmp.Or(rec.category, categoryNamed(t.named(r, "type").text))
}

func readSimplyAutoType(t *table, r row, rec *record) {
	const service, expense, trip = 1, 2, 3
	switch t.code(r, kindField) {
	case service:
		rec.kind, rec.category = costRow, cmp.Or(rec.category, models.Service)
	case expense:
		rec.kind = costRow
	case trip:
		rec.kind = otherRow
	default:
		rec.title = "" // "Fuel Record"
	}
}

// metadata is what the list sections around a table say about it.
type metadata struct {
	// datePattern is such as M/d/yyyy.
	datePattern string
	vehicles    []vehicleInfo
	// categories and stations have Fuelio's names by their ids.
	categories map[int]string
	stations   map[string]string
}

func newMetadata(datePattern string) *metadata {
	return &metadata{datePattern: datePattern, categories: map[int]string{}, stations: map[string]string{}}
}

type vehicleInfo struct {
	name, brand, model, plate string
	distance                  unit
	// volumes and fuels are those of the first and the second tank.
	volumes [2]unit
	fuels   [2]models.Fuel
}

// maxVehicles keeps the search for a row's vehicle short.
const maxVehicles = 100

// add reads a row of a list section.
func (m *metadata) add(h *header, r row) {
	text := func(names string) string { return clip(h.named(r, names).text) }
	switch {
	case h.section == "costcategories":
		id, _ := wholeNumber(text("costtypeid"))
		m.categories[id] = text("name")
	case h.section == "favstations":
		m.stations[text("stationid")] = text("namebrand name")
	case isOneOf(h.section, vehicleSections):
		if pattern := text("dateformat importcsvdateformat"); pattern != "" {
			m.datePattern = pattern
		}
		volume := func(name string) unit {
			return fuelioUnit(text(name), liters, usGallons, ukGallons, kilowattHours, kilograms)
		}
		vehicle := vehicleInfo{
			name: text("name"), brand: text("make"), model: text("model"), plate: text("plate licenseplate"),
			distance: fuelioUnit(text("distunit"), kilometers, miles),
			volumes:  [2]unit{max(volume("fuelunit"), parseHeading(text("volumeunit")).volume), volume("fuelunittank2")},
			fuels:    [2]models.Fuel{fuelioFuel(text("tank1type")), fuelioFuel(text("tank2type"))},
		}
		if vehicle != (vehicleInfo{}) && len(m.vehicles) < maxVehicles {
			m.vehicles = append(m.vehicles, vehicle)
		}
	}
}

// vehicle returns what is known of a vehicle. If the file has one vehicle, a row without a name belongs to it.
func (m *metadata) vehicle(name string) vehicleInfo {
	for _, vehicle := range m.vehicles {
		if vehicle.name == name || name == "" && len(m.vehicles) == 1 {
			return vehicle
		}
	}
	return vehicleInfo{name: name}
}
