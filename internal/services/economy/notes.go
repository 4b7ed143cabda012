package economy

import (
	"fmt"
	"strings"

	"qauto-mcp/internal/models"
)

const (
	// maxNamed is how many faults of one kind a sentence names before it counts the rest.
	maxNamed = 3
	// periodsRemark opens the last sentence of a note. It is no warning, so Summary stops there.
	periodsRemark = "Too little fuel is logged between readings for an estimate in "
)

// note says why a figure of the car is missing or doubtful.
func note(car models.CarReport, whole history, dates models.DateRange, gaps int) string {
	backwards, still := odometerFaults(whole.fills, dates)
	return sentences(
		estimateNote(car, len(whole.fills), len(backwards) > 0),
		ifAny(backwards, "The odometer runs backwards at %s. Readings that do not fit are not used until they are corrected."),
		ifAny(still, "The odometer stands still at %s. Check for a wrong reading or a fill logged twice."),
		gapsNote(car, gaps),
		priceNote(car),
		periodsNote(car),
	)
}

func estimateNote(car models.CarReport, fillsEver int, runsBackwards bool) string {
	switch {
	case fillsEver == 0:
		return "No fills are logged yet."
	case car.Fills == 0:
		return "No fills are logged in these dates."
	case car.Distance == 0 && runsBackwards:
		return "Consumption is unknown: no two readings can be relied on."
	case car.Distance == 0:
		return "Consumption is unknown: it takes two fills at different odometer readings."
	case car.LitersPer100Km == 0:
		return "Consumption is unknown: no more than one tank was bought over this distance, so a top-up would decide the figure."
	case car.MarginPer100Km >= car.LitersPer100Km:
		return "The margin is as large as the estimate, so it says little until more fills are counted."
	}
	return ""
}

// odometerFaults describes each fill whose reading is below, or the same as, the one before it.
// A fault counts if either of the two fills lies in the dates.
func odometerFaults(fills []models.Expense, dates models.DateRange) (backwards, still []string) {
	for i := 1; i < len(fills); i++ {
		before, fill := fills[i-1], fills[i]
		switch {
		case !dates.Contains(before.ReportedAt) && !dates.Contains(fill.ReportedAt):
		case fill.Mileage < before.Mileage:
			backwards = append(backwards, nameFill(fill)+" after "+nameFill(before))
		case fill.Mileage == before.Mileage:
			still = append(still, nameFill(fill))
		}
	}
	return backwards, still
}

func nameFill(fill models.Expense) string {
	return fmt.Sprintf("fill %d (%s, reading %d)", fill.ID, fill.ReportedAt, fill.Mileage)
}

func gapsNote(car models.CarReport, gaps int) string {
	if gaps == 0 {
		return ""
	}
	where, them := fmt.Sprintf("in %d stretches", gaps), "them"
	if gaps == 1 {
		where, them = fmt.Sprintf("between readings %d and %d", car.SuspectedGaps[0].FromMileage, car.SuspectedGaps[0].ToMileage), "that stretch"
	} else if gaps > len(car.SuspectedGaps) {
		where += fmt.Sprintf(" (the latest %d are listed)", len(car.SuspectedGaps))
	}
	text := "A fill may be missing " + where + ", which would make consumption and costs look too low"
	if car.LitersPer100KmWithoutGaps > 0 {
		text += fmt.Sprintf("; without %s the estimate is %s L/100 km", them, number(car.LitersPer100KmWithoutGaps))
	}
	return text + "."
}

func priceNote(car models.CarReport) string {
	if car.Fills > 0 && car.LatestPrice == 0 {
		return "Prices are unknown: no fill has both litres and a cost."
	}
	return ""
}

func periodsNote(car models.CarReport) string {
	if car.LitersPer100Km == 0 {
		return "" // the car's own reason covers its periods
	}
	var unknown []string
	for _, period := range car.Periods {
		if period.LitersPer100Km == 0 {
			unknown = append(unknown, period.Period)
		}
	}
	return ifAny(unknown, periodsRemark+"%s.")
}

// ifAny puts the first few items into a sentence, or returns nothing if there are none.
func ifAny(items []string, sentence string) string {
	if len(items) == 0 {
		return ""
	}
	list := strings.Join(items[:min(len(items), maxNamed)], ", ")
	if len(items) > maxNamed {
		list += fmt.Sprintf(" and %d more", len(items)-maxNamed)
	}
	return fmt.Sprintf(sentence, list)
}

// sentences joins those that are not empty.
func sentences(parts ...string) string {
	return strings.Join(strings.Fields(strings.Join(parts, " ")), " ")
}

// number writes a figure with its usual two decimals, and more only if it has more.
func number(value float64) string {
	if models.Round(value, decimals) != value {
		return models.FormatNumber(value)
	}
	return fmt.Sprintf("%.*f", decimals, value)
}
