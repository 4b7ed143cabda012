package fuellog

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/wording"
)

// dropOpeningReading takes out a first row that only notes where the odometer stood. No fuel is missing for it.
func (r *reader) dropOpeningReading(oldestFirst []*record) {
	if len(oldestFirst) < 2 {
		return
	}
	if first := oldestFirst[0]; first.reading > 0 && first.volume.value == 0 && first.total.value == 0 {
		r.table.records = slices.DeleteFunc(r.table.records, func(rec *record) bool { return rec == first })
		r.log.NotFuel++
		r.note("Line %d has only a reading, so it is no fill.", first.line)
	}
}

// numberProblem says why a cell is not a positive number of its column's kind.
func numberProblem(f field, n number) string {
	const tooLarge = 1e12
	isDistance := n.unit == kilometers || n.unit == miles
	misplaced := f <= volumeField && n.currency != "" || n.unit != noUnit && (f == totalField || isDistance != (f == odometerField))
	switch {
	case n.isEmpty():
		return fmt.Sprintf("It has no %s. Fill it in.", f)
	case math.IsNaN(n.value) || misplaced || n.value > tooLarge:
		return fmt.Sprintf("The %s %s is not a plain number. Write it like 1234.5.", f, quote(n.text))
	case !n.isPositive():
		return fmt.Sprintf("The %s is %.30s, and must be above 0. Fill in the real one.", f, n.text)
	}
	return ""
}

// optionalProblem is numberProblem for a value that the logbook can do without.
func (r *reader) optionalProblem(f field, n number) string {
	mayBeFormula := n.isEmpty() && r.table.has(f) && r.table.hasUnreadCells()
	if r.account.Logbook && n.value == 0 && !mayBeFormula {
		return ""
	}
	return numberProblem(f, n)
}

// ambiguityProblem gives both meanings of a number, unless one is certain.
func ambiguityProblem(f field, n number, isCertain bool) string {
	if isCertain {
		return ""
	}
	return fmt.Sprintf("The %s %s could be %s or %s. Write it without a thousands mark, and with two or four decimals.",
		f, quote(n.text), models.FormatNumber(n.value), models.FormatNumber(n.inThousands()))
}

// priceFits reports whether the unit price is for the unit that the volume is in.
func (t *table) priceFits(volume unit) bool {
	per := t.heading(priceField).volume
	return t.has(priceField) && (per == noUnit || volume.isNotLiquid() || per.isGallon() == volume.isGallon())
}

// readAmounts sets what was bought and paid, or returns why it cannot. If one is empty, it is computed from the unit price.
func (r *reader) readAmounts(rec *record) (problem string) {
	hasPrice := !rec.price.isEmpty() && r.table.priceFits(r.units.ofVolume(rec))
	switch {
	case rec.volumeUnit == otherMeasure:
		return "The logbook counts CNG in kg and LPG in litres, and this is in another unit. Convert it."
	case hasPrice && rec.total.isEmpty() && !rec.volume.isEmpty():
		return r.computeTotal(rec)
	case hasPrice && rec.volume.isEmpty() && !rec.total.isEmpty():
		return r.computeVolume(rec)
	}
	totalProblem := r.optionalProblem(totalField, rec.total)
	if rec.price.isPositive() && rec.total.isEmpty() { // a price for another unit shows that the fill was not free
		totalProblem = numberProblem(totalField, rec.total)
	}
	if problem := cmp.Or(numberProblem(volumeField, rec.volume), totalProblem); problem != "" {
		return problem
	}
	var isCertain bool
	rec.bought = r.decimals.volume(rec.volume, rec.total)
	rec.paid, isCertain = r.decimals.money(rec.total, rec.bought, rec.price)
	return ambiguityProblem(totalField, rec.total, isCertain)
}

func (r *reader) computeTotal(rec *record) (problem string) {
	each, isCertain := r.unitPrice(rec)
	rec.bought, rec.computed = r.decimals.volume(rec.volume, rec.total), totalField
	rec.paid = models.Round(each*rec.bought, 2)
	return cmp.Or(r.optionalProblem(priceField, rec.price), ambiguityProblem(priceField, rec.price, isCertain), numberProblem(volumeField, rec.volume))
}

func (r *reader) computeVolume(rec *record) (problem string) {
	const usualFill = 30
	each, isPriceCertain := r.unitPrice(rec)
	paid, isTotalCertain := r.decimals.money(rec.total, usualFill, number{})
	rec.paid, rec.bought, rec.computed = paid, models.Round(paid/each, 2), volumeField
	return cmp.Or(numberProblem(priceField, rec.price), ambiguityProblem(priceField, rec.price, isPriceCertain),
		numberProblem(totalField, rec.total), ambiguityProblem(totalField, rec.total, isTotalCertain))
}

func (r *reader) unitPrice(rec *record) (each float64, isCertain bool) {
	each, isCertain = r.decimals.money(rec.price, 1, number{})
	if r.hints.PriceInCents {
		each /= 100
	}
	return each, isCertain
}

// mileage converts a reading to the account's unit.
func (r *reader) mileage(reading float64, from unit) models.Mileage {
	if own := r.ownDistance(); from != own && reading > 0 {
		r.noteConversion(from)
		reading = reading * from.size() / own.size()
	}
	return models.Mileage(models.Round(reading, 0))
}

func (r *reader) noteConversion(from unit) {
	switch {
	case r.conversionNoted[from]:
	case from.isGallon():
		r.note("Volumes were converted from %s to litres.", from)
	default:
		r.note("Readings were converted from %s to %s.", from, r.ownDistance())
	}
	r.conversionNoted[from] = true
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
			r.noteConversion(measure)
		}
		if t.layout.format == OwnFormat {
			fill.UnitPrice = rec.UnitPrice
		}
		if rec.problem = cmp.Or(rec.problem, r.rangeProblem(rec, fill.Expense)); rec.problem == "" && !r.addToSameTank(fill) {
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

func (rec *record) source() Source {
	return Source{Line: rec.line, WrittenDate: rec.date.text, WrittenReading: rec.odometer.text}
}

func (r *reader) noteWhatWasWorkedOut() {
	records := r.table.records
	for _, f := range []field{volumeField, totalField} {
		if count := len(lists.Filter(records, func(rec *record) bool { return rec.computed == f })); count > 0 {
			r.note("In %s the %s was worked out from the unit price.", wording.Count(count, "row"), f)
		}
	}
	r.noteRows(records, "there is no reading. The fuel still counts.", func(rec *record) bool { return rec.reading == 0 })
	r.noteRows(records, "there is no cost, so it is stored as 0. The fuel still counts.", func(rec *record) bool { return rec.paid == 0 })
	r.noteRows(records, "a number such as 5.03E+04 may have lost digits. Check it.", func(rec *record) bool {
		return rec.odometer.rounded || rec.volume.rounded || rec.total.rounded
	})
}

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
	r.readOwnLists()
}
