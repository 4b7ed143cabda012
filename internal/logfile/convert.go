package logfile

import (
	"cmp"
	"slices"

	"qauto-mcp/internal/lists"
)

// convert makes a log of the records. Those that cannot be converted become problems, and leave the table.
func convert(rows *selection, style style, account Account, found *findings) Log {
	t := rows.table
	log := Log{
		Format: t.layout.format, Columns: t.roles(), Car: rows.car, Vehicle: rows.car.Nickname, NotFuel: rows.notFuel,
		Settings: account.Settings, Files: filesOf(rows),
	}
	for _, rec := range slices.Concat(t.records, rows.costs) {
		addUpParts(rec, style.decimals)
	}
	for _, rec := range t.records {
		if !t.mayLack(OdometerField, rec.odometer, account) {
			rec.refuse(checkNumber(OdometerField, rec.odometer))
		}
		readAmounts(t, rec, style, account)
	}
	t.records, log.Problems = splitRefused(t.records)
	checkProducts(t, style, found)
	bills := exchangeFills(t.records, style.currency, account.Currency, found)
	if bills.currency == style.currency && !style.onlyASign {
		log.Currency = bills.currency
	}

	to := target{account: account, units: style.units, found: found}
	log.Fills = to.fills(t)
	var late []Problem
	t.records, late = splitRefused(t.records)
	log.Problems = append(log.Problems, late...)
	slices.SortStableFunc(log.Problems, func(a, b Problem) int { return cmp.Compare(a.Line, b.Line) })

	for _, rec := range rows.costs {
		readCostAmount(t, rec, style.decimals, &bills, found)
	}
	log.Reminders = to.reminders(*rows, style)
	rows.costs, log.CostProblems = splitRefused(rows.costs)
	for _, rec := range rows.costs {
		log.Costs = append(log.Costs, to.cost(rec, style.decimals))
	}

	log.Trips, log.TripProblems = to.trips(rows.trips, style.decimals)

	if rec, listed := lists.Find(rows.listed, func(rec *record) bool { return rec.car != nil }); listed {
		log.Car = to.car(rec)
	}
	return log
}

// splitRefused returns the records that have no problem, and the problems of the others.
func splitRefused(records []*record) (kept []*record, problems []Problem) {
	for _, rec := range records {
		if rec.problem == nil {
			kept = append(kept, rec)
		} else {
			problems = append(problems, Problem{Line: rec.line, Reason: rec.problem})
		}
	}
	return kept, problems
}
