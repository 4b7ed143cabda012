package economy

import (
	"fmt"
	"math"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/words"
)

// trendSentence says whether a car's consumption has changed, if its periods can show that.
func (w writer) trendSentence(car models.CarReport) string {
	main := mainFuel(car)
	if main.Per100Km == 0 {
		return ""
	}
	t, ok := trendOf(car)
	switch {
	case !ok:
		byYear := len(car.Periods[0].Period) == len(yearLayout)
		return words.OnlyIf(byYear, "To tell a change within one year, group by month.")
	case t.change > 0:
		return fmt.Sprintf("It is getting worse: %s, then %s.", w.describePart(main.Fuel, t.earlier), w.describePart(main.Fuel, t.later))
	case t.change < 0:
		return fmt.Sprintf("It is getting better: %s, then %s.", w.describePart(main.Fuel, t.earlier), w.describePart(main.Fuel, t.later))
	case len(car.SuspectedGaps) > 0:
		return "No change can be told within the margins and suspected gaps."
	}
	return "No change can be told within the margins."
}

func (w writer) describePart(fuel models.Fuel, p trendPart) string {
	figure := withMargin(w.Consumption(fuel, p.estimate, p.margin))
	if p.first == p.last {
		return figure + " in " + p.first
	}
	return figure + " from " + p.first + " to " + p.last
}

// trendPart is the consumption over the earlier or the later periods of one car.
type trendPart struct {
	first, last      string
	distance         float64
	estimate, margin float64
}

// trend compares the later part of a car's history with the earlier.
type trend struct {
	earlier, later trendPart
	// change is the later estimate less the earlier, or 0 if that is within the margins.
	change float64
}

// trendOf needs two periods with an estimate. It claims a change only if no margin and no gap can explain it.
func trendOf(car models.CarReport) (trend, bool) {
	whole := partOf(car.Periods).distance
	cut := middleOf(car.Periods, whole)
	if cut == 0 {
		return trend{}, false
	}
	t := trend{earlier: partOf(car.Periods[:cut]), later: partOf(car.Periods[cut:])}
	change, lower := t.later.estimate-t.earlier.estimate, t.earlier
	if change < 0 {
		lower = t.later
	}
	// At worst, all the fuel that was not logged belongs to the part that looks better.
	main := mainFuel(car)
	unlogged := unloggedShare(car) * main.Per100Km * float64(car.Distance) / lower.distance
	// The car's margin holds the fuel of its odd spans. At worst, all of that is in the shorter part.
	margin := max(t.earlier.margin+t.later.margin, main.MarginPer100Km*whole/min(t.earlier.distance, t.later.distance))
	rounding := math.Pow10(-decimals)
	if math.Abs(change) > margin+unlogged+rounding {
		t.change = change
	}
	return t, true
}

// middleOf returns where to cut the periods so that the two parts' distances are closest. It is 0 if a part would have none.
func middleOf(periods []models.Period, whole float64) int {
	cut, best, driven := 0, whole, 0.0
	for i, period := range periods {
		if period.Consumption() > 0 {
			driven += float64(period.Distance)
		}
		if imbalance := math.Abs(whole - 2*driven); imbalance < best {
			cut, best = i+1, imbalance
		}
	}
	return cut
}

// partOf weights the periods' estimates by distance. Where one period runs into the next their errors cancel,
// so the margin is one tank for each unbroken run.
func partOf(periods []models.Period) trendPart {
	var p trendPart
	inRun := false
	for _, period := range periods {
		if period.Consumption() == 0 {
			inRun = false
			continue
		}
		distance := float64(period.Distance)
		if p.first == "" {
			p.first = period.Period
		}
		p.last = period.Period
		p.distance += distance
		p.estimate += period.Consumption() * distance
		if !inRun {
			p.margin += period.MarginPer100Km * distance
		}
		inRun = true
	}
	p.estimate, p.margin = ratio(p.estimate, p.distance), ratio(p.margin, p.distance)
	return p
}

// unloggedShare is how much a car's consumption would rise, as a share of itself, if its suspected gaps are real.
func unloggedShare(car models.CarReport) float64 {
	if len(car.SuspectedGaps) == 0 {
		return 0
	}
	if car.LitersPer100KmWithoutGaps > 0 {
		return max(0, ratio(car.LitersPer100KmWithoutGaps, car.LitersPer100Km)-1)
	}
	// The report has that figure in litres only. So assume the worst: that nothing of what the gaps used was logged.
	inGaps := sum(car.SuspectedGaps, func(gap models.Gap) int { return int(gap.ToMileage - gap.FromMileage) })
	if inGaps >= car.Distance || len(car.SuspectedGaps) == maxListedGaps { // a full list may lack some
		return math.Inf(1)
	}
	return float64(inGaps) / float64(car.Distance-inGaps)
}
