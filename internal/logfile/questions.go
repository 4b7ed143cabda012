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
	// WhichRecords is for a table that may hold fills or other costs, and perhaps trips.
	WhichRecords struct{ MayBeTrips bool }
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
	// WhichColumns lists the fields whose columns are not known.
	WhichColumns struct{ Fields []Field }
	// ConfirmDates is for the only column of dates, if its heading is not known.
	ConfirmDates struct{ Column int }
	// WhichTitle is for costs that have several columns of text, and no known one.
	WhichTitle struct{}
	// MayBeTanks is a column that was not read, and seems to tell tanks apart. Numbered is false if it has words.
	MayBeTanks struct {
		Column   int
		Numbered bool
	}
	// WhichYes is a column of flags whose words are not known.
	WhichYes struct {
		Column int
		Field  Field
		Words  []string
	}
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
	// DistancesOrReadings is the only column of numbers in a table of trips.
	DistancesOrReadings struct{ Column int }
)

// Questions about a result that makes no sense.
type (
	// AllRefused has the first problem of a table in which no row can be stored.
	AllRefused struct{ First Problem }
	// NoAmounts is a table in which every amount is 0.
	NoAmounts struct{}
	// MostlyRefunds is a column of costs that are below 0, as on a bank's statement.
	MostlyRefunds struct{ Column int }
	// LitersForOtherFuel is a file of litres or gallons, for a car that takes none.
	LitersForOtherFuel struct{ Fuel models.Fuel }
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
	// WhichVolumeUnit is for a file that names none, and may be in gallons.
	WhichVolumeUnit struct{ Account cell.Unit }
	// WhichDistanceUnit is for a file that names none, and suggests another than the account's.
	WhichDistanceUnit struct{ File, Account cell.Unit }
	// TwoUnits are named for one field, by the header and by the vehicle's section.
	TwoUnits struct{ Header, Vehicle cell.Unit }
)

func (WhichVehicle) isQuestion()        {}
func (WhichTank) isQuestion()           {}
func (WhichFirstMileage) isQuestion()   {}
func (WhichColumns) isQuestion()        {}
func (WhichRecords) isQuestion()        {}
func (ConfirmDates) isQuestion()        {}
func (WhichTitle) isQuestion()          {}
func (MayBeTanks) isQuestion()          {}
func (WhichYes) isQuestion()            {}
func (AllRefused) isQuestion()          {}
func (NoAmounts) isQuestion()           {}
func (MostlyRefunds) isQuestion()       {}
func (LitersForOtherFuel) isQuestion()  {}
func (TwoColumnsFit) isQuestion()       {}
func (PriceOrTotal) isQuestion()        {}
func (MayBeTrips) isQuestion()          {}
func (MayBeReadings) isQuestion()       {}
func (DistancesOrReadings) isQuestion() {}
func (RunningTotal) isQuestion()        {}
func (NotTheProduct) isQuestion()       {}
func (MixedDateOrders) isQuestion()     {}
func (WhichDateOrder) isQuestion()      {}
func (YearMayBeFirst) isQuestion()      {}
func (WhichGallon) isQuestion()         {}
func (WhichVolumeUnit) isQuestion()     {}
func (WhichDistanceUnit) isQuestion()   {}
func (TwoUnits) isQuestion()            {}

func (RunningTotal) isNote()  {}
func (NotTheProduct) isNote() {}
