package economy

import (
	"iter"
	"sort"

	"qauto-mcp/internal/models"
)

// maxDefaultMonths is how many months a report may have before its default grouping becomes the year.
const maxDefaultMonths = 24

const monthLayout, yearLayout = "2006-01", "2006"

// dated is a record that belongs to a day. Lists of them are kept oldest first.
type dated interface{ date() models.Date }

// within cuts the records of some dates from a list.
func within[T dated](records []T, dates models.DateRange) []T {
	first := sort.Search(len(records), func(i int) bool { return records[i].date() >= dates.From })
	rest := records[first:]
	count := sort.Search(len(rest), func(i int) bool { return !dates.Contains(rest[i].date()) })
	return rest[:count]
}

// periods yields each month or year that has a record: its name, and the dates from its first record to its last.
func periods[T dated](records []T, grouping models.Grouping) iter.Seq2[string, models.DateRange] {
	layout, lastDay := monthLayout, "-31" // dates are compared as text, so every month may end on the 31st
	if grouping == models.ByYear {
		layout, lastDay = yearLayout, "-12-31"
	}
	return func(yield func(string, models.DateRange) bool) {
		for rest := records; len(rest) > 0; {
			name := rest[0].date().Time().Format(layout)
			count := len(within(rest, models.DateRange{To: models.Date(name + lastDay)}))
			if !yield(name, models.DateRange{From: rest[0].date(), To: rest[count-1].date()}) {
				return
			}
			rest = rest[count:]
		}
	}
}

// groupingOf returns the length of period that was asked for, or else one that suits these cars' records.
func groupingOf[T dated](logs [][]T, options models.ReportOptions) models.Grouping {
	if options.GroupBy == models.ByMonth || options.GroupBy == models.ByYear {
		return options.GroupBy
	}
	months := map[string]bool{}
	for _, log := range logs {
		for name := range periods(within(log, options.Dates), models.ByMonth) {
			months[name] = true
		}
	}
	if len(months) > maxDefaultMonths {
		return models.ByYear
	}
	return models.ByMonth
}

// datesOf returns the dates from the first record to the last.
func datesOf[T dated](records []T) models.DateRange {
	if len(records) == 0 {
		return models.DateRange{}
	}
	return models.DateRange{From: records[0].date(), To: records[len(records)-1].date()}
}

// lastYearOf returns the latest 12 months of some dates, or all of them if they are shorter.
func lastYearOf(dates models.DateRange) models.DateRange {
	return models.DateRange{From: max(dates.From, LatestYears(1, dates.To).From), To: dates.To}
}
