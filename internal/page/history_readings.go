package page

import (
	"cmp"
	"fmt"
	"slices"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
)

// maxReadings fill about one printed page.
const maxReadings = 120

// Readings are the odometer readings that a history shows.
type Readings struct {
	Shown []models.Moment
	// Logged is how many there were before they were thinned.
	Logged int
	// Period is "day", "month", "quarter" or "year" if only the last reading of each is shown.
	Period string
}

// periods go from short to long. Days of one period have the same key.
var periods = []struct {
	name string
	key  func(models.Date) string
}{
	{"day", func(day models.Date) string { return string(day) }},
	{"month", func(day models.Date) string { return day.Time().Format("2006-01") }},
	{"quarter", func(day models.Date) string { return fmt.Sprint(day.Time().Year(), int(day.Time().Month()-1)/3) }},
	{"year", func(day models.Date) string { return day.Time().Format("2006") }},
}

// ReadingsOf returns the moments that have a reading, oldest first, thinned until a buyer can look through them.
func ReadingsOf(moments []models.Moment) Readings {
	all := lists.Filter(moments, func(moment models.Moment) bool { return moment.Mileage > 0 })
	slices.SortFunc(all, func(a, b models.Moment) int {
		return cmp.Or(cmp.Compare(a.Date, b.Date), cmp.Compare(a.Mileage, b.Mileage))
	})
	all = slices.Compact(all)

	readings := Readings{Shown: all, Logged: len(all)}
	for _, period := range periods {
		if len(readings.Shown) > maxReadings {
			readings.Shown, readings.Period = thinned(all, period.key), period.name
		}
	}
	return readings
}

// thinned keeps the very first reading, and the last one of each period.
func thinned(all []models.Moment, key func(models.Date) string) (kept []models.Moment) {
	for i, reading := range all {
		if i == 0 || i == len(all)-1 || key(reading.Date) != key(all[i+1].Date) {
			kept = append(kept, reading)
		}
	}
	return kept
}

// Columns splits the readings into tables that stand side by side, to save paper.
func (r Readings) Columns() [][]models.Moment {
	const columns, fewestRows = 3, 6
	rows := max(fewestRows, (len(r.Shown)+columns-1)/columns)
	return slices.Collect(slices.Chunk(r.Shown, rows))
}
