package fuellog

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/wording"
)

// history is the fills of one vehicle in one table.
type history struct {
	table *table
	// vehicle is its key; empty if the table names none.
	vehicle string
	// label is what the vehicle argument calls it.
	label string
}

// vehicleKey ignores apostrophes too, because our CSV puts one before a name that looks like a formula.
func vehicleKey(name string) string {
	return strings.Join(strings.Fields(strings.ReplaceAll(fold(name), "'", "")), " ")
}

// histories lists what can be imported. Tables are never merged, because two sheets may be two years or two cars.
func histories(tables []*table) []history {
	var found []history
	uses := map[string]int{}
	for _, t := range tables {
		seen := map[string]bool{"": true}
		before := len(found)
		for _, rec := range t.records {
			if key := vehicleKey(rec.vehicle); !seen[key] && rec.problem == "" && (!rec.notFuel || t.layout.fuelKinds == "") && hasDigit(rec.date.text) {
				seen[key] = true
				found = append(found, history{table: t, vehicle: key, label: strings.TrimPrefix(rec.vehicle, "'")})
			}
		}
		if len(found) == before && len(t.records) > 0 {
			found = append(found, history{table: t, label: t.sheet})
		}
	}
	for _, h := range found {
		uses[vehicleKey(h.label)]++
	}
	for i, h := range found {
		if len(found) > 1 && (h.label == "" || uses[vehicleKey(h.label)] > 1) {
			label := fmt.Sprintf("%s %s from line %d", onlyIf(h.vehicle != "", h.label), h.table.sheet, h.table.line)
			found[i].label = strings.Join(strings.Fields(label), " ")
		}
	}
	return found
}

func labels(all []history) string {
	const most = 30
	listed := wording.List(all[:min(len(all), most)], func(h history) string {
		return `"` + strings.Join(strings.FieldsFunc(h.label, unicode.IsControl), " ") + `"`
	})
	return listed + onlyIf(len(all) > most, fmt.Sprintf(", and %d more", len(all)-most))
}

// chooseVehicle sets the reader's table, with only the records of one vehicle left in it.
func (r *reader) chooseVehicle(tables []*table) error {
	all, wanted := histories(tables), vehicleKey(r.hints.Vehicle)
	if len(all) == 0 {
		all = []history{{table: tables[0]}}
	}
	index := slices.IndexFunc(all, func(h history) bool { return vehicleKey(h.label) == wanted })
	switch {
	case wanted == "" && len(all) > 1:
		return models.Errorf(models.Ambiguous, "The file holds more than one vehicle or table: %s. Set vehicle to the one to import.", labels(all))
	case index < 0 && wanted != "" && (len(all) > 1 || all[0].vehicle != ""):
		return models.Errorf(models.NotFound, "The file has no fills of %.60q. Set vehicle to one of: %s.", r.hints.Vehicle, labels(all))
	case index < 0 && wanted != "":
		r.note("The file names no vehicle, so vehicle was not used.")
	}
	chosen := all[max(index, 0)]
	r.table, r.log.Format = chosen.table, chosen.table.layout.format

	others := 0
	for _, t := range tables {
		others += len(t.records) + len(t.costs)
	}
	isOther := func(name string) bool {
		return chosen.vehicle != "" && !slices.Contains([]string{"", chosen.vehicle}, vehicleKey(name))
	}
	r.table.costs = slices.DeleteFunc(r.table.costs, isOther)
	r.table.records = slices.DeleteFunc(r.table.records, func(rec *record) bool {
		// A broken row may have any text as its vehicle. It stays, so that it is reported.
		return isOther(rec.vehicle) && (rec.notFuel || rec.problem == "" && hasDigit(rec.date.text) ||
			slices.ContainsFunc(all[:min(len(all), maxVehicles)], func(h history) bool { return h.vehicle == vehicleKey(rec.vehicle) }))
	})
	if others -= len(r.table.records) + len(r.table.costs); others > 0 {
		r.note("Left out: %s of other vehicles or tables. Set vehicle to import another.", wording.Count(others, "row"))
	}
	if slices.ContainsFunc(all, func(h history) bool { return h.table == chosen.table && h != chosen }) {
		for _, rec := range r.table.records {
			if vehicleKey(rec.vehicle) != chosen.vehicle {
				rec.problem = cmp.Or(rec.problem, "It names no vehicle, and the file has several. Fill in the vehicle.")
			}
		}
	}
	r.log.NotFuel = len(r.table.costs)
	return nil
}

// chooseTank leaves only the fuel records of one tank in the table, and counts those that are not fuel.
func (r *reader) chooseTank() error {
	hasFuel := map[models.Tank]bool{}
	for _, rec := range r.table.records {
		hasFuel[rec.tank] = hasFuel[rec.tank] || !rec.notFuel
	}
	tanks := slices.Sorted(maps.Keys(hasFuel))
	fuelled := slices.DeleteFunc(slices.Clone(tanks), func(tank models.Tank) bool { return !hasFuel[tank] })
	chosen := r.hints.Tank
	switch {
	case chosen != 0 && len(tanks) > 0 && !slices.Contains(tanks, chosen):
		return models.Errorf(models.NotFound, "The file has no fills of tank %d. Set tank to %s, or leave it out.", chosen, tankList(tanks))
	case chosen == 0 && len(fuelled) > 1 && r.table.layout.tankStep == 0:
		return models.Errorf(models.Ambiguous, "The file holds the fuels of more than one tank, which cannot be added up. Set tank to %s.", tankList(fuelled))
	case chosen == 0 && len(fuelled) > 1:
		chosen = fuelled[0] // the other fuels are extra columns of a row that is about the first
	}
	others := 0
	r.table.records = slices.DeleteFunc(r.table.records, func(rec *record) bool {
		switch {
		case chosen != 0 && rec.tank != chosen:
			others++
		case rec.notFuel:
			r.log.NotFuel++
		default:
			return false
		}
		return true
	})
	if others > 0 {
		r.note("Only tank %d was read. Left out: a second or third fuel in %s. Set tank to %s to import it instead.", chosen, wording.Count(others, "row"),
			tankList(slices.DeleteFunc(tanks, func(tank models.Tank) bool { return tank == chosen })))
	}
	return nil
}

func tankList(tanks []models.Tank) string {
	var numbers []string
	for _, tank := range tanks[:min(len(tanks), int(tanks[0].Range().Max))] {
		numbers = append(numbers, strconv.Itoa(int(tank)))
	}
	return strings.Join(numbers, " or ")
}
