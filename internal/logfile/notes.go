package logfile

import (
	"qauto-mcp/internal/logfile/cell"
	"qauto-mcp/internal/logfile/sheet"
	"qauto-mcp/internal/models"
)

// Note says what was assumed, converted or left out. Lines and columns count from 1.
type Note interface{ isNote() }

// Remark is a note that needs no figures.
type Remark string

// The remarks.
const (
	OnlyStoredValues      Remark = "OnlyStoredValues"
	VehicleNotUsed        Remark = "VehicleNotUsed"
	FirstMileageNotUsed   Remark = "FirstMileageNotUsed"
	CentsNotUsed          Remark = "CentsNotUsed"
	LPGNotKeptApart       Remark = "LPGNotKeptApart"
	DotsReadDayFirst      Remark = "DotsReadDayFirst"
	GallonsTakenAsUS      Remark = "GallonsTakenAsUS"
	VolumesTakenAsLiters  Remark = "VolumesTakenAsLiters"
	FuelsAddedUp          Remark = "FuelsAddedUp"
	CostReadingDropped    Remark = "CostReadingDropped"
	ProgramColumnsNotKept Remark = "ProgramColumnsNotKept"
	TripsHidden           Remark = "TripsHidden"
	NoBusinessTrips       Remark = "NoBusinessTrips"
)

// InRows says that a fact holds for some rows.
type InRows struct {
	Fact             RowFact
	Count, FirstLine int
}

// RowFact is what InRows says.
type RowFact string

// The facts of rows.
const (
	AmountInOtherTable  RowFact = "AmountInOtherTable"
	NothingToStore      RowFact = "NothingToStore"
	TextWithoutFill     RowFact = "TextWithoutFill"
	UndatedTotals       RowFact = "UndatedTotals"
	DatedTotals         RowFact = "DatedTotals"
	MayBeTotals         RowFact = "MayBeTotals"
	CostByNote          RowFact = "CostByNote"
	NoTrip              RowFact = "NoTrip"
	NoReading           RowFact = "NoReading"
	NoCost              RowFact = "NoCost"
	DigitsLost          RowFact = "DigitsLost"
	TotalAgainstPrice   RowFact = "TotalAgainstPrice"
	UnusualPrice        RowFact = "UnusualPrice"
	UnusualVolume       RowFact = "UnusualVolume"
	CNGTakenAsKilograms RowFact = "CNGTakenAsKilograms"
	FuelAsCost          RowFact = "FuelAsCost"
	OtherRecords        RowFact = "OtherRecords"
	ReminderDone        RowFact = "ReminderDone"
)

// Notes on the file, and on the rows that were chosen.
type (
	// CodePageDetected names the encoding of a text that is not Unicode.
	CodePageDetected struct{ Name string }
	// FormulaFailed is the first formula that was read as an empty cell.
	FormulaFailed sheet.FailedFormula
	// SheetSkipped has a name that Excel does not allow.
	SheetSkipped struct{ Name string }
	// LostFill is a line that looks like a record, and belongs to no table.
	LostFill struct{ Line int }
	// OtherVehicles were left out.
	OtherVehicles struct {
		Rows  int
		Names []string
	}
	// OtherTanks were left out.
	OtherTanks struct {
		Read, Rows int
		Tanks      []int
	}
	// FuelsNotKept counts the fills of what QAuto cannot store: electricity, gas or AdBlue.
	FuelsNotKept struct{ Rows int }
	// OpeningReading is a first row that has only a reading.
	OpeningReading struct{ Line int }
	// CostWithVolume is a row whose type makes it a cost, though it looks like a fill.
	CostWithVolume struct{ Line int }
	// ReminderLeftOut lacks a title or a limit.
	ReminderLeftOut struct{ Line int }
)

// Notes on columns.
type (
	// ColumnGuessed has a name that only mentions its field.
	ColumnGuessed struct {
		Column int
		Field  Field
	}
	// LonePrice says which field a sheet's only column of money was read as.
	LonePrice struct {
		Column int
		ReadAs Field
	}
	// ColumnsNotRead are those of a user's sheet that have no role.
	ColumnsNotRead struct {
		Columns          []ColumnName
		OfCosts, OfTrips bool
	}
	// DetailsNotKept says what the file has beside the four values that QAuto keeps.
	DetailsNotKept struct{ Flags, Fuels, Notes, Stations, OtherColumns bool }
)

// Notes on values.
type (
	// ReadingsFromTrips says that the readings are sums of trip distances.
	ReadingsFromTrips struct{ First models.Mileage }
	// WorkedOut counts the rows whose volume or total comes from the unit price.
	WorkedOut struct {
		Field Field
		Rows  int
	}
	// MarkGuessed shows how a cost was read in a file that has no clear decimal mark.
	MarkGuessed struct {
		Line  int
		Text  string
		Value float64
	}
	// UnknownFlag is the first word that is neither yes nor no.
	UnknownFlag struct {
		Line int
		Text string
	}
	// FlagRead says which of a column's unknown words was taken for yes.
	FlagRead struct {
		Column int
		Field  Field
		Yes    string
	}
	// UnknownFuel counts the rows whose fuel is not known. Text is the first such word.
	UnknownFuel struct {
		Count, FirstLine int
		Text             string
	}
	// TextsShortened had more characters than can be stored.
	TextsShortened struct{ Most int }
)

// Notes on units and currencies.
type (
	// DistanceAssumed is the account's unit, for a file that names none.
	DistanceAssumed struct{ Unit cell.Unit }
	// UnitOfCar is the unit of the car's fuel, for a file that names none.
	UnitOfCar struct{ Unit cell.Unit }
	// PriceInOtherUnit says that the price is not for the unit that the caller gave the volumes.
	PriceInOtherUnit struct{ Price, Volume cell.Unit }
	// ReadingsConverted were in another unit than the account's.
	ReadingsConverted struct{ From, To cell.Unit }
	// VolumesConverted were not in litres.
	VolumesConverted struct{ From cell.Unit }
	// BillsConverted had a rate of their own.
	BillsConverted struct{ From, To string }
	// RatesInDoubt fit the usual price better the other way round.
	RatesInDoubt struct{ From, To string }
	// PricesLikeCents are too high for their currency.
	PricesLikeCents struct{ Currency string }
)

func (Remark) isNote()            {}
func (InRows) isNote()            {}
func (CodePageDetected) isNote()  {}
func (FormulaFailed) isNote()     {}
func (SheetSkipped) isNote()      {}
func (LostFill) isNote()          {}
func (OtherVehicles) isNote()     {}
func (OtherTanks) isNote()        {}
func (FuelsNotKept) isNote()      {}
func (OpeningReading) isNote()    {}
func (CostWithVolume) isNote()    {}
func (ReminderLeftOut) isNote()   {}
func (ColumnGuessed) isNote()     {}
func (LonePrice) isNote()         {}
func (ColumnsNotRead) isNote()    {}
func (DetailsNotKept) isNote()    {}
func (ReadingsFromTrips) isNote() {}
func (WorkedOut) isNote()         {}
func (MarkGuessed) isNote()       {}
func (UnknownFlag) isNote()       {}
func (FlagRead) isNote()          {}
func (UnitOfCar) isNote()         {}
func (UnknownFuel) isNote()       {}
func (TextsShortened) isNote()    {}
func (DistanceAssumed) isNote()   {}
func (PriceInOtherUnit) isNote()  {}
func (ReadingsConverted) isNote() {}
func (VolumesConverted) isNote()  {}
func (BillsConverted) isNote()    {}
func (RatesInDoubt) isNote()      {}
func (PricesLikeCents) isNote()   {}
