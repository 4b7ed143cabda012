package logfile

import (
	"cmp"
	"slices"
	"strings"

	"qauto-mcp/internal/models"
)

type rowKind uint8

const (
	fillRow rowKind = iota
	costRow
	// otherRow is what the logbook has no place for, such as a trip or an income.
	otherRow
	reminderRow
	carRow
)

// record is what a row says of one fuel or one cost.
type record struct {
	line int
	kind rowKind
	// problem says why the row cannot be imported.
	problem string

	// These are read from the row alone.
	date                                       cell
	odometer, trip, volume, total, price, rate number
	vehicle, model, currency                   string
	// The units are those that the row states itself, or those of its vehicle.
	distanceUnit, volumeUnit unit
	tank                     int
	models.ExpenseDetails
	fuelName, stationID, title string
	category                   models.Category
	hasTotalsWord              bool
	// costByNote says that only its note made the row a cost.
	costByNote bool
	// restarts marks a fill from which a program counts anew.
	restarts bool
	// unreadFlag is a word in a column of flags that is neither yes nor no.
	unreadFlag string
	reminder   *models.RunningReminder
	car        *models.Car

	// These are known once the whole table is. They are still in the file's units.
	day                   models.Date
	reading, bought, paid float64
	// computed is the field that was worked out from the unit price, if one was.
	computed field
}

func (rec *record) isComputed() bool {
	return rec.computed == volumeField || rec.computed == totalField
}

// number returns the value of one of the four numeric fields of a fill.
func (rec *record) number(f field) *number {
	return [...]*number{odometerField: &rec.odometer, volumeField: &rec.volume, totalField: &rec.total, priceField: &rec.price}[f]
}

// add keeps the cells of a row that are in use: one record for each fuel bought.
func (t *table) add(r row) {
	main := t.record(r, 0)
	main.hasTotalsWord = t.hasTotalsWord(r)
	t.refuseMergedAmounts(r, main)
	t.markUnnamedColumns(r)
	var others []*record
	for tank := 2; models.InRange(models.Tank(tank)); tank++ {
		if offset, found := t.tankOffset(tank); found && t.hasFuel(r, offset) {
			others = append(others, t.record(r, offset))
		}
	}
	if others == nil || t.hasFuel(r, 0) {
		t.records = append(t.records, main)
	}
	t.records = append(t.records, others...)
}

// markUnnamedColumns remembers the columns that have a value and no heading, so that a note can say that they were not read.
func (t *table) markUnnamedColumns(r row) {
	cells := r.cells
	if t.noteTakesRest(r) || t.isShifted(r) {
		cells = cells[:min(len(cells), len(t.names))]
	}
	for i, c := range cells {
		if (i >= len(t.names) || t.names[i] == "") && !slices.Contains(t.unnamed, i) && hasValue(c) {
			t.unnamed = append(t.unnamed, i)
		}
	}
}

// hasFuel is true for a mistyped volume too, so that it is reported.
func (t *table) hasFuel(r row, offset int) bool {
	return parseNumber(t.ofFuel(r, volumeField, offset)).value != 0
}

// text returns a row's value of a field that merged rows can share.
func (t *table) text(r row, f field) string { return clip(r.shared(t.columns[f]).text) }

func (t *table) dateCell(r row) cell {
	if t.has(dayField) {
		return joinDate(t.text(r, dayField), t.text(r, monthField), t.text(r, yearField))
	}
	return r.shared(t.columns[dateField])
}

// ofFuel returns a cell that each fuel of a row has, from the columns that are moved right by offset.
func (t *table) ofFuel(r row, f field, offset int) cell {
	switch {
	case !t.has(f):
		return cell{}
	case f == volumeField || f == totalField:
		return r.at(t.columns[f] + offset)
	}
	return r.shared(t.columns[f] + offset)
}

