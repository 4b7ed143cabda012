package logfile

import (
	"cmp"
	"slices"
	"strings"

	"qauto-mcp/internal/logfile/cell"
	"qauto-mcp/internal/logfile/sheet"
	"qauto-mcp/internal/models"
)

// header is a row read as the names of columns.
type header struct {
	layout  layout
	section string
	line    int
	// names are the headings as they are written.
	names    []string
	headings []cell.Heading
	// byName remembers the columns that named has found.
	byName  map[string]int
	columns [fieldCount]int
	// alternatives has the second best column for each field.
	alternatives [fieldCount]int
	// priceMayBeTotal says that the column taken as the unit price has a name for a total,
	// such as "Cost" beside "Total".
	priceMayBeTotal bool
	// guessed marks the fields whose column only mentions them.
	guessed [fieldCount]bool
	// dateByValues says that the date's column has no known name, and is the only one with dates.
	dateByValues bool
	chosen       chosenColumns
}

// parseHeader reads a row as a header of fills.
func parseHeader(r sheet.Row, section string) header {
	h := header{section: section, line: r.Line, byName: map[string]int{}}
	h.names, h.headings = make([]string, len(r.Cells)), make([]cell.Heading, len(r.Cells))
	for i, c := range r.Cells {
		h.names[i], h.headings[i] = cell.Clip(c.Text), cell.ParseHeading(c.Text)
		if strings.Contains(c.Text, "%") {
			h.headings[i].Core += "%" // a share is no amount and no volume, whatever its name
			h.headings[i].Key, h.headings[i].Name = h.headings[i].Key+"%", h.headings[i].Name+"%"
		}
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
func joinHeaderRows(upper []cell.Cell, lower sheet.Row) sheet.Row {
	joined := sheet.Row{Line: lower.Line, Cells: make([]cell.Cell, max(len(upper), len(lower.Cells)))}
	spanning := ""
	for i := range joined.Cells {
		own := sheet.Row{Cells: upper}.At(i).Text
		if own != "" {
			spanning = own
		}
		joined.Cells[i].Text = own
		if lower.At(i).Text != "" {
			joined.Cells[i].Text = cell.Clip(spanning) + " " + cell.Clip(lower.At(i).Text)
		}
	}
	return joined
}

func (h *header) has(f Field) bool { return h.columns[f] != absent }

// uses reports whether a column has a field.
func (h *header) uses(column int) bool {
	return slices.Contains(h.columns[:], column) || h.chosen.addsUp(column)
}

// position counts a field's column from 1, as users do.
func (h *header) position(f Field) int { return h.columns[f] + 1 }

func (h *header) heading(f Field) cell.Heading { return h.headingAt(h.columns[f]) }

// headingAt is empty for a column that the header lacks.
func (h *header) headingAt(column int) cell.Heading {
	if column < 0 || column >= len(h.headings) {
		return cell.Heading{}
	}
	return h.headings[column]
}

// set gives a column to a field, and takes it from any other.
func (h *header) set(f Field, column int) {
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
func (h *header) dateColumn() int { return max(h.columns[DateField], h.columns[dayField]) }

// named returns a row's cell in the column that a program calls by this name.
func (h *header) named(r sheet.Row, name string) cell.Cell {
	column, known := h.byName[name]
	if !known {
		column = slices.IndexFunc(h.headings, func(c cell.Heading) bool { return c.IsCalled(name) })
		h.byName[name] = column
	}
	return r.At(column)
}

func (h *header) hasNamesOf(other *header) bool {
	return slices.EqualFunc(h.headings, other.headings, func(a, b cell.Heading) bool { return a.Key == b.Key })
}

// assign gives a field the first of the free columns that name it best.
func (h *header) assign(f Field) {
	best, second := 0, 0
	names, replaced := h.layout.names[f]
	for i, candidate := range h.headings {
		place := 0
		if !replaced {
			place = rank(candidate, f)
		} else if candidate.IsCalled(names) {
			place = 1
		}
		switch {
		case place == 0 || slices.Contains(h.columns[:f], i):
		case best == 0 || place < best:
			h.columns[f], h.alternatives[f], best, second = i, h.columns[f], place, best
		case second == 0 || place < second:
			h.alternatives[f], second = i, place
		}
	}
}

// assignDateParts uses a day, a month and a year only together, and only if there is no whole date.
// Alone, "Day" is the date.
func (h *header) assignDateParts() {
	if h.has(monthField) && h.has(yearField) && rank(h.heading(DateField), dayField) > 0 {
		h.set(dayField, h.columns[DateField])
		return
	}
	h.columns[dayField], h.columns[monthField], h.columns[yearField] = absent, absent, absent
	h.alternatives[dayField] = absent
}

// assignVagueNames assigns the columns whose meaning depends on the other columns.
func (h *header) assignVagueNames() {
	for i, candidate := range h.headings {
		// "Amount" or "Fuel" beside a cost. With a price and a total, "Fuel" is more likely its kind.
		isFuel := candidate.Core == "" && candidate.Name != "" && h.has(TotalField) != h.has(PriceField)
		isFree := !slices.Contains(h.columns[:TripField+1], i) && i != h.columns[fullField]
		if (candidate.Core == "amount" || isFuel) && !h.has(VolumeField) && isFree && candidate.Currency == "" {
			h.set(VolumeField, i)
		}
	}
	total := h.heading(TotalField)
	if !h.has(VolumeField) && total.Core == "amount" && total.Currency == "" {
		h.columns[PriceField] = absent // the amount could also be litres, so no volume is worked out from it
	}
	alternative := h.alternatives[TotalField]
	if alternative == absent || h.has(PriceField) || alternative == h.columns[VolumeField] {
		return
	}
	if other := h.headings[alternative]; models.IsOneOf(other.Core, costNames) && other.Currency == total.Currency {
		h.columns[PriceField], h.priceMayBeTotal = alternative, true
	}
}

// assignByPosition fills in the columns whose names are not known, if the known ones stand where they should.
func (h *header) assignByPosition() {
	// The vehicle's name may stand before the odometer, which is the column with a unit of distance.
	first := 0
	isDistance := func(column int) bool { return column < len(h.headings) && h.headings[column].Distance.IsDistance() }
	if isDistance(1) && !isDistance(0) && h.columns[DateField] != 0 {
		first = 1
	}
	positions := h.layout.positions[:max(0, min(len(h.layout.positions), len(h.headings)-first))]
	for i, f := range positions {
		if f <= VolumeField && h.has(f) && h.columns[f] != first+i {
			return
		}
	}
	if first == 1 && h.headings[0].Key != "" {
		h.set(vehicleField, 0)
	}
	for i, f := range positions {
		if !h.has(f) && (f <= PriceField || !h.uses(first+i)) {
			h.set(f, first+i)
		}
	}
	// The note is last, but for the vehicle.
	last := len(h.headings) - 1
	if last == h.columns[vehicleField] {
		last--
	}
	if !h.has(noteField) && last >= first+len(positions) && h.headings[last].Key != "" && !h.uses(last) {
		h.columns[noteField] = last
	}
}

// lacks reports whether nothing gives a value of a fill.
// Trips give readings, and any two of volume, total and unit price give the third.
func (h *header) lacks(f Field) bool {
	switch {
	case h.has(f):
		return false
	case f == DateField:
		return !h.has(dayField) || !h.has(monthField) || !h.has(yearField)
	case f == OdometerField:
		return !h.has(TripField)
	}
	return !h.has(PriceField) || f == VolumeField && !h.has(TotalField)
}

// isOfFills reports whether the names alone show a table of fills.
func (h *header) isOfFills() bool {
	if h.layout.userMade {
		return !slices.ContainsFunc(fillFields, h.lacks)
	}
	return !h.lacks(DateField) && !h.lacks(VolumeField)
}

// isOfCosts reports whether the names alone show a table of costs.
func (h *header) isOfCosts() bool {
	hasMoney := h.has(TotalField) || h.has(PriceField)
	return h.has(DateField) && hasMoney && !h.has(VolumeField) && (h.has(titleField) || h.has(kindField))
}

// addUnits takes the units from a row under the header, and reports whether the row was of that kind.
func (h *header) addUnits(r sheet.Row) bool {
	found := false
	for f := OdometerField; f <= TripField; f++ {
		text := strings.Trim(r.At(h.columns[f]).Text, "-–—")
		if text != "" && (cell.HasDigit(text) || !cell.ParseHeading(text).OnlyUnits()) {
			return false
		}
		found = found || text != ""
	}
	for f := OdometerField; f <= TripField && found; f++ {
		if units := cell.ParseHeading(r.At(h.columns[f]).Text); units.OnlyUnits() && h.columns[f] < len(h.headings) {
			named := &h.headings[h.columns[f]]
			named.Distance = cmp.Or(named.Distance, units.Distance)
			named.Volume = cmp.Or(named.Volume, units.Volume)
			named.Currency = cmp.Or(named.Currency, units.Currency)
		}
	}
	return found
}

// tankOffset returns how far to the right of the first tank's columns those of another stand.
func (h *header) tankOffset(tank int) (offset int, found bool) {
	offset = h.layout.tankStep * (tank - 1)
	column := h.columns[VolumeField] + offset
	return offset, offset > 0 && h.has(VolumeField) && column < len(h.headings) &&
		strings.HasPrefix(h.headings[column].Key, h.heading(VolumeField).Key)
}
