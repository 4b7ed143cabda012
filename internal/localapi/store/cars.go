package store

import (
	"context"

	"qauto-mcp/internal/models"
)

// Car is a car as it is stored.
type Car struct {
	models.Car
	// EnteredMileage is the last reading given for the car itself. Its Mileage falls back to this when an expense is deleted.
	EnteredMileage models.Mileage `json:"-"`
}

const carColumns = `id, brand_id, model_id, brand, model, logo, initial_mileage, entered_mileage, mileage, created_at, updated_mileage_at`

func carFields(c *Car) []any {
	return []any{&c.ID, &c.CarBrandID, &c.CarModelID, &c.Brand, &c.Model, &c.Logo,
		&c.InitialMileage, &c.EnteredMileage, &c.Mileage, &c.CarCreatedAt, &c.UpdatedMileageAt}
}

// Cars returns an account's cars, the last added first.
func (r Reader) Cars(ctx context.Context, user models.ID) ([]Car, error) {
	return all(ctx, r, carFields, `SELECT `+carColumns+` FROM cars WHERE user_id = $1 ORDER BY id DESC`, user)
}

// Car returns one of an account's cars, or ErrNotFound.
func (r Reader) Car(ctx context.Context, user, id models.ID) (Car, error) {
	return one(ctx, r, carFields, `SELECT `+carColumns+` FROM cars WHERE user_id = $1 AND id = $2`, user, id)
}

// AddCar stores a new car and returns its id.
func (tx Tx) AddCar(ctx context.Context, user models.ID, c Car) (models.ID, error) {
	return one(ctx, tx.Reader, column[models.ID], `INSERT INTO cars (user_id, brand_id, model_id, brand, model, logo,
		initial_mileage, entered_mileage, mileage, created_at, updated_mileage_at)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11) RETURNING id`, carValues(user, c)...)
}

// SaveCar replaces the fields of one of an account's cars.
func (tx Tx) SaveCar(ctx context.Context, user models.ID, c Car) error {
	return tx.exec(ctx, `UPDATE cars SET brand_id = $2, model_id = $3, brand = $4, model = $5, logo = $6,
		initial_mileage = $7, entered_mileage = $8, mileage = $9, created_at = $10, updated_mileage_at = $11
		WHERE user_id = $1 AND id = $12`, append(carValues(user, c), c.ID)...)
}

// DeleteCar deletes one of an account's cars with its expenses.
func (tx Tx) DeleteCar(ctx context.Context, user, id models.ID) error {
	return tx.exec(ctx, `DELETE FROM cars WHERE user_id = $1 AND id = $2`, user, id)
}

func carValues(user models.ID, c Car) []any {
	return []any{user, c.CarBrandID, c.CarModelID, c.Brand, c.Model, c.Logo,
		c.InitialMileage, c.EnteredMileage, c.Mileage, c.CarCreatedAt, c.UpdatedMileageAt}
}
