package logbook

import (
	"slices"
	"strings"

	"qauto-mcp/internal/models"
)

// A car remembers the rows that were imported into it. So a row is known by what it said then, and not by what its
// record says now.

// claims keeps track of the stored records of one kind. Each stands for one row of the file at most.
type claims struct {
	// places finds a record in its list.
	places map[models.ID]int
	taken  map[models.ID]bool
	// imported are the rows that the records came from, and former what the records said before a correction.
	imported, former []models.ImportedRow
}

func claimsOn[T models.Record](p *ImportPlan, records []T) claims {
	c := claims{places: make(map[models.ID]int, len(records)), taken: map[models.ID]bool{}}
	for i, record := range records {
		c.places[record.Ref().ID] = i
	}
	var deleted []models.ImportedRow
	for _, row := range p.Stored.Rows {
		_, isThere := c.places[row.RecordID]
		switch isFormer := strings.HasSuffix(row.Key, formerly); {
		case row.Kind != models.KindOf[T]():
		case isThere && isFormer:
			c.former = append(c.former, row)
		case isThere:
			c.imported = append(c.imported, row)
		case !isFormer && !p.RestoreDeleted:
			deleted = append(deleted, row)
		}
	}
	c.imported = append(c.imported, deleted...)
	return c
}

// recall returns for each key the remembered row that it is, or an empty one. Equal rows, such as two tolls, are
// matched one for one, and those with the same details first.
func (c claims) recall(keys []string, remembered []models.ImportedRow) []models.ImportedRow {
	found := make([]models.ImportedRow, len(keys))
	for _, part := range []func(string) string{func(whole string) string { return whole }, withoutDetails} {
		free := map[string][]models.ImportedRow{}
		for _, row := range remembered {
			free[part(row.Key)] = append(free[part(row.Key)], row)
		}
		for i, key := range keys {
			for key = part(key); found[i].RecordID == 0 && len(free[key]) > 0; free[key] = free[key][1:] {
				if row := free[key][0]; !c.taken[row.RecordID] {
					found[i], c.taken[row.RecordID] = row, true
				}
			}
		}
	}
	return found
}

// dropKnownFills returns the rows that are not among the remembered ones.
func (p *ImportPlan) dropKnownFills(rows []Row, fills claims, remembered []models.ImportedRow) []Row {
	if len(remembered) == 0 {
		return rows
	}
	keys := make([]string, len(rows))
	for i, row := range rows {
		keys[i] = row.Key
	}
	unknown := rows[:0]
	for i, known := range fills.recall(keys, remembered) {
		row := rows[i]
		if known.RecordID == 0 || row.twin != nil {
			unknown = append(unknown, row)
			continue
		}
		p.HeldFills += 1 + len(row.Repeats)
		at, isThere := fills.places[known.RecordID]
		if !isThere {
			p.DeletedRows = append(p.DeletedRows, row.Line)
			continue
		}
		fill := &p.Stored.Fills[at]
		p.standsFor(models.FillKind, holder{id: fill.ID}, row.Line, row.Repeats...)
		if fill.Moment() != row.Moment() || !fill.SameAmounts(row.Expense) {
			p.CorrectedRows = append(p.CorrectedRows, row.Line)
		}
		if known.Key != row.Key { // with the same details, a note that the user has cleared would come back
			p.complete(fill, row)
		}
	}
	return unknown
}

func remembers(rows []models.ImportedRow, kind models.Kind, key string) bool {
	return slices.ContainsFunc(rows, func(row models.ImportedRow) bool { return row.Kind == kind && row.Key == key })
}

// rememberNew notes the row that the next new record of a kind comes from.
func (p *ImportPlan) rememberNew(kind models.Kind, key string) {
	if !p.FillsOnly {
		p.Batch.Keys[kind] = append(p.Batch.Keys[kind], key)
	}
}

// remember notes that a stored record stands for a row.
func (p *ImportPlan) remember(key string, record models.Ref) {
	if !p.FillsOnly {
		p.Batch.Rows = append(p.Batch.Rows, models.ImportedRow{Key: key, Kind: record.Kind, RecordID: record.ID})
	}
}
