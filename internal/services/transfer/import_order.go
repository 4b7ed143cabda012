package transfer

import (
	"fmt"
	"math"
	"slices"

	"qauto-mcp/internal/logbook"
	"qauto-mcp/internal/logbook/economy"
	"qauto-mcp/internal/logfile"
	"qauto-mcp/internal/models"
)

// keepInOrder refuses the rows whose readings do not fit the stored fills or each other.
func (p *importPlan) keepInOrder(rows []row) []row {
	readings := p.storedReadings()
	rows = p.keep(rows, func(r row) error { return p.checkAgainst(readings, r) })

	// The fills of several tanks at one reading are one stop, and are kept or refused together.
	var stops, kept []row
	sharing := map[int][]row{}
	for _, r := range rows {
		switch last := len(stops) - 1; {
		case !r.HasReading():
			kept = append(kept, r)
		case last >= 0 && stops[last].Mileage == r.Mileage && !p.conflict(stops[last].Expense, r.Expense) &&
			!slices.ContainsFunc(sharing[last], func(other row) bool { return p.conflict(other.Expense, r.Expense) }):
			sharing[last] = append(sharing[last], r)
		default:
			stops = append(stops, r)
		}
	}
	reasons := p.checkRising(stops)
	if p.file.Format != logfile.OwnFormat { // our own export has passed this check already, perhaps with force
		p.checkEnds(stops, readings, reasons)
	}
	for i, stop := range stops {
		kept = append(kept, p.keep(append(sharing[i], stop), func(row) error { return reasons[i] })...)
	}
	slices.SortFunc(kept, oldestRowFirst)
	return kept
}

// conflict reports whether two fills of the car cannot both be right. Those of one day may come in any order.
func (p *importPlan) conflict(a, b models.Expense) bool {
	if a.Mileage == b.Mileage {
		return p.car.SameTank(a, b)
	}
	return a.ReportedAt != b.ReportedAt && (a.ReportedAt < b.ReportedAt) != (a.Mileage < b.Mileage)
}

// checkAgainst compares a row with the stored fills around it.
func (p *importPlan) checkAgainst(readings History, r row) error {
	const tanks = 5 // this many fills can share a reading
	at, _ := readings.Position(r.Expense)
	for _, fill := range readings[max(0, at-tanks):min(len(readings), at+tanks)] {
		if r.HasReading() && p.conflict(fill, r.Expense) {
			return errOutOfOrder(r, p.describeStored(fill))
		}
	}
	return nil
}

// errOutOfOrder quotes the file, because the user has never seen a converted reading.
func errOutOfOrder(r row, other string) error {
	return models.Errorf(models.Refused, "The reading %s on %s is out of order with %s. Check the reading and the date.", r.WrittenReading, r.WrittenDate, other)
}

func (r row) describe() string {
	return fmt.Sprintf("%s on %s, in line %d", r.WrittenReading, r.WrittenDate, r.Line)
}

func (p *importPlan) describeStored(fill models.Expense) string {
	return fmt.Sprintf("%d %s on %s, in the stored fill %d", fill.Mileage, p.account.DistanceUnits.Label(), fill.ReportedAt, fill.ID)
}

// checkRising keeps as many rows as can have rising readings, so that one wrong date or reading loses only its own row.
// If rows were taken one by one, a single reading that is too high would block every row after it.
// It returns why each row is refused, or nil.
func (p *importPlan) checkRising(rows []row) []error {
	kept := longestRise(rows)
	breakTies(rows, kept)

	reasons := make([]error, len(rows))
	for i, r := range rows {
		at, isKept := slices.BinarySearch(kept, i)
		switch {
		case isKept:
		case at > 0 && rows[kept[at-1]].Mileage >= r.Mileage:
			reasons[i] = errOutOfOrder(r, rows[kept[at-1]].describe())
		case at < len(kept) && rows[kept[at]].Mileage <= r.Mileage:
			reasons[i] = errOutOfOrder(r, rows[kept[at]].describe())
		default: // it fits now that a tie was broken, but too many rows near it are out of order to trust it
			reasons[i] = errOutOfOrder(r, "the rows around it")
		}
	}
	return reasons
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
			if likelier && CheckBetween(before, r.Expense, after, 0) == nil {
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

// checkEnds gives a reason to a last or first row that is implausibly far from the rest.
// A digit too many in the last row still rises, so checkRising lets it through.
func (p *importPlan) checkEnds(rows []row, stored History, reasons []error) {
	// index is that of a row, and -1 for a stored fill.
	type end struct {
		models.Expense
		index int
	}
	var all []end
	for _, fill := range stored {
		all = append(all, end{fill, -1})
	}
	for i, r := range rows {
		if reasons[i] == nil {
			all = append(all, end{r.Expense, i})
		}
	}
	slices.SortFunc(all, func(a, b end) int { return models.OldestFirst(a.Expense, b.Expense) })

	refuse := func(outer, inner end) {
		nearest := p.describeStored(inner.Expense)
		if inner.index >= 0 {
			nearest = rows[inner.index].describe()
		}
		reasons[outer.index] = models.Errorf(models.Refused, "The reading %s is implausibly far from the nearest one, %s. "+
			"Check it for a typo; if it is right, log that fill by itself, with force.", rows[outer.index].WrittenReading, nearest)
	}
	if last := len(all) - 1; last > 0 && all[last].index >= 0 && isImplausibleLeg(all[last-1].Expense, all[last].Expense) {
		refuse(all[last], all[last-1])
		all = all[:last]
	}
	if len(all) > 1 && all[0].index >= 0 && isImplausibleLeg(all[0].Expense, all[1].Expense) {
		refuse(all[0], all[1])
	}
}

// isImplausibleLeg allows a long jump over a long time: people stop logging for a year.
func isImplausibleLeg(from, to models.Expense) bool {
	const mostInADay = 500
	return int(to.Mileage-from.Mileage) > max(logbook.LongestJump, mostInADay*to.ReportedAt.DaysSince(from.ReportedAt))
}
