package models

import "cmp"

type (
	// FileDistanceUnit is the unit of the readings in a file.
	FileDistanceUnit string
	// DateOrder says whether 03/04/2025 is in April or in March.
	DateOrder string
	// FileFormat is the format of an export.
	FileFormat string
	// TableFormat is a FileFormat that holds rows, and imports again.
	TableFormat string
	// Tank numbers the tanks of a car that runs on more than one fuel.
	Tank int
	// ColumnRoles says which column of a file holds what: "date=1,odometer=3,volume=4,total=6".
	ColumnRoles string
	// Records is the kind of record that a table holds.
	Records string
)

// The words of the two file tools.
const (
	FileKm    FileDistanceUnit = "km"
	FileMiles FileDistanceUnit = "mi"

	DayFirst   DateOrder = "dmy"
	MonthFirst DateOrder = "mdy"

	CSV  FileFormat = "csv"
	XLSX FileFormat = "xlsx"
	// HTML is one car's history for a buyer.
	HTML FileFormat = "html"
	// ICS is the reminders as a calendar.
	ICS FileFormat = "ics"
	// Zip is the XLSX and the attached files.
	Zip FileFormat = "zip"

	FillRecords Records = "fills"
	CostRecords Records = "costs"
	TripRecords Records = "trips"
)

// Choices lists the units.
func (FileDistanceUnit) Choices() []string { return names(FileKm, FileMiles) }

// Synonyms include QAuto's word for miles.
func (FileDistanceUnit) Synonyms() map[string]string {
	return map[string]string{string(FileKm): KilometerWords, string(FileMiles): MileWords}
}

// Choices lists the orders.
func (DateOrder) Choices() []string { return names(DayFirst, MonthFirst) }

// Choices lists the formats.
func (FileFormat) Choices() []string { return names(CSV, XLSX, HTML, ICS, Zip) }

// Choices lists the formats.
func (TableFormat) Choices() []string { return names(CSV, XLSX) }

// Choices lists the kinds.
func (Records) Choices() []string { return names(FillRecords, CostRecords, TripRecords) }

// Range covers the three fuels that Drivvo can record.
func (Tank) Range() Range { return Range{1, 3} }

// FileHints settle what a file leaves open. Empty fields are read from the file.
type FileHints struct {
	Records      Records
	DistanceUnit FileDistanceUnit
	VolumeUnit   Unit
	DateOrder    DateOrder
	Vehicle      string
	Tank         Tank
	Columns      ColumnRoles
	// FirstMileage is the reading at the first fill of a log of trip distances, in the file's unit.
	FirstMileage Mileage
	PriceInCents bool
	// Encoding is the name of the text's encoding, if it is not to be detected.
	Encoding string
}

// Problem is a row of a file that cannot be imported.
type Problem struct {
	Line   int    `json:"line" jsonschema:"Line in the file, from 1."`
	Reason string `json:"reason" jsonschema:"What is wrong with it."`
}

// NewExpense is a fill that has no id and no car yet.
type NewExpense struct {
	ExpenseValues
	ExpenseDetails
}

// ImportedCosts counts the costs of a file.
type ImportedCosts struct {
	Added          int     `json:"added" jsonschema:"New costs."`
	AlreadyPresent int     `json:"alreadyPresent" jsonschema:"Costs that the car has already."`
	Amount         float64 `json:"amount" jsonschema:"Sum of the new costs."`
}

// ImportedReminders counts the reminders of a file.
type ImportedReminders struct {
	Added          int `json:"added" jsonschema:"New reminders."`
	AlreadyPresent int `json:"alreadyPresent" jsonschema:"Those that the car has."`
}

// ImportedFiles counts the attached files of a zip.
type ImportedFiles struct {
	Added          int `json:"added" jsonschema:"New files."`
	AlreadyPresent int `json:"alreadyPresent" jsonschema:"Those that the car has, or had."`
}

// ImportedTrips counts the trips and bare readings of a file.
type ImportedTrips struct {
	Added          int      `json:"added" jsonschema:"New trips and readings."`
	AlreadyPresent int      `json:"alreadyPresent" jsonschema:"Those that the car has, or had."`
	Distance       Distance `json:"distance" jsonschema:"Sum of the new trips."`
}

