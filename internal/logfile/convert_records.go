package logfile

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"qauto-mcp/internal/logfile/cell"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/words"
)

// target makes records as an account stores them: in its units, and with texts that fit.
type target struct {
	account Account
	// units are the file's.
	units units
	found *findings
}

// fills converts a table's records, and refuses those that are then out of range.
func (to target) fills(t *table) []models.FillRow {
	fills := slices.Grow([]models.FillRow(nil), len(t.records))
	for _, rec := range t.records {
		fill := to.fill(t, rec)
		rec.refuse(to.checkRanges(rec, fill.Expense))
		last := len(fills) - 1
		switch {
		case rec.problem != nil:
		case last >= 0 && fills[last].Line == fill.Line && fills[last].Fuel.Tank() == fill.Fuel.Tank():
			fills[last].Expense = addUp(fills[last].Expense, fill.Expense)
			to.found.noteOnce(FuelsAddedUp)
		default:
			fills = append(fills, fill)
		}
	}
	return fills
}

// storedUnits are the logbook's names for the units of fuel other than litres.
var storedUnits = map[cell.Unit]models.Unit{
	cell.USGallons: models.USGallon, cell.UKGallons: models.UKGallon,
	cell.KilowattHours: models.KilowattHour, cell.Kilograms: models.Kilogram,
}

func (to target) fill(t *table, rec *record) models.FillRow {
	fill := models.Expense{ExpenseDetails: rec.ExpenseDetails}
	if rec.stationID != "" && rec.stationID != "0" {
		fill.Station = joinTexts(t.metadata.stations[rec.stationID], rec.Station)
	}
	fill.Station, fill.Note = to.line(fill.Station), to.note(joinTexts(rec.title, string(rec.Note)))
	fill.ReportedAt, fill.Mileage = rec.day, to.mileage(rec.reading, to.units.ofDistance(rec))
	fill.TotalCost = models.Money(models.Round(rec.paid, models.AmountDecimals))

	measure := to.units.ofVolume(rec)
	switch {
	case measure == cell.Liters:
		fill.Liters = models.Liters(models.Round(rec.bought, models.AmountDecimals))
	case to.account.Logbook:
		fill = fill.WithQuantity(models.Quantity(rec.bought), storedUnits[measure])
	default:
		fill.Liters = models.Liters(models.Round(rec.bought*measure.Size(), 2))
	}
	if measure.IsGallon() {
		to.found.noteOnce(VolumesConverted{From: measure})
	}
	if t.layout.format == OwnFormat {
		fill.UnitPrice = rec.UnitPrice // as it was paid, and not as WithQuantity works it out
	}
	return models.FillRow{Source: rec.source(), Expense: fill}
}

// addUp joins the fuels of one row that went into one tank, such as petrol and ethanol.
func addUp(fill, other models.Expense) models.Expense {
	fill.Liters = models.Round(fill.Liters+other.Liters, models.AmountDecimals)
	fill.Quantity = models.Round(fill.Quantity+other.Quantity, models.AmountDecimals)
	fill.TotalCost = models.Round(fill.TotalCost+other.TotalCost, models.AmountDecimals)
	fill.Full = max(fill.Full, other.Full)
	return fill.WithUnitPrice()
}

func (to target) checkRanges(rec *record, fill models.Expense) Reason {
	costs := fill.TotalCost.Range()
	if to.account.Logbook {
		costs = models.Amount(0).Range()
	}
	switch {
	case !models.InRange(fill.Mileage):
		return OutOfRange{Field: OdometerField, Text: rec.odometer.Text, Range: fill.Mileage.Range()}
	case !models.InRange(models.Liters(fill.Bought())), fill.Unit != "" && !models.InRange(fill.Quantity):
		text := cmp.Or(rec.volume.Text, models.FormatNumber(rec.bought))
		return OutOfRange{Field: VolumeField, Text: text, Range: fill.Liters.Range()}
	case !costs.Contains(float64(fill.TotalCost)):
		return OutOfRange{Field: TotalField, Text: cmp.Or(rec.total.Text, models.FormatNumber(rec.paid)), Range: costs}
	}
	return nil
}

