package logfile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/words"
)

// choose keeps the records of one vehicle, and of its fills those that the garage can store.
func (r *reader) choose(tables []*table) error {
	if err := r.chooseVehicle(tables); err != nil {
		return err
	}
	t := r.table
	for _, note := range t.sheet.notes() {
		r.note("%s", note)
	}
	if t.lostFill > 0 {
		r.warn("Line %d looks like a fill or a cost, but is not imported. Check that the header is above it, and look for a stray quotation mark before it.", t.lostFill)
	}
	r.dropSums()
	r.separateKinds()
	if err := r.checkColumns(); err != nil {
		return err
	}
	return r.chooseTank()
}

// history is the records of one vehicle in one table.
type history struct {
	table *table
	// vehicle is its key; empty if the table names none.
	vehicle string
	// label is what the vehicle argument calls it.
	label string
	// minor says that it is read only if it is asked for, or if there is no other.
	minor bool
}

// vehicleKey ignores apostrophes too, because our CSV puts one before a name that looks like a formula.
func vehicleKey(name string) string {
	return strings.Join(strings.Fields(strings.ReplaceAll(fold(name), "'", "")), " ")
}

// histories lists what can be imported. Tables are never merged, because two sheets may be two years or two cars.
func histories(tables []*table) []history {
	var found []history
	for _, t := range tables {
		indexes := map[string]int{}
		for _, rec := range t.records {
			key, needsDate := vehicleKey(rec.vehicle), rec.kind != reminderRow && rec.kind != carRow
			if key == "" || rec.problem != "" || needsDate && !hasDigit(rec.date.text) {
				continue
			}
			if _, seen := indexes[key]; !seen {
				indexes[key] = len(found)
				found = append(found, history{table: t, vehicle: key, label: strings.TrimPrefix(rec.vehicle, "'"), minor: true})
			}
			if !t.byValues && (rec.kind == t.layout.holds || t.layout.format == OwnFormat && rec.kind != carRow) {
				found[indexes[key]].minor = false
			}
		}
		if len(indexes) == 0 && (len(t.records) > 0 || t.byValues) {
			found = append(found, history{table: t, label: t.sheet.name, minor: t.byValues})
		}
	}
	makeLabelsDistinct(found)
	return found
}

// makeLabelsDistinct adds the sheet and the line to a label that is empty or used twice.
func makeLabelsDistinct(found []history) {
	uses := map[string]int{}
	for _, h := range found {
		uses[vehicleKey(h.label)]++
	}
	for i, h := range found {
		if len(found) > 1 && (h.label == "" || uses[vehicleKey(h.label)] > 1) {
			label := fmt.Sprintf("%s %s from line %d", words.OnlyIf(h.vehicle != "", h.label), h.table.sheet.name, h.table.line)
			found[i].label = strings.Join(strings.Fields(label), " ")
		}
	}
}

func labels(all []history) string {
	const most = 30
	listed := words.List(all[:min(len(all), most)], func(h history) string {
		return `"` + strings.Join(strings.FieldsFunc(h.label, unicode.IsControl), " ") + `"`
	})
	return listed + words.OnlyIf(len(all) > most, fmt.Sprintf(", and %d more", len(all)-most))
}

// chooseVehicle sets the reader's table, with only the records of one vehicle left in it.
func (r *reader) chooseVehicle(tables []*table) error {
	all, wanted := histories(tables), vehicleKey(r.hints.Vehicle)
	if len(all) == 0 {
		all = []history{{table: tables[0]}}
	}
	offered := lists.Filter(all, func(h history) bool { return !h.minor })
	if len(offered) == 0 {
		offered = all
	}
	chosen, isWanted := lists.Find(all, func(h history) bool { return wanted != "" && vehicleKey(h.label) == wanted })
	switch {
	case isWanted:
	case wanted != "" && (len(offered) > 1 || offered[0].vehicle != ""):
		return models.Errorf(models.NotFound, "The file has no fills of %.60q. Set vehicle to one of: %s.", r.hints.Vehicle, labels(offered))
	case wanted != "":
		r.note("The file names no vehicle, so vehicle was not used.")
	case len(offered) > 1:
		r.ask("The file holds more than one vehicle or table: %s. Set vehicle to the one to import.", labels(offered))
		r.mustAsk = true
	}
	if !isWanted {
		chosen = offered[0]
	}
	r.table = chosen.table
	before := countRows(tables)
	r.keepVehicle(chosen, all)

	others := lists.Filter(all, func(h history) bool { return h != chosen })
	if left := before - countRows([]*table{r.table}); left > 0 || len(others) > 0 && others[0].table.byValues {
		r.note("Left out: %s of other vehicles or tables. Set vehicle to import another: %s.", words.Count(left, "row"), labels(others))
	}
	return nil
}

func countRows(tables []*table) (count int) {
	for _, t := range tables {
		count += len(lists.Filter(t.records, func(rec *record) bool { return rec.kind != carRow }))
	}
	return count
}

// keepVehicle takes the records of other vehicles out of the table.
func (r *reader) keepVehicle(chosen history, all []history) {
	t := r.table
	known, several := map[string]bool{}, false
	for _, h := range all {
		known[h.vehicle] = true
		several = several || h.table == t && h != chosen && h.minor == chosen.minor
	}
	t.records = slices.DeleteFunc(t.records, func(rec *record) bool {
		key := vehicleKey(rec.vehicle)
		if key != chosen.vehicle && several {
			rec.problem = cmp.Or(rec.problem, "It names no vehicle, and the file has several. Fill in the vehicle.")
		}
		// A broken row may have any text as its vehicle. It stays, so that it is reported.
		return key != "" && key != chosen.vehicle && known[key]
	})
	isChosen := func(rec *record) bool { return chosen.vehicle != "" && vehicleKey(rec.vehicle) == chosen.vehicle }
	if rec, found := lists.Find(t.records, isChosen); found {
		vehicle := t.metadata.vehicle(rec.vehicle)
		r.log.Car = models.Car{Brand: vehicle.brand, Model: cmp.Or(vehicle.model, rec.model)}
		r.log.Car.Nickname, r.log.Car.Plate = rec.vehicle, vehicle.plate
	}
}

// separateKinds leaves only fills in the table.
func (r *reader) separateKinds() {
	var unread, paid []int
	r.table.records = slices.DeleteFunc(r.table.records, func(rec *record) bool {
		switch rec.kind {
		case fillRow:
			return false
		case costRow:
			r.costs = append(r.costs, rec)
		case otherRow:
			if r.table.layout.userMade && r.account.Logbook && rec.total.isPositive() && rec.volume.isEmpty() {
				paid = append(paid, rec.line)
			} else {
				unread = append(unread, rec.line)
			}
		case reminderRow, carRow:
			r.listed = append(r.listed, rec)
		}
		return true
	})
	r.log.NotFuel = len(r.costs) + len(unread) + len(paid)
	if paid != nil {
		r.warn("%s there is an amount in another table, which is left out. If it holds costs, name the column that says what they were for Description.", inRows(paid))
	}
	r.noteLines(unread, "there is no fill or cost that can be stored, as with trips, incomes and templates. They are left out.")
}
