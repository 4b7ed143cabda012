package logfile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/words"
)

// convert makes the log's fills, costs and reminders. A record that cannot be converted becomes a problem.
func (r *reader) convert() {
	t := r.table
	for _, rec := range t.records {
		rec.problem = cmp.Or(rec.problem, r.optionalProblem(odometerField, rec.odometer), r.readAmounts(rec))
	}
	t.records = dropRefused(t.records, &r.log.Problems)
	r.checkProducts()
	r.exchangeFills()
	r.makeFills()
	r.makeCosts()
	r.makeCarAndReminders()
}

// dropRefused returns the records without a problem, and adds the others to problems.
func dropRefused(records []*record, problems *[]models.Problem) []*record {
	return slices.DeleteFunc(records, func(rec *record) bool {
		if rec.problem != "" {
			*problems = append(*problems, models.Problem{Line: rec.line, Reason: rec.problem})
		}
		return rec.problem != ""
	})
}

// makeFills converts the fills to the account's units.
func (r *reader) makeFills() {
	t := r.table
	r.log.Fills = slices.Grow(r.log.Fills, len(t.records))
	for _, rec := range t.records {
		fill := Fill{Source: rec.source(), Expense: models.Expense{ExpenseDetails: r.details(rec), ExpenseValues: models.ExpenseValues{
			ReportedAt: rec.day,
			Mileage:    r.mileage(rec.reading, r.units.ofDistance(rec)),
			TotalCost:  models.Money(models.Round(rec.paid, models.AmountDecimals)),
		}}}
		measure := r.units.ofVolume(rec)
		switch {
		case measure == liters:
			fill.Liters = models.Liters(models.Round(rec.bought, models.AmountDecimals))
		case r.account.Logbook:
			fill.Expense = fill.WithQuantity(models.Quantity(rec.bought), measure.stored())
		default:
			fill.Liters = models.Liters(models.Round(rec.bought*measure.size(), 2))
		}
		if measure.isGallon() {
			r.note("Volumes were converted from %s to litres.", measure)
		}
		if t.layout.format == OwnFormat {
			fill.UnitPrice = rec.UnitPrice
		}
		rec.problem = cmp.Or(rec.problem, r.rangeProblem(rec, fill.Expense))
		if rec.problem == "" && !r.addToSameTank(fill) {
			r.log.Fills = append(r.log.Fills, fill)
		}
	}
	t.records = dropRefused(t.records, &r.log.Problems)
}

// addToSameTank adds up the fuels of one row that went into one tank, such as petrol and ethanol.
func (r *reader) addToSameTank(fill Fill) bool {
	if len(r.log.Fills) == 0 {
		return false
	}
	last := &r.log.Fills[len(r.log.Fills)-1]
	if last.Line != fill.Line || last.Fuel.Tank() != fill.Fuel.Tank() {
		return false
	}
	last.Liters = models.Round(last.Liters+fill.Liters, models.AmountDecimals)
	last.Quantity = models.Round(last.Quantity+fill.Quantity, models.AmountDecimals)
	last.TotalCost = models.Round(last.TotalCost+fill.TotalCost, models.AmountDecimals)
	last.Full = max(last.Full, fill.Full)
	last.Expense = last.WithUnitPrice()
	r.note("Two fuels of one row that go into one tank were added up.")
	return true
}

// rangeProblem quotes the file, because a converted value is one that the user has never seen.
func (r *reader) rangeProblem(rec *record, fill models.Expense) string {
	const outOfRange = "The %s %s is out of range: as it is stored, it must be %s."
	costs := fill.TotalCost.Range()
	if r.account.Logbook {
		costs = models.Amount(0).Range()
	}
	switch {
	case !models.InRange(fill.Mileage):
		return fmt.Sprintf(outOfRange, odometerField, quote(rec.odometer.text), fill.Mileage.Range())
	case !models.InRange(models.Liters(fill.Bought())), fill.Unit != "" && !models.InRange(fill.Quantity):
		return fmt.Sprintf(outOfRange, volumeField, quote(cmp.Or(rec.volume.text, models.FormatNumber(rec.bought))), fill.Liters.Range())
	case !costs.Contains(float64(fill.TotalCost)):
		return fmt.Sprintf(outOfRange, totalField, quote(cmp.Or(rec.total.text, models.FormatNumber(rec.paid))), costs)
	}
	return ""
}

