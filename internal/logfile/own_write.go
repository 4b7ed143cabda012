package logfile

import (
	"io"

	"qauto-mcp/internal/logfile/sheet"
	"qauto-mcp/internal/models"
)

// Garage is the records to export, in the order in which they are written.
type Garage struct {
	Cars []models.Car
	// Names has what the file calls each car. Read tells cars apart by name, ignoring case.
	Names     map[models.ID]string
	Fills     []models.Expense
	Costs     []models.Cost
	Trips     []models.Trip
	Reminders []models.RunningReminder
	// Files are those of the cars, fills and costs above. Only a zip has any.
	Files []models.File
}

// Write writes a file that Read gives back unchanged. A CSV file holds one kind of records, and a workbook all.
func Write(w io.Writer, format models.FileFormat, records models.Records, account Account, garage Garage) error {
	columns := qautoColumns
	if account.Logbook {
		columns = fillColumns
	}
	fills := ownTable("Fills", withFiles(columns, garage.Files), garage.Fills, account, garage.Names)
	costs := ownTable("Costs", withFiles(costColumns, garage.Files), garage.Costs, account, garage.Names)
	trips := ownTable("Trips", tripColumns, garage.Trips, account, garage.Names)
	switch {
	case format == models.CSV && records == models.CostRecords:
		return sheet.WriteCSV(w, costs)
	case format == models.CSV && records == models.TripRecords:
		return sheet.WriteCSV(w, trips)
	case format == models.CSV:
		return sheet.WriteCSV(w, fills)
	case format == models.XLSX && account.Logbook:
		reminders := ownTable("Reminders", reminderColumns, garage.Reminders, account, garage.Names)
		cars := make([]ownCar, len(garage.Cars))
		for i, car := range garage.Cars {
			cars[i] = ownCar{Car: car, settings: account.Settings}
		}
		carsSheet := ownTable("Cars", withFiles(carColumns, garage.Files), cars, account, garage.Names)
		return sheet.WriteXLSX(w, fills, costs, reminders, trips, carsSheet)
	case format == models.XLSX:
		return sheet.WriteXLSX(w, fills)
	}
	return ErrUnknownFormat
}

func ownTable[R any](
	name string, columns []ownColumn[R], records []R, account Account, carNames map[models.ID]string,
) sheet.Table {
	header := make([]string, len(columns))
	for i, column := range columns {
		header[i] = column.heading
		if column.unit != nil {
			header[i] += " (" + column.unit(account) + ")"
		}
	}
	row := func(line int) []any {
		values := make([]any, len(columns))
		for i, column := range columns {
			values[i] = column.write(&records[line])
			if id, isCar := values[i].(models.ID); isCar {
				values[i] = carNames[id]
			}
		}
		return values
	}
	return sheet.Table{Name: name, Header: header, RowCount: len(records), Row: row}
}
