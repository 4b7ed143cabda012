package economy

import (
	"fmt"
	"slices"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/words"
)

// periodsRemark starts the last sentence of a note. It is no warning, so Summary stops there.
const periodsRemark = "Too little is logged for a figure in "

// note says why a figure of the car is missing or doubtful.
func (u Units) note(car models.CarReport, log []*fill, dates models.DateRange, main tank) string {
	backwards, still := odometerFaults(withReadings(log), dates)
	return words.Sentences(
		consumptionNote(car, log, len(backwards) > 0),
		ifAny(backwards, "The odometer runs backwards at %s. Readings that do not fit are not used until they are corrected."),
		ifAny(still, "The odometer stands still at %s. Check for a wrong reading or a fill logged twice."),
		ifAny(u.oddFills(within(log, dates)), "Check %s: far from the usual price, amount or consumption, so not used to price a trip, but counted in the other figures."),
		u.gapsNote(main),
		priceNote(car),
		periodsNote(car),
	)
}

func consumptionNote(car models.CarReport, log []*fill, runsBackwards bool) string {
	known := measuredFuels(car)
	switch {
	case len(log) == 0:
		return "No fills are logged yet."
	case car.Fills == 0:
		return "No fills are logged in these dates."
	case len(known) > 0 && known[0].MarginPer100Km >= known[0].Per100Km:
		return "The margin is as large as the estimate, so it says little until more fills are counted."
	case len(known) > 0:
		return ""
	case car.Method == models.FullToFull:
		return "Consumption is unknown: no drive from full tank to full tank ends in these dates."
	case car.Distance > 0:
		return "Consumption is unknown: no more than one tank was bought over this distance, so a top-up would decide the figure."
	case runsBackwards:
		return "Consumption is unknown: no two readings can be relied on."
	case !isComplete(log):
		return "Consumption is unknown: it takes two fills with none missed between them."
	}
	return "Consumption is unknown: it takes two fills at different odometer readings."
}

// mainFuel is the fuel that a car's periods give the consumption of. It is empty if no fuel moves the car.
func mainFuel(car models.CarReport) models.FuelFigures {
	if len(car.Fuels) == 0 || !burns(car.Fuels[0].Fuel) {
		return models.FuelFigures{}
	}
	return car.Fuels[0]
}

// measuredFuels returns the fuels that move a car and have a consumption.
func measuredFuels(car models.CarReport) []models.FuelFigures {
	return lists.Filter(car.Fuels, func(f models.FuelFigures) bool { return burns(f.Fuel) && f.Per100Km > 0 })
}

// odometerFaults describes each fill whose reading is below the one before it, or the same as that of its tank's last fill.
// A fault counts if either of the two fills lies in the dates.
func odometerFaults(fills []*fill, dates models.DateRange) (backwards, still []string) {
	matters := func(a, b *fill) bool { return dates.Contains(a.ReportedAt) || dates.Contains(b.ReportedAt) }
	lastOfTank := map[models.Fuel]*fill{}
	for i, f := range fills {
		if i > 0 && f.Mileage < fills[i-1].Mileage && matters(f, fills[i-1]) {
			backwards = append(backwards, nameFill(f)+" after "+nameFill(fills[i-1]))
		} else if last := lastOfTank[f.fuel.Tank()]; last != nil && last.Mileage == f.Mileage && matters(f, last) {
			still = append(still, nameFill(f))
		}
		lastOfTank[f.fuel.Tank()] = f
	}
	return backwards, still
}

func nameFill(f *fill) string {
	return fmt.Sprintf("fill %d (%s, reading %d)", f.ID, f.ReportedAt, f.Mileage)
}

func (u Units) oddFills(fills []*fill) []string {
	var odd []string
	for _, f := range fills {
		if f.isOdd() {
			odd = append(odd, fmt.Sprintf("fill %d (%s, %s)", f.ID, f.ReportedAt, u.bill(f)))
		}
	}
	return odd
}

func (u Units) gapsNote(main tank) string {
	gaps, rest := main.splitGaps()
	if len(gaps) == 0 {
		return ""
	}
	where, them := fmt.Sprintf("in %d stretches", len(gaps)), "them"
	if len(gaps) == 1 {
		where, them = fmt.Sprintf("between readings %d and %d", gaps[0].start.Mileage, gaps[0].end().Mileage), "that stretch"
	} else if len(gaps) > maxListedGaps {
		where += fmt.Sprintf(" (the latest %d are listed)", maxListedGaps)
	}
	text := "A fill may be missing " + where + ", which would make the car look cheaper to run than it is"
	if withoutGaps, _ := rest.driving().per100Km(u.DistanceUnits); withoutGaps > 0 && burns(main.fuel) {
		text += fmt.Sprintf("; without %s the figure is %s", them, u.consumption(main.fuel, withoutGaps, 0))
	}
	return text + "."
}

func priceNote(car models.CarReport) string {
	if car.Fills > 0 && !slices.ContainsFunc(car.Fuels, func(f models.FuelFigures) bool { return f.LatestPrice > 0 }) {
		return "Prices are unknown: no fill has a usable one."
	}
	return ""
}

func periodsNote(car models.CarReport) string {
	if mainFuel(car).Per100Km == 0 {
		return "" // the car's own reason covers its periods
	}
	var unknown []string
	for _, period := range car.Periods {
		if period.Consumption() == 0 {
			unknown = append(unknown, period.Period)
		}
	}
	return ifAny(unknown, periodsRemark+"%s.")
}
