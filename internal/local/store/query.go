package store

import (
	"context"
	"database/sql"
)

// Reader has the queries that change nothing. Both a Store and a Tx have them.
type Reader struct {
	store *Store
	tx    *sql.Tx // nil outside a transaction
}

// all runs a query and returns its rows. fields says where in a record each column goes.
func all[T any](ctx context.Context, r Reader, fields func(*T) []any, query string, args ...any) ([]T, error) {
	if r.tx != nil {
		return scan(ctx, r, fields, query, args) // a transaction is retried as a whole
	}
	var records []T
	err := r.store.retry(ctx, func() (err error) {
		ctx, cancel := r.store.engine.statementContext(ctx)
		defer cancel()
		records, err = scan(ctx, r, fields, query, args)
		return err
	})
	return records, err
}

// one returns the only row of a query, or ErrNotFound.
func one[T any](ctx context.Context, r Reader, fields func(*T) []any, query string, args ...any) (T, error) {
	record, found, err := first(all(ctx, r, fields, query, args...))
	if err == nil && !found {
		err = ErrNotFound
	}
	return record, err
}

// first wraps a call that returns a list, for a caller that needs only its first record.
func first[T any](records []T, err error) (record T, found bool, _ error) {
	if err != nil || len(records) == 0 {
		return record, false, err
	}
	return records[0], true, nil
}

// exec runs a statement that returns no rows.
func (tx Tx) exec(ctx context.Context, statement string, args ...any) error {
	_, err := all(ctx, tx.Reader, column[any], statement, args...)
	return err
}

// column is the fields argument for a query that selects one value.
func column[T any](value *T) []any { return []any{value} }

func scan[T any](ctx context.Context, r Reader, fields func(*T) []any, query string, args []any) ([]T, error) {
	rows, err := r.store.engine.query(ctx, r.tx, query, args)
	if err != nil {
		return nil, err
	}
	defer rows.Close()

	var record T
	records, targets := []T{}, fields(&record)
	for rows.Next() {
		if err := rows.Scan(targets...); err != nil {
			// Either the read was cut short, or a column holds what this package never writes.
			if rows.Err() != nil {
				return nil, rows.Err()
			}
			return nil, withCause(errDamaged, err)
		}
		records = append(records, record)
	}
	return records, rows.Err()
}
