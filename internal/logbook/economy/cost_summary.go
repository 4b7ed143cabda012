package economy

import (
	"fmt"
	"slices"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/words"
)

const (
	// Under minMeaningfulDistance, one tank or one yearly bill decides a cost per distance.
	minMeaningfulDistance = 5000
	// sameCostFactor is how close two costs per distance are when they count as the same.
	sameCostFactor = 1.05
)

// CostSummary says in a few sentences what a cost report shows: first which car is cheaper to keep, or the cost per distance.
func CostSummary(report models.CostReport) string {
	if len(report.Cars) == 0 {
		return noCars
	}
	u, names := Units{report.Settings}, CarNames(report.Cars)
	parts := []string{u.cheapestToKeep(report.Cars, names)}
	var short, unmeasured, doubtful []string
	for _, car := range report.Cars {
		if len(report.Cars) <= maxDescribed {
			parts = append(parts, u.carCosts(car, names[car.CarID]), car.Note)
		} else if isDoubtful(car) {
			doubtful = append(doubtful, names[car.CarID])
		}
		if car.TotalCost > 0 && car.Distance == 0 {
			unmeasured = append(unmeasured, names[car.CarID])
		} else if car.TotalCost > 0 && car.Distance < minMeaningfulDistance {
			short = append(short, names[car.CarID])
		}
	}
	if len(report.Cars) > 1 {
		parts = append(parts, u.garageCosts(report, unmeasured))
	}
	return words.Sentences(append(parts,
		ifAny(doubtful, "Some costs do not match the distance for %s; each car's note says why, and gives a figure to trust."),
		ifAny(unmeasured, "The cost per "+u.DistanceUnits.Label()+" of %s is unknown: it takes two different odometer readings, with the fuel between them logged."),
		ifAny(short, "For %s the distance is too short for that to mean much: the figure counts fuel that is not burnt yet, and any yearly bill in full."),
	)...)
}

func (u Units) cheapestToKeep(cars []models.CarCosts, names map[models.ID]string) string {
	cars = ranked(cars, func(car models.CarCosts) float64 { return car.CostPerDistance })
	if len(cars) < 2 {
		return ""
	}
	best, next := cars[0], cars[1]
	verdict := "%s is cheapest to keep: %s all in, against %s for %s."
	switch {
	case isNear(best.CostPerDistance, next.CostPerDistance, sameCostFactor):
		verdict = "%[1]s and %[4]s cost about the same to keep: %[2]s and %[3]s all in."
	case min(best.Distance, next.Distance) < minMeaningfulDistance, slices.ContainsFunc(cars, isDoubtful):
		verdict = "%s looks cheapest to keep so far: %s all in, against %s for %s."
	}
	return fmt.Sprintf(verdict, names[best.CarID], u.costPerDistance(best.CostFigures), u.costPerDistance(next.CostFigures), names[next.CarID])
}

func (u Units) carCosts(car models.CarCosts, name string) string {
	if len(car.Periods) == 0 {
		return name + " has no fills or costs to report."
	}
	text := name + " has cost " + u.money(car.TotalCost)
	if car.CostPerDistance > 0 {
		text = fmt.Sprintf("%s costs %s all in: %s over %s", name, u.costPerDistance(car.CostFigures), u.money(car.TotalCost), u.distance(car.Distance))
	}
	var shares []string
	var purchase string
	if car.FuelCost > 0 {
		shares = append(shares, "fuel "+number(car.FuelCost))
	}
	for _, spent := range car.Categories {
		if spent.Category == models.Purchase {
			purchase = "Its purchase, " + u.money(spent.Amount) + ", is not counted."
		} else {
			shares = append(shares, string(spent.Category)+" "+number(spent.Amount))
		}
	}
	if car.OtherCost == 0 && car.FuelCost > 0 {
		return words.Sentences(text+". Only fuel is logged.", purchase)
	}
	return words.Sentences(text+ifAny(shares, " (%s)")+".", purchase)
}

func (u Units) garageCosts(report models.CostReport, unmeasured []string) string {
	text := allCars(len(report.Cars)) + ": " + u.money(report.Total.TotalCost)
	if report.Total.CostPerDistance > 0 {
		text += ", or " + u.costPerDistance(report.Total) + ifAny(unmeasured, " without %s")
	}
	return text + "."
}

// costPerDistance writes three digits of a cost per distance, or two if the log is short.
func (u Units) costPerDistance(figures models.CostFigures) string {
	digits := 3
	if figures.Distance < minMeaningfulDistance {
		digits = 2
	}
	return u.perDistance(fixed(figures.CostPerDistance, min(priceDecimals, digitPlaces(figures.CostPerDistance, digits))))
}
