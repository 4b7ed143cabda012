package logfile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/logfile/cell"
	"qauto-mcp/internal/models"
)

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

// chooseVehicle returns a table with only the records of one vehicle left in it, and what it says of that vehicle.
func chooseVehicle(tables []*table, name string, found *findings) (*table, models.Car, error) {
	all := histories(tables)
	chosen, err := chooseHistory(all, name, found)
	if err != nil {
		return nil, models.Car{}, err
	}
	before := countRows(tables...)
	keepVehicle(chosen, all)

	others := lists.Filter(all, func(h history) bool { return h != chosen })
	if left := before - countRows(chosen.table); left > 0 || len(others) > 0 && others[0].table.minor {
		found.warn(OtherVehicles{Rows: left, Names: labels(others)})
	}
	return chosen.table, chosen.car(), nil
}

// chooseHistory returns the one with this name, or else the first.
func chooseHistory(all []history, name string, found *findings) (history, error) {
	offered, isNamed := offeredFor(all, name)
	first, question := offered[0], WhichVehicle{Names: labels(offered)}
	switch hasName := vehicleKey(name) != ""; {
	case isNamed:
	case hasName && (len(offered) > 1 || first.vehicle != ""):
		return history{}, NoVehicleError{Wanted: name, Names: question.Names}
	case hasName:
		found.note(VehicleNotUsed)
	case first.table != offered[len(offered)-1].table: // any other question would be about one table only
		return history{}, QuestionsError{Questions: []Question{question}}
	case len(offered) > 1:
		found.insist(question)
	}
	return first, nil
}

// offeredFor returns the history that has a name, or else those to choose from.
func offeredFor(all []history, name string) (offered []history, isNamed bool) {
	wanted := vehicleKey(name)
	named, exists := lists.Find(all, func(h history) bool { return vehicleKey(h.label) == wanted })
	if exists && wanted != "" {
		return []history{named}, true
	}
	if major := lists.Filter(all, func(h history) bool { return !h.minor }); len(major) > 0 {
		return major, false
	}
	return all, false
}

// tableInQuestion is the one whose columns a question shows.
func tableInQuestion(tables []*table, vehicle string) *table {
	offered, _ := offeredFor(histories(tables), vehicle)
	return offered[0].table
}

// vehicleKey ignores apostrophes too, because our CSV puts one before a name that looks like a formula.
func vehicleKey(name string) string {
	return strings.Join(strings.Fields(strings.ReplaceAll(cell.Fold(name), "'", "")), " ")
}

// histories lists what can be imported; at least one.
// Tables are never merged, because two sheets may be two years or two cars.
func histories(tables []*table) []history {
	var all []history
	for _, t := range tables {
		all = append(all, t.histories()...)
	}
	if len(all) == 0 {
		return []history{{table: tables[0]}}
	}
	makeLabelsDistinct(all)
	return all
}

func (t *table) histories() (all []history) {
	indexes := map[string]int{}
	for _, rec := range t.records {
		key, needsDate := vehicleKey(rec.vehicle), rec.kind != reminderRow && rec.kind != carRow
		if key == "" || rec.problem != nil || needsDate && !cell.HasDigit(rec.date.Text) {
			continue
		}
		if _, seen := indexes[key]; !seen {
			indexes[key] = len(all)
			all = append(all, history{table: t, vehicle: key, label: strings.TrimPrefix(rec.vehicle, "'"), minor: true})
		}
		if !t.minor && (rec.kind == t.layout.holds || t.layout.format == OwnFormat && rec.kind != carRow) {
			all[indexes[key]].minor = false
		}
	}
	if all == nil && (len(t.records) > 0 || t.minor) {
		return []history{{table: t, label: t.sheet.Name, minor: t.minor}}
	}
	return all
}

// makeLabelsDistinct adds the sheet and the line to a label that is empty or used twice.
// A label is a value of the vehicle argument, so its form must not change.
func makeLabelsDistinct(all []history) {
	uses := map[string]int{}
	for _, h := range all {
		uses[vehicleKey(h.label)]++
	}
	for i, h := range all {
		if len(all) == 1 || h.label != "" && uses[vehicleKey(h.label)] == 1 {
			continue
		}
		label := fmt.Sprintf("%s from line %d", h.table.sheet.Name, h.table.line)
		if h.vehicle != "" {
			label = h.label + " " + label
		}
		all[i].label = strings.Join(strings.Fields(label), " ")
	}
}

func labels(all []history) (names []string) {
	for _, h := range all {
		names = append(names, oneLine(h.label))
	}
	return names
}

func countRows(tables ...*table) (count int) {
	for _, t := range tables {
		count += len(lists.Filter(t.records, func(rec *record) bool { return rec.kind != carRow }))
	}
	return count
}

// keepVehicle takes the records of other vehicles out of the chosen one's table.
func keepVehicle(chosen history, all []history) {
	t := chosen.table
	known, several := map[string]bool{}, false
	for _, h := range all {
		known[h.vehicle] = true
		several = several || h.table == t && h != chosen && h.minor == chosen.minor
	}
	t.records = slices.DeleteFunc(t.records, func(rec *record) bool {
		key := vehicleKey(rec.vehicle)
		if key != chosen.vehicle && several {
			rec.refuse(NoVehicle)
		}
		// A broken row may have any text as its vehicle. It stays, so that it is reported.
		return key != "" && key != chosen.vehicle && known[key]
	})
}

// car is empty if the file names no vehicle.
func (h history) car() models.Car {
	var name, model string
	isOwn := func(rec *record) bool { return h.vehicle != "" && vehicleKey(rec.vehicle) == h.vehicle }
	if rec, named := lists.Find(h.table.records, isOwn); named {
		name, model = rec.vehicle, rec.model
	}
	vehicle := h.table.metadata.vehicle(name)
	return models.Car{
		Brand: vehicle.brand, Model: cmp.Or(vehicle.model, model),
		CarDetails: models.CarDetails{
			Nickname: name, Plate: vehicle.plate, Year: vehicle.year, VIN: vehicle.vin, Note: vehicle.note,
		},
	}
}
