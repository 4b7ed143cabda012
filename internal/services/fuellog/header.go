package fuellog

import (
	"cmp"
	"slices"
	"strings"

	"qauto-mcp/internal/models"
)

// field is what a column holds.
type field int

// The fields that make a fill come first.
const (
	dateField field = iota
	odometerField
	volumeField
	totalField
	priceField
	vehicleField
	currencyField
	distanceUnitField
	volumeUnitField
	tankField
	fuelField
	kindField
	fieldCount
)

// String names the fields that make a fill, as messages do.
func (f field) String() string {
	return [fieldCount]string{"date", "odometer reading", "volume", "total cost", "unit price"}[f]
}

// usualName is what messages ask a column to be called.
func (f field) usualName() string {
	return [fieldCount]string{"Date", "Odometer", "Litres", "Total cost"}[f]
}

const absent = -1

// header is a row read as the names of columns.
type header struct {
	layout   layout
	line     int
	headings []heading
	columns  [fieldCount]int
	// alternatives has the second best column for each field.
	alternatives [fieldCount]int
	// priceMayBeTotal says that the column taken as the unit price has a name for a total, such as "Cost" beside "Total".
	priceMayBeTotal bool
	// guessed marks the fields whose column only mentions them.
	guessed [fieldCount]bool
}

func parseHeader(r row, section string) header {
	h := header{line: r.line, headings: make([]heading, len(r.cells))}
	for i, c := range r.cells {
		h.headings[i] = parseHeading(c.text)
	}
	h.layout = recognise(h.headings, section)
	for f := range fieldCount {
		h.columns[f], h.alternatives[f] = absent, absent
	}
	for f := range fieldCount {
		h.assign(f)
	}
	if h.layout.userMade {
		h.assignVagueNames()
	}
	if h.layout.positions != nil {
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
		if joined.cells[i].text = own; lower.at(i).text != "" {
			joined.cells[i].text = clip(spanning) + " " + clip(lower.at(i).text)
		}
	}
	return joined
}

func (h *header) has(f field) bool { return h.columns[f] != absent }

func (h *header) heading(f field) heading {
	if !h.has(f) {
		return heading{}
	}
	return h.headings[h.columns[f]]
}

// assign gives a field the first of the free columns that name it best.
func (h *header) assign(f field) {
	best, second := 0, 0
	for i, candidate := range h.headings {
		rank := candidate.rank(f)
		if names, replaced := h.layout.names[f]; replaced {
			if rank = 0; candidate.isCalled(names) {
				rank = 1
			}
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

// assignVagueNames assigns the columns whose meaning depends on the other columns.
func (h *header) assignVagueNames() {
	for i, candidate := range h.headings {
		// "Amount" or "Fuel" beside a cost. With a price and a total, "Fuel" is more likely its kind.
		vague := candidate.core == "amount" || candidate.core == "" && candidate.name != "" && h.has(totalField) != h.has(priceField)
		if vague && !h.has(volumeField) && !slices.Contains(h.columns[:priceField+1], i) && candidate.currency == "" {
			h.columns[volumeField] = i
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
	if len(h.headings) > 1 && h.headings[0].distance == noUnit && h.headings[1].distance != noUnit {
		first = 1
	}
	if len(h.headings) < first+len(h.layout.positions) {
		return
	}
	for i, f := range h.layout.positions {
		if f <= volumeField && h.has(f) && h.columns[f] != first+i {
			return
		}
	}
	if first == 1 && h.headings[0].key != "" {
		h.columns[vehicleField] = 0
	}
	for i, f := range h.layout.positions {
		if !h.has(f) {
			h.columns[f] = first + i
		}
	}
}

// missing lists what a fill needs and the header lacks. Any two of volume, total and unit price give the third.
func (h *header) missing() []field {
	var lacking []field
	for f := dateField; f <= totalField; f++ {
		derived := h.has(priceField) && (f == volumeField && h.has(totalField) || f == totalField)
		if !h.has(f) && !derived {
			lacking = append(lacking, f)
		}
	}
	return lacking
}

// errIncomplete explains a header that is nearly a fuel log's, and returns nil for any other.
func (h *header) errIncomplete() error {
	lacking := h.missing()
	if len(lacking) != 1 {
		return nil
	}
	return models.Errorf(models.InvalidInput, "The header on line %d has no column for the %s, which every fill of a fuel log needs. "+
		"Add one named %q%s, or rename the column that holds it.", h.line, lacking[0], lacking[0].usualName(),
		onlyIf(lacking[0] == odometerField, " (trip distances can be added up from the first reading)"))
}

// checkDuplicateColumns refuses to pick between two columns that name a field equally well, as for two fuels or two cars side by side.
// Columns that give one value in two units are allowed.
func (h *header) checkDuplicateColumns() error {
	for f := dateField; f <= totalField && h.layout.userMade; f++ {
		if h.alternatives[f] == absent {
			continue
		}
		chosen, alternative := h.heading(f), h.headings[h.alternatives[f]]
		inTwoUnits := chosen.distance != alternative.distance || chosen.volume != alternative.volume || chosen.currency != alternative.currency
		bothFuels := f == volumeField && alternative.core == "" && alternative.name != "" && alternative.volume != noUnit
		if !inTwoUnits && (chosen.rank(f) == alternative.rank(f) || bothFuels) {
			return models.Errorf(models.Ambiguous, "Columns %d and %d of the header on line %d could both be the %s. Rename or remove one.",
				h.columns[f]+1, h.alternatives[f]+1, h.line, f)
		}
	}
	return nil
}

// addUnits takes the units from a row under the header, and reports whether the row was of that kind.
func (h *header) addUnits(r row) bool {
	found := false
	for f := odometerField; f <= priceField; f++ {
		text := strings.Trim(r.at(h.columns[f]).text, "-–—")
		if text != "" && (hasDigit(text) || !parseHeading(text).onlyUnits()) {
			return false
		}
		found = found || text != ""
	}
	for f := odometerField; f <= priceField && found; f++ {
		if units := parseHeading(r.at(h.columns[f]).text); units.onlyUnits() {
			named := &h.headings[h.columns[f]]
			named.distance, named.volume = cmp.Or(named.distance, units.distance), cmp.Or(named.volume, units.volume)
			named.currency = cmp.Or(named.currency, units.currency)
		}
	}
	return found
}

// tankOffset returns how far to the right of the first tank's columns those of another stand.
func (h *header) tankOffset(tank models.Tank) (offset int, found bool) {
	offset = h.layout.tankStep * int(tank-1)
	column := h.columns[volumeField] + offset
	return offset, offset > 0 && h.has(volumeField) && column < len(h.headings) &&
		strings.HasPrefix(h.headings[column].key, h.heading(volumeField).key)
}
