package logfile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"qauto-mcp/internal/logfile/cell"
	"qauto-mcp/internal/logfile/sheet"
	"qauto-mcp/internal/models"
)

type rowKind uint8

const (
	fillRow rowKind = iota
	costRow
	tripRow
	// otherRow is what the logbook has no place for, such as a template.
	otherRow
	reminderRow
	carRow
)

// record is what a row says of one fuel, one cost or one trip.
type record struct {
	line int
	kind rowKind
	// problem says why the row cannot be imported, if it cannot.
	problem Reason

	// These are read from the row alone.
	date                                       cell.Cell
	odometer, trip, volume, total, price, rate cell.Number
	vehicle, model, currency                   string
	// The units are those that the row states itself, or those of its vehicle.
	distanceUnit, volumeUnit cell.Unit
	tank                     int
	models.ExpenseDetails
	fuelName, stationID, title string
	// label is what the row says it is: its type, or else its title.
	label string
	jobs  models.Jobs
	// parts are the amounts that the total is the sum of, if the caller has named several.
	parts []cell.Number
	// isIncome marks money that came in, whatever its sign.
	isIncome      bool
	category      models.Category
	hasTotalsWord bool
	// costByNote says that only its note made the row a cost.
	costByNote bool
	// unitAssumed marks CNG for which the file names no unit.
	unitAssumed bool
	// restarts marks a fill from which a program counts anew.
	restarts bool
	// unreadFlags are the words in the columns of the flagFields that are neither yes nor no.
	unreadFlags [len(flagFields)]string
	// reminder is the row's own, or one that a cost sets. remindDate is its day, if the file's order must decide that.
	reminder   *models.RunningReminder
	remindDate cell.Cell
	// drive is set for a trip.
	drive *drive
	// car is set for a row of our own workbook.
	car *ownCar
	// files are the paths of its files in our own zip, with spaces between them.
	files string

	// These are known once the whole table is. They are still in the file's units.
	day                   models.Date
	reading, bought, paid float64
	readingWorkedOut      bool
	// computed is the field that was worked out from the unit price, if one was.
	computed Field
}

// refuse keeps the first reason. A nil reason changes nothing.
func (rec *record) refuse(reason Reason) {
	if rec.problem == nil {
		rec.problem = reason
	}
}

func (rec *record) hasRate() bool { return rec.rate.IsPositive() && rec.rate.Value != 1 }

func (rec *record) isComputed() bool {
	return rec.computed == VolumeField || rec.computed == TotalField
}

// number returns the value of one of the four numeric fields of a fill.
func (rec *record) number(f Field) *cell.Number {
	return [...]*cell.Number{
		OdometerField: &rec.odometer, VolumeField: &rec.volume, TotalField: &rec.total, PriceField: &rec.price,
	}[f]
}

