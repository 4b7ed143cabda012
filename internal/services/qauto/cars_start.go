package qauto

import (
	"context"
	"fmt"
	"net/http"
	"strings"

	"qauto-mcp/internal/models"
)

// TooOldFor reports whether a reading lies before the start of a car's log, on a backend that cannot move that start.
func (c *Client) TooOldFor(car models.Car, reading models.Mileage) bool {
	return reading <= car.InitialMileage && !c.Supports(models.OlderFills)
}

// DescribeMove says how the start of a car's log must move to come before an expense. It is empty if it need not.
func DescribeMove(car models.Car, expense models.Expense) string {
	var changes []string
	wanted := car.StartingBefore(expense)
	if wanted.CarCreatedAt != car.CarCreatedAt {
		changes = append(changes, fmt.Sprintf("creation date back from %s to %s", car.CarCreatedAt.Date(), expense.ReportedAt))
	}
	if wanted.InitialMileage != car.InitialMileage {
		changes = append(changes, fmt.Sprintf("initial mileage down from %d to %d", car.InitialMileage, wanted.InitialMileage))
	}
	return strings.Join(changes, " and its ")
}

// MoveStartBefore moves the start of a car's log before an expense if that is needed, and says so in a sentence.
func (c *Client) MoveStartBefore(ctx context.Context, car models.Car, expense models.Expense) (note string, err error) {
	if c.TooOldFor(car, expense.Mileage) {
		err := models.Errorf(models.Refused, "%s starts at %d, and this QAuto can neither store a fill at or below that nor lower it. "+
			"Nothing was changed. The local garage has no such limit.", car.Name(), car.InitialMileage)
		return "", models.Advise(err, fmt.Sprintf("Here, add the car again with add_car at a mileage below %d, and log its fills there.", expense.Mileage))
	}
	change := DescribeMove(car, expense)
	if change == "" {
		return "", nil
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
		return "", models.Explain(&failure, "That was the step of moving the car's %s, so no fill was written. A fill from %s on, above %d, needs no such step.",
			change, car.CarCreatedAt.Date(), car.InitialMileage)
	}
	return "Moved the car's " + change + ".", nil
}
