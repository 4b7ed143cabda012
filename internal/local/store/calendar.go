package store

import (
	"context"

	"qauto-mcp/internal/models"
)

// SetCalendar stores the hash of the account's calendar secret, in the place of any earlier one.
func (tx Tx) SetCalendar(ctx context.Context, secret string) error {
	return tx.exec(ctx, `INSERT INTO calendars (user_id, secret_hash) VALUES ($1, $2)
		ON CONFLICT (user_id) DO UPDATE SET secret_hash = excluded.secret_hash`, tx.user, hashSecret(secret))
}

// EndCalendar ends the account's calendar secret, if it has one.
func (tx Tx) EndCalendar(ctx context.Context) error {
	return tx.exec(ctx, `DELETE FROM calendars WHERE user_id = $1`, tx.user)
}

// CalendarUser returns the account that has a calendar secret and the garage that it uses now, or ErrNotFound.
func (r Reader) CalendarUser(ctx context.Context, secret string) (Access, error) {
	return one(ctx, r, accessFields,
		`SELECT user_id, `+ownerOf("calendars.user_id")+` FROM calendars WHERE secret_hash = $1`, hashSecret(secret))
}

// LatestMoments returns the day and reading of a car's newest records: at most limit of each kind.
func (g Garage) LatestMoments(ctx context.Context, car models.ID, limit int) ([]models.Moment, error) {
	queries := []string{`SELECT reported_at, mileage FROM expenses WHERE car_id = $1` + newestFirst}
	for _, kind := range models.DatedKinds {
		queries = append(queries, tables[kind].newestMoments())
	}
	var moments []models.Moment
	for _, query := range queries {
		fields := func(m *models.Moment) []any { return []any{&m.Date, &m.Mileage} }
		found, err := all(ctx, g.Reader, fields, query+` LIMIT $2`, car, limit)
		if err != nil {
			return nil, err
		}
		moments = append(moments, found...)
	}
	return moments, nil
}
