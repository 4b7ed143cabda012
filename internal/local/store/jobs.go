package store

import (
	"context"
	"slices"
	"strings"

	"qauto-mcp/internal/models"
)

// The table cost_jobs has a row for each key of each cost. The rows go with their cost, by a foreign key.

// LatestCostOf returns a car's latest cost that settles the reminder of a title, or the zero Cost.
func (g Garage) LatestCostOf(ctx context.Context, car models.ID, title string) (models.Cost, error) {
	const latest = `SELECT cost_id FROM cost_jobs WHERE car_id = $1 AND job = $2 ` +
		`ORDER BY paid_on DESC, cost_id DESC LIMIT 1`
	cost, _, err := first(Costs.where(ctx, g, `id = (`+latest+`)`, car, models.JobKey(title)))
	return cost, err
}

// DaysOfCosts returns the days of all such costs from a day on, oldest first.
func (g Garage) DaysOfCosts(ctx context.Context, car models.ID, title string, from models.Date) ([]models.Date, error) {
	const query = `SELECT paid_on FROM cost_jobs WHERE car_id = $1 AND job = $2 AND paid_on >= $3 ORDER BY paid_on`
	return all(ctx, g.Reader, column[models.Date], query, car, models.JobKey(title), from)
}

func indexJobs(ctx context.Context, tx Tx, costs []models.Cost, replaced bool) error {
	if replaced {
		for _, cost := range costs {
			if err := tx.exec(ctx, `DELETE FROM cost_jobs WHERE cost_id = $1`, cost.ID); err != nil {
				return err
			}
		}
	}
	return insertJobs(costs, tx, func(statement string, args []any) error { return tx.exec(ctx, statement, args...) })
}

func insertJobs(costs []models.Cost, tx Tx, exec func(statement string, args []any) error) error {
	const columns = 4
	var values []any
	for _, cost := range costs {
		for _, key := range cost.JobKeys() {
			values = append(values, int64(cost.ID), int64(cost.CarID), string(cost.Date), key)
		}
	}
	for args := range slices.Chunk(values, columns*tx.store.engine.rowsPerInsert()) {
		rows := make([]string, len(args)/columns)
		for i := range rows {
			rows[i] = `(` + placeholders(1+i*columns, columns) + `)`
		}
		statement := `INSERT INTO cost_jobs (cost_id, car_id, paid_on, job) VALUES ` + strings.Join(rows, ", ")
		if err := exec(statement, args); err != nil {
			return err
		}
	}
	return nil
}

// jobsVersion is the format that brought cost_jobs.
const jobsVersion = 3

// indexOlderJobs gives the costs of an older format their rows. It prepares no statement, because that is done on
// another connection, which does not see the new tables yet.
func indexOlderJobs(ctx context.Context, tx Tx) error {
	rows, err := tx.tx.QueryContext(ctx, `SELECT id, car_id, paid_on, category, title FROM costs`)
	if err != nil {
		return err
	}
	defer rows.Close()
	var costs []models.Cost
	for rows.Next() {
		var cost models.Cost
		if err := rows.Scan(&cost.ID, &cost.CarID, &cost.Date, &cost.Category, &cost.Title); err != nil {
			return err
		}
		costs = append(costs, cost)
	}
	if err := rows.Err(); err != nil {
		return err
	}
	return insertJobs(costs, tx, func(statement string, args []any) error {
		_, err := tx.tx.ExecContext(ctx, statement, args...)
		return err
	})
}