// makeCosts makes the log's costs. A cost needs only a date and an amount.
func (r *reader) makeCosts() {
	for _, rec := range r.costs {
		rec.paid = r.decimals.amount(rec.total)
		if rec.total.value != 0 || rec.total.isEmpty() && r.table.hasUnreadCells() {
			rec.problem = cmp.Or(rec.problem, numberProblem(totalField, rec.total))
		}
		r.exchange(rec, 0)
		if rec.problem == "" && !models.InRange(models.Amount(rec.paid)) {
			rec.problem = fmt.Sprintf("The amount %s is too large.", quote(rec.total.text))
		}
	}
	// Oil comes in a few litres, and fuel in more.
	const leastFuel = 10
	if rec, found := lists.Find(r.costs, func(rec *record) bool { return rec.volume.value >= leastFuel }); found {
		r.warn("Line %d has a volume, but its type makes it a cost. If such rows are fills, write fuel as their type.", rec.line)
	}
	r.noteRows(r.costs, "there is no volume, and the note names a cost, so that is what it was taken for.", func(rec *record) bool { return rec.costByNote })
	for _, rec := range dropRefused(r.costs, &r.log.CostProblems) {
		cost := models.Cost{
			Date: rec.day, Category: cmp.Or(rec.category, models.Other), Amount: models.Amount(models.Round(rec.paid, models.AmountDecimals)),
			Title: r.storedLine(rec.title), Place: r.storedLine(rec.Station),
			Note: r.storedNote(string(rec.Note)), ForeignBill: rec.ForeignBill,
		}
		isReadable := numberProblem(odometerField, rec.odometer) == ""
		if isReadable {
			cost.Mileage = r.mileage(r.decimals.odometer(rec.odometer), r.units.ofDistance(rec))
		}
		if rec.odometer.value != 0 && (!isReadable || !models.InRange(cost.Mileage)) {
			r.note("A cost whose reading cannot be read is stored without one.")
			cost.Mileage = 0
		}
		r.log.Costs = append(r.log.Costs, Cost{Source: rec.source(), Cost: cost})
	}
}

// makeCarAndReminders converts the lists of our own workbook.
func (r *reader) makeCarAndReminders() {
	for _, rec := range r.listed {
		convert := func(distance models.Mileage) models.Mileage {
			return min(r.mileage(float64(distance), cmp.Or(rec.distanceUnit, r.ownDistance())), models.Mileage(distance.Range().Max))
		}
		if rec.car != nil {
			r.log.Car = *rec.car
			r.log.Car.Mileage = convert(rec.car.Mileage)
			continue
		}
		reminder := *rec.reminder
		reminder.Title = r.storedLine(reminder.Title)
		reminder.EveryDistance = models.Interval(convert(models.Mileage(reminder.EveryDistance)))
		reminder.DueMileage, reminder.Since.Mileage = convert(reminder.DueMileage), convert(reminder.Since.Mileage)
		if reminder.Title == "" || reminder.Schedule == (models.Schedule{}) {
			r.note("Left out: the reminder in row %d, which lacks a title or a limit.", rec.line)
			continue
		}
		r.log.Reminders = append(r.log.Reminders, reminder)
	}
}

// mileage converts a reading to the account's unit.
func (r *reader) mileage(reading float64, from unit) models.Mileage {
	if own := r.ownDistance(); from != own && reading > 0 {
		r.note("Readings were converted from %s to %s.", from, own)
		reading = reading * from.size() / own.size()
	}
	return models.Mileage(models.Round(reading, 0))
}

func (rec *record) source() Source {
	return Source{Line: rec.line, WrittenDate: rec.date.text, WrittenReading: rec.odometer.text}
}

// details returns what the logbook keeps of a fill besides its amounts.
func (r *reader) details(rec *record) models.ExpenseDetails {
	details := rec.ExpenseDetails
	if rec.stationID != "" && rec.stationID != "0" {
		details.Station = joinTexts(r.table.metadata.stations[rec.stationID], rec.Station)
	}
	details.Station = r.storedLine(details.Station)
	details.Note = r.storedNote(joinTexts(rec.title, string(rec.Note)))
	return details
}

// storedLine returns a name or a title as the logbook can hold it.
func (r *reader) storedLine(text string) string {
	return r.shorten(strings.Join(strings.FieldsFunc(text, unicode.IsControl), " "), models.MaxTextLength)
}

func (r *reader) storedNote(note string) models.Note {
	note = strings.Map(func(c rune) rune {
		if unicode.IsControl(c) && !unicode.IsSpace(c) {
			return -1
		}
		return c
	}, note)
	return models.Note(r.shorten(note, int(models.Note("").Length().Max)))
}

func (r *reader) shorten(text string, most int) string {
	if utf8.RuneCountInString(text) > most {
		text = words.Shorten(text, most-1)
		r.note("Texts of more than %d characters were shortened.", most)
	}
	return strings.TrimSpace(text)
}
