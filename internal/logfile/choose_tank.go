package logfile

import (
	"maps"
	"slices"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
)

// chooseTank returns the tank to read, or 0 for all. The logbook can keep fuels apart, but QAuto only counts litres.
func chooseTank(t *table, wanted int, account Account, found *findings) (int, error) {
	// A file that does not number its tanks has LPG in the second.
	numbered := t.has(tankField) || t.layout.tankStep > 0
	isLPG := func(rec *record) bool { return rec.Fuel == models.LPG }
	if lpg := lists.Filter(t.records, isLPG); !numbered && len(lpg) < len(t.records) {
		for _, rec := range lpg {
			rec.tank = 2
		}
	}
	if wanted != 0 {
		if tanks := tanksOf(t.records); len(tanks) > 0 && !slices.Contains(tanks, wanted) {
			return 0, NoTankError{Wanted: wanted, Tanks: tanks}
		}
		return wanted, nil
	}

	// fuels has the tanks whose fuel can be stored.
	fuels := map[int]models.Fuel{}
	for _, rec := range t.records {
		if account.canStore(rec) {
			fuels[rec.tank] = rec.Fuel.Tank()
		}
	}
	stored := slices.Sorted(maps.Keys(fuels))
	distinct := len(slices.Compact(slices.Sorted(maps.Values(fuels)))) == len(fuels)
	switch {
	case len(stored) < 2, account.Logbook && (distinct || !t.has(tankField)): // there is nothing to choose
	case t.has(tankField):
		found.ask(WhichTank{Tanks: stored})
	case numbered:
		return stored[0], nil // the other fuels are extra columns of a row that is about the first
	default:
		found.warn(LPGNotKeptApart)
	}
	return 0, nil
}

// keepTank takes out the fills of other tanks, unless tank is 0, and those that the garage cannot store.
func keepTank(t *table, tank int, account Account, found *findings) (unstored int) {
	var others []*record
	t.records = slices.DeleteFunc(t.records, func(rec *record) bool {
		switch {
		case tank != 0 && rec.tank != tank:
			others = append(others, rec)
		case !account.canStore(rec):
			unstored++
		default:
			return false
		}
		return true
	})
	if others != nil {
		found.warn(OtherTanks{Read: tank, Rows: len(others), Tanks: tanksOf(others)})
	}
	if unstored > 0 {
		found.warn(FuelsNotKept{Rows: unstored})
	}
	return unstored
}

func (a Account) canStore(rec *record) bool {
	return a.Logbook || !rec.volumeUnit.IsNotLiquid() && rec.Fuel != models.AdBlue
}

// tanksOf lists each tank once, in order.
func tanksOf(records []*record) []int {
	tanks := map[int]bool{}
	for _, rec := range records {
		tanks[rec.tank] = true
	}
	return slices.Sorted(maps.Keys(tanks))
}