// ImportSummary accounts for every row of a file. A preview has the counts that applying it would give.
type ImportSummary struct {
	Format         string            `json:"format" jsonschema:"The layout that was recognised."`
	Columns        ColumnRoles       `json:"columns" jsonschema:"The columns that were read, as the columns argument takes them."`
	CarID          ID                `json:"carId,omitempty" jsonschema:"The car; absent for several, or one still to be made."`
	Rows           int               `json:"rows" jsonschema:"added + alreadyPresent + notFuel + refused."`
	Added          int               `json:"added" jsonschema:"New fills."`
	AlreadyPresent int               `json:"alreadyPresent" jsonschema:"Fills that the car has, or had."`
	NotFuel        int               `json:"notFuel" jsonschema:"Rows that are no fills, such as costs."`
	Refused        int               `json:"refused" jsonschema:"Rows that cannot be imported."`
	Completed      int               `json:"completed" jsonschema:"Stored fills that get flags, a fuel, a station or a note which they lacked."`
	Corrected      int               `json:"corrected,omitempty" jsonschema:"Rows imported before, whose records were corrected since."`
	Deleted        int               `json:"deleted,omitempty" jsonschema:"Rows imported before, whose records were deleted; not added again."`
	Costs          ImportedCosts     `json:"costs" jsonschema:"The rows of notFuel that are costs."`
	Reminders      ImportedReminders `json:"reminders" jsonschema:"The file's reminders."`
	Files          ImportedFiles     `json:"files,omitzero" jsonschema:"The files of a zip."`
	Trips          ImportedTrips     `json:"trips,omitzero" jsonschema:"The rows of notFuel that are trips."`
	Sample         []NewExpense      `json:"sample" jsonschema:"The first new fills, as they are stored."`
	LitersPer100Km float64           `json:"litersPer100Km,omitempty" jsonschema:"The car's consumption with these fills."`
	Problems       []Problem         `json:"problems" jsonschema:"The first refused rows."`
	Liters         float64           `json:"liters" jsonschema:"Litres in the new fills."`
	TotalCost      float64           `json:"totalCost" jsonschema:"Cost of the new fills."`
	FirstDate      Date              `json:"firstDate,omitempty" jsonschema:"Oldest new fill."`
	LastDate       Date              `json:"lastDate,omitempty" jsonschema:"Newest new fill."`
	Notes          []string          `json:"notes" jsonschema:"Assumptions, changes to the car, and what is not kept."`
}

// With adds the counts and the lists of another car of the same file. What is true of one car only is left out.
func (s ImportSummary) With(other ImportSummary) ImportSummary {
	s.CarID, s.LitersPer100Km = 0, 0
	s.Rows += other.Rows
	s.Added += other.Added
	s.AlreadyPresent += other.AlreadyPresent
	s.NotFuel += other.NotFuel
	s.Refused += other.Refused
	s.Completed += other.Completed
	s.Corrected += other.Corrected
	s.Deleted += other.Deleted
	s.Costs.Added += other.Costs.Added
	s.Costs.AlreadyPresent += other.Costs.AlreadyPresent
	s.Costs.Amount = Round(s.Costs.Amount+other.Costs.Amount, AmountDecimals)
	s.Reminders.Added += other.Reminders.Added
	s.Reminders.AlreadyPresent += other.Reminders.AlreadyPresent
	s.Files.Added += other.Files.Added
	s.Files.AlreadyPresent += other.Files.AlreadyPresent
	s.Trips.Added += other.Trips.Added
	s.Trips.AlreadyPresent += other.Trips.AlreadyPresent
	s.Trips.Distance = Round(s.Trips.Distance+other.Trips.Distance, AmountDecimals)
	s.Liters = Round(s.Liters+other.Liters, AmountDecimals)
	s.TotalCost = Round(s.TotalCost+other.TotalCost, AmountDecimals)
	s.FirstDate = min(cmp.Or(s.FirstDate, other.FirstDate), cmp.Or(other.FirstDate, s.FirstDate))
	s.LastDate = max(s.LastDate, other.LastDate)
	if len(s.Sample) == 0 {
		s.Sample = other.Sample
	}
	s.Problems, s.Notes = append(s.Problems, other.Problems...), append(s.Notes, other.Notes...)
	return s
}
