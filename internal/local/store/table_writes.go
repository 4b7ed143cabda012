package store

import (
	"context"
	"database/sql/driver"
	"slices"
	"strconv"
	"strings"

	"qauto-mcp/internal/models"
)

// Add stores a new record, and returns it with its id.
func (t Table[T]) Add(ctx context.Context, tx Tx, record T) (T, error) {
	records := []T{record}
	err := t.AddAll(ctx, tx, records)
	return records[0], err
}

// AddAll stores new records, and gives them their ids.
func (t Table[T]) AddAll(ctx context.Context, tx Tx, records []T) error {
	ids, err := t.insert(ctx, tx, records, newIDs)
	if err != nil {
		return err
	}
	slices.Sort(ids) // they are handed out in the order of the rows, but may be returned in any
	for i, id := range ids {
		t.setID(&records[i], id)
		tx.note(nil, records[i])
	}
	return t.index(ctx, tx, records, false)
}

// Save stores a record in the place of old, which was read in this transaction. It returns it with old's id.
func (t Table[T]) Save(ctx context.Context, tx Tx, old, record T) (T, error) {
	t.setID(&record, old.Ref().ID)
	if models.Record(record) == models.Record(old) {
		return record, nil
	}
	tx.note(old, record)

	assignments := strings.Split(t.columns, ", ")[1:]
	for i, name := range assignments {
		assignments[i] = name + ` = $` + strconv.Itoa(i+3) // $1 is the account, and $2 the id
	}
	statement := `UPDATE ` + t.name + ` SET ` + strings.Join(assignments, ", ") + ` WHERE ` + t.owner + ` = $1 AND id = $2`
	if err := tx.exec(ctx, statement, append([]any{tx.user}, t.values(&record)...)...); err != nil {
		return record, err
	}
	return record, t.index(ctx, tx, []T{record}, true)
}

// Delete deletes one of the account's records and returns it, or NotFound.
func (t Table[T]) Delete(ctx context.Context, tx Tx, id models.ID) (T, error) {
	record, found, err := first(t.deleteWhere(ctx, tx, `user_id = $1 AND id = $2`, tx.user, id))
	if err == nil && !found {
		err = NotFound{models.KindOf[T]()}
	}
	return record, err
}

func (t Table[T]) deleteOfCar(ctx context.Context, tx Tx, car models.ID) (int, error) {
	deleted, err := t.deleteWhere(ctx, tx, `car_id = (SELECT id FROM cars WHERE user_id = $1 AND id = $2)`, tx.user, car)
	return len(deleted), err
}

func (t Table[T]) deleteWhere(ctx context.Context, tx Tx, condition string, args ...any) ([]T, error) {
	statement := `DELETE FROM ` + t.name + ` WHERE ` + condition + ` RETURNING ` + t.columns
	deleted, err := all(ctx, tx.Reader, t.fields, statement, args...)
	for _, record := range deleted {
		tx.note(record, nil)
	}
	return deleted, err
}

// The first column that insert writes. Without column 0, the database chooses the ids.
const (
	ownIDs = 0
	newIDs = 1
)

func (t Table[T]) insert(ctx context.Context, tx Tx, records []T, firstColumn int) (ids []models.ID, err error) {
	statement, size := "", 0
	for part := range slices.Chunk(records, tx.store.engine.rowsPerInsert()) {
		if len(part) != size { // all parts but the last share one statement
			statement, size = t.insertStatement(len(part), firstColumn), len(part)
		}
		args := []any{tx.user}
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
func (t Table[T]) insertStatement(rowCount, firstColumn int) string {
	columns := strings.Split(t.columns, ", ")[firstColumn:]
	rows := make([]string, rowCount)
	for i := range rows {
		rows[i] = `($1, ` + placeholders(2+i*len(columns), len(columns)) + `)`
	}
	return `INSERT INTO ` + t.name + ` (user_id, ` + strings.Join(columns, ", ") + `) VALUES ` +
		strings.Join(rows, ", ") + ` RETURNING id`
}

// placeholders returns "$2, $3, $4" for 2 and 3.
func placeholders(first, count int) string {
	names := make([]string, count)
	for i := range names {
		names[i] = "$" + strconv.Itoa(first+i)
	}
	return strings.Join(names, ", ")
}

func (t Table[T]) setID(record *T, id models.ID) { *t.fields(record)[0].(*models.ID) = id }

// values returns the arguments for a record's columns, in the few types that every driver takes.
func (t Table[T]) values(record *T) []any {
	values := t.fields(record)
	for i, field := range values {
		values[i], _ = driver.DefaultParameterConverter.ConvertValue(field) // fields are numbers, texts and plain structs
	}
	return values
}
