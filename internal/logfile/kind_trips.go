package logfile

import (
	"slices"
	"strings"

	"qauto-mcp/internal/logfile/cell"
)

// Stems of the words that people head the columns of a log of trips with.
const (
	startStems = "start begin initial opening from out depart origin anfang von abfahrt " +
		"почат виїзд звідки начал выезд откуда"
	endStems = "end ende ending finish final closing stop arriv destination nach ziel ankunft " +
		"кінц кінец поверн куди конц конец конеч возвр куда"
	distanceStems = "dist trip driven travel gefahren strecke відстан пройд расстоян"
	purposeStems  = "purpose reason zweck reisezweck grund мета цель"
	routeStems    = "route journey itinerar strecke fahrtstrecke reiseroute маршрут"
	businessStems = "business work geschäft dienst службов робоч служебн рабоч"
	privateStems  = "private privat personal приват особист личн"
	// otherNumberStems show that a column of numbers holds no distance.
	otherNumberStems = "time hour date zeit час время zip postcode lat lon long cost rate amount"
)

// tripFields are those that only a trip has.
var tripFields = []Field{StartField, purposeField, routeField, fromField, toField, businessField}

// showsTrips reports whether a table holds trips. h is its header as one of fills, and trips as one of trips.
// Where a number is left over, checkTripColumns asks.
func (t *table) showsTrips(h, trips *header) bool {
	switch {
	case slices.ContainsFunc(tripFields, h.chosen.gives):
		return true
	case h.has(VolumeField) || t.namesFuel(h) || trips.lacks(OdometerField),
		slices.ContainsFunc([]Field{VolumeField, TotalField, PriceField, titleField, kindField}, h.chosen.names):
		return false
	case trips.has(StartField), trips.has(routeField), trips.has(fromField) && trips.has(toField):
		return h.layout.holds == fillRow || t.spare(trips, cell.KindNumber) == nil // nobody is asked about a second table
	case h.has(TotalField) || h.has(PriceField) || t.spare(trips, cell.KindNumber) != nil:
		return false
	}
	// Readings with words beside them may be a list of repairs whose amounts are not known.
	namesPurpose := t.says(trips.columns[purposeField], purposeStems)
	hasWords := trips.has(purposeField) || trips.has(businessField) || t.spare(trips, cell.KindText) != nil
	return trips.has(TripField) || namesPurpose || !hasWords
}

// asTrips gives a header the columns of a trip, and takes away those of a bill.
func (t *table) asTrips(h header) header {
	h.layout.holds = tripRow
	kept := []Field{
		DateField, dayField, monthField, yearField, OdometerField, TripField, noteField, vehicleField, modelField,
		distanceUnitField,
	}
	title, place := h.columns[titleField], h.columns[stationField]
	for f := range fieldCount {
		if !slices.Contains(kept, f) && !slices.Contains(tripFields, f) {
			h.columns[f], h.guessed[f] = absent, false
		}
	}
	t.assignTripFigures(&h)

	texts := func(stems string) int { return t.firstColumn(&h, cell.KindText, stems) }
	h.offer(businessField, t.businessColumn(&h))
	h.offer(purposeField, texts(purposeStems))
	h.offer(purposeField, title)
	h.offer(routeField, texts(routeStems))
	h.offer(fromField, texts(startStems))
	h.offer(toField, texts(endStems+" to"))
	h.offer(toField, place)
	if others := t.spare(&h, cell.KindText); len(others) == 1 {
		h.offer(purposeField, others[0])
	}
	if !h.has(purposeField) && !h.chosen.names(purposeField) && h.has(noteField) {
		h.set(purposeField, h.columns[noteField])
	}
	return h
}

// assignTripFigures finds the two readings and the distance. A name such as "Km" or "Mileage" may be any of them.
func (t *table) assignTripFigures(h *header) {
	vague := h.columns[OdometerField]
	if h.chosen.names(OdometerField) {
		vague = absent
	} else {
		h.columns[OdometerField], h.guessed[OdometerField] = absent, false
	}
	if t.profile(h.columns[TripField]).kind() == cell.KindText && !h.chosen.names(TripField) {
		h.offer(routeField, h.release(TripField)) // "Trip" may head words too
	}
	numbers := func(stems string) int { return t.firstColumn(h, cell.KindNumber, stems) }
	h.offer(StartField, numbers(startStems))
	h.offer(OdometerField, numbers(endStems))
	if h.has(StartField) {
		h.offer(OdometerField, numbers("to in"))
	}
	h.offer(TripField, numbers(distanceStems))
	if h.uses(vague) {
		vague = absent
	}
	for _, i := range t.spare(h, cell.KindNumber) {
		if vague == absent && h.headingAt(i).Distance.IsDistance() && !h.headingAt(i).PerUnit {
			vague = i
		}
	}
	if t.mayBeDistances(h, vague) {
		h.offer(TripField, vague)
	}
	h.offer(OdometerField, vague)
}

// mayBeDistances is true for a column of small numbers whose name does not say that they are readings.
func (t *table) mayBeDistances(h *header, column int) bool {
	p := t.profile(column)
	isOdometer := rankAmong(h.headingAt(column), odometerNames) > 0 || t.says(column, "odo odom")
	return p.kind() == cell.KindNumber && !isOdometer && p.most <= longestTrip && !t.says(column, "reading")
}

// businessColumn is one that is headed "Business", or that has words such as "business" and "private" in it.
func (t *table) businessColumn(h *header) int {
	for i := range t.profiles {
		p := t.profile(i)
		hasWords := slices.ContainsFunc(p.values, func(text string) bool { return useNamed(text) != 0 })
		isFlags := len(p.values) <= fewValues && (p.kind() != cell.KindNumber || p.most <= 1)
		isOther := t.says(i, purposeStems+" "+startStems+" "+endStems+" to") // one may drive to "Work"
		if !h.uses(i) && isFlags && !isOther && (hasWords || t.says(i, businessStems)) {
			return i
		}
	}
	return absent
}

// firstColumn returns the first free column of a kind whose heading has a word with one of the stems, or absent.
func (t *table) firstColumn(h *header, kind cell.Kind, stems string) int {
	for _, i := range t.spare(h, kind) {
		heading := h.headingAt(i)
		isOther := heading.Currency != "" || heading.PerUnit || t.says(i, otherNumberStems) || t.profile(i).hasCurrency
		if t.says(i, stems) && !isOther {
			return i
		}
	}
	return absent
}

// says reports whether a column's heading has a word with one of the stems. A short Latin stem is a whole word.
func (h *header) says(column int, stems string) bool {
	if column == absent {
		return false
	}
	return slices.ContainsFunc(cell.Terms(splitCamelCase(h.nameOf(column).Heading)), func(word string) bool {
		return slices.ContainsFunc(strings.Fields(stems), func(stem string) bool {
			return word == stem || len(stem) > len("out") && strings.HasPrefix(word, stem)
		})
	})
}

// offer gives a free column to a field that has none, unless the caller has spoken of that field.
func (h *header) offer(f Field, column int) {
	if column != absent && !h.has(f) && !h.chosen.names(f) && !h.uses(column) {
		h.columns[f] = column
	}
}

// release takes a field's column away, and returns it.
func (h *header) release(f Field) (column int) {
	column, h.columns[f] = h.columns[f], absent
	return column
}
