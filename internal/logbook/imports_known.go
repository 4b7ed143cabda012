package logbook

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
)

// A car remembers the rows that were imported into it. So a row is known by what it said then, and not by what its
// record says now.

// SetKeys gives each row a key that is made of its values. Equal rows, such as two tolls, are told apart by a count.
// After a dot, a fill's key has one for its details, which a user may add to the file later.
func (in Import) SetKeys() {
	seen := map[string]int{}
	keyOf := func(values ...any) string {
		text := fmt.Sprintln(values...)
		seen[text]++
		return digest(text, seen[text])
	}
	for i, row := range in.Fills {
		quantity, _ := row.Given()
		details, _ := json.Marshal(row.ExpenseDetails) // it leaves out empty fields, so a new field changes no key
		in.Fills[i].Key = keyOf(models.FillKind, row.ReportedAt, row.Mileage, quantity, row.TotalCost) +
			"." + digest(string(details))[:6]
	}
	for i, row := range in.Costs {
		in.Costs[i].Key = keyOf(models.CostKind, row.Date, row.Mileage, row.Amount, row.Category, strings.ToLower(row.Title))
	}
}

func reminderKey(reminder models.RunningReminder) string {
	return digest(models.ReminderKind, strings.ToLower(reminder.Title))
}

// digest is stored, so it must give the same text in every release.
func digest(values ...any) string {
	sum := sha256.Sum256(fmt.Appendln(nil, values...))
	return base64.RawURLEncoding.EncodeToString(sum[:12])
}

// memory finds the record that a row became, by the row's key with or without its details.
type memory map[string]models.ID

func memoryOf(rows []models.ImportedRow) memory {
	m := memory{}
	for _, row := range rows {
		m[row.Key], m[withoutDetails(row.Key)] = row.RecordID, row.RecordID
	}
	return m
}

func withoutDetails(key string) string {
	key, _, _ = strings.Cut(key, ".")
	return key
}

// indexes finds records by their ids.
func indexes[T models.Record](records []T) map[models.ID]int {
	places := make(map[models.ID]int, len(records))
	for i, record := range records {
		places[record.Ref().ID] = i
	}
	return places
}

// dropKnownFills returns the rows that were not imported before. It marks the stored fills of the others as taken.
func (p *ImportPlan) dropKnownFills(rows []Row, taken []bool) []Row {
	places := indexes(p.Stored.Fills)
	return slices.DeleteFunc(rows, func(row Row) bool {
		id, known := p.memory[withoutDetails(row.Key)]
		if !known {
			return false
		}
		p.KnownRows++
		p.HeldFills += 1 + len(row.Repeats)
		at, isThere := places[id]
		if !isThere {
			p.DeletedRows = append(p.DeletedRows, row.Line)
			return true
		}
		fill := &p.Stored.Fills[at]
		if taken[at] = true; fill.Moment() != row.Moment() || !fill.SameAmounts(row.Expense) {
			p.CorrectedRows = append(p.CorrectedRows, row.Line)
		}
		if _, sameDetails := p.memory[row.Key]; !sameDetails { // or a note that the user has cleared would come back
			p.complete(fill, row)
		}
		return true
	})
}

// dropKnownCosts is dropKnownFills for costs. It also returns the stored costs that are not taken.
func (p *ImportPlan) dropKnownCosts() (rows []models.CostRow, free []models.Cost) {
	places := indexes(p.Stored.Costs)
	taken := map[models.ID]bool{}
	for _, row := range p.Costs {
		id, known := p.memory[row.Key]
		if !known {
			rows = append(rows, row)
			continue
		}
		p.KnownRows++
		p.HeldCosts++
		taken[id] = true
		if at, isThere := places[id]; !isThere {
			p.DeletedRows = append(p.DeletedRows, row.Line)
		} else if gistOf(p.Stored.Costs[at]) != gistOf(row.Cost) {
			p.CorrectedRows = append(p.CorrectedRows, row.Line)
		}
	}
	return rows, lists.Filter(p.Stored.Costs, func(cost models.Cost) bool { return !taken[cost.ID] })
}

// rememberNew notes the row that the next new record of a kind comes from.
func (p *ImportPlan) rememberNew(kind models.Kind, key string) {
	if !p.FillsOnly {
		p.Batch.Keys[kind] = append(p.Batch.Keys[kind], key)
	}
}

// remember notes that a stored record stands for a row.
func (p *ImportPlan) remember(key string, record models.ID) {
	if !p.FillsOnly {
		p.Batch.Rows = append(p.Batch.Rows, models.ImportedRow{Key: key, RecordID: record})
	}
}
