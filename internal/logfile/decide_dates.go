package logfile

import (
	"cmp"
	"slices"
	"strings"

	"qauto-mcp/internal/logfile/cell"
	"qauto-mcp/internal/models"
)

// readDates gives each record its day, or the reason why it has none. It returns the order of the dates.
func readDates(t *table, records []*record, hint models.DateOrder, found *findings) (models.DateOrder, error) {
	dates := make([]cell.Date, len(records))
	for i, rec := range records {
		dates[i] = cell.ParseDate(rec.date, t.sheet.From1904)
	}
	order, err := decideDateOrder(t, records, dates, hint, found)
	if err != nil {
		return "", err
	}
	for i, rec := range records {
		rec.day = dates[i].In(order)
		switch {
		case rec.date.Text == "":
			rec.refuse(Missing{Field: DateField})
		case !dates[i].IsValid():
			rec.refuse(NotADate{Text: rec.date.Text})
		case rec.day == "":
			rec.refuse(DateInOtherOrder{Text: rec.date.Text, Order: order})
		}
	}
	return order, nil
}

// dateSigns are what the dates of a table show of their order.
type dateSigns struct {
	// proofs counts the dates that can be read in one order only.
	proofs map[models.DateOrder]int
	// open is the first date that can be read both ways, or absent. dotted says that all such dates have dots.
	open   int
	dotted bool
}

func signsOf(dates []cell.Date) dateSigns {
	signs := dateSigns{proofs: map[models.DateOrder]int{}, open: absent, dotted: true}
	for i, d := range dates {
		switch {
		case d.DayFirst == d.MonthFirst:
		case d.MonthFirst == "":
			signs.proofs[models.DayFirst]++
		case d.DayFirst == "":
			signs.proofs[models.MonthFirst]++
		default:
			signs.dotted = signs.dotted && d.Separator == "."
			if signs.open == absent {
				signs.open = i
			}
		}
	}
	return signs
}

// shownOrder is empty if the file shows none. A few dates in the other order are typing errors.
func (t *table) shownOrder(dates []cell.Date, signs dateSigns) models.DateOrder {
	const clearMajority = 3
	switch dayFirst, monthFirst := signs.proofs[models.DayFirst], signs.proofs[models.MonthFirst]; {
	case dayFirst > 0 && dayFirst >= clearMajority*monthFirst:
		return models.DayFirst
	case monthFirst > 0 && monthFirst >= clearMajority*dayFirst:
		return models.MonthFirst
	case dayFirst == 0 && signs.open != absent:
		return t.statedOrder(dates[signs.open].Separator)
	}
	return ""
}

// decideDateOrder picks one order for the dates of the records, or asks for it.
func decideDateOrder(
	t *table, records []*record, dates []cell.Date, hint models.DateOrder, found *findings,
) (models.DateOrder, error) {
	signs := signsOf(dates)
	shown := t.shownOrder(dates, signs)
	switch {
	case hint != "" && shown != "" && hint != shown && signs.proofs[hint] == 0:
		return "", DateOrderError{Given: hint, File: shown}
	case hint != "":
		return hint, nil
	case shown != "":
	case len(signs.proofs) > 0:
		found.ask(MixedDateOrders{})
	case signs.open == absent:
	case signs.dotted:
		found.note(DotsReadDayFirst)
	case found.showsColumns: // the file may be no fuel log, so no cell is shown
		found.ask(WhichDateOrder{})
	default:
		rec, d := records[signs.open], dates[signs.open]
		found.ask(WhichDateOrder{Line: rec.line, Text: rec.date.Text, DayFirst: d.DayFirst, MonthFirst: d.MonthFirst})
	}
	order := cmp.Or(shown, models.DayFirst)
	if looksYearFirst(dates, order) {
		found.ask(YearMayBeFirst{Line: records[0].line, Text: records[0].date.Text})
	}
	return order, nil
}

// statedOrder reads a date pattern in the file's metadata or header.
// It ignores the metadata if the dates were later saved with another separator.
func (t *table) statedOrder(separator string) models.DateOrder {
	if pattern := cell.Fold(t.metadata.datePattern); strings.Contains(pattern, separator) {
		switch pattern[0] {
		case 'd':
			return models.DayFirst
		case 'm':
			return models.MonthFirst
		}
	}
	switch key := t.heading(DateField).Key; {
	case strings.Contains(key, "ddmm"), strings.Contains(key, "ддмм"):
		return models.DayFirst
	case strings.Contains(key, "mmdd") && !strings.Contains(key, "yymm"):
		return models.MonthFirst
	}
	return ""
}

// looksYearFirst finds dates such as 25-03-01, 25-03-10, 25-03-20.
// Read with the year last, these three weeks would be nineteen years.
func looksYearFirst(dates []cell.Date, order models.DateOrder) bool {
	var yearLast, yearFirst []models.Date
	for _, d := range dates {
		if d.In(order) == "" {
			continue
		}
		if d.YearFirst == "" {
			return false
		}
		yearLast, yearFirst = append(yearLast, d.In(order)), append(yearFirst, d.YearFirst)
	}
	span := func(days []models.Date) int { return slices.Max(days).DaysSince(slices.Min(days)) }
	return len(yearLast) > 1 && span(yearLast) > 366 && span(yearLast) > 2*span(yearFirst)
}
