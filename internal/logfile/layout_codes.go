package logfile

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"qauto-mcp/internal/logfile/cell"
	"qauto-mcp/internal/logfile/sheet"
	"qauto-mcp/internal/models"
)

// These functions read the codes and words that one program writes.

// code returns the number in a column, or -1.
func (t *table) code(r sheet.Row, f Field) int {
	if code, isCode := cell.WholeNumber(r.At(t.columns[f]).Text); isCode {
		return code
	}
	return -1
}

func readFuelioFill(t *table, r sheet.Row, rec *record) {
	rec.Fuel, rec.fuelName = fuelioFuel(rec.fuelName), ""
	if fuels := t.metadata.vehicle(rec.vehicle).fuels; rec.Fuel == "" && rec.tank <= len(fuels) {
		rec.Fuel = fuels[rec.tank-1]
	}
	rec.stationID = t.named(r, "stationid").Text
}

// fuelioFuels go by the hundreds of a code. Ethanol, 300, goes into the petrol tank.
var fuelioFuels = map[int]models.Fuel{
	1: models.Petrol, 2: models.Diesel, 3: models.Petrol, 4: models.LPG, 5: models.CNG, 6: models.Electric,
}

func fuelioFuel(text string) models.Fuel {
	code, _ := cell.WholeNumber(text)
	if code == 216 || code == 217 {
		return models.AdBlue
	}
	return fuelioFuels[code/100]
}

// fuelioVolumes are in the order of their codes.
var fuelioVolumes = []cell.Unit{cell.Liters, cell.USGallons, cell.UKGallons, cell.KilowattHours, cell.Kilograms}

func fuelioUnit(text string, byCode ...cell.Unit) cell.Unit {
	switch code, isCode := cell.WholeNumber(text); {
	case !isCode:
		return cell.NoUnit
	case code < len(byCode):
		return byCode[code]
	}
	return cell.OtherMeasure
}

// fuelioCategories are the built-in ones, which keep their ids. Their names are in the user's language.
var fuelioCategories = map[int]models.Category{
	1: models.Service, 2: models.Service, 4: models.Tax, 5: models.Parking,
	6: models.Wash, 7: models.Toll, 8: models.Fine, 31: models.Insurance,
}

func readFuelioCost(t *table, r sheet.Row, rec *record) {
	isSet := func(name string) bool { return cell.ParseFlag(t.named(r, name).Text) == models.Yes }
	id := t.code(r, kindField)
	name := t.metadata.categories[id]
	rec.category = cmp.Or(cell.CategoryNamed(name), fuelioCategories[id], cell.CategoryNamed(rec.title))
	rec.title, rec.isIncome = cmp.Or(r.At(t.columns[titleField]).Text, name), isSet("isincome")
	if isSet("istemplate") {
		rec.kind = otherRow
		return
	}

	const noDate = "2011-01-01"
	if day := t.named(r, "reminddate"); day.IsDate() && cell.ParseDate(day, t.sheet.From1904).DayFirst != noDate {
		rec.remindDate = day
	}
	schedule := models.Schedule{
		DueMileage:    inRange[models.Mileage](t.named(r, "remindodo")),
		EveryDistance: inRange[models.Interval](t.named(r, "repeatodo")),
		EveryMonths:   inRange[models.Months](t.named(r, "repeatmonths")),
	}
	if schedule == (models.Schedule{}) && rec.remindDate.Text == "" || rec.isIncome {
		return
	}
	rule := models.ReminderRule{Title: rec.title, Schedule: schedule}
	rec.reminder = &models.RunningReminder{ReminderRule: rule, Done: isSet("read")}
	if rec.total.Value == 0 && rec.odometer.Value == 0 {
		rec.kind = reminderRow // nothing was done yet
	}
}

// readFuellyService reads words such as "engine_oil,oil_filter".
func readFuellyService(t *table, r sheet.Row, rec *record) {
	jobs := strings.FieldsFunc(strings.ReplaceAll(t.text(r, titleField), "_", " "), func(r rune) bool { return r == ',' })
	for i, job := range jobs {
		job = strings.TrimSpace(job)
		_, size := utf8.DecodeRuneInString(job)
		jobs[i] = strings.ToUpper(job[:size]) + job[size:]
	}
	if rec.title = strings.Join(jobs, ", "); len(jobs) > 1 {
		rec.jobs = models.JobsOf(jobs...)
	}
	switch kind := cell.Fold(t.text(r, kindField)); {
	case kind == "bought":
		rec.category = models.Purchase
	case kind == "sold":
		rec.category = models.Sale
	case kind == "note" && rec.total.Value == 0:
		rec.kind = otherRow
	case len(jobs) == 1:
		rec.category = cmp.Or(cell.CategoryNamed(rec.title), rec.category)
	}
}

func readFuellyType(t *table, r sheet.Row, rec *record) {
	if kind := cell.FirstTerm(r.At(t.columns[kindField]).Text); kind != "" && !models.IsOneOf(kind, "gas fuel") {
		rec.kind = costRow
	}
}

func readSpritmonitorFill(t *table, r sheet.Row, rec *record) {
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
func readSpritmonitorCost(t *table, r sheet.Row, rec *record) {
	if code := t.code(r, kindField); code >= 0 {
		rec.title = r.At(t.columns[titleField]).Text
		rec.category = map[int]models.Category{
			1: models.Service, 2: models.Repair, 3: models.Tyres, 4: models.Service, 5: models.Insurance,
			6: models.Tax, 7: models.Service, 10: models.Purchase, 12: models.Wash, 14: models.Tax,
			17: models.Fine, 18: models.Parking, 19: models.Toll, 20: models.Repair,
		}[code]
	}
}

func readRoadTripCost(t *table, r sheet.Row, rec *record) {
	rec.category = cmp.Or(rec.category, cell.CategoryNamed(t.named(r, "type").Text))
}

func readSimplyAutoType(t *table, r sheet.Row, rec *record) {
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
