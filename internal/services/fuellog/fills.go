package fuellog

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/wording"
)

// purchase is a record whose values are all known, still in the file's units.
type purchase struct {
	*record
	day                    models.Date
	reading, volume, total float64
	// computed is the field that was worked out from the unit price; dateField if none was.
	computed field
}

// readFills decides the date order, decimal mark, currency and units of the table, and then reads each record.
func (r *reader) readFills() error {
	t := r.table
	if err := t.checkDuplicateColumns(); err != nil {
		return err
	}
	if t.dropUnlabelledTotals(); len(t.records) == 0 {
		return nil
	}
	r.confirmGuesses()
	if t.hasCrossedNames() {
		t.swapPriceAndTotal()
	}
	currency := r.decideCurrency()
	marks := decideDecimals(t, currency)
	dates := make([]writtenDate, len(t.records))
	for i, rec := range t.records {
		dates[i] = parseDate(rec.date, t.from1904)
	}
	order, err := r.decideDateOrder(dates)
	if err != nil {
		return err
	}
	units, err := r.decideUnits(currency)
	if err != nil {
		return err
	}
	if len(r.questions) > 0 {
		return models.Errorf(models.Ambiguous, "%s", strings.Join(r.questions, " "))
	}
	if err := r.decidePriceOrTotal(marks); err != nil {
		return err
	}

	purchases := make([]purchase, 0, len(t.records))
	for i, rec := range t.records {
		p := purchase{record: rec, day: dates[i].in(order), reading: marks.odometer(rec.odometer)}
		problem := cmp.Or(rec.problem, dateProblem(rec.date.text, dates[i], order), numberProblem(odometerField, rec.odometer))
		if problem == "" {
			problem = p.readAmounts(marks, t.priceFits(units.ofVolume(rec)))
		}
		if problem != "" {
			r.refuse(rec.line, problem)
			continue
		}
		purchases = append(purchases, p)
	}
	if err := cmp.Or(t.checkNotTrips(purchases, units), r.checkPrices(purchases, marks)); err != nil {
		return err
	}
	purchases = r.keepOneCurrency(purchases, currency)
	r.convert(purchases, units)
	r.noteGuessedMark(purchases, marks)
	r.noteUnusualPrices()
	r.noteUnusualVolumes()
	r.noteWhatIsNotKept()
	return nil
}

func dateProblem(text string, date writtenDate, order models.DateOrder) string {
	switch {
	case text == "":
		return "It has no date. Fill it in."
	case !date.valid():
		return fmt.Sprintf("%s is not a date. Write it as YYYY-MM-DD.", quote(text))
	case date.in(order) == "":
		return fmt.Sprintf("The date %s is not in the file's order, %s. Write it as YYYY-MM-DD.", quote(text), order)
	}
	return ""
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
		return fmt.Sprintf("The %s is %s, and must be above 0. Fill in the real one.", f, n.text)
	}
	return ""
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
	return t.has(priceField) && !t.priceMayBeTotal && (per == noUnit || per.isGallon() == volume.isGallon())
}

// readAmounts sets volume and total, or returns why it cannot. If one is empty, it is computed from the unit price.
func (p *purchase) readAmounts(marks decimals, priceFits bool) string {
	volume, total, price := p.record.volume, p.record.total, p.price
	if !priceFits || price.isEmpty() || volume.isEmpty() == total.isEmpty() {
		if problem := cmp.Or(numberProblem(volumeField, volume), numberProblem(totalField, total)); problem != "" {
			return problem
		}
		p.volume = marks.volume(volume, total)
		var isCertain bool
		p.total, isCertain = marks.money(total, p.volume, price)
		return ambiguityProblem(totalField, total, isCertain)
	}
	each, isCertain := marks.money(price, 1, number{})
	if problem := cmp.Or(numberProblem(priceField, price), ambiguityProblem(priceField, price, isCertain)); problem != "" {
		return problem
	}
	if total.isEmpty() {
		p.volume, p.computed = marks.volume(volume, total), totalField
		p.total = models.Round(each*p.volume, 2)
		return numberProblem(volumeField, volume)
	}
	const usualFill = 30
	p.total, isCertain = marks.money(total, usualFill, number{})
	p.volume, p.computed = p.total/each, volumeField
	return cmp.Or(numberProblem(totalField, total), ambiguityProblem(totalField, total, isCertain))
}

// convert makes the log's fills, in the account's units.
func (r *reader) convert(purchases []purchase, u units) {
	own := cmp.Or(unitOf(r.account.DistanceUnits), kilometers)
	var used [unitCount]bool
	var computed [fieldCount]int
	r.log.Fills = slices.Grow(r.log.Fills, len(purchases))
	for _, p := range purchases {
		distance, volume := u.ofDistance(p.record), u.ofVolume(p.record)
		used[distance], used[volume] = true, true
		computed[p.computed]++
		reading, decimals := p.reading, models.AmountDecimals
		if distance != own {
			reading = reading * distance.size() / own.size()
		}
		if volume != liters || p.computed == volumeField {
			decimals = 2
		}
		r.log.Fills = append(r.log.Fills, Fill{Line: p.line, ExpenseValues: models.ExpenseValues{
			ReportedAt: p.day,
			Mileage:    models.Mileage(models.Round(reading, 0)),
			Liters:     models.Liters(models.Round(p.volume*volume.size(), decimals)),
			TotalCost:  models.Money(models.Round(p.total, models.AmountDecimals)),
		}})
	}
	for from := range unitCount {
		switch {
		case !used[from] || from == own || from == liters:
		case from.isGallon():
			r.note("Volumes were converted from %s to litres.", from)
		default:
			r.note("Readings were converted from %s to %s.", from, own)
		}
	}
	for _, f := range []field{volumeField, totalField} {
		if computed[f] > 0 {
			r.note("In %s the %s was worked out from the unit price.", wording.Count(computed[f], "row"), f)
		}
	}
}

func (r *reader) noteWhatIsNotKept() {
	t := r.table
	if t.layout.notKept != "" {
		r.note("QAuto does not keep this file's %s.", t.layout.notKept)
		return
	}
	for i, h := range t.headings {
		if h.key != "" && !slices.Contains(t.columns[:fuelField], i) {
			r.note("QAuto keeps a fill's date, reading, litres and total cost, and not the file's other columns.")
		}
	}
}
