package economy

import (
	"slices"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
)

// notesOnCar says why a figure of the car is missing or doubtful. It takes the car's whole log.
func notesOnCar(car models.CarReport, log []*fill, dates models.DateRange, gaps SuspectedGaps) []Note {
	var notes []Note
	backwards, still := odometerFaults(withReadings(log), dates)
	if measured := MeasuredFuels(car); len(measured) == 0 {
		notes = append(notes, whyNoConsumption(car, log, len(backwards) > 0))
	} else if measured[0].MarginPer100Km >= measured[0].Per100Km {
		notes = append(notes, MarginTooLarge)
	}
	if len(backwards) > 0 {
		notes = append(notes, RunsBackwards{backwards})
	}
	if len(still) > 0 {
		notes = append(notes, StandsStill{still})
	}
	if missed := noted(within(log, dates), func(f *fill) bool { return f.MissedBefore }); len(missed) > 0 {
		notes = append(notes, MissedFills{missed})
	}
	if odd := noted(within(log, dates), (*fill).isOdd); len(odd) > 0 {
		notes = append(notes, OddFills{odd})
	}
	if gaps.Count > 0 {
		notes = append(notes, gaps)
	}
	hasPrice := func(f models.FuelFigures) bool { return f.LatestPrice > 0 }
	if car.Fills > 0 && !slices.ContainsFunc(car.Fuels, hasPrice) {
		notes = append(notes, NoPrices)
	}
	if thin := thinPeriods(car); len(thin) > 0 {
		notes = append(notes, ThinPeriods{thin})
	}
	return notes
}

func whyNoConsumption(car models.CarReport, log []*fill, runsBackwards bool) Remark {
	switch {
	case len(log) == 0:
		return NoFills
	case car.Fills == 0:
		return NoFillsInDates
	case car.Method == models.FullToFull:
		return NoSpanInDates
	case car.Distance > 0:
		return OnlyTopUp
	case runsBackwards:
		return NoUsableReadings
	case !isComplete(log):
		return NoCompleteLeg
	}
	return TooFewReadings
}

// odometerFaults finds each reading that is below the one before it, or the same as that of its tank's last fill.
// A fault counts if either of the two fills lies in the dates.
func odometerFaults(fills []*fill, dates models.DateRange) (backwards []Step, still []Fill) {
	matters := func(a, b *fill) bool { return dates.Contains(a.ReportedAt) || dates.Contains(b.ReportedAt) }
	lastOfTank := map[models.Fuel]*fill{}
	for i, f := range fills {
		if i > 0 && f.Mileage < fills[i-1].Mileage && matters(f, fills[i-1]) {
			backwards = append(backwards, Step{From: fills[i-1].noted(), To: f.noted()})
		} else if last := lastOfTank[f.fuel.Tank()]; last != nil && last.Mileage == f.Mileage && matters(f, last) {
			still = append(still, f.noted())
		}
		lastOfTank[f.fuel.Tank()] = f
	}
	return backwards, still
}

func noted(fills []*fill, matches func(*fill) bool) (found []Fill) {
	for _, f := range lists.Filter(fills, matches) {
		found = append(found, f.noted())
	}
	return found
}

func thinPeriods(car models.CarReport) []string {
	if len(MeasuredFuels(car)) == 0 {
		return nil // the car's own reason covers its periods
	}
	var thin []string
	for _, period := range car.Periods {
		if period.Consumption() == 0 {
			thin = append(thin, period.Period)
		}
	}
	return thin
}
