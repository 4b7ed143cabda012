package economy

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/words"
)

// roughShare is the margin, as a share of its figure, from which an estimate is called rough.
const roughShare = 0.1

// Summary says in a few sentences what a report shows, and claims no more than its margins allow.
// The likely question is answered first: the trip, or else which car is cheaper, or else the consumption.
func Summary(report models.FuelReport) string {
	if len(report.Cars) == 0 {
		return noCars
	}
	if len(report.Cars) > 1 && report.Total.Fills == 0 {
		return fmt.Sprintf("None of the %d cars has a fill to report.", len(report.Cars))
	}
	w := writer{Units{report.Settings}, report.Cars, CarNames(report.Cars)}
	parts := []string{w.trips(), w.comparison()}
	if len(report.Cars) > maxDescribed {
		parts = append(parts, w.largeGarage())
	} else {
		for _, car := range report.Cars {
			parts = append(parts, w.overview(car), w.trendSentence(car), warnings(car))
		}
	}
	if len(report.Cars) > 1 {
		parts = append(parts, fmt.Sprintf("%s: %s for %s.", allCars(len(report.Cars)), words.Count(report.Total.Fills, "fill"), w.money(report.Total.TotalCost)))
	}
	return words.Sentences(append(parts, w.caveats())...)
}

// writer words the figures of one report.
type writer struct {
	Units
	cars  []models.CarReport
	names map[models.ID]string
}

// overview gives a car's consumption, and then what it bought.
func (w writer) overview(car models.CarReport) string {
	name := w.names[car.CarID]
	if car.Fills == 0 {
		return name + ":" // the car's note follows
	}
	quantities := joinFuels(car.Fuels, func(f models.FuelFigures) string { return w.quantity(f.Fuel, f.Quantity) + ofFuel(car, f) })
	bought := fmt.Sprintf("%s, %s for %s", words.Count(car.Fills, "fill"), quantities, w.money(car.TotalCost))
	uses := w.Uses(car)
	if uses == "" {
		return name + ": " + bought + "."
	}
	cost := words.OnlyIf(car.CostPerDistance > 0, ", at "+w.runningCost(car))
	return fmt.Sprintf("%s uses %s over %s%s. Logged: %s.", name, uses, w.distance(car.Distance), cost, bought)
}

// Uses gives a car's consumption of each fuel, with its margin and method. It is empty if none was measured.
func (u Units) Uses(car models.CarReport) string {
	return joinFuels(measuredFuels(car), func(f models.FuelFigures) string {
		figure := u.consumption(f.Fuel, f.Per100Km, f.MarginPer100Km) + ofFuel(car, f)
		if f.Method == models.FullToFull {
			return figure + " (full tank to full tank)"
		}
		return "an estimated " + figure
	})
}

// ofFuel names a fuel, but only where it could be taken for another.
func ofFuel(car models.CarReport, f models.FuelFigures) string {
	if f.Fuel == models.AdBlue || hasTwoFuels(car) {
		return " of " + f.Fuel.Label()
	}
	return ""
}

func joinFuels(fuels []models.FuelFigures, write func(models.FuelFigures) string) string {
	written := make([]string, len(fuels))
	for i, fuel := range fuels {
		written[i] = write(fuel)
	}
	return words.JoinWithAnd(written)
}

func hasTwoFuels(car models.CarReport) bool {
	return len(lists.Filter(car.Fuels, func(f models.FuelFigures) bool { return burns(f.Fuel) })) > 1
}

func (w writer) runningCost(car models.CarReport) string {
	return w.perDistance(roughly(car.CostPerDistance, car.CostPerDistance*marginShare(car)))
}

// marginShare is the margin of a car's costs, as a share of them. Each fuel weighs by what was spent on it,
// and one without a consumption is wholly uncertain.
func marginShare(car models.CarReport) float64 {
	uncertain := sum(car.Fuels, func(f models.FuelFigures) float64 {
		return f.TotalCost * cmp.Or(ratio(f.MarginPer100Km, f.Per100Km), 1)
	})
	return ratio(uncertain, car.TotalCost)
}