// cost needs only a date and an amount, so a bad reading is dropped.
func (to target) cost(rec *record, decimals decimals) models.CostRow {
	cost := models.Cost{Date: rec.day, Category: cmp.Or(rec.category, models.Other), Jobs: to.jobs(rec.jobs)}
	if utf8.RuneCountInString(rec.title) > models.MaxTextLength { // a note has room for all of it
		rec.Note = models.Note(joinTexts(rec.title, string(rec.Note)))
	}
	cost.Amount, cost.ForeignBill = models.Amount(rec.paid), rec.ForeignBill
	cost.Title, cost.Place, cost.Note = to.line(rec.title), to.line(rec.Station), to.note(string(rec.Note))
	if cost.Paid*cost.Amount < 0 { // only one of the two was edited
		cost.Paid = -cost.Paid
	}

	isReadable := checkNumber(OdometerField, rec.odometer) == nil
	if isReadable {
		cost.Mileage = to.mileage(decimals.odometer(rec.odometer), to.units.ofDistance(rec))
	}
	if rec.odometer.Value != 0 && (!isReadable || !models.InRange(cost.Mileage)) {
		to.found.noteOnce(CostReadingDropped)
		cost.Mileage = 0
	}
	return models.CostRow{Source: rec.source(), Cost: cost.Rounded()}
}

func (to target) car(rec *record) models.Car {
	car := rec.car.Car
	car.Mileage, car.InitialMileage = to.listedDistance(rec, car.Mileage), to.listedDistance(rec, car.InitialMileage)
	return car
}

// listedDistance converts a distance of a car or a reminder.
func (to target) listedDistance(rec *record, distance models.Mileage) models.Mileage {
	converted := to.mileage(float64(distance), to.units.ofDistance(rec))
	return min(converted, models.Mileage(distance.Range().Max))
}

func (to target) mileage(reading float64, from cell.Unit) models.Mileage {
	return models.Mileage(models.Round(to.distance(reading, from), 0))
}

func (to target) distance(value float64, from cell.Unit) float64 {
	if own := to.account.distanceUnit(); from != own && value > 0 {
		to.found.warnOnce(ReadingsConverted{From: from, To: own})
		return value * from.Size() / own.Size()
	}
	return value
}

// line makes a name or a title.
func (to target) line(text string) string { return to.shorten(oneLine(text), models.MaxTextLength) }

// jobs joins those that are too many into the last one.
func (to target) jobs(written models.Jobs) models.Jobs {
	titles := written.List()
	if last := models.MaxJobs - 1; len(titles) > models.MaxJobs {
		titles = append(titles[:last], strings.Join(titles[last:], ", "))
	}
	for i, title := range titles {
		titles[i] = to.line(title)
	}
	return models.JobsOf(titles...)
}

func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, unicode.IsControl), " ")
}

func (to target) note(text string) models.Note {
	return models.Note(to.shorten(withoutControls(text), int(models.Note("").Length().Max)))
}

// withoutControls keeps line ends and tabs.
func withoutControls(text string) string {
	return strings.Map(func(c rune) rune {
		if unicode.IsControl(c) && !unicode.IsSpace(c) {
			return -1
		}
		return c
	}, text)
}

func (to target) shorten(text string, most int) string {
	if utf8.RuneCountInString(text) > most {
		text = words.Shorten(text, most-1)
		to.found.noteOnce(TextsShortened{Most: most})
	}
	return strings.TrimSpace(text)
}

func (rec *record) source() models.Source {
	return models.Source{
		Line: rec.line, WrittenDate: rec.date.Text, WrittenReading: rec.odometer.Text,
		ReadingWorkedOut: rec.readingWorkedOut,
	}
}
