package logfile

import (
	"cmp"
	"slices"
	"strings"
)

// header is a row read as the names of columns.
type header struct {
	layout  layout
	section string
	line    int
	// names are the headings as they are written.
	names    []string
	headings []heading
	// byName remembers the columns that named has found.
	byName  map[string]int
	columns [fieldCount]int
	// alternatives has the second best column for each field.
	alternatives [fieldCount]int
	// priceMayBeTotal says that the column taken as the unit price has a name for a total, such as "Cost" beside "Total".
	priceMayBeTotal bool
	// guessed marks the fields whose column only mentions them.
	guessed [fieldCount]bool
	// dateByValues says that the date's column has no known name, and is the only one with dates.
	dateByValues bool
	chosen       chosenColumns
	// onlyCosts says that the caller declared a table to have no volumes.
	onlyCosts bool
}

// parseHeader reads a row as a header of fills.
func parseHeader(r row, section string) header {
	h := header{section: section, line: r.line, byName: map[string]int{}, names: make([]string, len(r.cells)), headings: make([]heading, len(r.cells))}
	for i, c := range r.cells {
		h.names[i], h.headings[i] = clip(c.text), parseHeading(c.text)
	}
	return h.as(recognise(fillLayouts(), &h))
}

// as returns the header with the columns that a layout gives it.
func (h header) as(l layout) header {
	h.layout = l
	for f := range fieldCount {
		h.columns[f], h.alternatives[f], h.guessed[f] = absent, absent, false
	}
	for f := range fieldCount {
		h.assign(f)
	}
	h.assignDateParts()
	if l.userMade {
		h.assignVagueNames()
	}
	if l.positions != nil {
		h.assignByPosition()
	}
	return h
}

// joinHeaderRows joins a header of two rows, in which a merged cell such as "Fuel" spans "Litres" and "Cost".
func joinHeaderRows(upper []cell, lower row) row {
	joined := row{line: lower.line, cells: make([]cell, max(len(upper), len(lower.cells)))}
	spanning := ""
	for i := range joined.cells {
		own := row{cells: upper}.at(i).text
		if own != "" {
			spanning = own
		}
		joined.cells[i].text = own
		if lower.at(i).text != "" {
			joined.cells[i].text = clip(spanning) + " " + clip(lower.at(i).text)
		}
	}
	return joined
}

func (h *header) has(f field) bool { return h.columns[f] != absent }

func (h *header) heading(f field) heading {
	if !h.has(f) || h.columns[f] >= len(h.headings) {
		return heading{}
	}
	return h.headings[h.columns[f]]
}

// set gives a column to a field, and takes it from any other.
func (h *header) set(f field, column int) {
	for other := range fieldCount {
		if h.columns[other] == column {
			h.columns[other], h.guessed[other] = absent, false
		}
	}
	h.columns[f] = column
}

// fillColumns are the columns of the fillFields.
func (h *header) fillColumns() []int { return h.columns[:len(fillFields)] }

// dateColumn has the date, or else its day.
func (h *header) dateColumn() int { return max(h.columns[dateField], h.columns[dayField]) }

// named returns a row's cell in the column that a program calls by this name.
func (h *header) named(r row, name string) cell {
	column, known := h.byName[name]
	if !known {
		column = slices.IndexFunc(h.headings, func(candidate heading) bool { return candidate.isCalled(name) })
		h.byName[name] = column
	}
	return r.at(column)
}

func (h *header) hasNamesOf(other *header) bool {
	return slices.EqualFunc(h.headings, other.headings, func(a, b heading) bool { return a.key == b.key })
}

// assign gives a field the first of the free columns that name it best.
func (h *header) assign(f field) {
	best, second := 0, 0
	names, replaced := h.layout.names[f]
	for i, candidate := range h.headings {
		rank := 0
		if !replaced {
			rank = candidate.rank(f)
		} else if candidate.isCalled(names) {
			rank = 1
		}
		switch {
		case rank == 0 || slices.Contains(h.columns[:f], i):
		case best == 0 || rank < best:
			h.columns[f], h.alternatives[f], best, second = i, h.columns[f], rank, best
		case second == 0 || rank < second:
			h.alternatives[f], second = i, rank
		}
	}
}

// assignDateParts uses a day, a month and a year only together, and only if there is no whole date. Alone, "Day" is the date.
func (h *header) assignDateParts() {
	if h.has(monthField) && h.has(yearField) && h.heading(dateField).rank(dayField) > 0 {
		h.set(dayField, h.columns[dateField])
		return
	}
	h.columns[dayField], h.columns[monthField], h.columns[yearField] = absent, absent, absent
	h.alternatives[dayField] = absent
}

