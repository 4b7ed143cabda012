package wording

import (
	"fmt"

	"qauto-mcp/internal/logbook/economy"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/words"
)

// FillNote words a note of economy.NotesOnFill. settings has the volume unit to speak in.
func FillNote(note economy.Note, settings models.Settings) string {
	return newReporter(settings, nil).note(note)
}

const consumptionUnknown = "Consumption is unknown: "

var economyRemarks = map[economy.Remark]string{
	economy.TankWithoutReading:  "Without a usable odometer reading, this fuel counts towards the next full tank.",
	economy.FirstFullTank:       "This full tank starts the count: the next one will give the consumption.",
	economy.EarliestFullTank:    "This is now the earliest full tank, so the count starts here.",
	economy.TankAfterMissedFill: "A fill was missed, so this tank has no consumption; the count starts again here.",

	economy.AmountsSwapped: "The amount and the cost may be swapped.",
	economy.PriceInCents:   "The price may be in cents.",
	economy.CostTooLow:     "The cost may lack a digit, or the amount may have one too many.",
	economy.CostTooHigh:    "The cost may have a digit too many, or include more than fuel.",
	economy.NotFuel:        "It may be oil or another cost rather than fuel, or the amount may lack a digit.",

	economy.NoFills:        "No fills are logged yet.",
	economy.NoFillsInDates: "No fills are logged in these dates.",
	economy.MarginTooLarge: "The margin is as large as the estimate, so it says little until more fills are counted.",
	economy.NoSpanInDates:  consumptionUnknown + "no drive from full tank to full tank ends in these dates.",
	economy.OnlyTopUp: consumptionUnknown +
		"no more than one tank was bought over this distance, so a top-up would decide the figure.",
	economy.NoUsableReadings: consumptionUnknown + "no two readings can be relied on.",
	economy.NoCompleteLeg:    consumptionUnknown + "it takes two fills with none missed between them.",
	economy.TooFewReadings:   consumptionUnknown + "it takes two fills at different odometer readings.",
	economy.NoPrices:         "Prices are unknown: no fill has a usable one.",

	economy.NoChange: "No change can be told within the margins.",

	economy.TwoFuels: "With two fuels, each figure is over the distance " +
		"between its own fills, driven on either.",
	economy.MarginAssumed:      "The margin assumes that a full tank varies by a twentieth.",
	economy.FullTanksNotMarked: "Marking which fills were full tanks would make the estimate exact.",

	economy.FuelRateUnknown:  "There is no all-in rate: it takes two readings with the fuel between them logged.",
	economy.TooShortForCosts: "There is no all-in rate yet: it takes odometer readings that are 1000 apart.",
	economy.NoFuelInRate:     "No fuel is logged for it, so the rate has none.",
}

func (r reporter) notes(notes []economy.Note) string {
	return words.Sentences(writeEach(notes, r.note)...)
}

