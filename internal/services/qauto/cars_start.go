package qauto

import (
	"context"
	"fmt"
	"net/http"

	"qauto-mcp/internal/models"
)

// CanLowerStart reports whether the backend can lower the reading at which a car's log starts.
func (c *Client) CanLowerStart() bool { return c.supports(models.OlderFills) }

// TooOldFor reports whether a reading lies before the start of a car's log, on a backend that cannot move that start.
func (c *Client) TooOldFor(car models.Car, reading models.Mileage) bool {
	return reading <= car.InitialMileage && !c.CanLowerStart()
}

// FixedStart is the reading at which a car's log starts, on a backend that cannot move that start. On any other it is 0.
func (c *Client) FixedStart(car models.Car) models.Mileage {
	if c.CanLowerStart() {
		return 0
	}
	return car.InitialMileage
}

// MoveStartBefore moves the start of a car's log before an expense, and reports whether that took a write.
// The logbook needs none: it moves the start when it stores the expense.
func (c *Client) MoveStartBefore(ctx context.Context, car models.Car, expense models.Expense) (moved bool, err error) {
	if c.TooOldFor(car, expense.Mileage) {
		err := models.Errorf(models.Refused, "%s starts at %d, and this QAuto can neither store a fill at or below that nor lower it. "+
			"Nothing was changed. The local garage has no such limit.", car.Name(), car.InitialMileage)
		return false, models.Advise(err, "add_car", fmt.Sprintf("Here, add the car again with add_car at a mileage below %d, and log its fills there.", expense.Mileage))
	}
	if c.HasLogbook() || car.StartingBefore(expense) == car {
		return false, nil
	}
	if _, err := c.UpdateCar(ctx, car, car.StartingBefore(expense)); err != nil {
		failure := *models.AsError(err)
		if failure.StatusCode == http.StatusBadRequest { // another process may have changed the car since it was read
			if present, err := c.Car(ctx, car.ID); err == nil && present != car {
				return c.MoveStartBefore(ctx, present, expense)
			}
		}
		if failure.Code == models.OutcomeUnknown { // only the car's change is in doubt: the expense was never sent
			failure.Code = models.Unavailable
		}
		return false, models.Explain(&failure, "That was the step of starting the car's log earlier, so no fill was written. A fill from %s on, above %d, needs no such step.",
			car.CarCreatedAt.Date(), car.InitialMileage)
	}
	return true, nil
}
