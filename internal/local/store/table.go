package store

import (
	"context"
	"database/sql/driver"
	"fmt"
	"slices"
	"strings"

	"qauto-mcp/internal/models"
)

// table says how one kind of record is kept. A tool's writes go through its methods, so undo learns of each.
type table[T comparable] struct {
	name string
	// owner is the column with the account's id.
	owner string
	// columns start with the id. fields says where in a record each of them goes.
	columns string
	fields  func(*T) []any
	// edits is this table's part of a change.
	edits func(*Edits) *[]Edit[T]
}

func (t table[T]) id(record *T) *models.ID { return t.fields(record)[0].(*models.ID) }

// values returns the arguments for a record's columns, in the few types that every driver takes.
func (t table[T]) values(record *T) []any {
	values := t.fields(record)
	for i, field := range values {
		values[i], _ = driver.DefaultParameterConverter.ConvertValue(field) // fields are numbers, texts and plain structs
	}
	return values
}

// where returns the records that a condition chooses.
func (t table[T]) where(ctx context.Context, r Reader, condition string, args ...any) ([]T, error) {
	return all(ctx, r, t.fields, `SELECT `+t.columns+` FROM `+t.name+` WHERE `+condition, args...)
}

// Page is a part of a list.
type Page struct{ Offset, Limit int64 }

// page returns a part of the records that a condition chooses, and their total, which the query count gives.
// It reads both in one statement, so that they agree while another process is writing.
func (t table[T]) page(ctx context.Context, r Reader, page Page, count, condition string, args ...any) (records []T, total int, err error) {
	query := fmt.Sprintf(`SELECT %s, (%s) FROM %s WHERE %s LIMIT $%d OFFSET $%d`, t.columns, count, t.name, condition, len(args)+1, len(args)+2)
	withTotal := func(record *T) []any { return append(t.fields(record), &total) }
	records, err = all(ctx, r, withTotal, query, append(args, page.Limit, page.Offset)...)
	if err == nil && len(records) == 0 && page.Offset > 0 { // past the end there is no row to carry the total
		total, err = one(ctx, r, column[int], count, args...)
	}
	return records, total, err
}

// get returns one of an account's records, or ErrNotFound.
func (t table[T]) get(ctx context.Context, r Reader, user, id models.ID) (T, error) {
	return one(ctx, r, t.fields, `SELECT `+t.columns+` FROM `+t.name+` WHERE `+t.owner+` = $1 AND id = $2`, user, id)
}

// add stores a new record and returns its id.
func (t table[T]) add(ctx context.Context, tx Tx, user models.ID, record T) (models.ID, error) {
	records := []T{record}
	err := t.addAll(ctx, tx, user, records)
	return *t.id(&records[0]), err
}

// addAll stores new records, and gives them their ids.
func (t table[T]) addAll(ctx context.Context, tx Tx, user models.ID, records []T) error {
	ids, err := t.insert(ctx, tx, user, records, newIDs)
	slices.Sort(ids) // they are handed out in the order of the rows, but may be returned in any
	for i, id := range ids {
		*t.id(&records[i]) = id
		t.note(tx, nil, &records[i])
	}
	return err
}

// The first column that insert writes. Without column 0, the database chooses the ids.
const (
	ownIDs = 0
	newIDs = 1
)

func (t table[T]) insert(ctx context.Context, tx Tx, user models.ID, records []T, firstColumn int) (ids []models.ID, err error) {
	statement, size := "", 0
	for part := range slices.Chunk(records, tx.store.engine.rowsPerInsert()) {
		if len(part) != size { // all parts but the last share one statement
			statement, size = t.insertStatement(len(part), firstColumn), len(part)
		}
		args := []any{user}
		for i := range part {
			args = append(args, t.values(&part[i])[firstColumn:]...)
		}
		added, err := all(ctx, tx.Reader, column[models.ID], statement, args...)
		if err != nil {
			return nil, err
		}
		ids = append(ids, added...)
	}
	return ids, nil
}

// insertStatement takes the account's id as $1, and then each row's values.
func (t table[T]) insertStatement(rowCount, firstColumn int) string {
	columns := strings.Split(t.columns, ", ")[firstColumn:]
	rows := make([]string, rowCount)
	for i := range rows {
		rows[i] = `($1, ` + placeholders(2+i*len(columns), len(columns)) + `)`
	}
	return `INSERT INTO ` + t.name + ` (user_id, ` + strings.Join(columns, ", ") + `) VALUES ` + strings.Join(rows, ", ") + ` RETURNING id`
}

// save replaces the fields of one of an account's records.
func (t table[T]) save(ctx context.Context, tx Tx, user models.ID, record T) error {
	if tx.edits != nil {
		before, err := t.get(ctx, tx.Reader, user, *t.id(&record))
		if err != nil || before == record {
			return err
		}
		t.note(tx, &before, &record)
	}
	assignments := strings.Split(t.columns, ", ")[1:]
	for i, name := range assignments {
		assignments[i] = fmt.Sprintf(`%s = $%d`, name, i+3) // $1 is the account, and $2 the id
	}
	statement := `UPDATE ` + t.name + ` SET ` + strings.Join(assignments, ", ") + ` WHERE ` + t.owner + ` = $1 AND id = $2`
	return tx.exec(ctx, statement, append([]any{user}, t.values(&record)...)...)
}

// delete deletes one of an account's records.
func (t table[T]) delete(ctx context.Context, tx Tx, user, id models.ID) error {
	return t.deleteWhere(ctx, tx, `user_id = $1 AND id = $2`, user, id)
}

func (t table[T]) deleteWhere(ctx context.Context, tx Tx, condition string, args ...any) error {
	deleted, err := all(ctx, tx.Reader, t.fields, `DELETE FROM `+t.name+` WHERE `+condition+` RETURNING `+t.columns, args...)
	for i := range deleted {
		t.note(tx, &deleted[i], nil)
	}
	return err
}

// note keeps an edit for undo, if the transaction is recorded.
func (t table[T]) note(tx Tx, before, after *T) {
	if tx.edits != nil {
		list := t.edits(tx.edits)
		*list = append(*list, Edit[T]{Before: before, After: after, Follows: tx.follows})
	}
}

// placeholders returns "$2, $3, $4" for 2 and 3.
func placeholders(first, count int) string {
	names := make([]string, count)
	for i := range names {
		names[i] = fmt.Sprint("$", first+i)
	}
	return strings.Join(names, ", ")
}
