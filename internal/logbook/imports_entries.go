package logbook

import (
	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
)

// Which of a file's costs or trips a car has already.

// entryRow is a row of a file that holds an entry of the type T.
type entryRow[T any] interface {
	Origin() models.Source
	Entry() T
}

type comparableRecord interface {
	comparable
	models.Record
}

// dropHeldEntries returns the rows whose entries the car neither has nor had. gist says which entry something is.
func dropHeldEntries[T comparableRecord, R entryRow[T]](
	p *ImportPlan, rows []R, stored []T, gist func(T) T, ways []likeness[T],
) []R {
	entries := claimsOn(p, stored)
	differs := func(row R, at int) bool { return gist(stored[at]) != gist(row.Entry()) }
	rows = dropKnown(p, rows, entries, entries.imported, differs)
	return dropKnown(p, dropAlike(p, rows, stored, entries, ways), entries, entries.former, differs)
}

// dropKnown is dropKnownFills for the rows of entries. differs says that a stored one is no longer as its row came.
func dropKnown[R interface{ Origin() models.Source }](
	p *ImportPlan, rows []R, entries claims, remembered []models.ImportedRow, differs func(row R, at int) bool,
) (unknown []R) {
	keys := make([]string, len(rows))
	for i, row := range rows {
		keys[i] = row.Origin().Key
	}
	for i, known := range entries.recall(keys, remembered) {
		if known.RecordID == 0 {
			unknown = append(unknown, rows[i])
			continue
		}
		line := rows[i].Origin().Line
		at, isThere := entries.places[known.RecordID]
		if !isThere {
			p.DeletedRows = append(p.DeletedRows, line)
			continue
		}
		p.standsFor(known.Kind, holder{id: known.RecordID}, line)
		if differs(rows[i], at) {
			p.CorrectedRows = append(p.CorrectedRows, line)
		}
	}
	return unknown
}

// likeness is one way in which a stored entry may stand for that of a row: the two give the same key.
type likeness[T any] struct{ ofStored, ofRow func(T) T }

// dropAlike returns the rows that no stored entry stands for. Each stands for one row at most, by the first likeness
// that fits. This takes more than Same does, because the user may have logged it by hand, or in another app too.
func dropAlike[T comparableRecord, R entryRow[T]](
	p *ImportPlan,
	rows []R,
	stored []T,
	entries claims,
	ways []likeness[T],
) []R {
	for _, way := range ways {
		free := map[T][]T{}
		for _, entry := range stored {
			if key := way.ofStored(entry); !entries.taken[entry.Ref().ID] {
				free[key] = append(free[key], entry)
			}
		}
		rows = lists.Filter(rows, func(row R) bool {
			key := way.ofRow(row.Entry())
			if len(free[key]) == 0 {
				return true
			}
			held := free[key][0].Ref()
			free[key], entries.taken[held.ID] = free[key][1:], true
			p.standsFor(held.Kind, holder{id: held.ID}, row.Origin().Line)
			p.remember(row.Origin().Key, held)
			return false
		})
	}
	return rows
}