// assignVagueNames assigns the columns whose meaning depends on the other columns.
func (h *header) assignVagueNames() {
	for i, candidate := range h.headings {
		// "Amount" or "Fuel" beside a cost. With a price and a total, "Fuel" is more likely its kind.
		vague := candidate.core == "amount" || candidate.core == "" && candidate.name != "" && h.has(totalField) != h.has(priceField)
		if vague && !h.has(volumeField) && !slices.Contains(h.columns[:tripField+1], i) && i != h.columns[fullField] && candidate.currency == "" {
			h.set(volumeField, i)
		}
	}
	if total := h.heading(totalField); !h.has(volumeField) && total.core == "amount" && total.currency == "" {
		h.columns[priceField] = absent // the amount could also be litres, so no volume is worked out from it
	}
	if alternative := h.alternatives[totalField]; alternative != absent && !h.has(priceField) && alternative != h.columns[volumeField] &&
		isOneOf(h.headings[alternative].core, costNames) && h.headings[alternative].currency == h.heading(totalField).currency {
		h.columns[priceField], h.priceMayBeTotal = alternative, true
	}
}

// assignByPosition fills in the columns whose names are not known, if the known ones stand where they should.
func (h *header) assignByPosition() {
	// The vehicle's name may stand before the odometer, which is the column with a unit of distance.
	first := 0
	if len(h.headings) > 1 && h.headings[0].distance == noUnit && h.headings[1].distance != noUnit && h.columns[dateField] != 0 {
		first = 1
	}
	positions := h.layout.positions[:max(0, min(len(h.layout.positions), len(h.headings)-first))]
	for i, f := range positions {
		if f <= volumeField && h.has(f) && h.columns[f] != first+i {
			return
		}
	}
	if first == 1 && h.headings[0].key != "" {
		h.set(vehicleField, 0)
	}
	for i, f := range positions {
		if !h.has(f) && (f <= priceField || !slices.Contains(h.columns[:], first+i)) {
			h.set(f, first+i)
		}
	}
	// The note is last, but for the vehicle.
	last := len(h.headings) - 1
	if last == h.columns[vehicleField] {
		last--
	}
	if !h.has(noteField) && last >= first+len(positions) && h.headings[last].key != "" && !slices.Contains(h.columns[:], last) {
		h.columns[noteField] = last
	}
}

// lacks reports whether nothing gives a value of a fill. Trips give readings, and any two of volume, total and unit price give the third.
func (h *header) lacks(f field) bool {
	switch {
	case h.has(f):
		return false
	case f == dateField:
		return !h.has(dayField) || !h.has(monthField) || !h.has(yearField)
	case f == odometerField:
		return !h.has(tripField)
	}
	return !h.has(priceField) || f == volumeField && !h.has(totalField)
}

// isOfFills reports whether the names alone show a table of fills.
func (h *header) isOfFills() bool {
	return !h.lacks(dateField) && !h.lacks(volumeField) && (!h.layout.userMade || !h.lacks(odometerField) && !h.lacks(totalField))
}

func (h *header) isOfCosts() bool {
	return h.has(dateField) && h.has(totalField) && !h.has(volumeField) && (h.has(titleField) || h.has(kindField))
}

// addUnits takes the units from a row under the header, and reports whether the row was of that kind.
func (h *header) addUnits(r row) bool {
	found := false
	for f := odometerField; f <= tripField; f++ {
		text := strings.Trim(r.at(h.columns[f]).text, "-–—")
		if text != "" && (hasDigit(text) || !parseHeading(text).onlyUnits()) {
			return false
		}
		found = found || text != ""
	}
	for f := odometerField; f <= tripField && found; f++ {
		if units := parseHeading(r.at(h.columns[f]).text); units.onlyUnits() && h.columns[f] < len(h.headings) {
			named := &h.headings[h.columns[f]]
			named.distance, named.volume = cmp.Or(named.distance, units.distance), cmp.Or(named.volume, units.volume)
			named.currency = cmp.Or(named.currency, units.currency)
		}
	}
	return found
}

// tankOffset returns how far to the right of the first tank's columns those of another stand.
func (h *header) tankOffset(tank int) (offset int, found bool) {
	offset = h.layout.tankStep * (tank - 1)
	column := h.columns[volumeField] + offset
	return offset, offset > 0 && h.has(volumeField) && column < len(h.headings) &&
		strings.HasPrefix(h.headings[column].key, h.heading(volumeField).key)
}