// record reads one fuel of a row, or its cost. offset is that of the fuel's columns.
func (t *table) record(r row, offset int) *record {
	rec := &record{
		line:     r.line,
		kind:     t.layout.holds,
		date:     t.dateCell(r),
		odometer: parseNumber(r.at(t.columns[odometerField])),
		trip:     parseNumber(r.at(t.columns[tripField])),
		volume:   parseNumber(t.ofFuel(r, volumeField, offset)),
		total:    parseNumber(t.ofFuel(r, totalField, offset)),
		price:    parseNumber(t.ofFuel(r, priceField, offset)),
		rate:     parseNumber(r.shared(t.columns[rateField])),
		vehicle:  t.metadata.vehicle(t.text(r, vehicleField)).name,
		model:    t.text(r, modelField),
		tank:     max(1, t.code(r, tankField)),
	}
	if t.onlyCosts {
		rec.kind = costRow
	}
	if offset > 0 {
		rec.tank += offset / t.layout.tankStep
	}
	currency := t.text(r, currencyField) // a question mark in it is a sign that the file's encoding lacks
	rec.currency = cmp.Or(parseHeading(currency).currency, strings.ToUpper(strings.Trim(fold(currency), "?")), rec.total.currency)
	if !t.has(totalField) {
		rec.currency = cmp.Or(rec.currency, rec.price.currency)
	}
	distance, volume := parseHeading(t.text(r, distanceUnitField)), parseHeading(t.text(r, volumeUnitField))
	rec.distanceUnit, rec.volumeUnit = cmp.Or(distance.distance, rec.odometer.unit), cmp.Or(volume.volume, rec.volume.unit)

	t.readDetails(r, offset, rec)
	if t.layout.readCodes != nil {
		t.layout.readCodes(t, r, rec)
	}
	rec.category = cmp.Or(rec.category, t.layout.category)
	if rec.kind == fillRow {
		t.readMeasure(rec)
	} else if t.layout.holds != fillRow && !t.layout.unitless {
		// This record will join a table of fills, whose header may name other units.
		rec.distanceUnit, rec.currency = cmp.Or(rec.distanceUnit, t.heading(odometerField).distance), cmp.Or(rec.currency, t.heading(totalField).currency)
	}

	switch {
	case t.isShifted(r):
		rec.problem = "The row has more cells than the header. Put quotes around each value that holds a comma."
	case distance.key != "" && distance.distance == noUnit:
		rec.problem = "Its unit of distance is not known. Write km or mi."
	case volume.key != "" && volume.volume == noUnit && rec.kind == fillRow:
		rec.problem = "Its unit of volume is not known. Write L, US gal, UK gal, kWh or kg."
	}
	return rec
}

// readMeasure makes a fill's fuel and unit agree: kWh are electricity, and electricity is in kWh.
func (t *table) readMeasure(rec *record) {
	volumes, ofHeader := t.metadata.vehicle(rec.vehicle).volumes, t.heading(volumeField).volume
	if per := t.heading(priceField).volume; ofHeader == noUnit && per.isNotLiquid() {
		ofHeader = per
	}
	if rec.tank == 2 {
		rec.volumeUnit = cmp.Or(rec.volumeUnit, volumes[1])
		if ofHeader.isNotLiquid() {
			ofHeader = noUnit // it is the first tank's
		}
	} else if stated := cmp.Or(rec.volumeUnit, ofHeader); stated == noUnit || stated == gallons && volumes[0].isGallon() {
		rec.volumeUnit = volumes[0]
	}
	switch stated := cmp.Or(rec.volumeUnit, ofHeader); {
	case rec.Fuel == models.Electric, stated == kilowattHours:
		rec.Fuel, rec.volumeUnit = models.Electric, kilowattHours
	case stated == otherMeasure, stated == kilograms && rec.Fuel == models.LPG:
		rec.volumeUnit = otherMeasure
	case stated == kilograms:
		rec.Fuel, rec.volumeUnit = models.CNG, kilograms
	case rec.Fuel == models.CNG:
		rec.volumeUnit = assumedKilograms
	}
}

// isShifted reports whether an unquoted comma has pushed a row's values to the right.
// A comma in a note after the last used column does no harm. Then the next cell has no number.
func (t *table) isShifted(r row) bool {
	if r.separator != ',' || len(r.cells) <= len(t.headings) {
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
