package economy

import (
	"slices"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
)

const (
	// visibleShare is the part of a figure from which a reader notices a difference.
	visibleShare = 0.01
	// Under minMeaningfulDistance, one tank or one yearly bill decides a cost per distance.
	minMeaningfulDistance = 5000
	// sameCostFactor is how close two costs per distance are when they count as the same.
	sameCostFactor = 1.05
)

// IsShort reports whether the distance is too short for a cost per distance to mean much.
func IsShort(figures models.CostFigures) bool { return figures.Distance < minMeaningfulDistance }

// cheapestToKeep is nil unless two cars have a cost per distance.
func (r CostReport) cheapestToKeep() Note {
	cars := ranked(r.Cars, func(car models.CarCosts) float64 { return car.CostPerDistance })
	if len(cars) < 2 {
		return nil
	}
	best, next := cars[0], cars[1]
	if isNear(best.CostPerDistance, next.CostPerDistance, sameCostFactor) {
		return SameToKeep{Best: best, Next: next}
	}
	isDoubtful := func(car models.CarCosts) bool { return len(Warnings(r.Notes[car.CarID])) > 0 }
	unsure := IsShort(best.CostFigures) || IsShort(next.CostFigures) || slices.ContainsFunc(cars, isDoubtful)
	return CheapestToKeep{Best: best, Next: next, Sure: !unsure}
}

// notesOnCosts says where a car's cost per distance is doubtful, or is not its total over its distance.
func notesOnCosts(log []payment, figures models.CostFigures) []Note {
	paid := map[doubt]float64{}
	for _, p := range log {
		paid[p.doubt] += float64(p.Amount)
	}
	_, hasUnknownFuel := paid[fuelUnknown]
	if figures.Distance == 0 {
		if hasUnknownFuel {
			return []Note{OnlyUnknownFuel}
		}
		return nil
	}

	var notes []Note
	if paid[paidEarly] > 0 {
		notes = append(notes, PaidEarly{Rounded(paid[paidEarly], Decimals)})
	}
	if paid[paidLate] > 0 {
		notes = append(notes, PaidLate{Rounded(paid[paidLate], Decimals)})
	}
	if hasUnknownFuel {
		notes = append(notes, UnknownFuel{})
	}
	if len(notes) > 0 {
		if part, found := reliablePart(log); found {
			notes = append(notes, part)
		}
	}
	first, _ := lists.Find(log, func(p payment) bool { return p.isFirstFill && p.doubt != paidEarly })
	if float64(first.Amount) > visibleShare*figures.TotalCost {
		notes = append(notes, FirstFillCounted)
	}
	return notes
}

// reliablePart gives the figure that can be trusted, with the dates to ask for it.
func reliablePart(log []payment) (reliable ReliablePart, found bool) {
	part := longestReliablePart(log)
	reliable.Figures = costFigures(part)
	if reliable.Figures.CostPerDistance == 0 {
		return reliable, false
	}
	reliable.Dates.From = part[0].Date
	if last := part[len(part)-1].Date; last < log[len(log)-1].Date {
		reliable.Dates.To = last
	}
	return reliable, true
}

// longestReliablePart returns the days in a row that have no doubtful payment and the most distance.
func longestReliablePart(log []payment) []payment {
	var best []payment
	longest := 0
	for len(log) > 0 {
		part, rest := log, []payment(nil)
		if i := slices.IndexFunc(log, func(p payment) bool { return p.doubt != 0 }); i >= 0 {
			part = within(log, models.DateRange{To: log[i].Date.AddDays(-1)})
			rest = within(log[i+1:], models.DateRange{From: log[i].Date.AddDays(1)})
		}
		if distance := drivenIn(part); distance > longest {
			best, longest = part, distance
		}
		log = rest
	}
	return best
}
