package economy

import (
	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
)

// Note is something to tell besides the figures: a Remark, or one of the structs below.
// Its quantities are in litres, kWh or kg. The wording package makes a sentence of it.
type Note interface{ isNote() }

// Remark is a note that has no figures of its own.
type Remark int

// The remarks.
const (
	// Why a full fill gives no consumption.
	TankWithoutReading Remark = iota + 1
	FirstFullTank
	TankAfterMissedFill

	// The likely cause of an OddPrice.
	AmountsSwapped
	PriceInCents
	CostTooLow
	CostTooHigh
	NotFuel

	// Why a car's consumption or prices are unknown, or say little.
	NoFills
	NoFillsInDates
	MarginTooLarge
	NoSpanInDates
	OnlyTopUp
	NoUsableReadings
	NoCompleteLeg
	TooFewReadings
	NoPrices

	// Why a car has no Trend.
	PeriodsTooLong
	NoChange
	NoChangeBeyondGaps

	// What the figures of a fuel report rest on.
	TwoFuels
	MarginAssumed
	FullTanksNotMarked

	// What a car's cost per distance counts.
	FirstFillCounted
	OnlyUnknownFuel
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
	// Trend is a change in consumption that no margin and no gap can explain.
	Trend struct {
		Fuel           models.Fuel
		Earlier, Later TrendPart
	}
)

// Notes on a car of a cost report.
type (
	// PaidEarly was paid long before the measured distance, so the cost per distance leaves it out.
	PaidEarly struct{ Amount float64 }
	// PaidLate was paid long after the measured distance, and the cost per distance counts it.
	PaidLate struct{ Amount float64 }
	// UnknownFuel says that the distance leaves out a stretch where a fill is missing, or seems to be.
	UnknownFuel struct{}
	// ReliablePart is the longest part of the log that has none of these doubts.
	ReliablePart struct {
		// Dates has no end if the part runs to the end of the log.
		Dates   models.DateRange
		Figures models.CostFigures
	}
)

// Notes on all cars of a report. Sure says that the log is good enough to tell Best from Next.
type (
	// TripCosts prices the trip in each car, cheapest first.
	TripCosts struct{ Trips []Trip }
	// CheapestToRun compares the cars' fuel costs.
	CheapestToRun struct {
		Best, Next models.CarReport
		Sure       bool
	}
	// CheapestToKeep compares all their costs.
	CheapestToKeep struct {
		Best, Next models.CarCosts
		Sure       bool
	}
	// SameToKeep takes its place when the two cheapest cars cost about the same.
	SameToKeep struct{ Best, Next models.CarCosts }
)

func (Remark) isNote()          {}
func (TankConsumption) isNote() {}
func (OddPrice) isNote()        {}
func (OddAmount) isNote()       {}
func (RunsBackwards) isNote()   {}
func (StandsStill) isNote()     {}
func (OddFills) isNote()        {}
func (SuspectedGaps) isNote()   {}
func (ThinPeriods) isNote()     {}
func (Trend) isNote()           {}
func (PaidEarly) isNote()       {}
func (PaidLate) isNote()        {}
func (UnknownFuel) isNote()     {}
func (ReliablePart) isNote()    {}
func (TripCosts) isNote()       {}
func (CheapestToRun) isNote()   {}
func (CheapestToKeep) isNote()  {}
func (SameToKeep) isNote()      {}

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
		return !isOnPeriods && note != FirstFillCounted
	})
}
