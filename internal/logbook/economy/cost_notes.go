package economy

import (
	"slices"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/words"
)

const (
	// visibleShare is the part of a figure from which a reader notices a difference.
	visibleShare = 0.01

	// firstFillRemark is no warning: every log has a first fill.
	firstFillRemark = "Unlike the fuel report, this counts the first fill."
)

// costNote says where a car's cost per distance is doubtful, or is not its total over its distance.
func (u Units) costNote(log []payment) string {
	figures := costFigures(log)
	note := u.doubts(log, figures.Distance)
	first, _ := lists.Find(log, func(p payment) bool { return p.isFirstFill && p.doubt != paidEarly })
	if figures.Distance > 0 && float64(first.Amount) > visibleShare*figures.TotalCost {
		return words.Sentences(note, firstFillRemark)
	}
	return note
}

// doubts says what does not match the distance.
func (u Units) doubts(log []payment, distance int) string {
	paid := map[doubt]float64{}
	for _, p := range log {
		paid[p.doubt] += float64(p.Amount)
	}
	_, hasUnknownFuel := paid[fuelUnknown]
	if distance == 0 {
		if hasUnknownFuel {
			return "The distance where a fill is missing is not counted."
		}
		return ""
	}
	subject := "The cost per " + u.DistanceUnits.Label()
	reasons := words.Sentences(
		words.OnlyIf(paid[paidEarly] > 0, subject+" leaves out "+u.money(rounded(paid[paidEarly], decimals))+" paid long before the measured distance."),
		words.OnlyIf(paid[paidLate] > 0, subject+" counts "+u.money(rounded(paid[paidLate], decimals))+" paid long after the measured distance."),
		words.OnlyIf(hasUnknownFuel, subject+" may be too high, as it leaves out the distance where a fill was missed or seems to be."),
	)
	if reasons == "" {
		return ""
	}
	return words.Sentences(reasons, u.reliableFigure(log))
}

// reliableFigure gives the figure that can be trusted, with the dates to ask for it.
func (u Units) reliableFigure(log []payment) string {
	part := longestReliablePart(log)
	figures := costFigures(part)
	if figures.CostPerDistance == 0 {
		return ""
	}
	dates := "from " + string(part[0].Date)
	if last := part[len(part)-1].Date; last < log[len(log)-1].Date {
		dates += " to " + string(last)
	}
	return "The figure to trust is that " + dates + ": " + u.costPerDistance(figures) + "."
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

func isDoubtful(car models.CarCosts) bool { return car.Note != "" && car.Note != firstFillRemark }
