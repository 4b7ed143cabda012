package logfile

import (
	"cmp"
	"slices"
	"strings"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/words"
)

// These functions read back what write.go wrote.

// ownNames keep the columns of a foreign bill and of gallons from being read as the bill and the volume.
func ownNames(volume string) map[field]string {
	return map[field]string{
		volumeField: volume, totalField: "totalcost amount", priceField: "", currencyField: "", rateField: "", volumeUnitField: "",
	}
}

// guardedFormula finds the apostrophes that formulaStart added.
var guardedFormula = lazyRegexp(`(^|[;\t\r\n])'([\s"']*[=+\-@])`)

func (t *table) ownText(r row, name string) string {
	text := t.named(r, name).text
	if t.sheet.workbook == nil && strings.Contains(text, "'") {
		return guardedFormula().ReplaceAllString(text, "$1$2")
	}
	return text
}

// ownNumber is 0 for a value that is not in the range of its type.
func ownNumber[T interface {
	~int | ~float64
	models.Ranged
}](c cell) T {
	var zero T
	if value := parseNumber(c).value; zero.Range().Contains(value) {
		return T(value)
	}
	return zero
}

func (t *table) ownDate(r row, name string) models.Date {
	return parseDate(t.named(r, name), t.sheet.from1904).dayFirst
}

// ownChoice is empty for a word that is not one of its type's.
func ownChoice[T interface {
	~string
	models.Enumerated
}](c cell) T {
	word := T(strings.ToLower(c.text))
	return T(words.OnlyIf(slices.Contains(word.Choices(), string(word)), string(word)))
}

func (t *table) readOwnShared(r row, rec *record) {
	rec.Station, rec.Note = t.ownText(r, "station place"), models.Note(t.ownText(r, "note"))
	rate := ownNumber[models.Rate](t.named(r, "rate"))
	if rate == 0 {
		return
	}
	if code, err := models.CurrencyName(t.named(r, "currency").text).Parse(); err == nil && code != "" {
		rec.ForeignBill = models.ForeignBill{Paid: ownNumber[models.Amount](t.named(r, "paid")), Currency: code, Rate: rate}
	}
}

func readOwnFill(t *table, r row, rec *record) {
	t.readOwnShared(r, rec)
	rec.Quantity, rec.Unit = ownNumber[models.Quantity](t.named(r, "quantity")), ownChoice[models.Unit](t.named(r, "unit"))
	rec.UnitPrice = ownNumber[models.UnitPrice](t.named(r, "unitprice"))
	if rec.volume.value == 0 && rec.Quantity > 0 {
		rec.volume, rec.volumeUnit = parseNumber(t.named(r, "quantity")), unitOf(rec.Unit)
	}
}

func readOwnCost(t *table, r row, rec *record) {
	t.readOwnShared(r, rec)
	rec.title, rec.category = t.ownText(r, "title"), cmp.Or(ownChoice[models.Category](t.named(r, "category")), rec.category)
}

func readOwnReminder(t *table, r row, rec *record) {
	mileage := func(name string) models.Mileage { return ownNumber[models.Mileage](t.named(r, name)) }
	rec.reminder = &models.RunningReminder{
		ReminderRule: models.ReminderRule{Title: t.ownText(r, "title"), Schedule: models.Schedule{
			EveryDistance: models.Interval(mileage("every")), EveryMonths: ownNumber[models.Months](t.named(r, "everymonths")),
			DueMileage: mileage("due"), DueDate: t.ownDate(r, "duedate"),
		}},
		Since: models.Moment{Date: t.ownDate(r, "sincedate"), Mileage: mileage("since")},
		Done:  parseFlag(t.named(r, "done").text) == models.Yes,
	}
	for _, h := range t.headings {
		rec.distanceUnit = cmp.Or(rec.distanceUnit, h.distance)
	}
}

func readOwnCar(t *table, r row, rec *record) {
	rec.car = &models.Car{Brand: t.ownText(r, "brand"), Model: t.ownText(r, "model"), CarDetails: models.CarDetails{
		Nickname: t.ownText(r, "nickname"), Plate: t.ownText(r, "plate"), Year: ownNumber[models.Year](t.named(r, "year")),
		Fuel: ownChoice[models.Fuel](t.named(r, "fuel")), FillsToFull: parseFlag(t.named(r, "fillstofull").text) == models.Yes, SoldOn: t.ownDate(r, "sold"),
	}}
	rec.car.Mileage = ownNumber[models.Mileage](t.named(r, "odometer"))
}
