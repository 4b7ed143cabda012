package store

import (
	"cmp"
	"context"

	"qauto-mcp/internal/models"
)

// Car is a car as it is stored.
type Car struct {
	models.Car
	// EnteredMileage is the last reading given for the car itself. Its Mileage falls back to this when a record is deleted.
	EnteredMileage models.Mileage `json:"enteredMileage"`
}

var cars = table[Car]{
	name: "cars", owner: "user_id",
	columns: `id, brand_id, model_id, brand, model, logo, initial_mileage, entered_mileage, mileage, created_at, updated_mileage_at, details`,
	fields: func(c *Car) []any {
		return []any{&c.ID, &c.CarBrandID, &c.CarModelID, &c.Brand, &c.Model, &c.Logo,
			&c.InitialMileage, &c.EnteredMileage, &c.Mileage, &c.CarCreatedAt, &c.UpdatedMileageAt, asJSON(&c.CarDetails)}
	},
	edits: func(e *Edits) *[]Edit[Car] { return &e.Cars },
}

// Cars returns an account's cars, the last added first.
func (r Reader) Cars(ctx context.Context, user models.ID) ([]Car, error) {
	return cars.where(ctx, r, `user_id = $1 ORDER BY id DESC`, user)
}

// Car returns one of an account's cars, or ErrNotFound.
func (r Reader) Car(ctx context.Context, user, id models.ID) (Car, error) {
	return cars.get(ctx, r, user, id)
}

// HighestReading returns the highest reading among a car's expenses and costs up to a day, or up to any day. It is 0 if there is none.
func (r Reader) HighestReading(ctx context.Context, car models.ID, upTo models.Date) (models.Mileage, error) {
	return one(ctx, r, column[models.Mileage], `SELECT COALESCE(MAX(mileage), 0) FROM (
		SELECT * FROM (SELECT mileage FROM expenses WHERE car_id = $1 AND reported_at <= $2 AND mileage > 0`+newestFirst+` LIMIT 1) expense
		UNION ALL SELECT MAX(mileage) FROM costs WHERE car_id = $1 AND paid_on <= $2) readings`, car, cmp.Or(upTo, lastDay))
}

// AddCar stores a new car and returns its id.
func (tx Tx) AddCar(ctx context.Context, user models.ID, c Car) (models.ID, error) {
	return cars.add(ctx, tx, user, c)
}

// SaveCar replaces the fields of one of an account's cars.
func (tx Tx) SaveCar(ctx context.Context, user models.ID, c Car) error {
	return cars.save(ctx, tx, user, c)
}

// DeleteCar deletes one of an account's cars with all its records.
func (tx Tx) DeleteCar(ctx context.Context, user, id models.ID) error {
	const ofCar = `car_id = (SELECT id FROM cars WHERE user_id = $1 AND id = $2)`
	// The database would delete them by itself, but undo must know what they were.
	for _, deleteWhere := range []func(context.Context, Tx, string, ...any) error{expenses.deleteWhere, costs.deleteWhere, reminders.deleteWhere} {
		if err := deleteWhere(ctx, tx, ofCar, user, id); err != nil {
			return err
		}
	}
	return cars.delete(ctx, tx, user, id)
}
