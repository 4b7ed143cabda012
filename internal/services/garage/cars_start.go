package garage

import (
	"context"
	"fmt"
	"net/http"
	"strings"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/qauto"
)

// tooOldFor reports whether a reading lies before the start of a car's log, on a backend that cannot move that start.
func tooOldFor(api *qauto.Client, car models.Car, reading models.Mileage) bool {
	return reading <= car.InitialMileage && !api.Supports(models.OlderFills)
}

// startingBefore returns the car with its log starting before a fill, as QAuto demands, and what that changes in words.
func startingBefore(car models.Car, fill models.Expense) (wanted models.Car, change string) {
	var changes []string
	wanted = car
	if created := car.CarCreatedAt.Date(); fill.ReportedAt < created {
		wanted.CarCreatedAt = models.TimestampOf(fill.ReportedAt.Time())
		changes = append(changes, fmt.Sprintf("creation date back from %s to %s", created, fill.ReportedAt))
	}
	if fill.Mileage <= car.InitialMileage {
		wanted.InitialMileage = fill.Mileage - 1
		changes = append(changes, fmt.Sprintf("initial mileage down from %d to %d", car.InitialMileage, wanted.InitialMileage))
	}
	return wanted, strings.Join(changes, " and its ")
}

// moveStartBefore moves the start of a car's log before a fill if need be, and says so in a sentence.
func moveStartBefore(ctx context.Context, api *qauto.Client, car models.Car, fill models.Expense) (note string, err error) {
	if tooOldFor(api, car, fill.Mileage) {
		return "", models.Errorf(models.Refused, "%s starts at %d, and this QAuto can neither store a fill at or below that nor lower it. Nothing was changed. "+
			"Add the car again with add_car at a mileage below %d, and log its fills there. The local garage has no such limit.", car.Name(), car.InitialMileage, fill.Mileage)
	}
	wanted, change := startingBefore(car, fill)
	if change == "" {
		return "", nil
	}
	if _, err := changeCar(ctx, api, car, wanted); err != nil {
		failure := *models.AsError(err)
		if failure.StatusCode == http.StatusBadRequest { // another process may have changed the car since it was read
			if present, err := api.Car(ctx, car.ID); err == nil && present != car {
				return moveStartBefore(ctx, api, present, fill)
			}
		}
		if failure.Code == models.OutcomeUnknown { // of the car's change; the fill was never sent
			failure.Code = models.Unavailable
		}
		return "", models.Explain(&failure, "That was the step of moving the car's %s, so no fill was written. A fill from %s on, above %d, needs no such step.",
			change, car.CarCreatedAt.Date(), car.InitialMileage)
	}
	return "Moved the car's " + change + ".", nil
}
