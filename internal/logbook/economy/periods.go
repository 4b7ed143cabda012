package economy

import (
	"iter"
	"sort"

	"qauto-mcp/internal/models"
)

// maxDefaultMonths is how many periods a whole report may have before its default grouping becomes the year.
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

// groupingOf returns the grouping that was asked for, or else one that keeps the report of these cars' records short.
func groupingOf[T dated](logs [][]T, options models.ReportOptions) models.Grouping {
	if options.GroupBy != "" {
		return options.GroupBy
	}
	months := 0
	for _, log := range logs {
		for range periods(within(log, options.Dates), models.ByMonth) {
			months++
		}
	}
	if months > maxDefaultMonths {
		return models.ByYear
	}
	return models.ByMonth
}
