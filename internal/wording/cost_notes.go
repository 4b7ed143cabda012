package wording

import (
	"fmt"

	"qauto-mcp/internal/logbook/economy"
)

// costNote words the notes that only a cost report has.
func (r reporter) costNote(note economy.Note) string {
	switch n := note.(type) {
	case economy.PaidEarly:
		return r.theCostPerUnit() + " leaves out " + r.money(n.Amount) + " paid long before the measured distance."
	case economy.PaidLate:
		return r.theCostPerUnit() + " counts " + r.money(n.Amount) + " paid long after the measured distance."
	case economy.UnknownFuel:
		return r.theCostPerUnit() +
			" may be too high, as it leaves out the distance where a fill was missed or seems to be."
	case economy.ReliablePart:
		dates := "from " + string(n.Dates.From)
		if n.Dates.To != "" {
			dates += " to " + string(n.Dates.To)
		}
		return "The figure to trust is that " + dates + ": " + r.costPerDistance(n.Figures) + "."
	case economy.CheapestToKeep:
		verdict := "looks cheapest to keep so far"
		if n.Sure {
			verdict = "is cheapest to keep"
		}
		return fmt.Sprintf("%s %s: %s all in, against %s for %s.", r.names[n.Best.CarID], verdict,
			r.costPerDistance(n.Best.CostFigures), r.costPerDistance(n.Next.CostFigures), r.names[n.Next.CarID])
	case economy.SameToKeep:
		return fmt.Sprintf("%s and %s cost about the same to keep: %s and %s all in.",
			r.names[n.Best.CarID], r.names[n.Next.CarID],
			r.costPerDistance(n.Best.CostFigures), r.costPerDistance(n.Next.CostFigures))
	}
	return ""
}
