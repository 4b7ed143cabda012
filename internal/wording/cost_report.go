package wording

import (
	"fmt"
	"slices"

	"qauto-mcp/internal/logbook/economy"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/words"
)

// CostReport returns a report's figures with each car's note in words, and a few sentences on what it shows.
func CostReport(report economy.CostReport) (data models.CostReport, summary string) {
	r := newReporter(report.Settings, CarNames(report.Cars))
	data = report.CostReport
	data.Cars = slices.Clone(report.Cars)
	for i, car := range data.Cars {
		data.Cars[i].Note = r.notes(report.Notes[car.CarID])
	}
	return data, r.costSummary(report)
}

// costSummary says first which car is cheaper to keep, or else the cost per distance.
func (r reporter) costSummary(report economy.CostReport) string {
	if len(report.Cars) == 0 {
		return nothingToReport
	}
	parts := []string{r.note(report.Comparison)}
	var short, unmeasured, doubtful []string
	for _, car := range report.Cars {
		name, notes := r.names[car.CarID], report.Notes[car.CarID]
		if len(report.Cars) <= maxDescribed {
			parts = append(parts, r.carCosts(car), r.notes(notes))
		} else if len(economy.Warnings(notes)) > 0 {
			doubtful = append(doubtful, name)
		}
		if car.TotalCost > 0 && car.Distance == 0 {
			unmeasured = append(unmeasured, name)
		} else if car.TotalCost > 0 && economy.IsShort(car.CostFigures) {
			short = append(short, name)
		}
	}
	if len(report.Cars) > 1 {
		parts = append(parts, r.garageCosts(report.CostReport, unmeasured))
	}
	return words.Sentences(append(parts,
		ifAny(doubtful, "Some costs do not match the distance for %s; "+
			"each car's note says why, and gives a figure to trust."),
		ifAny(unmeasured, r.theCostPerUnit()+" of %s is unknown: "+
			"it takes two different odometer readings, with the fuel between them logged."),
		ifAny(short, "For %s the distance is too short for that to mean much: "+
			"the figure counts fuel that is not burnt yet, and any yearly bill in full."),
	)...)
}

func (r reporter) carCosts(car models.CarCosts) string {
	name := r.names[car.CarID]
	if len(car.Periods) == 0 {
		return name + " has no fills or costs to report."
	}
	text := name + " has cost " + r.money(car.TotalCost)
	if car.CostPerDistance > 0 {
		text = fmt.Sprintf("%s costs %s all in: %s over %s",
			name, r.costPerDistance(car.CostFigures), r.money(car.TotalCost), r.distance(car.Distance))
	}
	var shares []string
	var purchase string
	if car.FuelCost > 0 {
		shares = append(shares, "fuel "+withCents(car.FuelCost))
	}
	for _, spent := range car.Categories {
		if spent.Category == models.Purchase {
			purchase = "Its purchase, " + r.money(spent.Amount) + ", is not counted."
		} else {
			shares = append(shares, string(spent.Category)+" "+withCents(spent.Amount))
		}
	}
	if car.OtherCost == 0 && car.FuelCost > 0 {
		return words.Sentences(text+". Only fuel is logged.", purchase)
	}
	return words.Sentences(text+ifAny(shares, " (%s)")+".", purchase)
}

func (r reporter) garageCosts(report models.CostReport, unmeasured []string) string {
	text := allCars(len(report.Cars)) + ": " + r.money(report.Total.TotalCost)
	if report.Total.CostPerDistance > 0 {
		text += ", or " + r.costPerDistance(report.Total) + ifAny(unmeasured, " without %s")
	}
	return text + "."
}

// costPerDistance writes three digits of a cost per distance, or two if the log is short.
func (r reporter) costPerDistance(figures models.CostFigures) string {
	digits := 3
	if economy.IsShort(figures) {
		digits = 2
	}
	places := min(economy.PriceDecimals, digitPlaces(figures.CostPerDistance, digits))
	return r.perDistance(withPlaces(figures.CostPerDistance, places))
}

func (r reporter) theCostPerUnit() string { return "The cost per " + r.DistanceUnits.Label() }
