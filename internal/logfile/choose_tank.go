package logfile

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/words"
)

// chooseTank leaves the fills that the garage can keep apart: all of them in the logbook, and on QAuto the litres of one tank.
func (r *reader) chooseTank() error {
	t := r.table
	// A file that does not number its tanks has LPG in the second.
	numbered := t.has(tankField) || t.layout.tankStep > 0
	isLPG := func(rec *record) bool { return rec.Fuel == models.LPG }
	if lpg := lists.Filter(t.records, isLPG); !numbered && len(lpg) < len(t.records) {
		for _, rec := range lpg {
			rec.tank = 2
		}
	}
	// fuels has the tanks whose fuel can be stored.
	inFile, fuels := map[int]bool{}, map[int]models.Fuel{}
	for _, rec := range t.records {
		inFile[rec.tank] = true
		if r.canStore(rec) {
			fuels[rec.tank] = rec.Fuel.Tank()
		}
	}
	tanks, stored := slices.Sorted(maps.Keys(inFile)), slices.Sorted(maps.Keys(fuels))
	distinct := len(slices.Compact(slices.Sorted(maps.Values(fuels)))) == len(fuels)
	chosen := int(r.hints.Tank)
	switch {
	case chosen != 0 && len(tanks) > 0 && !inFile[chosen]:
		return models.Errorf(models.NotFound, "The file has no fills of tank %d. Set tank to %s, or leave it out.", chosen, tankList(tanks))
	case chosen != 0, len(stored) < 2, r.account.Logbook && (distinct || !t.has(tankField)): // there is nothing to choose
	case t.has(tankField):
		r.ask("The file holds the fuels of more than one tank, which cannot be kept apart. Set tank to %s.", tankList(stored))
	case numbered:
		chosen = stored[0] // the other fuels are extra columns of a row that is about the first
	default:
		r.warn("This QAuto cannot keep LPG apart from other fuel, so their litres count together. To import one, set tank: 2 is LPG, and 1 the other.")
	}
	r.keepTank(chosen, tanks)
	return nil
}

// keepTank takes out the fills of other tanks, unless chosen is 0, and those that the garage cannot store.
func (r *reader) keepTank(chosen int, tanks []int) {
	others, unstored := 0, 0
	r.table.records = slices.DeleteFunc(r.table.records, func(rec *record) bool {
		switch {
		case chosen != 0 && rec.tank != chosen:
			others++
		case !r.canStore(rec):
			unstored++
		default:
			return false
		}
		return true
	})
	if others > 0 {
		r.note("Only tank %d was read. Left out: a second or third fuel in %s. Set tank to %s to import it instead.", chosen, words.Count(others, "row"),
			tankList(slices.DeleteFunc(tanks, func(tank int) bool { return tank == chosen })))
	}
	r.log.NotFuel += unstored
	if unstored > 0 {
		r.note("Left out: %s of electricity, gas or AdBlue, which this QAuto cannot keep.", words.Count(unstored, "row"))
	}
}

func (r *reader) canStore(rec *record) bool {
	return r.account.Logbook || !rec.volumeUnit.isNotLiquid() && rec.Fuel != models.AdBlue
}

func tankList(tanks []int) string {
	var numbers []string
	for _, tank := range tanks[:min(len(tanks), int(models.Tank(0).Range().Max))] {
		numbers = append(numbers, strconv.Itoa(tank))
	}
	return strings.Join(numbers, " or ")
}