// add keeps the cells of a row that are in use: one record for each fuel bought.
func (t *table) add(r sheet.Row) {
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

// refuseMergedAmounts refuses a row whose volume or total is merged with the row above, so that no amount counts twice.
func (t *table) refuseMergedAmounts(r sheet.Row, rec *record) {
	for _, f := range []Field{VolumeField, TotalField} {
		m, covered := r.MergeAbove(t.columns[f])
		if !covered {
			continue
		}
		rec.problem = MergedAmount{Field: f, Top: m.Top, Bottom: m.Bottom}
		// If this row is a purchase too, the amount is for both, and too large for the first row alone.
		isPurchase := rec.volume.IsPositive() || rec.total.IsPositive()
		if last := len(t.records) - 1; isPurchase && last >= 0 && t.records[last].line == m.Top {
			t.records[last].problem = rec.problem
		}
	}
}

// markUnnamedColumns remembers the columns that have a value and no heading, so that a note can name them.
func (t *table) markUnnamedColumns(r sheet.Row) {
	cells := r.Cells
	if t.takesRest(r, noteField) || t.takesRest(r, titleField) || t.isShifted(r) {
		cells = cells[:min(len(cells), len(t.names))]
	}
	for i, c := range cells {
		if (i >= len(t.names) || t.names[i] == "") && !slices.Contains(t.unnamed, i) && hasValue(c) {
			t.unnamed = append(t.unnamed, i)
		}
	}
}

// hasFuel is true for a mistyped volume too, so that it is reported.
func (t *table) hasFuel(r sheet.Row, offset int) bool {
	return cell.ParseNumber(t.ofFuel(r, VolumeField, offset)).Value != 0
}

// text returns a row's value of a field that merged rows can share.
func (t *table) text(r sheet.Row, f Field) string { return cell.Clip(r.Shared(t.columns[f]).Text) }

// dateCell joins a date that is in three columns. If they give none, each part is shown with its role.
func (t *table) dateCell(r sheet.Row) cell.Cell {
	if !t.has(dayField) {
		return r.Shared(t.columns[DateField])
	}
	parts := cell.DateParts{Day: t.text(r, dayField), Month: t.text(r, monthField), Year: t.text(r, yearField)}
	if date := parts.Date(); date != "" || parts == (cell.DateParts{}) {
		return cell.Cell{Text: string(date)}
	}
	return cell.Cell{Text: cell.Clip(fmt.Sprintf("day %s, month %s, year %s", parts.Day, parts.Month, parts.Year))}
}

// ofFuel returns a cell that each fuel of a row has, from the columns that are moved right by offset.
func (t *table) ofFuel(r sheet.Row, f Field, offset int) cell.Cell {
	switch {
	case !t.has(f):
		return cell.Cell{}
	case f == VolumeField || f == TotalField:
		return r.At(t.columns[f] + offset)
	}
	return r.Shared(t.columns[f] + offset)
}

// record reads one fuel of a row, or its cost. offset is that of the fuel's columns.
func (t *table) record(r sheet.Row, offset int) *record {
	rec := &record{
		line:     r.Line,
		kind:     t.layout.holds,
		date:     t.dateCell(r),
		odometer: cell.ParseNumber(r.At(t.columns[OdometerField])),
		trip:     cell.ParseNumber(r.At(t.columns[TripField])),
		volume:   cell.ParseNumber(t.ofFuel(r, VolumeField, offset)),
		total:    cell.ParseNumber(t.ofFuel(r, TotalField, offset)),
		price:    cell.ParseNumber(t.ofFuel(r, PriceField, offset)),
		rate:     cell.ParseNumber(r.Shared(t.columns[rateField])),
		vehicle:  t.metadata.vehicle(t.text(r, vehicleField)).name,
		model:    t.text(r, modelField),
		tank:     max(1, t.code(r, tankField)),
	}
	t.readParts(r, rec)
	if offset > 0 {
		rec.tank += offset / t.layout.tankStep
	}
	rec.currency = t.currencyOf(r, rec)
	distance, volume := cell.ParseHeading(t.text(r, distanceUnitField)), cell.ParseHeading(t.text(r, volumeUnitField))
	rec.distanceUnit = cmp.Or(distance.Distance, rec.odometer.Unit)
	rec.volumeUnit = cmp.Or(volume.Volume, rec.volume.Unit)

	t.readDetails(r, offset, rec)
	if rec.kind == tripRow {
		t.readDrive(r, rec)
	}
	if t.layout.readCodes != nil {
		t.layout.readCodes(t, r, rec)
	}
	rec.category = cmp.Or(rec.category, t.layout.category)
	if rec.kind == fillRow {
		t.readMeasure(rec)
	} else if t.layout.holds != fillRow && !t.layout.unitless {
		// This record will join a table of fills, whose header may name other units.
		rec.distanceUnit = cmp.Or(rec.distanceUnit, t.heading(OdometerField).Distance)
		rec.currency = cmp.Or(rec.currency, t.heading(TotalField).Currency)
	}

	switch {
	case t.isShifted(r):
		rec.problem = ExtraCells
	case distance.Key != "" && distance.Distance == cell.NoUnit:
		rec.problem = UnknownDistanceUnit
	case volume.Key != "" && volume.Volume == cell.NoUnit && rec.kind == fillRow:
		rec.problem = UnknownVolumeUnit
	}
	return rec
}

// readParts reads a total that is a sum of columns. Its first amount shows how the row writes money.
func (t *table) readParts(r sheet.Row, rec *record) {
	for _, column := range t.chosen.sum {
		part := cell.ParseNumber(r.At(max(column, -column) - 1))
		if column < 0 {
			part.Value = -part.Value
		}
		if part.IsEmpty() {
			continue
		}
		if rec.parts = append(rec.parts, part); len(rec.parts) == 1 {
			rec.total = part
		} else {
			rec.total.Value += part.Value
		}
	}
}

// currencyOf is the currency that a row states: in a column for it, or beside its amounts.
func (t *table) currencyOf(r sheet.Row, rec *record) string {
	text := t.text(r, currencyField)
	// A question mark is a sign that the file's encoding lacks.
	unknown := strings.ToUpper(strings.Trim(cell.Fold(text), "?"))
	stated := cmp.Or(cell.ParseHeading(text).Currency, unknown, rec.total.Currency)
	if stated == "" && !t.has(TotalField) {
		return rec.price.Currency
	}
	return stated
}

// readMeasure makes a fill's fuel and unit agree: kWh are electricity, and electricity is in kWh.
func (t *table) readMeasure(rec *record) {
	volumes, ofHeader := t.metadata.vehicle(rec.vehicle).volumes, t.heading(VolumeField).Volume
	if per := t.heading(PriceField).Volume; ofHeader == cell.NoUnit && per.IsNotLiquid() {
		ofHeader = per
	}
	switch stated := cmp.Or(rec.volumeUnit, ofHeader); {
	case rec.tank == 2:
		rec.volumeUnit = cmp.Or(rec.volumeUnit, volumes[1])
		if ofHeader.IsNotLiquid() {
			ofHeader = cell.NoUnit // it is the first tank's
		}
	case stated == cell.NoUnit, stated == cell.Gallons && volumes[0].IsGallon():
		rec.volumeUnit = volumes[0]
	}
	if (rec.Fuel == models.Petrol || rec.Fuel == models.Diesel) && t.layout.userMade && ofHeader.IsNotLiquid() {
		ofHeader = cell.NoUnit // it is the other fuel's
	}
	switch stated := cmp.Or(rec.volumeUnit, ofHeader); {
	case rec.Fuel == models.Electric && (stated != cell.OtherMeasure || !t.layout.userMade), stated == cell.KilowattHours:
		rec.Fuel, rec.volumeUnit = models.Electric, cell.KilowattHours
	case stated == cell.OtherMeasure, stated == cell.Kilograms && rec.Fuel == models.LPG:
		rec.volumeUnit = cell.OtherMeasure
	case stated == cell.Kilograms:
		rec.Fuel, rec.volumeUnit = models.CNG, cell.Kilograms
	case rec.Fuel == models.CNG:
		rec.volumeUnit, rec.unitAssumed = cell.Kilograms, true
	}
}

// isShifted reports whether an unquoted comma has pushed a row's values to the right.
// A comma in a note after the last used column does no harm. Then the next cell has no number.
func (t *table) isShifted(r sheet.Row) bool {
	if r.Separator != ',' || len(r.Cells) <= len(t.headings) {
		return false
	}
	extra := sheet.Row{Cells: r.Cells[len(t.headings):]}
	if first, _ := extra.FirstFilled(); first < 0 && t.layout.ungrouped {
		return false
	}
	last := slices.Max(t.columns[:PriceField+1])
	if t.layout.holds == tripRow {
		last = max(last, t.columns[TripField], t.columns[StartField])
	}
	if last == t.columns[DateField] {
		return !r.At(last).IsDate()
	}
	return cell.HasDigit(cell.FirstTerm(r.At(last + 1).Text))
}
