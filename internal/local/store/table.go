package store

import (
	"cmp"
	"context"
	"fmt"

	"qauto-mcp/internal/models"
)

// Table says how one kind of record is kept. Every write goes through its methods, so undo learns of each.
type Table[T models.Record] struct {
	// columns start with the id. fields says where in a record each of them goes.
	columns string
	fields  func(*T) []any
	// day is the column with the date of a models.Dated record.
	day string
	// tally is the column of cars in which triggers count these records, if there is one.
	tally string
	// reading selects the highest reading of the car $1 up to the day $2. A kind without readings has none.
	reading string
	// following are the fields that follow from other records. A later change to them does not hinder an undo.
	following func(*T) []any
	// index keeps another table in step with the records that were written. replaced is false for new ones.
	index func(ctx context.Context, tx Tx, records []T, replaced bool) error

	// register sets these: the column with the account's id, and the query for how many records the account $1 has.
	name, owner, count string
}

// anyTable is a Table of any kind.
type anyTable interface {
	queries() (count, reading string)
	newestMoments() string
	lastID(ctx context.Context, r Reader) (models.ID, error)
	deleteOfCar(ctx context.Context, tx Tx, car models.ID) (deleted int, err error)
	decodeEdits(text []byte) ([]models.Edit, error)
	undo(ctx context.Context, tx Tx, edits []models.Edit) error
}

// tables has an entry for each call of register. It is complete before main starts.
var tables = map[models.Kind]anyTable{}

// register is all that undo, counting, deleting a car and a car's mileage need to know of a kind of record.
func register[T models.Record](t Table[T]) Table[T] {
	kind := models.KindOf[T]()
	t.name, t.owner = cmp.Or(t.name, kind.Collection()), cmp.Or(t.owner, "user_id")
	if t.day != "" {
		t.reading = t.highestReading()
	}
	t.count = `SELECT COUNT(*) FROM ` + t.name + ` WHERE ` + t.owner + ` = $1`
	if t.tally != "" {
		t.count = t.tallyOf(`user_id = $1`)
	}
	if t.index == nil {
		t.index = func(context.Context, Tx, []T, bool) error { return nil }
	}
	tables[kind] = t
	return t
}

func (t Table[T]) queries() (count, reading string) { return t.count, t.reading }

// lastID is the highest id of any account's record. Ids only rise, so a higher one is that of a later record.
func (t Table[T]) lastID(ctx context.Context, r Reader) (models.ID, error) {
	return one(ctx, r, column[models.ID], `SELECT COALESCE(MAX(id), 0) FROM `+t.name)
}

// Get returns one of the account's records, or NotFound.
func (t Table[T]) Get(ctx context.Context, g Garage, id models.ID) (T, error) {
	record, found, err := first(t.where(ctx, g, t.owner+` = $1 AND id = $2`, g.user, id))
	if err == nil && !found {
		err = NotFound{models.KindOf[T]()}
	}
	return record, err
}

// ofOneCarOrAll chooses the records of one of an account's cars, or of all of them for the car 0.
const ofOneCarOrAll = `user_id = $1 AND CAST($2 AS bigint) IN (car_id, 0)`

// OfCar returns the records of one of the account's cars, or of all of them for the car 0, in the order of their ids.
func (t Table[T]) OfCar(ctx context.Context, g Garage, car models.ID) ([]T, error) {
	return t.where(ctx, g, ofOneCarOrAll+` ORDER BY id`, g.user, car)
}

// Page returns a part of what OfCar returns, and the total.
func (t Table[T]) Page(ctx context.Context, g Garage, car models.ID, page models.Page) ([]T, int, error) {
	count := `SELECT COUNT(*) FROM ` + t.name + ` WHERE ` + ofOneCarOrAll
	return t.page(ctx, g, page, count, ofOneCarOrAll+` ORDER BY id`, g.user, car)
}

// where returns the records that a condition chooses.
func (t Table[T]) where(ctx context.Context, g Garage, condition string, args ...any) ([]T, error) {
	return all(ctx, g.Reader, t.fields, `SELECT `+t.columns+` FROM `+t.name+` WHERE `+condition, args...)
}

// page returns a part of the records that a condition chooses, and their total, which the query count gives.
// It reads both in one statement, so that they agree while another process is writing.
func (t Table[T]) page(
	ctx context.Context, g Garage, page models.Page, count, condition string, args ...any,
) (records []T, total int, err error) {
	query := fmt.Sprintf(`SELECT %s, (%s) FROM %s WHERE %s LIMIT $%d OFFSET $%d`,
		t.columns, count, t.name, condition, len(args)+1, len(args)+2)
	withTotal := func(record *T) []any { return append(t.fields(record), &total) }
	records, err = all(ctx, g.Reader, withTotal, query, append(args, page.Limit, page.Offset)...)
	if err == nil && len(records) == 0 && page.Offset > 0 { // past the end there is no row to carry the total
		total, err = one(ctx, g.Reader, column[int], count, args...)
	}
	return records, total, err
}
