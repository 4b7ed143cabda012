package garage

import (
	"context"
	"fmt"
	"net/http"
	"strings"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/qauto"
)

// TooOldFor reports whether a reading lies before the start of a car's log, on a backend that cannot move that start.
func TooOldFor(api *qauto.Client, car models.Car, reading models.Mileage) bool {
	return reading <= car.InitialMileage && !api.Supports(models.OlderFills)
}

// StartingBefore returns the car with its log starting before an expense, as QAuto demands, and what that changes in words.
func StartingBefore(car models.Car, expense models.Expense) (wanted models.Car, change string) {
	var changes []string
	wanted = car
	if created := car.CarCreatedAt.Date(); expense.ReportedAt < created {
		wanted.CarCreatedAt = models.TimestampOf(expense.ReportedAt.Time())
		changes = append(changes, fmt.Sprintf("creation date back from %s to %s", created, expense.ReportedAt))
	}
	if expense.Mileage <= car.InitialMileage {
		wanted.InitialMileage = expense.Mileage - 1
		changes = append(changes, fmt.Sprintf("initial mileage down from %d to %d", car.InitialMileage, wanted.InitialMileage))
	}
	return wanted, strings.Join(changes, " and its ")
}

// MoveStartBefore moves the start of a car's log before an expense if that is needed, and says so in a sentence.
func MoveStartBefore(ctx context.Context, api *qauto.Client, car models.Car, expense models.Expense) (note string, err error) {
	if TooOldFor(api, car, expense.Mileage) {
		err := models.Errorf(models.Refused, "%s starts at %d, and this QAuto can neither store a fill at or below that nor lower it. "+
			"Nothing was changed. The local garage has no such limit.", car.Name(), car.InitialMileage)
		return "", models.Advise(err, fmt.Sprintf("Here, add the car again with add_car at a mileage below %d, and log its fills there.", expense.Mileage))
	}
	wanted, change := StartingBefore(car, expense)
	if change == "" {
		return "", nil
	}
	if _, err := api.UpdateCar(ctx, car, wanted); err != nil {
		failure := *models.AsError(err)
		if failure.StatusCode == http.StatusBadRequest { // another process may have changed the car since it was read
			if present, err := api.Car(ctx, car.ID); err == nil && present != car {
				return MoveStartBefore(ctx, api, present, expense)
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
