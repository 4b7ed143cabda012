package qauto

import (
	"context"
	"net/http"

	"qauto-mcp/internal/models"
)

// MoveStartBefore moves the start of a car's log before an expense, and reports whether that took a write.
// The logbook needs none: it moves the start when it stores the expense.
func (c *Client) MoveStartBefore(ctx context.Context, car models.Car, expense models.Expense) (moved bool, err error) {
	wanted := car.StartingBefore(expense)
	if c.Has.Logbook || wanted == car {
		return false, nil
	}
	if _, err = c.UpdateCar(ctx, car, wanted); err == nil {
		return true, nil
	}

	failure := *models.AsError(err)
	if failure.StatusCode == http.StatusBadRequest { // another process may have changed the car since it was read
		if present, err := c.Car(ctx, car.ID); err == nil && present != car {
			return c.MoveStartBefore(ctx, present, expense)
		}
	}
	if failure.Code == models.OutcomeUnknown { // only the car's change is in doubt: the expense was never sent
		failure.Code = models.Unavailable
	}
	return false, models.Explain(&failure, "That was the step of starting the car's log earlier, so no fill was written. "+
		"A fill from %s on, above %d, needs no such step.", car.CarCreatedAt.Date(), car.InitialMileage)
}
