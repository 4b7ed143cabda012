package garage

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"qauto-mcp/internal/models"
)

// keepRising keeps as many rows as can have rising readings, so that one wrong date or reading costs that row alone.
// Taking rows one by one would let a single high typo shut out every row after it.
func (p *importPlan) keepRising(rows []row) []row {
	kept := longestRise(rows)
	preferTheLikelier(rows, kept)

	var rising []row
	for i, r := range rows {
		at, isKept := slices.BinarySearch(kept, i)
		if isKept {
			rising = append(rising, r)
			continue
		}
		reason := checkBetween(keptFill(rows, kept, at-1), r.Expense, keptFill(rows, kept, at), 0)
		if reason == nil { // a swap freed its place; the rows around it are in too much disorder to be sure
			reason = models.Errorf(models.Refused, "The reading %d on %s is out of order with the rows around it. Check the reading and the date.", r.Mileage, r.ReportedAt)
		}
		p.refuse(r, reason)
	}
	return rising
}

// longestRise returns the indexes of a longest subsequence of rising readings, in n log n steps.
func longestRise(rows []row) []int {
	var ends []int // ends[n] is the row with the lowest reading that ends a rise of n+1 rows
	previous := make([]int, len(rows))
	for i, r := range rows {
		length := sort.Search(len(ends), func(n int) bool { return rows[ends[n]].Mileage >= r.Mileage })
		if length > 0 {
			previous[i] = ends[length-1]
		}
		if length == len(ends) {
			ends = append(ends, i)
		}
		ends[length] = i
	}
	for n := len(ends) - 1; n > 0; n-- {
		ends[n-1] = previous[ends[n]]
	}
	return ends
}

// preferTheLikelier settles ties. Where two rows contradict only each other, the one closer to its neighbours stays,
// or else the earlier: a reading is more often copied from the row above than from the row below.
func preferTheLikelier(rows []row, kept []int) {
	for i, r := range rows {
		at, isKept := slices.BinarySearch(kept, i)
		for rival := max(at-1, 0); !isKept && rival <= at && rival < len(kept); rival++ {
			before, after := keptFill(rows, kept, rival-1), keptFill(rows, kept, rival+1)
			likelier := cmp.Or(cmp.Compare(strain(before, r.Expense, after), strain(before, rows[kept[rival]].Expense, after)), i-kept[rival]) < 0
			if likelier && checkBetween(before, r.Expense, after, 0) == nil {
				kept[rival], isKept = i, true
			}
		}
	}
}

func keptFill(rows []row, kept []int, at int) *models.Expense {
	if at < 0 || at >= len(kept) {
		return nil
	}
	return &rows[kept[at]].Expense
}

// strain grows with how far a fill lies from its neighbours, in days and in distance.
func strain(before *models.Expense, fill models.Expense, after *models.Expense) (sum float64) {
	const usualDailyDistance = 50
	for _, neighbour := range []*models.Expense{before, after} {
		if neighbour != nil {
			gap := math.Hypot(float64(fill.Mileage-neighbour.Mileage), float64(usualDailyDistance*fill.ReportedAt.DaysSince(neighbour.ReportedAt)))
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
		p.refuse(r, models.Errorf(models.Refused, "The reading %d is implausibly far from the nearest one, %d on %s. Check it for a typo; if it is right, log it with add_expense and force.",
			r.Mileage, neighbour.Mileage, neighbour.ReportedAt))
	}
	isNew := func(fill models.Expense) bool { return fill.ID == 0 }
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
	return int(to.Mileage-from.Mileage) > max(longestJump, mostInADay*to.ReportedAt.DaysSince(from.ReportedAt))
}
