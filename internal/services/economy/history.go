package economy

import (
	"iter"
	"slices"
	"sort"

	"qauto-mcp/internal/models"
)

const (
	// minLegsForGaps is the fewest legs whose median one odd leg cannot decide.
	minLegsForGaps = 3
	// gapTanks is how many tanks a leg must need before a missed fill is suspected.
	gapTanks = 1.5
)

// leg is the drive from one reading to the next, with the fuel bought at its end.
type leg struct {
	from, to models.Mileage
	end      models.Date
	// stops is more than one where the leg passes fills whose readings cannot be used.
	stops        int
	liters, cost float64
}

func (l leg) distance() int { return int(l.to - l.from) }

// history is one car's log, or a part of it, oldest first.
type history struct {
	fills []models.Expense
	legs  []leg

	// These describe the car, so every part has those of the whole log.
	tank       float64 // the largest fill
	medianRate float64 // litres for a unit of distance; 0 with too few legs
}

// newHistory sorts the fills in place and joins them into legs.
func newHistory(fills []models.Expense) history {
	slices.SortFunc(fills, models.OldestFirst)
	log := history{fills: fills}
	usable := usableReadings(fills)
	var open *leg
	for i, fill := range fills {
		log.tank = max(log.tank, float64(fill.Liters))
		if open != nil {
			open.stops++
			open.liters += float64(fill.Liters)
			open.cost += float64(fill.TotalCost)
		}
		if !usable[i] {
			continue
		}
		if open != nil {
			open.to, open.end = fill.Mileage, fill.ReportedAt
			log.legs = append(log.legs, *open)
		}
		open = &leg{from: fill.Mileage}
	}
	log.medianRate = medianRate(log.legs)
	return log
}

func medianRate(legs []leg) float64 {
	var rates []float64
	for _, l := range legs {
		if l.distance() > 0 {
			rates = append(rates, l.liters/float64(l.distance()))
		}
	}
	if len(rates) < minLegsForGaps {
		return 0
	}
	slices.Sort(rates)
	return (rates[(len(rates)-1)/2] + rates[len(rates)/2]) / 2
}

// within returns the fills of these dates and the legs that end in them.
func (h history) within(dates models.DateRange) history {
	h.fills = dated(h.fills, dates, func(fill models.Expense) models.Date { return fill.ReportedAt })
	h.legs = dated(h.legs, dates, func(l leg) models.Date { return l.end })
	return h
}

// dated cuts the items of some dates from a list that is sorted by date.
func dated[T any](items []T, dates models.DateRange, dateOf func(T) models.Date) []T {
	items = items[sort.Search(len(items), func(i int) bool { return dateOf(items[i]) >= dates.From }):]
	return items[:sort.Search(len(items), func(i int) bool { return !dates.Contains(dateOf(items[i])) })]
}

// periods yields each month or year that has a fill, by name.
func (h history) periods(grouping models.Grouping) iter.Seq2[string, history] {
	layout, lastDay := "2006-01", "-31"
	if grouping == models.ByYear {
		layout, lastDay = "2006", "-12-31"
	}
	return func(yield func(string, history) bool) {
		for rest := h.fills; len(rest) > 0; {
			first := rest[0].ReportedAt
			name := first.Time().Format(layout)
			part := h.within(models.DateRange{From: first, To: models.Date(name + lastDay)})
			if !yield(name, part) {
				return
			}
			rest = rest[len(part.fills):]
		}
	}
}

// splitGaps returns the legs too long for the fuel that could have been bought on them, and the log without those.
func (h history) splitGaps() (gaps []leg, rest history) {
	rest = h
	rest.legs = nil
	for _, l := range h.legs {
		// Rounded, so that float error cannot flag a leg that is exactly at the limit.
		tanks := models.Round(float64(l.distance())*h.medianRate/h.tank, 9)
		if tanks > gapTanks*float64(l.stops) {
			gaps = append(gaps, l)
		} else {
			rest.legs = append(rest.legs, l)
		}
	}
	return gaps, rest
}

// latestPrice is that of the last fill that has one.
func (h history) latestPrice() float64 {
	for _, fill := range slices.Backward(h.fills) {
		if price := ratio(float64(fill.TotalCost), float64(fill.Liters)); price > 0 {
			return price
		}
	}
	return 0
}

// usableReadings says which fills' readings can end a leg: all of them, unless the odometer runs backwards.
// Then the fewest readings that explain it are left out, and where either of two may be the wrong one, both are.
// That is, a usable reading is one that every longest non-decreasing subsequence holds.
func usableReadings(fills []models.Expense) []bool {
	n := len(fills)
	readings, mirrored := make([]models.Mileage, n), make([]models.Mileage, n)
	for i, fill := range fills {
		readings[i], mirrored[n-1-i] = fill.Mileage, -fill.Mileage
	}
	upTo, longest := RiseLengths(readings, true)
	onward, _ := RiseLengths(mirrored, true)
	slices.Reverse(onward)

	usable := make([]bool, n)
	candidates := make([]int, longest+1) // for each place in a longest subsequence
	for i := range fills {
		if usable[i] = upTo[i]+onward[i]-1 == longest; usable[i] {
			candidates[upTo[i]]++
		}
	}
	for i := range fills {
		usable[i] = usable[i] && candidates[upTo[i]] == 1
	}
	return usable
}

// RiseLengths returns the length of the longest rising subsequence that ends at each reading, and the greatest of them.
// With allowEqual, a reading may repeat the one before it.
func RiseLengths(readings []models.Mileage, allowEqual bool) (lengths []int, longest int) {
	lengths = make([]int, len(readings))
	var lowestEnd []models.Mileage // of a subsequence of each length
	for i, reading := range readings {
		place := sort.Search(len(lowestEnd), func(j int) bool { return lowestEnd[j] > reading || lowestEnd[j] == reading && !allowEqual })
		if place == len(lowestEnd) {
			lowestEnd = append(lowestEnd, reading)
		}
		lowestEnd[place] = reading
		lengths[i] = place + 1
	}
	return lengths, len(lowestEnd)
}
