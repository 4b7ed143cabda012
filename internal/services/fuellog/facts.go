package fuellog

// facts are what the sections above a table say about it.
type facts struct {
	// datePattern is such as M/d/yyyy.
	datePattern string
	vehicles    []vehicleFacts
}

type vehicleFacts struct {
	name string
	// volumes are the units of the first and the second tank.
	volumes [2]unit
}

// maxVehicleFacts keeps the search for a row's vehicle short.
const maxVehicleFacts = 100

func (f *facts) add(h *header, r row) {
	var vehicle vehicleFacts
	for i, name := range h.headings {
		switch text := clip(r.at(i).text); name.key {
		case "dateformat", "importcsvdateformat":
			f.datePattern = text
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
	if vehicle != (vehicleFacts{}) && len(f.vehicles) < maxVehicleFacts {
		f.vehicles = append(f.vehicles, vehicle)
	}
}

// about returns the facts of a vehicle. A row that names none is of the only vehicle, if there is only one.
func (f *facts) about(name string) vehicleFacts {
	for _, vehicle := range f.vehicles {
		if vehicle.name == name || name == "" && len(f.vehicles) == 1 {
			return vehicle
		}
	}
	return vehicleFacts{name: name}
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
