package economy

import (
	"math"

	"qauto-mcp/internal/models"
)

const (
	// daysForTwoYears is a little short, because a log of two years has no fill on its very first and last day.
	daysForTwoYears = 700
	// leastChange is the share by which one year differs from the next on any car.
	leastChange = 0.03
)

// TrendPart is the consumption over some dates.
type TrendPart struct {
	Dates            models.DateRange
	Per100Km, Margin float64
}

// IsWorse reports whether the car now uses more.
func (t Trend) IsWorse() bool { return t.Later.Per100Km > t.Earlier.Per100Km }

func (t Trend) figures() *models.Trend {
	return &models.Trend{
		Fuel: t.Fuel, Since: t.Later.Dates.From, RecentPer100Km: t.Later.Per100Km, EarlierPer100Km: t.Earlier.Per100Km,
	}
}

// noteOnTrend compares the latest 12 months with the 12 before, so that the seasons cancel. A shorter log is cut in two.
func (t tank) noteOnTrend(unit models.DistanceUnits) Note {
	legs := t.usualLegs()
	if len(legs) < 2 {
		return nil
	}
	whole := models.DateRange{From: legs[0].start.date(), To: legs[len(legs)-1].date()}
	days := whole.To.DaysSince(whole.From)
	later := lastYearOf(whole)
	if days < daysForTwoYears {
		later.From = legs[0].date().AddDays(whole.To.DaysSince(legs[0].date())/2 + 1)
	}
	earlier := lastYearOf(models.DateRange{From: whole.From, To: later.From.AddDays(-1)})

	part := func(dates models.DateRange) TrendPart {
		own := within(legs, dates)
		driven := t.drivingOn(own)
		driven.margin = max(driven.margin, t.margin*math.Sqrt(float64(countRuns(own))))
		consumption, margin := driven.per100Km(unit)
		return TrendPart{dates, consumption, margin}
	}
	trend := Trend{Fuel: t.fuel, Earlier: part(earlier), Later: part(later), MayBeSeason: days < daysForTwoYears}
	change := math.Abs(trend.Later.Per100Km - trend.Earlier.Per100Km)
	switch {
	case trend.Earlier.Per100Km == 0 || trend.Later.Per100Km == 0:
		return nil
	case change > max(trend.Earlier.Margin+trend.Later.Margin, leastChange*trend.Earlier.Per100Km):
		return trend
	}
	return NoChange
}
