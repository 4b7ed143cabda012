package fuellog

import (
	"cmp"
	"slices"
	"strings"

	"qauto-mcp/internal/models"
)

// table is a header of fills and the records under it.
type table struct {
	header
	sheet    string
	from1904 bool
	titles   []heading
	metadata metadata
	records  []*record
	// costs has the vehicle of each record in the file's other sections.
	costs []string
}

// record is what a row says of one fuel, before the file's units and formats are known.
type record struct {
	line                           int
	date                           cell
	odometer, volume, total, price number
	vehicle, currency              string
	// The units are those that the row states itself, or those of its vehicle.
	distanceUnit, volumeUnit unit
	tank                     models.Tank
	notFuel                  bool
	// problem says why the row cannot be read at all.
	problem string
}

// add keeps the cells of a row that are in use: one record for each fuel bought.
func (t *table) add(r row) {
	main := t.record(r, 0)
	t.refuseMergedAmounts(r, main)
	var others []*record
	for tank := models.Tank(2); models.InRange(tank); tank++ {
		if offset, found := t.tankOffset(tank); found && parseNumber(r.at(t.columns[volumeField]+offset)).isPositive() {
			other := t.record(r, offset)
			other.tank = tank
			others = append(others, other)
		}
	}
	if others == nil || main.volume.isPositive() {
		t.records = append(t.records, main)
	}
	t.records = append(t.records, others...)
}

// record reads a row, with the columns of its fuel moved right by offset.
func (t *table) record(r row, offset int) *record {
	text := func(f field) string { return clip(r.shared(t.columns[f]).text) }
	ofFuel := func(f field) cell {
		if !t.has(f) {
			return cell{}
		}
		if f == volumeField || f == totalField {
			return r.at(t.columns[f] + offset)
		}
		return r.shared(t.columns[f] + offset)
	}
	vehicle := t.metadata.vehicle(text(vehicleField))
	rec := &record{
		line:     r.line,
		date:     r.shared(t.columns[dateField]),
		odometer: parseNumber(r.at(t.columns[odometerField])),
		volume:   parseNumber(ofFuel(volumeField)),
		total:    parseNumber(ofFuel(totalField)),
		price:    parseNumber(ofFuel(priceField)),
		vehicle:  vehicle.name,
		tank:     1,
	}
	if tank, isNumber := wholeNumber(text(tankField)); isNumber && tank > 0 {
		rec.tank = models.Tank(tank)
	}
	rec.currency = cmp.Or(parseHeading(text(currencyField)).currency, strings.ToUpper(strings.Trim(fold(text(currencyField)), "?")), rec.total.currency)
	if !t.has(totalField) {
		rec.currency = cmp.Or(rec.currency, rec.price.currency)
	}

	distance, volume := parseHeading(text(distanceUnitField)), parseHeading(text(volumeUnitField))
	rec.distanceUnit, rec.volumeUnit = cmp.Or(distance.distance, rec.odometer.unit), cmp.Or(volume.volume, rec.volume.unit)
	if rec.tank == 2 {
		rec.volumeUnit = cmp.Or(rec.volumeUnit, vehicle.volumes[1])
	}
	if stated := cmp.Or(rec.volumeUnit, t.heading(volumeField).volume); stated == noUnit || stated == gallons && vehicle.volumes[0].isGallon() {
		rec.volumeUnit = vehicle.volumes[0]
	}
	rec.notFuel = cmp.Or(rec.volumeUnit, t.heading(volumeField).volume, t.heading(priceField).volume) == notLiquid ||
		!t.layout.isFuel(text(kindField), clip(ofFuel(fuelField).text))

	switch {
	case t.isShifted(r):
		rec.problem = "The row has more cells than the header. Put quotes around each value that holds a comma."
	case distance.key != "" && distance.distance == noUnit:
		rec.problem = "Its unit of distance is not known. Write km or mi."
	case volume.key != "" && volume.volume == noUnit:
		rec.problem = "Its unit of volume is not known. Write L, US gal or UK gal."
	}
	return rec
}

// isShifted reports whether an unquoted comma has pushed a row's values to the right.
// A comma in a note after the last used column does no harm. Then the next cell has no number.
func (t *table) isShifted(r row) bool {
	if !r.commas || len(r.cells) <= len(t.headings) {
		return false
	}
	if extra, _ := firstFilled(r.cells[len(t.headings):]); extra < 0 && t.layout.ungrouped {
		return false
	}
	last := slices.Max(t.columns[:priceField+1])
	if last == t.columns[dateField] {
		return !parseDate(r.at(last), false).valid()
	}
	return hasDigit(firstWord(r.at(last + 1).text))
}

// metadata is what the sections above a table say about it.
type metadata struct {
	// datePattern is such as M/d/yyyy.
	datePattern string
	vehicles    []vehicleInfo
}

type vehicleInfo struct {
	name string
	// volumes are the units of the first and the second tank.
	volumes [2]unit
}

// maxVehicles keeps the search for a row's vehicle short.
const maxVehicles = 100

func (m *metadata) add(h *header, r row) {
	var vehicle vehicleInfo
	for i, name := range h.headings {
		switch text := clip(r.at(i).text); name.key {
		case "dateformat", "importcsvdateformat":
			m.datePattern = text
		case "name":
			vehicle.name = text
		case "volumeunit":
			vehicle.volumes[0] = parseHeading(text).volume
		case "fuelunit":
			vehicle.volumes[0] = fuelioUnit(text)
		case "fuelunittank2":
			vehicle.volumes[1] = fuelioUnit(text)
		}
	}
	if vehicle != (vehicleInfo{}) && len(m.vehicles) < maxVehicles {
		m.vehicles = append(m.vehicles, vehicle)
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

func fuelioUnit(text string) unit {
	code, isCode := wholeNumber(text)
	byCode := []unit{liters, usGallons, ukGallons}
	switch {
	case !isCode:
		return noUnit
	case code < len(byCode):
		return byCode[code]
	}
	return notLiquid
}
