package logfile

import (
	"qauto-mcp/internal/logfile/cell"
	"qauto-mcp/internal/models"
)

// Question is what a file leaves open, and a hint can answer. Lines and columns count from 1.
type Question interface{ isQuestion() }

// Questions about rows.
type (
	// WhichVehicle lists the vehicles or tables of the file.
	WhichVehicle struct{ Names []string }
	// WhichTank lists tanks that cannot be kept apart.
	WhichTank struct{ Tanks []int }
	// WhichFirstMileage is for a log of trip distances. Optional says that it can be stored without readings.
	WhichFirstMileage struct {
		Unit     cell.Unit
		Optional bool
	}
)

// Questions about columns.
type (
	// WhichColumns lists the fields whose columns are not known. MayBeCosts says that volumes may not be needed.
	WhichColumns struct {
		Fields     []Field
		MayBeCosts bool
	}
	// ConfirmDates is for the only column of dates, if its heading is not known.
	ConfirmDates struct{ Column int }
	// TwoColumnsFit one field equally well.
	TwoColumnsFit struct {
		First, Second int
		Field         Field
	}
	// PriceOrTotal is a column of money that could be either.
	PriceOrTotal struct{ Column int }
	// MayBeTrips is a column that has a name for readings, and the values of trips.
	MayBeTrips struct{ Column int }
	// MayBeReadings is a column that has a name for trips, and the values of readings.
	MayBeReadings struct{ Column int }
)

// These are questions too, unless the caller chose the column. Then they are warnings.
type (
	// RunningTotal is a column that only ever rises.
	RunningTotal struct {
		Column int
		Field  Field
	}
	// NotTheProduct has the columns of a total that is not the price times the volume.
	NotTheProduct struct{ Total, Price, Volume int }
)

// Questions about dates.
type (
	// MixedDateOrders says that some dates have the day first, and some the month.
	MixedDateOrders struct{}
	// WhichDateOrder shows a date that can be read both ways. It is empty if the reply must show no cell.
	WhichDateOrder struct {
		Line                 int
		Text                 string
		DayFirst, MonthFirst models.Date
	}
	// YearMayBeFirst shows a date such as 25-03-01.
	YearMayBeFirst struct {
		Line int
		Text string
	}
)

// Questions about units.
type (
	// WhichGallon is for a file that says just gallons. MayBeLiters says that only a price or a title says so.
	WhichGallon struct{ MayBeLiters bool }
	// WhichVolumeUnit is for a file that names none, and an account in gallons.
	WhichVolumeUnit struct{ Account cell.Unit }
	// WhichDistanceUnit is for a file that names none, and suggests another than the account's.
	WhichDistanceUnit struct{ File, Account cell.Unit }
	// TwoUnits are named for one field, by the header and by the vehicle's section.
	TwoUnits struct{ Header, Vehicle cell.Unit }
)

func (WhichVehicle) isQuestion()      {}
func (WhichTank) isQuestion()         {}
func (WhichFirstMileage) isQuestion() {}
func (WhichColumns) isQuestion()      {}
func (ConfirmDates) isQuestion()      {}
func (TwoColumnsFit) isQuestion()     {}
func (PriceOrTotal) isQuestion()      {}
func (MayBeTrips) isQuestion()        {}
func (MayBeReadings) isQuestion()     {}
func (RunningTotal) isQuestion()      {}
func (NotTheProduct) isQuestion()     {}
func (MixedDateOrders) isQuestion()   {}
func (WhichDateOrder) isQuestion()    {}
func (YearMayBeFirst) isQuestion()    {}
func (WhichGallon) isQuestion()       {}
func (WhichVolumeUnit) isQuestion()   {}
func (WhichDistanceUnit) isQuestion() {}
func (TwoUnits) isQuestion()          {}

func (RunningTotal) isNote()  {}
func (NotTheProduct) isNote() {}
