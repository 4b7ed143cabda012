package logfile

import (
	"cmp"

	"qauto-mcp/internal/logfile/cell"
	"qauto-mcp/internal/models"
)

// fuelOfUnit has the units that only one fuel is counted in.
var fuelOfUnit = map[cell.Unit]models.Fuel{cell.KilowattHours: models.Electric, cell.Kilograms: models.CNG}

// chooseMeasure makes kWh or kg of the fills that name no fuel, if the caller or the car says so.
// It asks if the file has litres for a car that takes none.
func chooseMeasure(t *table, account Account, given models.Unit, found *findings) {
	ofCar := cell.UnitOf(account.Fuel.Unit())
	unit := cmp.Or(cell.UnitOf(given), ofCar)
	if !unit.IsNotLiquid() || t.layout.format == OwnFormat {
		return
	}
	ofHeader := cmp.Or(t.heading(VolumeField).Volume, t.heading(PriceField).Volume)
	var measured, inLiters bool
	for _, rec := range t.records {
		isStated := rec.volumeUnit != cell.NoUnit || ofHeader != cell.NoUnit && !t.layout.unitless
		switch {
		case rec.Fuel != "" || rec.volumeUnit.IsNotLiquid():
		// An app that knows only litres is often used for kWh, so for such a car the caller may overrule it.
		case given == "" && !isStated && rec.tank == 1, given != "" && (!isStated || unit == ofCar):
			rec.Fuel, rec.volumeUnit, measured = fuelOfUnit[unit], unit, true
		default:
			inLiters = true
		}
	}
	if given == "" && measured {
		found.warn(UnitOfCar{Unit: unit})
	}
	if given == "" && inLiters {
		found.insist(LitersForOtherFuel{Fuel: account.Fuel})
	}
}
