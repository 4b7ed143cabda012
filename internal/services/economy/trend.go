package economy

import (
	"fmt"
	"math"

	"qauto-mcp/internal/models"
)

// span is the consumption over some periods of one car.
type span struct {
	first, last      string
	distance         float64
	estimate, margin float64
}

func (s span) String() string {
	when := "in " + s.first
	if s.last != s.first {
		when = "from " + s.first + " to " + s.last
	}
	return fmt.Sprintf("%s ± %s %s", number(rounded(s.estimate, decimals)), number(rounded(s.margin, decimals)), when)
}

// trend compares the later part of a car's history with the earlier.
type trend struct {
	earlier, later span
	// change is the later estimate less the earlier, or 0 if that is within the margins.
	change float64
}

// trendOf cuts the periods where the two parts' distances are closest. It needs two periods with an estimate.
func trendOf(car models.CarReport) (trend, bool) {
	whole := spanOf(car.Periods).distance
	cut, best, driven := 0, whole, 0.0
	for i, period := range car.Periods {
		if period.LitersPer100Km > 0 {
			driven += float64(period.Distance)
		}
		if imbalance := math.Abs(whole - 2*driven); imbalance < best {
			cut, best = i+1, imbalance
		}
	}
	if cut == 0 {
		return trend{}, false
	}

	t := trend{earlier: spanOf(car.Periods[:cut]), later: spanOf(car.Periods[cut:])}
	change, lower := t.later.estimate-t.earlier.estimate, t.earlier
	if change < 0 {
		lower = t.later
	}
	// At worst, all the fuel that was not logged belongs to the part that looks better.
	unlogged := unloggedShare(car) * car.LitersPer100Km * float64(car.Distance) / lower.distance
	rounding := math.Pow10(-decimals)
	if math.Abs(change) > t.earlier.margin+t.later.margin+unlogged+rounding {
		t.change = change
	}
	return t, true
}

// spanOf weights the periods' estimates by distance. Where one period runs into the next their errors cancel,
// so the margin is one tank for each unbroken run.
func spanOf(periods []models.Period) span {
	var s span
	inRun := false
	for _, period := range periods {
		if period.LitersPer100Km == 0 {
			inRun = false
			continue
		}
		distance := float64(period.Distance)
		if s.first == "" {
			s.first = period.Period
		}
		s.last = period.Period
		s.distance += distance
		s.estimate += period.LitersPer100Km * distance
		if !inRun {
			s.margin += period.MarginPer100Km * distance
		}
		inRun = true
	}
	s.estimate, s.margin = ratio(s.estimate, s.distance), ratio(s.margin, s.distance)
	return s
}

// unloggedShare is how much a car's estimate would rise, as a share of itself, if its suspected gaps are real.
func unloggedShare(car models.CarReport) float64 {
	if len(car.SuspectedGaps) > 0 && car.LitersPer100KmWithoutGaps == 0 {
		return math.Inf(1) // every leg is a suspected gap
	}
	return max(0, ratio(car.LitersPer100KmWithoutGaps, car.LitersPer100Km)-1)
}
