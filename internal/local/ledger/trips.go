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

// addTrips is for a batch. It keeps equal trips, such as there and back, since a file lists each once.
func (w write) addTrips(ctx context.Context, car models.Car, trips []models.Trip) error {
	for i, sent := range trips {
		trip, err := logbook.Measured(sent)
		if err != nil {
			return err
		}
		if err := w.rules().CheckTrip(car, models.Trip{}, trip, nil); err != nil {
			return err
		}
		trip.CarID = car.ID
		trips[i] = trip
	}
	return store.Trips.AddAll(ctx, w.Tx, trips)
}
