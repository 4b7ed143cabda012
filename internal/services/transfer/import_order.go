package transfer

import (
	"math"
	"slices"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/economy"
	"qauto-mcp/internal/services/garage"
)

// keepRising keeps as many rows as can have rising readings, so that one wrong date or reading loses only its own row.
// If rows were taken one by one, a single reading that is too high would block every row after it.
func (p *importPlan) keepRising(rows []row) []row {
	kept := longestRise(rows)
	breakTies(rows, kept)

	var rising []row
	for i, r := range rows {
		at, isKept := slices.BinarySearch(kept, i)
		if isKept {
			rising = append(rising, r)
			continue
		}
		reason := garage.CheckBetween(keptExpense(rows, kept, at-1), r.Expense, keptExpense(rows, kept, at), 0)
		if reason == nil { // it fits now that a tie was broken, but too many rows near it are out of order to trust it
			reason = models.Errorf(models.Refused, "The reading %d on %s is out of order with the rows around it. Check the reading and the date.", r.Mileage, r.ReportedAt)
		}
		p.refuse(r, reason)
	}
	return rising
}

// longestRise returns the indexes of a longest subsequence of rows with rising readings.
func longestRise(rows []row) []int {
	readings := make([]models.Mileage, len(rows))
	for i, r := range rows {
		readings[i] = r.Mileage
	}
	lengths, wanted := economy.RiseLengths(readings, false)
	kept := make([]int, wanted)
	for i, length := range slices.Backward(lengths) {
		if length == wanted {
			wanted--
			kept[wanted] = i
		}
	}
	return kept
}

// breakTies chooses between two rows that contradict only each other. The one closer to its neighbours stays,
// or else the earlier: a reading is more often copied from the row above than from the row below.
func breakTies(rows []row, kept []int) {
	for i, r := range rows {
		at, isKept := slices.BinarySearch(kept, i)
		for other := max(at-1, 0); !isKept && other <= at && other < len(kept); other++ {
			before, after := keptExpense(rows, kept, other-1), keptExpense(rows, kept, other+1)
			own, others := distanceFromNeighbours(before, r.Expense, after), distanceFromNeighbours(before, rows[kept[other]].Expense, after)
			likelier := own < others || own == others && i < kept[other]
			if likelier && garage.CheckBetween(before, r.Expense, after, 0) == nil {
				kept[other], isKept = i, true
			}
		}
	}
}

func keptExpense(rows []row, kept []int, at int) *models.Expense {
	if at < 0 || at >= len(kept) {
		return nil
	}
	return &rows[kept[at]].Expense
}

// distanceFromNeighbours grows with how far an expense lies from its neighbours, in days and in distance.
func distanceFromNeighbours(before *models.Expense, expense models.Expense, after *models.Expense) (sum float64) {
	const usualDailyDistance = 50
	for _, neighbour := range []*models.Expense{before, after} {
		if neighbour != nil {
			gap := math.Hypot(float64(expense.Mileage-neighbour.Mileage), float64(usualDailyDistance*expense.ReportedAt.DaysSince(neighbour.ReportedAt)))
			sum += gap * gap
		}
	}
	return sum
}

// refuseImplausibleEnds refuses a last or first row that is implausibly far from the rest.
// A digit too many in the last row still rises, so keepRising lets it through.
func (p *importPlan) refuseImplausibleEnds(rows []row) []row {
	all := slices.Clone(p.stored)
	for _, r := range rows {
		all = append(all, r.Expense)
	}
	slices.SortFunc(all, models.OldestFirst)

	refuse := func(r row, neighbour models.Expense) {
		p.refuse(r, models.Errorf(models.Refused, "The reading %d is implausibly far from the nearest one, %d on %s. Check it for a typo; if it is right, log that fill by itself, with force.",
			r.Mileage, neighbour.Mileage, neighbour.ReportedAt))
	}
	isNew := func(expense models.Expense) bool { return expense.ID == 0 }
	if last := len(all) - 1; last > 0 && isNew(all[last]) && isImplausibleLeg(all[last-1], all[last]) {
		refuse(rows[len(rows)-1], all[last-1])
		rows, all = rows[:len(rows)-1], all[:last]
	}
	if len(all) > 1 && isNew(all[0]) && isImplausibleLeg(all[0], all[1]) {
		refuse(rows[0], all[1])
		rows = rows[1:]
	}
	return rows
}

// isImplausibleLeg allows a long jump over a long time: people stop logging for a year.
func isImplausibleLeg(from, to models.Expense) bool {
	const mostInADay = 500
	return int(to.Mileage-from.Mileage) > max(models.LongestJump, mostInADay*to.ReportedAt.DaysSince(from.ReportedAt))
}
