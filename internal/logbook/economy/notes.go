package economy

import (
	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
)

// Note is something to tell besides the figures: a Remark, or one of the structs below.
// Its quantities are in litres, kWh or kg. The wording package makes a sentence of it.
type Note interface{ isNote() }

// Remark is a note that has no figures of its own.
type Remark string

// The remarks.
const (
	// Why a full fill gives no consumption.
	TankWithoutReading  Remark = "TankWithoutReading"
	FirstFullTank       Remark = "FirstFullTank"
	EarliestFullTank    Remark = "EarliestFullTank"
	TankAfterMissedFill Remark = "TankAfterMissedFill"

	// The likely cause of an OddPrice.
	AmountsSwapped Remark = "AmountsSwapped"
	PriceInCents   Remark = "PriceInCents"
	CostTooLow     Remark = "CostTooLow"
	CostTooHigh    Remark = "CostTooHigh"
	NotFuel        Remark = "NotFuel"

	// Why a car's consumption or prices are unknown, or say little.
	NoFills          Remark = "NoFills"
	NoFillsInDates   Remark = "NoFillsInDates"
	MarginTooLarge   Remark = "MarginTooLarge"
	NoSpanInDates    Remark = "NoSpanInDates"
	OnlyTopUp        Remark = "OnlyTopUp"
	NoUsableReadings Remark = "NoUsableReadings"
	NoCompleteLeg    Remark = "NoCompleteLeg"
	TooFewReadings   Remark = "TooFewReadings"
	NoPrices         Remark = "NoPrices"

	// Why a car has no Trend.
	NoChange Remark = "NoChange"

	// What the figures of a fuel report rest on.
	TwoFuels           Remark = "TwoFuels"
	MarginAssumed      Remark = "MarginAssumed"
	FullTanksNotMarked Remark = "FullTanksNotMarked"

	// Why a car has no cost per distance.
	FuelRateUnknown  Remark = "FuelRateUnknown"
	TooShortForCosts Remark = "TooShortForCosts"
	// What it lacks.
	NoFuelInRate Remark = "NoFuelInRate"
)

// Notes on a new fill.
type (
	// TankConsumption is the consumption since the last full fill.
	TankConsumption struct {
		Fuel     models.Fuel
		Per100Km float64
		Distance int
		// TooMuchFuel points to a mistake, and TooFar to a missed fill.
		TooMuchFuel, TooFar bool
	}
	// OddPrice is a price far from the usual one.
	OddPrice struct {
		Fill         Fill
		Price, Usual float64
		Cause        Remark
	}
	// OddAmount is far more fuel than the tank has taken before.
	OddAmount struct {
		Fill    Fill
		Largest float64
	}
)

// Notes on a car of a fuel report.
type (
	// RunsBackwards has each fill whose reading is below the one before it.
	RunsBackwards struct{ Steps []Step }
	// StandsStill has each fill whose reading is that of its tank's last fill.
	StandsStill struct{ Fills []Fill }
	// MissedFills are those before which the user has missed one.
	MissedFills struct{ Fills []Fill }
	// OddFills are far from the usual price, amount or consumption.
	OddFills struct{ Fills []Fill }
	// SuspectedGaps counts the stretches where a fill may be missing.
	SuspectedGaps struct {
		Count  int
		Listed []models.Gap
		Fuel   models.Fuel
		// Per100KmWithout is the consumption on the other stretches, or 0 if it is not known.
		Per100KmWithout float64
	}
	// ThinPeriods have too little logged for a consumption, although the car has one.
	ThinPeriods struct{ Periods []string }
	// Trend is a change in consumption that no margin can explain.
	Trend struct {
		// MayBeSeason says that its parts are two halves of the log, and not two years.
		MayBeSeason    bool
		Fuel           models.Fuel
		Earlier, Later TrendPart
	}
)

// PaidOutside was paid long before a car's first reading or long after its last, so its cost per distance leaves it out.
type PaidOutside struct{ Amount float64 }

// StaleLog has had no fill or reading for a long time.
type StaleLog struct {
	Since models.Date
	Days  int
}

// Notes on all cars of a report.
type (
	// TripCosts has the cars with a price for the trip, cheapest first.
	TripCosts struct{ Cars []models.CarReport }
	// CheapestStations has the cars whose fills name a station.
	CheapestStations struct{ Cars []models.CarReport }
	// CheapestToRun compares the cars' fuel costs.
	CheapestToRun struct{ Comparison }
	// CheapestToKeep compares all their costs.
	CheapestToKeep struct{ Comparison }
)

func (Remark) isNote()           {}
func (TankConsumption) isNote()  {}
func (OddPrice) isNote()         {}
func (OddAmount) isNote()        {}
func (RunsBackwards) isNote()    {}
func (StandsStill) isNote()      {}
func (OddFills) isNote()         {}
func (SuspectedGaps) isNote()    {}
func (ThinPeriods) isNote()      {}
func (Trend) isNote()            {}
func (MissedFills) isNote()      {}
func (PaidOutside) isNote()      {}
func (StaleLog) isNote()         {}
func (CheapestStations) isNote() {}
func (TripCosts) isNote()        {}
func (CheapestToRun) isNote()    {}
func (CheapestToKeep) isNote()   {}

// Fill is what a note tells of a fill.
type Fill struct {
	ID             models.ID
	Date           models.Date
	Mileage        models.Mileage
	Fuel           models.Fuel
	Quantity, Cost float64
}

// Step is two fills in a row.
type Step struct{ From, To Fill }

// Warnings returns a car's notes without those that even a sound log has.
func Warnings(notes []Note) []Note {
	return lists.Filter(notes, func(note Note) bool {
		_, isOnPeriods := note.(ThinPeriods)
		return !isOnPeriods
	})
}
