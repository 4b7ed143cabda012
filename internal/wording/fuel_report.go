package wording

import (
	"fmt"
	"slices"
	"strings"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/logbook/economy"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/words"
)

// FuelReport returns a report's figures with each car's note in words, and a few sentences on what it shows.
func FuelReport(report economy.FuelReport) (data models.FuelReport, summary string) {
	r := newReporter(report.Settings, CarNames(report.Cars))
	data = report.FuelReport
	data.Cars = slices.Clone(report.Cars)
	for i, car := range data.Cars {
		data.Cars[i].Note = r.notes(report.Notes[car.CarID])
	}
	report.FuelReport = report.Exact
	return data, r.fuelSummary(report)
}

// Consumption gives what a car uses of each fuel, with its margin and method. It is empty if none was measured.
func Consumption(car models.CarReport, settings models.Settings) string {
	r := newReporter(settings, nil)
	return words.JoinWithAnd(writeEach(economy.MeasuredFuels(car), func(f models.FuelFigures) string {
		figure := r.consumption(f.Fuel, f.Per100Km, f.MarginPer100Km) + ofFuel(car, f)
		if f.Method == models.FullToFull {
			return figure + " (full tank to full tank)"
		}
		return "an estimated " + figure
	}))
}

// fuelSummary answers the likely question first: the trip, or else which car is cheaper, or else the consumption.
func (r reporter) fuelSummary(report economy.FuelReport) string {
	count := len(report.Cars)
	if count == 0 {
		return nothingToReport
	}
	if count > 1 && report.Total.Fills == 0 {
		return fmt.Sprintf("None of the %d cars has a fill to report.", count)
	}
	parts := []string{r.notes(report.Answers)}
	if count > maxDescribed {
		parts = append(parts, r.carsThatStandOut(report))
	} else {
		for _, car := range report.Cars {
			warnings := economy.Warnings(report.Notes[car.CarID])
			parts = append(parts, r.overview(car), r.note(report.Trends[car.CarID]), r.notes(warnings))
		}
	}
	if count > 1 {
		fills := words.Count(report.Total.Fills, "fill")
		parts = append(parts, fmt.Sprintf("%s: %s for %s.", allCars(count), fills, r.money(report.Total.TotalCost)))
	}
	return words.Sentences(append(parts, r.notes(report.Caveats))...)
}

// overview gives a car's consumption, and then what it bought.
func (r reporter) overview(car models.CarReport) string {
	name := r.names[car.CarID]
	if car.Fills == 0 {
		return name + ":" // the car's note follows
	}
	quantities := words.JoinWithAnd(writeEach(car.Fuels, func(f models.FuelFigures) string {
		return r.quantity(f.Fuel, f.Quantity) + ofFuel(car, f)
	}))
	bought := fmt.Sprintf("%s, %s for %s", words.Count(car.Fills, "fill"), quantities, r.money(car.TotalCost))
	uses := Consumption(car, r.Settings)
	if uses == "" {
		return name + ": " + bought + "."
	}
	text := fmt.Sprintf("%s uses %s over %s", name, uses, r.distance(car.Distance))
	if car.CostPerDistance > 0 {
		text += ", at " + r.runningCost(car)
	}
	return text + ". Logged: " + bought + "."
}

func (r reporter) carsThatStandOut(report economy.FuelReport) string {
	var worse, better, noted []string
	for _, car := range report.Cars {
		name := r.names[car.CarID]
		if trend, changed := report.Trends[car.CarID].(economy.Trend); changed && trend.IsWorse() {
			worse = append(worse, name)
		} else if changed {
			better = append(better, name)
		}
		if car.Fills > 0 && len(economy.Warnings(report.Notes[car.CarID])) > 0 {
			noted = append(noted, name)
		}
	}
	return words.Sentences(
		ifAny(worse, "Getting worse: %s."),
		ifAny(better, "Getting better: %s."),
		ifAny(noted, "Figures are missing or doubtful for %s; each car's note says why."),
	)
}

// trips prices the trip in each car, or in the cheapest and the most expensive of a large garage.
func (r reporter) trips(trips []models.CarReport) string {
	if len(trips) > maxDescribed {
		return "The trip will cost from about " + r.trip(trips[0]) + ", to " + r.trip(trips[len(trips)-1]) + "."
	}
	return "The trip will cost about " + strings.Join(writeEach(trips, r.trip), "; ") + "."
}

func (r reporter) runningCost(car models.CarReport) string {
	return r.perDistance(roughly(car.CostPerDistance, car.CostPerDistance*economy.MarginShare(car)))
}

func (r reporter) trip(car models.CarReport) string {
	text := fmt.Sprintf("%s %s in %s", withMargin(car.TripCost, car.TripCostMargin), r.Currency.Label(),
		r.names[car.CarID])
	burnt := lists.Filter(car.Fuels, func(f models.FuelFigures) bool { return f.Fuel != models.AdBlue && f.TripCost > 0 })
	return text + ifAny(writeEach(burnt, func(f models.FuelFigures) string {
		return r.price(f.Fuel, f.LatestPrice) + ofFuel(car, f)
	}), " at %s")
}

func (r reporter) stations(cars []models.CarReport) string {
	if len(cars) == 0 {
		return "No fill names its station."
	}
	return words.Sentences(writeEach(lists.Page(cars, 0, maxDescribed), func(car models.CarReport) string {
		name, best := r.names[car.CarID], car.Stations[0]
		if best.PriceDifference == nil {
			return "The stations of " + name + " cannot be compared: no month has fills at two of them."
		}
		return fmt.Sprintf("For %s, fuel was cheapest at %q: %s than the other fills of the same months, in %s.",
			name, best.Station, r.priceDifference(best.Fuel, *best.PriceDifference), words.Count(best.Fills, "fill"))
	})...)
}

func (r reporter) priceDifference(fuel models.Fuel, difference float64) string {
	if difference < 0 {
		return r.price(fuel, -difference) + " less"
	}
	return r.price(fuel, difference) + " more"
}

// comparison says which car is cheapest to run or to keep.
func (r reporter) comparison(c economy.Comparison, verb, covering string) string {
	costs := fmt.Sprintf("%s %s, against %s for %s", r.costPerDistance(c.Best.Value), covering,
		r.costPerDistance(c.Next.Value), r.names[c.Next.CarID])
	if c.Dates.From != "" {
		costs += fmt.Sprintf(", from %s to %s", c.Dates.From, c.Dates.To)
	}
	if c.Sure {
		return fmt.Sprintf("%s is cheapest to %s: %s.", r.names[c.Best.CarID], verb, costs)
	}
	return fmt.Sprintf("%s looks cheapest to %s: %s. But the log cannot tell them apart for sure.",
		r.names[c.Best.CarID], verb, costs)
}
