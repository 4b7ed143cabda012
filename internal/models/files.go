package models

type (
	// FileDistanceUnit is the unit of the readings in a file.
	FileDistanceUnit string
	// FileVolumeUnit is the unit of the volumes in a file.
	FileVolumeUnit string
	// DateOrder says whether 03/04/2025 is in April or in March.
	DateOrder string
	// FileFormat is a format that fills are exported in.
	FileFormat string
	// Tank numbers the tanks of a car that runs on more than one fuel.
	Tank int
)

// The words of the two file tools.
const (
	FileKm    FileDistanceUnit = "km"
	FileMiles FileDistanceUnit = "mi"

	FileLiters    FileVolumeUnit = "l"
	FileUSGallons FileVolumeUnit = "us_gal"
	FileUKGallons FileVolumeUnit = "uk_gal"

	DayFirst   DateOrder = "dmy"
	MonthFirst DateOrder = "mdy"

	CSV  FileFormat = "csv"
	XLSX FileFormat = "xlsx"
)

// Choices lists the units.
func (FileDistanceUnit) Choices() []string { return names(FileKm, FileMiles) }

// Synonyms include QAuto's word for miles.
func (FileDistanceUnit) Synonyms() map[string]string {
	return map[string]string{string(FileKm): KilometerWords, string(FileMiles): MileWords}
}

// Choices lists the units.
func (FileVolumeUnit) Choices() []string { return names(FileLiters, FileUSGallons, FileUKGallons) }

// Synonyms leave out "gallons", which names two units.
func (FileVolumeUnit) Synonyms() map[string]string {
	return map[string]string{string(FileLiters): LiterWords}
}

// Choices lists the orders.
func (DateOrder) Choices() []string { return names(DayFirst, MonthFirst) }

// Choices lists the formats.
func (FileFormat) Choices() []string { return names(CSV, XLSX) }

// Range covers the three fuels that Drivvo can record.
func (Tank) Range() Range { return Range{1, 3} }

// FileHints settle what a file leaves open. Empty fields are read from the file.
type FileHints struct {
	DistanceUnit FileDistanceUnit
	VolumeUnit   FileVolumeUnit
	DateOrder    DateOrder
	Vehicle      string
	Tank         Tank
}

// Problem is a row of a file that cannot be imported.
type Problem struct {
	Line   int    `json:"line" jsonschema:"Line in the file, from 1."`
	Reason string `json:"reason" jsonschema:"What is wrong with it."`
}

// ImportSummary accounts for every row of a file. A preview has the counts that applying it would give.
type ImportSummary struct {
	Format         string    `json:"format" jsonschema:"The layout that was recognised."`
	CarID          ID        `json:"carId,omitempty" jsonschema:"The car; absent while it is still to be made."`
	Rows           int       `json:"rows" jsonschema:"added + alreadyPresent + notFuel + refused."`
	Added          int       `json:"added" jsonschema:"New fills."`
	AlreadyPresent int       `json:"alreadyPresent" jsonschema:"Fills that the car has already."`
	NotFuel        int       `json:"notFuel" jsonschema:"Rows that are no fills, such as services."`
	Refused        int       `json:"refused" jsonschema:"Rows that cannot be imported."`
	Problems       []Problem `json:"problems" jsonschema:"The first refused rows."`
	Liters         float64   `json:"liters" jsonschema:"Litres in the new fills."`
	TotalCost      float64   `json:"totalCost" jsonschema:"Cost of the new fills."`
	FirstDate      Date      `json:"firstDate,omitempty" jsonschema:"Oldest new fill."`
	LastDate       Date      `json:"lastDate,omitempty" jsonschema:"Newest new fill."`
	Notes          []string  `json:"notes" jsonschema:"Assumptions, changes to the car, and what is not kept."`
}