// note is empty for nil.
func (r reporter) note(note economy.Note) string {
	switch n := note.(type) {
	case economy.Remark:
		return economyRemarks[n]

	case economy.TankConsumption:
		return r.tank(n)
	case economy.OddPrice:
		return fmt.Sprintf("The price looks wrong: %s is %s, and the usual price is %s. %s",
			r.bill(n.Fill), r.price(n.Fill.Fuel, n.Price), r.price(n.Fill.Fuel, n.Usual), r.note(n.Cause))
	case economy.OddAmount:
		return fmt.Sprintf("The amount looks wrong: %s, and this car usually takes up to %s. It may have a digit too many.",
			r.quantity(n.Fill.Fuel, n.Fill.Quantity), r.quantity(n.Fill.Fuel, n.Largest))

	case economy.RunsBackwards:
		return "The odometer runs backwards at " + firstFew(writeEach(n.Steps, r.step)) +
			". Readings that do not fit are not used until they are corrected."
	case economy.StandsStill:
		return "The odometer stands still at " + firstFew(writeEach(n.Fills, r.fillWithReading)) +
			". Check for a wrong reading or a fill logged twice."
	case economy.MissedFills:
		return "A fill was missed before " + firstFew(writeEach(n.Fills, r.fillWithDate)) +
			", so the distance up to there is left out of the consumption."
	case economy.OddFills:
		return "Check " + firstFew(writeEach(n.Fills, r.fillWithBill)) + ": far from the usual price, amount or " +
			"consumption, so not used to price a trip, but counted in the other figures."
	case economy.SuspectedGaps:
		return r.gaps(n)
	case economy.ThinPeriods:
		return "Too little is logged for a figure in " + firstFew(n.Periods) + "."
	case economy.Trend:
		return r.trend(n)
	case economy.TripCosts:
		return r.trips(n.Cars)
	case economy.CheapestStations:
		return r.stations(n.Cars)
	case economy.CheapestToRun:
		return r.comparison(n.Comparison, "run", "for fuel")
	case economy.CheapestToKeep:
		return r.comparison(n.Comparison, "keep", "all in")
	case economy.PaidOutside:
		return "The rate leaves out " + r.money(n.Amount) + " paid long before or after the readings."
	case economy.StaleLog:
		return fmt.Sprintf("No fill or reading is logged since %s (%d days), so what is due by distance may be nearer.",
			n.Since, n.Days)
	}
	return ""
}

func (r reporter) tank(n economy.TankConsumption) string {
	text := fmt.Sprintf("This tank: %s over %s.", r.consumption(n.Fuel, n.Per100Km, 0), r.distance(n.Distance))
	switch {
	case n.TooMuchFuel:
		return text + " That is too much fuel for this distance: " +
			"check the reading and the amount, and whether the tank was really full last time."
	case n.TooFar:
		return text + " That is unusually far on this much fuel, so a fill may be missing."
	}
	return text
}

func (r reporter) step(step economy.Step) string {
	return r.fillWithReading(step.To) + " after " + r.fillWithReading(step.From)
}

func (reporter) fillWithReading(fill economy.Fill) string {
	return fmt.Sprintf("fill %d (%s, reading %d)", fill.ID, fill.Date, fill.Mileage)
}

func (reporter) fillWithDate(fill economy.Fill) string {
	return fmt.Sprintf("fill %d (%s)", fill.ID, fill.Date)
}

func (r reporter) fillWithBill(fill economy.Fill) string {
	return fmt.Sprintf("fill %d (%s, %s)", fill.ID, fill.Date, r.bill(fill))
}

func (r reporter) gaps(n economy.SuspectedGaps) string {
	where, them := fmt.Sprintf("in %d stretches", n.Count), "them"
	if n.Count == 1 {
		gap := n.Listed[0]
		where, them = fmt.Sprintf("between readings %d and %d", gap.FromMileage, gap.ToMileage), "that stretch"
	} else if n.Count > len(n.Listed) {
		where += fmt.Sprintf(" (the latest %d are listed)", len(n.Listed))
	}
	text := "A fill may be missing " + where + ", which would make the car look cheaper to run than it is"
	if n.Per100KmWithout > 0 {
		text += fmt.Sprintf("; without %s the figure is %s", them, r.consumption(n.Fuel, n.Per100KmWithout, 0))
	}
	return text + "."
}

func (r reporter) trend(n economy.Trend) string {
	figure := func(part economy.TrendPart) string { return r.consumption(n.Fuel, part.Per100Km, part.Margin) }
	direction, season := "better", ""
	if n.IsWorse() {
		direction = "worse"
	}
	if n.MayBeSeason {
		season = " The log is under two years long, so the season may explain that."
	}
	return fmt.Sprintf("It is getting %s: %s from %s, then %s from %s.%s",
		direction, figure(n.Earlier), n.Earlier.Dates.From, figure(n.Later), n.Later.Dates.From, season)
}
