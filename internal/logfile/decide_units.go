package logfile

import (
	"cmp"
	"slices"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/logfile/cell"
	"qauto-mcp/internal/models"
)

// units are those of the rows that state none of their own.
type units struct {
	distance, volume cell.Unit
	// gallon is what "gallon" means without US or UK.
	gallon cell.Unit
}

func (u units) ofDistance(rec *record) cell.Unit { return cmp.Or(rec.distanceUnit, u.distance) }

func (u units) ofVolume(rec *record) cell.Unit {
	if stated := cmp.Or(rec.volumeUnit, u.volume); stated != cell.Gallons {
		return stated
	}
	return cmp.Or(u.gallon, cell.USGallons) // until the question is answered
}

// decideUnits takes what the file states, then the hints, then the account's units.
func decideUnits(
	rows selection, currency string, account Account, hints models.FileHints, found *findings,
) (units, error) {
	t := rows.table
	liquid := lists.Filter(t.records, func(rec *record) bool { return !rec.volumeUnit.IsNotLiquid() })
	given := units{distance: cell.UnitOf(hints.DistanceUnit), volume: cell.UnitOf(hints.VolumeUnit)}
	if given.volume.IsNotLiquid() {
		// chooseMeasure has given it to every fill that can have it.
		hasIt := func(rec *record) bool { return rec.volumeUnit == given.volume }
		if len(t.records) > 0 && !slices.ContainsFunc(t.records, hasIt) {
			stated := cmp.Or(t.records[0].volumeUnit, t.heading(VolumeField).Volume, cell.Liters)
			return units{}, UnitError{Given: string(hints.VolumeUnit), File: stated}
		}
		given.volume = cell.NoUnit
	}
	u := statedUnits(t, t.metadata.vehicle(rows.car.Nickname), liquid, given, found)
	inGallons := func(rec *record) bool { return rec.volumeUnit == cell.Gallons }
	someGallons := u.volume == cell.Gallons || slices.ContainsFunc(liquid, inGallons)

	// A hint that contradicts the file is an error, because the wrong choice would misread every row.
	if differ(given.distance, u.distance) {
		return units{}, UnitError{Given: string(hints.DistanceUnit), File: u.distance}
	}
	if differ(given.volume, u.volume) && (!someGallons || !given.volume.IsGallon()) {
		return units{}, UnitError{Given: string(hints.VolumeUnit), File: u.volume}
	}
	if given.volume.IsGallon() {
		u.gallon = given.volume
	}
	per := t.heading(PriceField).Volume
	if u.volume == cell.NoUnit && differ(per, given.volume) && per.IsGallon() != given.volume.IsGallon() {
		found.warn(PriceInOtherUnit{Price: per, Volume: given.volume})
	}

	u.volume, u.distance = cmp.Or(u.volume, given.volume), cmp.Or(u.distance, given.distance)
	if len(liquid) > 0 {
		u.volume = cmp.Or(u.volume, impliedVolume(t))
	}
	namesDistance := u.distance != cell.NoUnit
	if !namesDistance {
		u.distance = impliedDistance(t, u.volume, account.distanceUnit(), found)
	}
	if u.volume == cell.NoUnit && len(liquid) > 0 {
		u.volume = assumeLiters(liquid, account, account.settlesLiters(u.distance, namesDistance), found)
	}

	switch {
	case u.gallon != cell.NoUnit, len(liquid) == 0, !someGallons && u.volume != cell.Gallons: // no gallon is in doubt
	case currency == "USD" && u.distance == cell.Miles:
		u.gallon = cell.USGallons
		found.warn(GallonsTakenAsUS)
	default:
		found.ask(WhichGallon{MayBeLiters: !someGallons})
	}
	return u, nil
}

// differ is false if either unit is not known.
func differ(a, b cell.Unit) bool { return a != cell.NoUnit && b != cell.NoUnit && a != b }

// statedUnits are those that the rows, the header or the vehicle's section name.
// liquid are the fills in litres or gallons.
func statedUnits(t *table, vehicle vehicleInfo, liquid []*record, given units, found *findings) (u units) {
	if !t.layout.unitless {
		u.distance, u.volume = t.heading(OdometerField).Distance, t.heading(VolumeField).Volume
		if t.usesTrips() {
			u.distance = cmp.Or(t.heading(TripField).Distance, u.distance)
		}
		if t.layout.holds == tripRow {
			u.distance = cmp.Or(u.distance, t.heading(StartField).Distance, t.heading(TripField).Distance)
		}
	}
	if u.volume.IsNotLiquid() {
		u.volume = cell.NoUnit
	}
	u.distance = chooseOfTwoUnits(u.distance, vehicle.distance, given.distance, found)
	u.volume = chooseOfTwoUnits(u.volume, vehicle.volumes[0], given.volume, found)

	usualDistance := usualUnit(t.records, func(rec *record) cell.Unit { return rec.distanceUnit })
	usualVolume := usualUnit(liquid, func(rec *record) cell.Unit { return rec.volumeUnit })
	return units{distance: cmp.Or(usualDistance, u.distance, vehicle.distance), volume: cmp.Or(usualVolume, u.volume)}
}

