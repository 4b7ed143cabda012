package economy

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/wording"
)

// maxDescribed is how many cars get sentences of their own. A larger garage is summed up.
const maxDescribed = 3

// Summary says in a few sentences what a report shows, and claims no more than its margins allow.
func Summary(report models.FuelReport) string {
	if len(report.Cars) == 0 {
		return "The garage has no cars yet, so there is nothing to report."
	}
	if len(report.Cars) > 1 && report.Total.Fills == 0 {
		return fmt.Sprintf("None of the %d cars has a fill to report.", len(report.Cars))
	}
	w := writer{report}
	var parts []string
	if len(report.Cars) > 1 {
		parts = append(parts, w.overview(fmt.Sprintf("All %d cars", len(report.Cars)), report.Total, ""), w.comparison())
	}
	if len(report.Cars) > maxDescribed {
		return sentences(append(parts, w.largeGarage())...)
	}
	for _, car := range report.Cars {
		parts = append(parts, w.overview(w.name(car), car.Figures, w.mpg(car)), trendSentence(car), w.trip(car), warnings(car))
	}
	return sentences(parts...)
}

// writer words the figures of one report.
type writer struct{ models.FuelReport }

// name adds the id where two cars have one name.
func (w writer) name(car models.CarReport) string {
	if slices.ContainsFunc(w.Cars, func(other models.CarReport) bool { return other.Car == car.Car && other.CarID != car.CarID }) {
		return fmt.Sprintf("%s (id %d)", car.Car, car.CarID)
	}
	return car.Car
}

func (w writer) money(amount float64) string {
	return number(amount) + " " + w.Currency.Label()
}

func (w writer) runningCost(figures models.Figures) string {
	return w.money(figures.CostPerDistance) + "/" + w.DistanceUnits.Label()
}

func (w writer) mpg(car models.CarReport) string {
	if w.DistanceUnits != models.Miles {
		return ""
	}
	return fmt.Sprintf(" (%s mpg US, %s mpg UK)", number(car.MpgUs), number(car.MpgUk))
}

func (w writer) overview(subject string, figures models.Figures, mpg string) string {
	if figures.Fills == 0 {
		return subject + ":" // the car's note follows
	}
	text := fmt.Sprintf("%s: %s, %s L for %s", subject, wording.Count(figures.Fills, "fill"), number(figures.Liters), w.money(figures.TotalCost))
	if figures.LitersPer100Km == 0 {
		return text + "."
	}
	text += fmt.Sprintf(". Consumption is an estimated %s ± %s L/100 km%s over %d %s",
		number(figures.LitersPer100Km), number(figures.MarginPer100Km), mpg, figures.Distance, w.DistanceUnits.Label())
	if figures.CostPerDistance > 0 {
		text += ", at " + w.runningCost(figures)
	}
	return text + "."
}

func trendSentence(car models.CarReport) string {
	if car.LitersPer100Km == 0 {
		return ""
	}
	t, ok := trendOf(car)
	verdict := "No change can be told within the margins"
	switch {
	case !ok && len(car.Periods) > 1:
		return "No change can be told: it takes two periods with an estimate."
	case !ok && len(car.Periods[0].Period) == len("2006"):
		return "To tell a change within one year, group by month."
	case !ok:
		return "No change can be told from a single period."
	case t.change > 0:
		verdict = "It is getting worse"
	case t.change < 0:
		verdict = "It is getting better"
	case len(car.SuspectedGaps) > 0:
		verdict += " and suspected gaps"
	}
	return fmt.Sprintf("%s: %s, then %s.", verdict, t.earlier, t.later)
}

func (w writer) trip(car models.CarReport) string {
	if car.TripCost == 0 {
		return ""
	}
	text := fmt.Sprintf("The trip will cost about %s ± %s at the latest price, %s a litre",
		number(car.TripCost), w.money(rounded(car.TripCost*marginShare(car), decimals)), w.money(car.LatestPrice))
	if rise := ratio(car.LitersPer100KmWithoutGaps, car.LitersPer100Km); rise > 1 {
		text += fmt.Sprintf(", or %s if fills are missing", w.money(rounded(car.TripCost*rise, decimals)))
	}
	return text + "."
}

// marginShare is a car's margin as a share of its estimate. It holds for the costs that follow from the estimate too.
func marginShare(car models.CarReport) float64 { return ratio(car.MarginPer100Km, car.LitersPer100Km) }

// ranked returns the cars that have a figure, lowest first.
func (w writer) ranked(figure func(models.CarReport) float64) []models.CarReport {
	cars := slices.DeleteFunc(slices.Clone(w.Cars), func(car models.CarReport) bool { return figure(car) == 0 })
	slices.SortStableFunc(cars, func(a, b models.CarReport) int { return cmp.Compare(figure(a), figure(b)) })
	return cars
}

func (w writer) comparison() string {
	cars := w.ranked(func(car models.CarReport) float64 { return car.CostPerDistance })
	if len(cars) < 2 {
		return ""
	}
	best := cars[0]
	atWorst := best.CostPerDistance*(1+marginShare(best)+unloggedShare(best)) + math.Pow10(-priceDecimals) // both costs are rounded
	rival := slices.IndexFunc(cars[1:], func(car models.CarReport) bool { return car.CostPerDistance*(1-marginShare(car)) <= atWorst })
	other, verdict := cars[1], "%s is cheapest to run at the prices paid: %s against %s for %s."
	if rival >= 0 {
		other, verdict = cars[1+rival], "%s looks cheapest to run, %s against %s for %s, but the log cannot tell them apart for sure."
	}
	return fmt.Sprintf(verdict, w.name(best), w.runningCost(best.Figures), w.runningCost(other.Figures), w.name(other))
}

// largeGarage names only the cars that stand out.
func (w writer) largeGarage() string {
	var worse, better, noted []string
	for _, car := range w.Cars {
		if t, _ := trendOf(car); t.change > 0 {
			worse = append(worse, w.name(car))
		} else if t.change < 0 {
			better = append(better, w.name(car))
		}
		if car.Fills > 0 && warnings(car) != "" {
			noted = append(noted, w.name(car))
		}
	}
	trends := sentences(ifAny(worse, "Getting worse: %s."), ifAny(better, "Getting better: %s."))
	if trends == "" && w.Total.LitersPer100Km > 0 {
		trends = "No change in any car's consumption can be told from these periods."
	}
	return sentences(trends, w.tripRange(), ifAny(noted, "Figures are missing or doubtful for %s; each car's note says why."))
}

func (w writer) tripRange() string {
	cars := w.ranked(func(car models.CarReport) float64 { return car.TripCost })
	if len(cars) == 0 {
		return ""
	}
	in := func(car models.CarReport) string { return w.money(car.TripCost) + " in " + w.name(car) }
	if len(cars) == 1 {
		return "The trip will cost about " + in(cars[0]) + "."
	}
	return "The trip will cost from about " + in(cars[0]) + " to " + in(cars[len(cars)-1]) + "."
}

func warnings(car models.CarReport) string {
	text, _, _ := strings.Cut(car.Note, periodsRemark)
	return text
}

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
