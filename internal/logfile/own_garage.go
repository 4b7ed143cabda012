package logfile

import (
	"cmp"
	"slices"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/logfile/cell"
	"qauto-mcp/internal/models"
)

// isOwnWorkbook reports whether a file is our own XLSX, with at least one car in it.
func isOwnWorkbook(tables []*table) bool {
	t := tables[0]
	isOwn := t.layout.format == OwnFormat && !t.sheet.IsText()
	return len(tables) == 1 && isOwn && histories(tables)[0].vehicle != ""
}

// readGarage reads each car of our own workbook as if it were alone in it.
func readGarage(t *table, account Account, hints models.FileHints) ([]Log, error) {
	if account.HasNoCar {
		account.Settings = t.settingsFor(account.Settings)
	}
	cars := oldestCarFirst(t)
	if len(cars) > models.MaxCars {
		return nil, QuestionsError{Questions: []Question{WhichVehicle{Names: labels(cars)}}}
	}
	rowsOf := map[string][]*record{}
	for _, rec := range t.records {
		key := vehicleKey(rec.vehicle)
		if !slices.ContainsFunc(cars, func(car history) bool { return car.vehicle == key }) {
			// It is reported with the first car. In a workbook of one car it is that car's.
			if key = cars[0].vehicle; len(cars) > 1 {
				rec.refuse(NoVehicle)
			}
		}
		rowsOf[key] = append(rowsOf[key], rec)
	}

	logs := make([]Log, len(cars))
	for i, car := range cars {
		alone := *t
		alone.records = rowsOf[car.vehicle]
		log, err := readVehicle([]*table{&alone}, account, hints)
		if err != nil {
			return nil, err
		}
		log.OfGarage, log.Currency = true, cmp.Or(log.Currency, t.heading(TotalField).Currency)
		logs[i] = log
	}
	return logs, nil
}

// oldestCarFirst goes by the Cars sheet, which lists the newest first, as the garage does.
func oldestCarFirst(t *table) []history {
	lines := map[string]int{}
	for _, rec := range t.records {
		if rec.car != nil {
			lines[vehicleKey(rec.vehicle)] = rec.line
		}
	}
	cars := t.histories()
	slices.SortStableFunc(cars, func(a, b history) int { return lines[b.vehicle] - lines[a.vehicle] })
	return cars
}

// settingsFor returns an empty garage's settings with the workbook's units. A time zone that is set stays.
func (t *table) settingsFor(settings models.Settings) models.Settings {
	switch t.heading(OdometerField).Distance {
	case cell.Kilometers:
		settings.DistanceUnits = models.Kilometers
	case cell.Miles:
		settings.DistanceUnits = models.Miles
	}
	// A workbook of an earlier release has no column for the start, and none for these.
	if rec, listed := lists.Find(t.records, func(rec *record) bool { return rec.car != nil }); listed &&
		rec.car.CarCreatedAt != "" {
		settings.VolumeUnit = rec.car.settings.VolumeUnit
		if zone := rec.car.settings.TimeZone; zone.Validate() == nil {
			settings.TimeZone = cmp.Or(settings.TimeZone, zone)
		}
	}
	return settings
}
