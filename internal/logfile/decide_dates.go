package logfile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"qauto-mcp/internal/models"
)

// readDates gives each record its day, or the reason why it has none.
func (r *reader) readDates(records []*record) error {
	dates := make([]writtenDate, len(records))
	for i, rec := range records {
		dates[i] = parseDate(rec.date, r.table.sheet.from1904)
	}
	order, err := r.decideDateOrder(records, dates)
	for i, rec := range records {
		rec.day = dates[i].in(order)
		switch {
		case rec.problem != "":
		case rec.date.text == "":
			rec.problem = "It has no date. Fill it in."
		case !dates[i].valid():
			rec.problem = fmt.Sprintf("%s is not a date. Write it as YYYY-MM-DD.", quote(rec.date.text))
		case rec.day == "":
			rec.problem = fmt.Sprintf("The date %s is not in the file's order, %s. Write it as YYYY-MM-DD.", quote(rec.date.text), order)
		}
	}
	return err
}

// decideDateOrder picks one order for all the dates of the table, or asks for it.
func (r *reader) decideDateOrder(records []*record, dates []writtenDate) (models.DateOrder, error) {
	proofs := map[models.DateOrder]int{}
	// open is the first date that can be read both ways, and dotted says that all such dates have dots.
	open, dotted := absent, true
	for i, d := range dates {
		switch {
		case d.dayFirst == d.monthFirst:
		case d.monthFirst == "":
			proofs[models.DayFirst]++
		case d.dayFirst == "":
			proofs[models.MonthFirst]++
		default:
			dotted = dotted && d.separator == "."
			if open == absent {
				open = i
			}
		}
	}
	// A few dates in the other order are typing errors. Only those rows are refused.
	const clearMajority = 3
	var shown models.DateOrder
	switch dayFirst, monthFirst := proofs[models.DayFirst], proofs[models.MonthFirst]; {
	case dayFirst > 0 && dayFirst >= clearMajority*monthFirst:
		shown = models.DayFirst
	case monthFirst > 0 && monthFirst >= clearMajority*dayFirst:
		shown = models.MonthFirst
	case dayFirst == 0 && open != absent:
		shown = r.table.statedOrder(dates[open].separator)
	}

	hint := r.hints.DateOrder
	switch {
	case hint != "" && shown != "" && hint != shown && proofs[hint] == 0:
		return "", models.Errorf(models.InvalidInput, "dateOrder is %s, but the file's dates are %s. Leave dateOrder out, or correct the dates.", hint, shown)
	case hint != "" || shown != "":
	case len(proofs) > 0:
		r.ask("Some dates have the day first and some the month. Set dateOrder to dmy or mdy; dates in the other order will be refused.")
	case open != absent && dotted:
		r.note("Dates with dots were read day first. If the month comes first, set dateOrder to mdy.")
	case open != absent && r.showsColumns: // such a question shows no cell
		r.ask("The dates could have the day or the month first. Set dateOrder to dmy or mdy.")
	case open != absent:
		rec := records[open]
		r.ask("The date %s on line %d could be %s or %s. Set dateOrder to dmy (day first) or mdy (month first).",
			quote(rec.date.text), rec.line, dates[open].dayFirst, dates[open].monthFirst)
	}
	order := cmp.Or(hint, shown, models.DayFirst)
	if hint == "" && looksYearFirst(dates, order) {
		r.ask("The dates, such as %s on line %d, seem to start with a year of two digits. "+
			"Write the years in full; or, if the year is last, set dateOrder to dmy or mdy.", quote(records[0].date.text), records[0].line)
	}
	return order, nil
}

// statedOrder reads a date pattern in the file's metadata or header. It ignores the metadata if the dates were later saved with another separator.
func (t *table) statedOrder(separator string) models.DateOrder {
	if pattern := fold(t.metadata.datePattern); strings.Contains(pattern, separator) {
		switch pattern[0] {
		case 'd':
			return models.DayFirst
		case 'm':
			return models.MonthFirst
		}
	}
	switch key := t.heading(dateField).key; {
	case strings.Contains(key, "ddmm"), strings.Contains(key, "ддмм"):
		return models.DayFirst
	case strings.Contains(key, "mmdd") && !strings.Contains(key, "yymm"):
		return models.MonthFirst
	}
	return ""
}

// looksYearFirst finds dates such as 25-03-01, 25-03-10, 25-03-20. Read with the year last, these three weeks would be nineteen years.
func looksYearFirst(dates []writtenDate, order models.DateOrder) bool {
	var yearLast, yearFirst []models.Date
	for _, d := range dates {
		if d.in(order) == "" {
			continue
		}
		if d.yearFirst == "" {
			return false
		}
		yearLast, yearFirst = append(yearLast, d.in(order)), append(yearFirst, d.yearFirst)
	}
	span := func(days []models.Date) int { return slices.Max(days).DaysSince(slices.Min(days)) }
	return len(yearLast) > 1 && span(yearLast) > 366 && span(yearLast) > 2*span(yearFirst)
}
