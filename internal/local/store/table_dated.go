package store

import (
	"cmp"
	"context"
	"fmt"

	"qauto-mcp/internal/models"
)

// The queries of a Table that has a day.

// On returns a car's records of one day.
func (t Table[T]) On(ctx context.Context, g Garage, car models.ID, day models.Date) ([]T, error) {
	return t.where(ctx, g, `car_id = $1 AND `+t.day+` = $2 ORDER BY id`, car, day)
}

// Newest returns a page of the records of some dates, newest first, and how many match. car is 0 for all cars.
func (t Table[T]) Newest(
	ctx context.Context, g Garage, car models.ID, dates models.DateRange, page models.Page,
) ([]T, int, error) {
	return t.newestWith(ctx, g, car, dates, page, "", nil)
}

// newestWith is Newest for the records that have a value in one more column, if that is named.
func (t Table[T]) newestWith(
	ctx context.Context, g Garage, car models.ID, dates models.DateRange, page models.Page, column string, value any,
) ([]T, int, error) {
	ofCars, where, args := `user_id = $1`, `user_id = $1`, []any{g.user}
	if car != 0 {
		ofCars, args = `user_id = $1 AND id = $2`, append(args, car)
		where = `car_id = (SELECT id FROM cars WHERE ` + ofCars + `)`
	}
	if column != "" {
		where += fmt.Sprintf(` AND %s = $%d`, column, len(args)+1)
		args = append(args, value)
	}
	count := t.tallyOf(ofCars)
	if t.tally == "" || column != "" || dates != (models.DateRange{}) {
		where += fmt.Sprintf(` AND %s BETWEEN $%d AND $%d`, t.day, len(args)+1, len(args)+2)
		args = append(args, dates.From, cmp.Or(dates.To, lastDay))
		count = `SELECT COUNT(*) FROM ` + t.name + ` WHERE ` + where
	}
	return t.page(ctx, g, page, count, where+` ORDER BY `+t.day+` DESC, id DESC`, args...)
}

func (t Table[T]) tallyOf(cars string) string {
	return `SELECT COALESCE(SUM(` + t.tally + `), 0) FROM cars WHERE ` + cars
}

// highestReading has the || so that the database goes down the readings, and not through all the days.
func (t Table[T]) highestReading() string {
	return `SELECT mileage FROM ` + t.name + ` WHERE car_id = $1 AND mileage > 0 AND ` + t.day + ` || '' <= $2 ` +
		`ORDER BY mileage DESC LIMIT 1`
}

// newestMoments selects the day and the reading of the records of the car $1.
func (t Table[T]) newestMoments() string {
	return `SELECT ` + t.day + `, mileage FROM ` + t.name + ` WHERE car_id = $1 ORDER BY ` + t.day + ` DESC, id DESC`
}
