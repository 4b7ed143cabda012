package qa

import (
	"context"

	"qauto-mcp/internal/logbook"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/garage"
	"qauto-mcp/internal/services/qauto"
	"qauto-mcp/internal/services/session"
	"qauto-mcp/internal/words"
)

// Cleared is what clearing a garage removes.
type Cleared struct {
	Cars    []models.Car  `json:"cars" jsonschema:"The cars."`
	Records models.Counts `json:"records" jsonschema:"Number of their records, by kind."`
	// These repeat three of Records, under the names that programs have come to read.
	Expenses  int `json:"expenses" jsonschema:"Number of their fills."`
	Costs     int `json:"costs,omitempty" jsonschema:"Number of their costs."`
	Reminders int `json:"reminders,omitempty" jsonschema:"Number of their reminders."`
}

// Describe reads "2 cars with 30 fills and 4 costs".
func (c Cleared) Describe() string {
	return words.Count(len(c.Cars), "car") + " with " + c.Records.String()
}

func (c *Cleared) add(car models.Car, records models.Counts) {
	c.Cars = append(c.Cars, car)
	for kind, count := range records {
		c.Records[kind] += count
	}
	c.Expenses, c.Costs, c.Reminders = c.Records[models.FillKind], c.Records[models.CostKind], c.Records[models.ReminderKind]
}

// Clear returns everything in the caller's garage and, with apply, deletes it.
func (q *QA) Clear(ctx context.Context, caller models.Caller, apply bool) (Cleared, error) {
	// This is outside the use case, which may run again after some cars are gone.
	cleared := Cleared{Cars: []models.Car{}, Records: models.Counts{}}
	return session.Change(ctx, q.sessions, caller, func(api *qauto.Client) (Cleared, error) {
		if err := garage.CheckOwner(ctx, api, logbook.DeleteCars); err != nil {
			return cleared, err
		}
		cars, err := api.Cars(ctx)
		if err != nil {
			return cleared, err
		}
		total := len(cleared.Cars) + len(cars)
		for _, car := range cars {
			records, err := api.CountRecords(ctx, car)
			if err == nil && apply {
				err = api.DeleteCar(ctx, car.ID)
			}
			if err != nil && apply {
				err = models.Explain(err, "%d of %d cars were deleted before that.", len(cleared.Cars), total)
			}
			if err != nil {
				return cleared, err
			}
			cleared.add(car, records)
		}
		return cleared, nil
	})
}