// trips prices the trip in each car, or in the cheapest and the most expensive of a large garage.
func (w writer) trips() string {
	cars := ranked(w.cars, func(car models.CarReport) float64 { return car.TripCost })
	switch {
	case len(cars) == 0:
		return ""
	case len(cars) > maxDescribed:
		return "The trip will cost from about " + w.trip(cars[0]) + ", to " + w.trip(cars[len(cars)-1]) + "."
	}
	trips := make([]string, len(cars))
	for i, car := range cars {
		trips[i] = w.trip(car)
	}
	return "The trip will cost about " + strings.Join(trips, "; ") + "."
}

func (w writer) trip(car models.CarReport) string {
	margin := car.TripCost * marginShare(car)
	priced := lists.Filter(car.Fuels, func(f models.FuelFigures) bool { return burns(f.Fuel) && f.TripCost > 0 })
	text := fmt.Sprintf("%s %s in %s", withMargin(car.TripCost, margin), w.Currency.Label(), w.names[car.CarID])
	if len(priced) > 0 {
		text += " at " + joinFuels(priced, func(f models.FuelFigures) string { return w.price(f.Fuel, f.LatestPrice) + ofFuel(car, f) })
	}
	if rise := ratio(car.LitersPer100KmWithoutGaps, car.LitersPer100Km); rise > 1 {
		text += fmt.Sprintf(", or %s %s if fills are missing", roughly(car.TripCost*rise, margin), w.Currency.Label())
	}
	return text
}

// comparison says which car is cheapest to run, and whether the margins make that certain.
func (w writer) comparison() string {
	cars := ranked(w.cars, func(car models.CarReport) float64 { return car.CostPerDistance })
	if len(cars) < 2 {
		return ""
	}
	best := cars[0]
	rounding := math.Pow10(-priceDecimals)
	atWorst := best.CostPerDistance*(1+marginShare(best)+unloggedShare(best)) + rounding
	rival := slices.IndexFunc(cars[1:], func(car models.CarReport) bool { return car.CostPerDistance*(1-marginShare(car)) <= atWorst })
	other, verdict := cars[1], "%s is cheapest to run at the prices paid: %s against %s for %s."
	if rival >= 0 {
		other, verdict = cars[1+rival], "%s looks cheapest to run, %s against %s for %s, but the log cannot tell them apart for sure."
	}
	return fmt.Sprintf(verdict, w.names[best.CarID], w.runningCost(best), w.runningCost(other), w.names[other.CarID])
}

// largeGarage names only the cars that stand out.
func (w writer) largeGarage() string {
	var worse, better, noted []string
	for _, car := range w.cars {
		if t, _ := trendOf(car); t.change > 0 {
			worse = append(worse, w.names[car.CarID])
		} else if t.change < 0 {
			better = append(better, w.names[car.CarID])
		}
		if car.Fills > 0 && warnings(car) != "" {
			noted = append(noted, w.names[car.CarID])
		}
	}
	return words.Sentences(ifAny(worse, "Getting worse: %s."), ifAny(better, "Getting better: %s."),
		ifAny(noted, "Figures are missing or doubtful for %s; each car's note says why."))
}

// warnings is a car's note without its remark on periods.
func warnings(car models.CarReport) string {
	text, _, _ := strings.Cut(car.Note, periodsRemark)
	return strings.TrimSpace(text)
}

// caveats says once what the figures of any of the cars rest on.
func (w writer) caveats() string {
	var twoFuels, assumed, rough string
	for _, car := range w.cars {
		for _, f := range measuredFuels(car) {
			if hasTwoFuels(car) {
				twoFuels = "With two fuels, each figure is over the distance between its own fills, driven on either."
			}
			if f.Method == models.FullToFull {
				assumed = "The margin assumes that a full tank varies by a twentieth."
			} else if f.MarginPer100Km >= roughShare*f.Per100Km && len(car.Tanks) == 0 {
				rough = "Marking which fills were full tanks would make the estimate exact."
			}
		}
	}
	return words.Sentences(twoFuels, assumed, rough)
}
