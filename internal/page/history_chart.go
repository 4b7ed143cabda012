package page

import (
	"fmt"
	"slices"
	"strings"

	"qauto-mcp/internal/models"
)

// chart is a history's readings over time. Its positions are percentages, so it fits any width with no script.
type chart struct {
	First, Last models.Date
	// Levels are the readings that have a line across the chart, from the lowest.
	Levels []level
	// Line and Dots are SVG paths: through the readings, and at the work.
	Line, Dots string
}

type level struct {
	Mileage models.Mileage
	Y       string
}

// newChart returns nil if the readings are all of one day, which makes no line.
func newChart(history History) *chart {
	readings := history.Readings.Shown
	if len(readings) == 0 || readings[0].Date == readings[len(readings)-1].Date {
		return nil
	}
	c := &chart{First: readings[0].Date, Last: readings[len(readings)-1].Date}
	var work []models.Moment
	for _, done := range history.Work {
		if done.Mileage > 0 {
			work = append(work, done.Moment)
		}
	}

	low, high, step := scale(slices.Concat(readings, work))
	y := func(mileage models.Mileage) string { return percent(int(high-mileage), int(high-low)) }
	path := func(moments []models.Moment, separator string) string {
		points := make([]string, len(moments))
		for i, moment := range moments {
			points[i] = percent(moment.Date.DaysSince(c.First), c.Last.DaysSince(c.First)) + " " + y(moment.Mileage)
		}
		return "M" + strings.Join(points, separator)
	}

	for mileage := low; mileage <= high; mileage += step {
		c.Levels = append(c.Levels, level{mileage, y(mileage)})
	}
	c.Line = path(readings, "L")
	if len(work) > 0 {
		c.Dots = path(work, "h0M") + "h0" // a line of no length with round ends is a dot
	}
	return c
}

// scale returns round readings below and above all the given ones, a few round steps apart.
func scale(moments []models.Moment) (low, high, step models.Mileage) {
	low, high = moments[0].Mileage, moments[0].Mileage
	for _, moment := range moments {
		low, high = min(low, moment.Mileage), max(high, moment.Mileage)
	}
	const mostSteps = 4
	for power := models.Mileage(1); ; power *= 10 {
		for _, step := range []models.Mileage{power, 2 * power, 5 * power} {
			if high-low <= mostSteps*step {
				return low / step * step, (high/step + 1) * step, step
			}
		}
	}
}

func percent(part, whole int) string { return fmt.Sprintf("%.1f", 100*float64(part)/float64(whole)) }
