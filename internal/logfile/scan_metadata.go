package logfile

import (
	"qauto-mcp/internal/logfile/cell"
	"qauto-mcp/internal/logfile/sheet"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/words"
)

// metadata is what the list sections around a table say about it.
type metadata struct {
	// datePattern is such as M/d/yyyy.
	datePattern string
	vehicles    []vehicleInfo
	// categories, uses and stations have Fuelio's names by their ids. A use is the category of a trip.
	categories, uses map[int]string
	stations         map[string]string
}

func newMetadata(datePattern string) *metadata {
	return &metadata{
		datePattern: datePattern, categories: map[int]string{}, uses: map[int]string{}, stations: map[string]string{},
	}
}

type vehicleInfo struct {
	name, brand, model, plate string
	vin                       string
	note                      models.Note
	year                      models.Year
	distance                  cell.Unit
	// volumes and fuels are those of the first and the second tank.
	volumes [2]cell.Unit
	fuels   [2]models.Fuel
}

// maxVehicles keeps the search for a row's vehicle short.
const maxVehicles = 100

// add reads a row of a list section.
func (m *metadata) add(h *header, r sheet.Row) {
	text := func(names string) string { return cell.Clip(h.named(r, names).Text) }
	switch {
	case h.section == "costcategories":
		id, _ := cell.WholeNumber(text("costtypeid"))
		m.categories[id] = text("name")
	case h.section == "category":
		id, _ := cell.WholeNumber(text("idcategory"))
		m.uses[id] = text("name")
	case h.section == "favstations":
		m.stations[text("stationid")] = text("namebrand name")
	case models.IsOneOf(h.section, vehicleSections):
		if pattern := text("dateformat importcsvdateformat"); pattern != "" {
			m.datePattern = pattern
		}
		volume := func(name string) cell.Unit {
			return fuelioUnit(text(name), fuelioVolumes...)
		}
		firstVolume := max(volume("fuelunit"), cell.ParseHeading(text("volumeunit")).Volume)
		vehicle := vehicleInfo{
			name: text("name"), brand: text("make"), model: text("model"), plate: text("plate licenseplate"),
			vin: oneLine(text("vin")), note: noteOf(h.named(r, "description").Text),
			distance: fuelioUnit(text("distunit"), cell.Kilometers, cell.Miles),
			volumes:  [2]cell.Unit{firstVolume, volume("fuelunittank2")},
			fuels:    [2]models.Fuel{fuelioFuel(text("tank1type")), fuelioFuel(text("tank2type"))},
		}
		if year, _ := cell.WholeNumber(text("year")); models.InRange(models.Year(year)) {
			vehicle.year = models.Year(year)
		}
		if vehicle != (vehicleInfo{}) && len(m.vehicles) < maxVehicles {
			m.vehicles = append(m.vehicles, vehicle)
		}
	}
}

// noteOf makes a text fit a note, so that it does not keep the vehicle's other details out.
func noteOf(text string) models.Note {
	return models.Note(words.Shorten(withoutControls(text), int(models.Note("").Length().Max)-1))
}

// vehicle returns what is known of a vehicle. If the file has one vehicle, a row without a name belongs to it.
func (m *metadata) vehicle(name string) vehicleInfo {
	for _, vehicle := range m.vehicles {
		if vehicle.name == name || name == "" && len(m.vehicles) == 1 {
			return vehicle
		}
	}
	return vehicleInfo{name: name}
}
