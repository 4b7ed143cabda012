package logfile

import (
	"qauto-mcp/internal/logfile/cell"
	"qauto-mcp/internal/models"
)

// Problem is a row that cannot be imported.
type Problem struct {
	Line   int
	Reason Reason
}

// Reason is why a row is refused. A Text in it is as the file has it, because the user has never seen another value.
type Reason interface{ isReason() }

// Flaw is a reason that needs no figures.
type Flaw string

// The flaws.
const (
	ExtraCells          Flaw = "ExtraCells"
	UnclosedQuote       Flaw = "UnclosedQuote"
	NoVehicle           Flaw = "NoVehicle"
	UnknownDistanceUnit Flaw = "UnknownDistanceUnit"
	UnknownVolumeUnit   Flaw = "UnknownVolumeUnit"
	GasInOtherUnit      Flaw = "GasInOtherUnit"
	// AmountWithoutVolume is a row of a user's sheet that may be a cost.
	AmountWithoutVolume Flaw = "AmountWithoutVolume"
)

// Reasons in the shape of the file.
type (
	// InsideQuotes is a row that has become a part of an earlier row's text.
	InsideQuotes struct{ OpensOn int }
	// MergedAmount is one cell for several lines.
	MergedAmount struct {
		Field       Field
		Top, Bottom int
	}
)

// Reasons in one cell.
type (
	// Missing is an empty cell.
	Missing struct{ Field Field }
	// NotADate cannot be read in either order.
	NotADate struct{ Text string }
	// DateInOtherOrder is no date in the order of the file's other dates.
	DateInOtherOrder struct {
		Text  string
		Order models.DateOrder
	}
	// NotANumber has other words beside its digits, or the unit of another field.
	NotANumber struct {
		Field Field
		Text  string
	}
	// NotPositive is 0 or less.
	NotPositive struct {
		Field Field
		Text  string
	}
	// AmbiguousNumber could have decimals or thousands.
	AmbiguousNumber struct {
		Field  Field
		Number cell.Number
	}
	// OutOfRange cannot be stored after it is converted.
	OutOfRange struct {
		Field Field
		Text  string
		Range models.Range
	}
	// AmountTooLarge is that of a cost.
	AmountTooLarge struct{ Text string }
)

// Reasons in a row's bill.
type (
	// FarFromProduct has the texts of a total that is far from the price times the volume.
	FarFromProduct struct{ Volume, Price, Total string }
	// NoRate is a bill in another currency than the file's, with no rate to convert it.
	NoRate struct{ Bill, File string }
)

func (Flaw) isReason()             {}
func (InsideQuotes) isReason()     {}
func (MergedAmount) isReason()     {}
func (Missing) isReason()          {}
func (NotADate) isReason()         {}
func (DateInOtherOrder) isReason() {}
func (NotANumber) isReason()       {}
func (NotPositive) isReason()      {}
func (AmbiguousNumber) isReason()  {}
func (OutOfRange) isReason()       {}
func (AmountTooLarge) isReason()   {}
func (FarFromProduct) isReason()   {}
func (NoRate) isReason()           {}
