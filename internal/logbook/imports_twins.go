package logbook

import (
	"slices"
	"sort"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
)

// mostCompared bounds the fills that one row is compared with, so that the time grows only with the rows.
const mostCompared = 50

// aroundDay returns those of some fills, oldest first, that are at most this many days from a day.
func aroundDay[T any](fills []T, dayOf func(*T) models.Date, day models.Date, days int) []T {
	first, last := day.AddDays(-days), day.AddDays(days)
	fills = fills[sort.Search(len(fills), func(i int) bool { return dayOf(&fills[i]) >= first }):]
	return fills[:min(mostCompared, sort.Search(len(fills), func(i int) bool { return dayOf(&fills[i]) > last }))]
}

// joinTwins makes a row with no reading a repeat of its twin. A row has one twin at most.
func (p *ImportPlan) joinTwins(rows []Row) []Row {
	if p.Rules.Force {
		return rows
	}
	isJoined := map[int]bool{} // by line
	dayOf := func(row *Row) models.Date { return row.ReportedAt }
	for _, row := range rows {
		if row.HasReading() {
			continue
		}
		sameDay := aroundDay(rows, dayOf, row.ReportedAt, 0)
		isTwin := func(other Row) bool { return !isJoined[other.Line] && areTwins(p.Car, other.Expense, row.Expense) }
		if i := slices.IndexFunc(sameDay, isTwin); i >= 0 {
			twin := &sameDay[i]
			twin.Expense, twin.Repeats = Joined(twin.Expense, row.Expense), append(twin.Repeats, row.Line)
			isJoined[twin.Line], isJoined[row.Line] = true, true
		}
	}
	return slices.DeleteFunc(rows, func(row Row) bool { return isJoined[row.Line] && !row.HasReading() })
}

// giveReadings completes the stored twins of some rows, and returns the other rows.
func (p *ImportPlan) giveReadings(rows []Row) []Row {
	return slices.DeleteFunc(rows, func(row Row) bool {
		if row.twin == nil {
			return false
		}
		p.HeldFills += 1 + len(row.Repeats)
		if !row.HasReading() { // it was out of order
			p.DifferingFills = append(p.DifferingFills, row.Line)
		}
		p.complete(row.twin, row)
		return true
	})
}

// findLookalikes lists the new fills that are stored, though they may be mistakes.
func (p *ImportPlan) findLookalikes() {
	if p.Rules.Force {
		return
	}
	all := p.AllFills(p.Car.ID)
	slices.SortFunc(all, models.OldestFirst)
	read := lists.Filter(all, models.Expense.HasReading)
	unread := lists.Filter(all, func(fill models.Expense) bool { return !fill.HasReading() })
	dayOf := func(fill *models.Expense) models.Date { return fill.ReportedAt }
	for _, row := range p.NewFills {
		others := read
		if row.HasReading() {
			others = unread
		}
		isTwin := func(other models.Expense) bool { return mayBeTwins(p.Car, other, row.Expense) }
		if len(others) > 0 && slices.ContainsFunc(aroundDay(others, dayOf, row.ReportedAt, twinDays), isTwin) {
			p.PossibleTwins = append(p.PossibleTwins, row.Line)
		}
		first := sort.Search(len(read), func(i int) bool { return read[i].Mileage >= row.Mileage })
		if row.HasReading() && row.Fuel != models.Electric && first < len(read) &&
			read[first].ReportedAt < row.ReportedAt && p.Car.SameTank(read[first], row.Expense) {
			p.CopiedReadings = append(p.CopiedReadings, row.Line)
		}
	}
}
