package qa

import (
	"context"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/qauto"
	"qauto-mcp/internal/services/session"
	"qauto-mcp/internal/words"
)

// Cleared is what clearing a garage removes.
type Cleared struct {
	Cars      []models.Car `json:"cars" jsonschema:"The cars."`
	Expenses  int          `json:"expenses" jsonschema:"Number of their fills."`
	Costs     int          `json:"costs,omitempty" jsonschema:"Number of their costs."`
	Reminders int          `json:"reminders,omitempty" jsonschema:"Number of their reminders."`
}

// Describe reads "2 cars with 30 fills and 4 costs".
func (c Cleared) Describe() string {
	return words.Count(len(c.Cars), "car") + " with " + models.Counts{
		models.FillKind: c.Expenses, models.CostKind: c.Costs, models.ReminderKind: c.Reminders,
	}.String()
}

// Clear returns everything in the caller's garage and, with apply, deletes it.
func (q *QA) Clear(ctx context.Context, caller models.Caller, apply bool) (Cleared, error) {
	cleared := Cleared{Cars: []models.Car{}} // it is outside the use case, which may run again after some cars are gone
	return session.Change(ctx, q.sessions, caller, func(api *qauto.Client) (Cleared, error) {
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
			cleared.Cars = append(cleared.Cars, car)
			cleared.Expenses += records[models.FillKind]
			cleared.Costs += records[models.CostKind]
			cleared.Reminders += records[models.ReminderKind]
		}
		return cleared, nil
	})
}
