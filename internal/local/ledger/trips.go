package ledger

import (
	"context"

	"qauto-mcp/internal/local/store"
	"qauto-mcp/internal/logbook"
	"qauto-mcp/internal/models"
)

// Trips are the drives, and the bare readings of the odometer.
var Trips = Records[models.Trip]{table: store.Trips, admit: admitTrip}

func admitTrip(ctx context.Context, w write, car *models.KeptCar, old, trip models.Trip) (models.Trip, error) {
	trip, err := logbook.Measured(trip)
	if err != nil {
		return trip, err
	}
	others, err := store.Trips.On(ctx, w.Garage, car.ID, trip.Date)
	if err != nil {
		return trip, err
	}
	return trip, w.rules().CheckTrip(car.Car, old, trip, others)
}
