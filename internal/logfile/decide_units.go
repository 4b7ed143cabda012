package logfile

import (
	"cmp"
	"slices"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/words"
)

// units are those of the rows that state none of their own.
type units struct {
	distance, volume unit
	// gallon is what "gallon" means without US or UK.
	gallon unit
}

func (u units) ofDistance(rec *record) unit { return cmp.Or(rec.distanceUnit, u.distance) }

func (u units) ofVolume(rec *record) unit {
	if stated := cmp.Or(rec.volumeUnit, u.volume); stated != gallons {
		return stated
	}
	return cmp.Or(u.gallon, usGallons) // until the question is answered
}

func (r *reader) ownDistance() unit {
	if r.account.DistanceUnits == models.Miles {
		return miles
	}
	return kilometers
}

// decideUnits takes what the file states, then the hints, then the account's units.
func (r *reader) decideUnits() (u units, err error) {
	t := r.table
	liquid := lists.Filter(t.records, func(rec *record) bool { return !rec.volumeUnit.isNotLiquid() })
	u = r.statedUnits(liquid)
	distance, volume := unitOf(r.hints.DistanceUnit), unitOf(r.hints.VolumeUnit)

	// A hint that contradicts the file is an error, because the wrong choice would misread every row.
	const contradiction = "%s is %s, but the file says that it is in %s. Leave %[1]s out, or correct the unit in the file."
	if distance != noUnit && u.distance != noUnit && distance != u.distance {
		return u, models.Errorf(models.InvalidInput, contradiction, "fileDistanceUnit", r.hints.DistanceUnit, u.distance)
	}
	someGallons := u.volume == gallons || slices.ContainsFunc(liquid, func(rec *record) bool { return rec.volumeUnit == gallons })
	if volume != noUnit && u.volume != noUnit && volume != u.volume && (!someGallons || !volume.isGallon()) {
		return u, models.Errorf(models.InvalidInput, contradiction, "fileVolumeUnit", r.hints.VolumeUnit, u.volume)
	}
	if volume.isGallon() {
		u.gallon = volume
	}
	if per := t.heading(priceField).volume; u.volume == noUnit && volume != noUnit && per != noUnit && per.isGallon() != volume.isGallon() {
		r.note("The price column is for %s, but the volumes were read as %s, as fileVolumeUnit says.", per, volume)
	}
	u.volume, u.distance = cmp.Or(u.volume, volume), cmp.Or(u.distance, distance)
	if u.volume == noUnit && len(liquid) > 0 {
		u.volume = r.impliedVolume()
	}
	if u.distance == noUnit {
		u.distance = r.impliedDistance(u.volume)
	}
	switch {
	case u.gallon != noUnit || len(liquid) == 0 || !someGallons && u.volume != gallons: // no gallon is in doubt
	case r.currency == "USD" && u.distance == miles:
		u.gallon = usGallons
		r.note("Gallons beside miles and dollars were taken as US gallons. If they are not, set fileVolumeUnit to uk_gal.")
	default:
		r.ask("The file says gallons, but not which. Set fileVolumeUnit to us_gal or uk_gal%s.", words.OnlyIf(!someGallons, ", or to l if the volumes are litres"))
	}
	return u, nil
}

// statedUnits are those that the rows, the header or the vehicle's section name. liquid are the fills in litres or gallons.
func (r *reader) statedUnits(liquid []*record) (u units) {
	t := r.table
	var vehicle vehicleInfo
	if len(t.records) > 0 {
		vehicle = t.metadata.vehicle(t.records[0].vehicle)
	}
	if !t.layout.unitless {
		u.distance, u.volume = t.heading(odometerField).distance, t.heading(volumeField).volume
		if t.usesTrips() {
			u.distance = cmp.Or(t.heading(tripField).distance, u.distance)
		}
	}
	if u.volume.isNotLiquid() {
		u.volume, vehicle.volumes[0] = noUnit, noUnit
	}
	u.distance = r.chooseOfTwoUnits("fileDistanceUnit", "km or mi", u.distance, vehicle.distance, unitOf(r.hints.DistanceUnit))
	u.volume = r.chooseOfTwoUnits("fileVolumeUnit", "l, us_gal or uk_gal", u.volume, vehicle.volumes[0], unitOf(r.hints.VolumeUnit))
	u.distance = cmp.Or(usualUnit(t.records, func(rec *record) unit { return rec.distanceUnit }), u.distance, vehicle.distance)
	u.volume = cmp.Or(usualUnit(liquid, func(rec *record) unit { return rec.volumeUnit }), u.volume)
	return u
}

// chooseOfTwoUnits returns the header's unit, unless the vehicle's section names another. Then only the hint can decide.
func (r *reader) chooseOfTwoUnits(argument, choices string, ofHeader, ofVehicle, hint unit) unit {
	if ofHeader == noUnit || ofVehicle == noUnit || ofVehicle == ofHeader || ofVehicle.isNotLiquid() || ofHeader == gallons && ofVehicle.isGallon() {
		return ofHeader
	}
	if hint == noUnit {
		r.ask("The header says %s, but the vehicle's section says %s. Set %s to %s.", ofHeader, ofVehicle, argument, choices)
	}
	return cmp.Or(hint, ofHeader)
}

// usualUnit returns the unit that most rows state, if most do.
func usualUnit(records []*record, of func(*record) unit) unit {
	var counts [unitCount]int
	for _, rec := range records {
		counts[of(rec)]++
	}
	return unit(slices.Index(counts[:], slices.Max(counts[:])))
}

// impliedVolume is the unit of a volume column that names none: that of the price, or one in the title, or litres.
func (r *reader) impliedVolume() unit {
	t := r.table
	if u := t.heading(priceField).volume; u != noUnit && !u.isNotLiquid() {
		return u
	}
	for _, title := range t.titles {
		if title.volume.isGallon() {
			return title.volume
		}
	}
	if own := unitOf(r.account.VolumeUnit); own.isGallon() {
		r.ask("The file names no unit of volume, and the account is in %s. Set fileVolumeUnit to l, us_gal or uk_gal.", own)
	}
	r.note("The file names no unit of volume, so it was read as litres. If it is in gallons, set fileVolumeUnit to us_gal or uk_gal.")
	return liters
}

// impliedDistance is the unit of an odometer column that names none. A program's other columns, such as MPG, decide it.
// In a user's own sheet they are not reliable, so the user is asked.
func (r *reader) impliedDistance(volume unit) unit {
	t := r.table
	var named [unitCount]bool
	for _, h := range slices.Concat(t.headings, t.titles) {
		named[h.distance] = !t.layout.unitless
	}
	// An economy in mpg or l/100km says less than a distance does: people pick either for display.
	if trip := slices.IndexFunc(t.headings, func(h heading) bool { return h.distance != noUnit && !h.perUnit }); trip >= 0 && !t.layout.userMade && !t.layout.unitless {
		return t.headings[trip].distance
	}
	own, other := r.ownDistance(), miles
	if own == miles {
		other = kilometers
	}
	switch {
	case !t.has(odometerField) && !t.has(tripField):
	case !t.layout.userMade && named[other] && !named[own]:
		return other
	case !t.layout.userMade && named[own] && !named[other]:
	case named[other] && !named[own], volume.isGallon() && own == kilometers && !named[own]:
		r.ask("The odometer column names no unit, and the file may be in %s while the account is in %s. Set fileDistanceUnit to km or mi.", other, own)
		return other
	default:
		r.note("The file names no unit of distance, so it was read in the account's %s. If that is wrong, set fileDistanceUnit.", own)
	}
	return own
}
