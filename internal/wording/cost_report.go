package wording

import (
	"fmt"
	"slices"

	"qauto-mcp/internal/lists"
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
	report.CostReport = report.Exact
	return data, r.costSummary(report)
}

// costSummary says first which car is cheaper to keep, or else the cost per distance.
func (r reporter) costSummary(report economy.CostReport) string {
	if len(report.Cars) == 0 {
		return nothingToReport
	}
	parts := []string{r.note(report.Comparison)}
	var short, unrated []string
	for _, car := range report.Cars {
		name := r.names[car.CarID]
		if len(report.Cars) <= maxDescribed {
			parts = append(parts, r.carCosts(car), r.notes(report.Notes[car.CarID]), r.ownership(car))
		}
		if car.TotalCost != 0 && car.CostPerDistance == 0 {
			unrated = append(unrated, name)
		} else if car.OtherCost > 0 && economy.IsShort(car.CostFigures) {
			short = append(short, name)
		}
	}
	if len(report.Cars) > 1 {
		parts = append(parts, r.garageCosts(report.CostReport, unrated))
	}
	return words.Sentences(append(parts, r.dearestMonth(report.Dearest),
		ifAny(short, "For %s the distance is still short, so a yearly bill weighs heavily."))...)
}

func (r reporter) carCosts(car models.CarCosts) string {
	name := r.names[car.CarID]
	if len(car.Periods) == 0 {
		return name + " has no fills or costs to report."
	}
	var shares []string
	if car.FuelCost > 0 {
		shares = append(shares, "fuel "+withPlaces(car.FuelCost, economy.Decimals))
	}
	for _, spent := range car.Categories {
		if spent.Category.IsRunning() {
			shares = append(shares, string(spent.Category)+" "+withPlaces(spent.Amount, economy.Decimals))
		}
	}
	spent := r.money(car.TotalCost) + ifAny(shares, " (%s)") + "."
	if len(shares) == 1 && car.FuelCost > 0 {
		spent = r.money(car.TotalCost) + ". Only fuel is logged."
	}
	if car.CostPerDistance == 0 {
		return name + " has cost " + spent
	}
	text := fmt.Sprintf("%s costs %s all in, over %s", name, r.costPerDistance(car.CostPerDistance),
		r.distance(car.Distance))
	recent := r.costPerDistance(car.RecentCostPerDistance)
	if car.RecentCostPerDistance > 0 && recent != r.costPerDistance(car.CostPerDistance) {
		text += ", and " + recent + " in its latest 12 months"
	}
	return text + ". Spent: " + spent
}

// ownership tells of the car's own price, which the other figures leave out.
func (r reporter) ownership(car models.CarCosts) string {
	if car.Depreciation == nil {
		own := lists.Filter(car.Categories, func(spent models.CategoryAmount) bool { return !spent.Category.IsRunning() })
		return words.Sentences(writeEach(own, func(spent models.CategoryAmount) string {
			if spent.Category == models.Sale {
				return "Its depreciation is unknown: that takes its price as a cost of the category purchase."
			}
			return fmt.Sprintf("Its purchase, %s, is not counted.", r.money(spent.Amount))
		})...)
	}
	text := fmt.Sprintf("With its depreciation of %s, owning it cost %s",
		r.money(*car.Depreciation), r.money(car.TotalCost+*car.Depreciation))
	if car.OwnershipPerDistance != 0 {
		text += ", or " + r.costPerDistance(car.OwnershipPerDistance)
	}
	return text + "."
}

func (r reporter) dearestMonth(month economy.Month) string {
	if month.Name == "" {
		return ""
	}
	return fmt.Sprintf("The dearest month was %s, at %s.", month.Name, r.money(month.Spent))
}

func (r reporter) garageCosts(report models.CostReport, unmeasured []string) string {
	text := allCars(len(report.Cars)) + ": " + r.money(report.Total.TotalCost)
	if report.Total.CostPerDistance > 0 {
		text += ", or " + r.costPerDistance(report.Total.CostPerDistance) + ifAny(unmeasured, " without %s")
	}
	return text + "."
}

// costPerDistance writes three digits.
func (r reporter) costPerDistance(rate float64) string {
	return r.perDistance(withPlaces(rate, min(economy.PriceDecimals, digitPlaces(rate, 3))))
}
