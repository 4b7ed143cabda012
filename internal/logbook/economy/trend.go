package economy

import (
	"math"

	"qauto-mcp/internal/models"
)

// TrendPart is the consumption over the earlier or the later periods of one car.
type TrendPart struct {
	First, Last      string
	Distance         float64
	Per100Km, Margin float64
}

// IsWorse reports whether the car now uses more.
func (t Trend) IsWorse() bool { return t.Later.Per100Km > t.Earlier.Per100Km }

// noteOnTrend compares the later part of a car's history with the earlier. It needs two periods with a consumption.
func noteOnTrend(car models.CarReport) Note {
	main := mainFuel(car)
	if main.Per100Km == 0 {
		return nil
	}
	whole := partOf(car.Periods).Distance
	cut := middleOf(car.Periods, whole)
	if cut == 0 {
		if byYear := len(car.Periods[0].Period) == len(yearLayout); byYear {
			return PeriodsTooLong
		}
		return nil
	}
	trend := Trend{Fuel: main.Fuel, Earlier: partOf(car.Periods[:cut]), Later: partOf(car.Periods[cut:])}
	switch {
	case math.Abs(trend.Later.Per100Km-trend.Earlier.Per100Km) > trend.uncertainty(car, whole):
		return trend
	case len(car.SuspectedGaps) > 0:
		return NoChangeBeyondGaps
	}
	return NoChange
}

// uncertainty is the largest change that margins and gaps can explain. whole is the distance of both parts.
func (t Trend) uncertainty(car models.CarReport, whole float64) float64 {
	main, better := mainFuel(car), t.Later
	if t.IsWorse() {
		better = t.Earlier
	}
	// At worst, all the fuel that was not logged belongs to the part that looks better.
	unlogged := unloggedShare(car) * main.Per100Km * float64(car.Distance) / better.Distance
	// The car's margin holds the fuel of its odd spans. At worst, all of that is in the shorter part.
	margin := max(t.Earlier.Margin+t.Later.Margin, main.MarginPer100Km*whole/min(t.Earlier.Distance, t.Later.Distance))
	rounding := math.Pow10(-Decimals)
	return margin + unlogged + rounding
}

// middleOf returns where to cut the periods so that the two parts' distances are closest.
// It is 0 if a part would have none.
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
func partOf(periods []models.Period) TrendPart {
	var p TrendPart
	inRun := false
	for _, period := range periods {
		if period.Consumption() == 0 {
			inRun = false
			continue
		}
		distance := float64(period.Distance)
		if p.First == "" {
			p.First = period.Period
		}
		p.Last = period.Period
		p.Distance += distance
		p.Per100Km += period.Consumption() * distance
		if !inRun {
			p.Margin += period.MarginPer100Km * distance
		}
		inRun = true
	}
	p.Per100Km, p.Margin = ratio(p.Per100Km, p.Distance), ratio(p.Margin, p.Distance)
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
