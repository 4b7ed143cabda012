package store

import (
	"cmp"
	"context"
	"strings"

	"qauto-mcp/internal/models"
)

// Cars is the table of cars. To delete one, use Tx.DeleteCar.
var Cars = register(Table[models.KeptCar]{
	columns: `id, brand_id, model_id, brand, model, logo, initial_mileage, entered_mileage, mileage, ` +
		`created_at, updated_mileage_at, details`,
	fields: func(c *models.KeptCar) []any {
		return []any{
			&c.ID, &c.CarBrandID, &c.CarModelID, &c.Brand, &c.Model, &c.Logo, &c.InitialMileage, &c.EnteredMileage,
			&c.Mileage, &c.CarCreatedAt, &c.UpdatedMileageAt, asJSON(&c.CarDetails),
		}
	},
	following: func(c *models.KeptCar) []any {
		return []any{&c.Mileage, &c.UpdatedMileageAt, &c.InitialMileage, &c.CarCreatedAt}
	},
})

// Cars returns the account's cars, the last added first.
func (g Garage) Cars(ctx context.Context) ([]models.KeptCar, error) {
	return Cars.where(ctx, g, `user_id = $1 ORDER BY id DESC`, g.user)
}

// HighestReading returns the highest reading among a car's records up to a day, or up to any day. It is 0 for none.
func (g Garage) HighestReading(ctx context.Context, car models.ID, upTo models.Date) (models.Mileage, error) {
	var readings []string
	for _, kind := range models.Kinds {
		if _, reading := tables[kind].queries(); reading != "" {
			readings = append(readings, `SELECT (`+reading+`) AS mileage`)
		}
	}
	query := `SELECT COALESCE(MAX(mileage), 0) FROM (` + strings.Join(readings, ` UNION ALL `) + `) readings`
	return one(ctx, g.Reader, column[models.Mileage], query, car, cmp.Or(upTo, lastDay))
}

// CountRecords counts the account's cars and their records.
func (g Garage) CountRecords(ctx context.Context) (counts models.Counts, err error) {
	counts = models.Counts{}
	for _, kind := range append([]models.Kind{models.CarKind}, models.Kinds...) {
		query, _ := tables[kind].queries()
		if counts[kind], err = one(ctx, g.Reader, column[int], query, g.user); err != nil {
			return nil, err
		}
	}
	return counts, nil
}

// DeleteCar deletes one of the account's cars with all its records, or returns NotFound.
func (tx Tx) DeleteCar(ctx context.Context, id models.ID) error {
	if _, err := tx.deleteRecordsOf(ctx, id); err != nil {
		return err
	}
	_, err := Cars.Delete(ctx, tx, id)
	return err
}

// deleteRecordsOf does what the database would do by itself, because undo must know what the records were.
func (tx Tx) deleteRecordsOf(ctx context.Context, car models.ID) (total int, err error) {
	for _, kind := range models.Kinds {
		deleted, err := tables[kind].deleteOfCar(ctx, tx, car)
		if err != nil {
			return 0, err
		}
		total += deleted
	}
	_, err = Rows.deleteOfCar(ctx, tx.Following(), car)
	return total, err
}
