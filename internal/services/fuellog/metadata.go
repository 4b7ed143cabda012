package fuellog

// metadata is what the sections above a table say about it.
type metadata struct {
	// datePattern is such as M/d/yyyy.
	datePattern string
	vehicles    []vehicleInfo
}

type vehicleInfo struct {
	name string
	// volumes are the units of the first and the second tank.
	volumes [2]unit
}

// maxVehicles keeps the search for a row's vehicle short.
const maxVehicles = 100

func (m *metadata) add(h *header, r row) {
	var vehicle vehicleInfo
	for i, name := range h.headings {
		switch text := clip(r.at(i).text); name.key {
		case "dateformat", "importcsvdateformat":
			m.datePattern = text
		case "name":
			vehicle.name = text
		case "volumeunit":
			vehicle.volumes[0] = parseHeading(text).volume
		case "fuelunit":
			vehicle.volumes[0] = fuelioUnit(text)
		case "fuelunittank2":
			vehicle.volumes[1] = fuelioUnit(text)
		}
	}
	if vehicle != (vehicleInfo{}) && len(m.vehicles) < maxVehicles {
		m.vehicles = append(m.vehicles, vehicle)
	}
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

func fuelioUnit(text string) unit {
	code, isCode := wholeNumber(text)
	byCode := []unit{liters, usGallons, ukGallons}
	switch {
	case !isCode:
		return noUnit
	case code < len(byCode):
		return byCode[code]
	}
	return notLiquid
}