// chooseOfTwoUnits returns the header's unit, unless the vehicle's section names another. Then only a hint can decide.
func chooseOfTwoUnits(ofHeader, ofVehicle, given cell.Unit, found *findings) cell.Unit {
	if !differ(ofHeader, ofVehicle) || ofVehicle.IsNotLiquid() || ofHeader == cell.Gallons && ofVehicle.IsGallon() {
		return ofHeader
	}
	if given == cell.NoUnit {
		found.ask(TwoUnits{Header: ofHeader, Vehicle: ofVehicle})
	}
	return cmp.Or(given, ofHeader)
}

// usualUnit returns the unit that most rows state, if most do.
func usualUnit(records []*record, of func(*record) cell.Unit) cell.Unit {
	var counts [cell.UnitCount]int
	for _, rec := range records {
		counts[of(rec)]++
	}
	return cell.Unit(slices.Index(counts[:], slices.Max(counts[:])))
}

// impliedVolume is the unit of a volume column that names none: that of the price, or one in the title, if any.
func impliedVolume(t *table) cell.Unit {
	if u := t.heading(PriceField).Volume; u != cell.NoUnit && !u.IsNotLiquid() {
		return u
	}
	for _, title := range t.titles {
		if title.Volume.IsGallon() {
			return title.Volume
		}
	}
	return cell.NoUnit
}

// assumeLiters is for the fills that name no unit. Unless that is settled, it holds only until the user has answered.
func assumeLiters(liquid []*record, account Account, isSettled bool, found *findings) cell.Unit {
	lacksUnit := func(rec *record) bool { return rec.volumeUnit == cell.NoUnit && rec.problem == nil }
	switch {
	case !slices.ContainsFunc(liquid, lacksUnit):
	case isSettled, account.UnitOf(models.Petrol) == models.Liter && areTooLargeForGallons(liquid):
		found.warn(VolumesTakenAsLiters)
	default:
		found.ask(WhichVolumeUnit{Account: cell.UnitOf(account.UnitOf(models.Petrol))})
	}
	return cell.Liters
}

// areTooLargeForGallons reports whether most fills would not go into a car's tank if they were gallons.
func areTooLargeForGallons(fills []*record) bool {
	const largestTank = 28
	large := lists.Filter(fills, func(rec *record) bool { return rec.volume.Value > largestTank })
	return 2*len(large) > len(fills)
}

// settlesLiters reports whether volumes of no unit are litres, in a file with these distances. Gallons go with miles.
// A new account is in km only by default, so there the file must name km itself.
func (a Account) settlesLiters(distance cell.Unit, isNamed bool) bool {
	isMetric := a.UnitOf(models.Petrol) == models.Liter && a.distanceUnit() == cell.Kilometers
	return isMetric && distance == cell.Kilometers && (isNamed || !a.CurrencyIsDefault)
}

// impliedDistance is the unit of an odometer column that names none. A program's other columns, such as MPG, decide it.
// In a user's own sheet they are not reliable, so the user is asked.
func impliedDistance(t *table, volume, own cell.Unit, found *findings) cell.Unit {
	// An economy in mpg or l/100km says less than a distance does: people pick either for display.
	trip, hasTrip := lists.Find(t.headings, func(h cell.Heading) bool { return h.Distance.IsDistance() && !h.PerUnit })
	if hasTrip && !t.layout.userMade && !t.layout.unitless {
		return trip.Distance
	}
	var named [cell.UnitCount]bool
	for _, h := range slices.Concat(t.headings, t.titles) {
		named[h.Distance] = !t.layout.unitless
	}
	other := cell.Miles
	if own == cell.Miles {
		other = cell.Kilometers
	}
	switch {
	case !t.has(OdometerField) && !t.has(TripField):
	case !t.layout.userMade && named[other] && !named[own]:
		return other
	case !t.layout.userMade && named[own] && !named[other]:
	case named[other] && !named[own], volume.IsGallon() && own == cell.Kilometers && !named[own]:
		found.ask(WhichDistanceUnit{File: other, Account: own})
		return other
	default:
		found.warn(DistanceAssumed{Unit: own})
	}
	return own
}
