package ledger

import (
	"context"
	"time"

	"qauto-mcp/internal/local/store"
	"qauto-mcp/internal/logbook"
	"qauto-mcp/internal/models"
)

// ListCars returns the account's cars, the last added first.
func (b *Book) ListCars(ctx context.Context) ([]models.Car, error) {
	kept, err := b.garage.Cars(ctx)
	cars := make([]models.Car, len(kept))
	for i, car := range kept {
		cars[i] = car.Car
	}
	return cars, err
}

// Car returns one car.
func (b *Book) Car(ctx context.Context, id models.ID) (models.Car, error) {
	car, err := store.Cars.Get(ctx, b.garage, id)
	return car.Car, err
}

// CheckRoomForCar refuses one more car in a full garage.
func (b *Book) CheckRoomForCar(ctx context.Context) error { return checkRoomForCar(ctx, b.garage) }

func checkRoomForCar(ctx context.Context, garage store.Garage) error {
	cars, err := garage.Cars(ctx)
	if err != nil {
		return err
	}
	return logbook.CheckCarCount(len(cars) + 1)
}

// AddCar stores a car's name, mileage and details. Its log starts now, at that mileage.
func (b *Book) AddCar(ctx context.Context, car models.Car) (models.Car, error) {
	return change(ctx, b, func(ctx context.Context, w write) (models.Car, error) {
		added, err := w.addCar(ctx, car)
		added.CarCreatedAt, added.UpdatedMileageAt = b.repliedNow(), b.repliedNow()
		return added.Car, err
	})
}

func (w write) addCar(ctx context.Context, car models.Car) (models.KeptCar, error) {
	if err := checkRoomForCar(ctx, w.Garage); err != nil {
		return models.KeptCar{}, err
	}
	if err := w.rules().CheckDetails(models.CarDetails{}, car.CarDetails); err != nil {
		return models.KeptCar{}, err
	}
	car.InitialMileage, car.CarCreatedAt, car.UpdatedMileageAt = car.Mileage, w.storedNow(), w.storedNow()
	return store.Cars.Add(ctx, w.Tx, models.KeptCar{Car: car, EnteredMileage: car.Mileage})
}

// CarEdit is a change to a car. What is nil stays as it is.
type CarEdit struct {
	// Name has only a brand and a model.
	Name                    *models.Car
	Details                 *models.CarDetails
	Mileage, InitialMileage *models.Mileage
	CreatedAt               *time.Time
}

// UpdateCar changes a car.
func (b *Book) UpdateCar(ctx context.Context, id models.ID, edit CarEdit) (models.Car, error) {
	return change(ctx, b, func(ctx context.Context, w write) (models.Car, error) {
		old, err := store.Cars.Get(ctx, w.Garage, id)
		if err != nil {
			return old.Car, err
		}
		car, err := w.edited(ctx, old, edit)
		if err != nil {
			return car.Car, err
		}
		if _, err = store.Cars.Save(ctx, w.Tx, old, car); err != nil {
			return car.Car, err
		}
		if car, err = w.settleCar(ctx, car, car); car.Mileage > old.Mileage {
			car.UpdatedMileageAt = b.repliedNow()
		}
		return car.Car, err
	})
}

// edited checks the parts of an edit in QAuto's order.
func (w write) edited(ctx context.Context, car models.KeptCar, edit CarEdit) (_ models.KeptCar, err error) {
	if edit.Name != nil {
		car.Car = car.Renamed(*edit.Name)
	}
	if edit.Details != nil {
		if err := w.rules().CheckDetails(car.CarDetails, *edit.Details); err != nil {
			return car, err
		}
		car.CarDetails = *edit.Details
	}
	if edit.Mileage != nil {
		if car, err = w.withMileage(ctx, car, *edit.Mileage); err != nil {
			return car, err
		}
	}
	if edit.InitialMileage != nil {
		if err := logbook.CheckInitialMileage(car.Car, *edit.InitialMileage); err != nil {
			return car, err
		}
		if car.InitialMileage = *edit.InitialMileage; !models.InRange(car.InitialMileage) {
			return car, ErrMileageRange
		}
	}
	if edit.CreatedAt != nil {
		err = w.checkCreatedAt(ctx, car.Car, models.DateOf(*edit.CreatedAt))
		car.CarCreatedAt = models.TimestampOf(*edit.CreatedAt)
	}
	return car, err
}

func (w write) withMileage(ctx context.Context, car models.KeptCar, mileage models.Mileage) (models.KeptCar, error) {
	if err := logbook.CheckMileage(car.Car, mileage, w.Force); err != nil {
		return car, err
	}
	highest, err := w.HighestReading(ctx, car.ID, "")
	if err != nil {
		return car, err
	}
	if car, err = logbook.EnterMileage(car, mileage, highest); err == nil && !models.InRange(mileage) {
		err = ErrMileageRange
	}
	return car, err
}

// checkCreatedAt lets a plain request give a day in the future, as QAuto does.
func (w write) checkCreatedAt(ctx context.Context, car models.Car, day models.Date) error {
	if !w.Plain && day != car.CarCreatedAt.Date() {
		if err := w.rules().Today.Check(models.CarKind, day); err != nil {
			return err
		}
	}
	first, err := w.FirstExpense(ctx, car.ID, 0)
	if err != nil {
		return err
	}
	return logbook.CheckOwnedSince(day, first)
}

// DeleteCar deletes a car with all its records.
func (b *Book) DeleteCar(ctx context.Context, id models.ID) error {
	_, err := change(ctx, b, func(ctx context.Context, w write) (any, error) { return nil, w.Tx.DeleteCar(ctx, id) })
	return err
}

// settleCar makes a car's mileage agree with its records, and stores the car in the place of old.
func (w write) settleCar(ctx context.Context, old, car models.KeptCar) (models.KeptCar, error) {
	return w.settle(ctx, old, car, logbook.AfterLowering)
}

// settle is settleCar with the rule for the car's reminders if its mileage falls.
func (w write) settle(
	ctx context.Context, old, car models.KeptCar, fall func(models.KeptReminder, models.Mileage) models.KeptReminder,
) (models.KeptCar, error) {
	highest, err := w.HighestReading(ctx, car.ID, "")
	if err != nil {
		return car, err
	}
	if car.Mileage = logbook.MileageOf(car, highest); car.Mileage != old.Mileage {
		car.UpdatedMileageAt = w.storedNow()
	}
	if car.Mileage < old.Mileage {
		err = w.editReminders(ctx, car.ID, func(kept models.KeptReminder) models.KeptReminder {
			return fall(kept, car.Mileage)
		})
	} else {
		err = w.regainReadings(ctx, car.Car)
	}
	if err != nil {
		return car, err
	}
	return store.Cars.Save(ctx, w.Following(), old, car)
}

// settleAfterRemoval is settleCar for a car that has lost a record.
func (w write) settleAfterRemoval(ctx context.Context, id models.ID) error {
	car, err := store.Cars.Get(ctx, w.Garage, id)
	if err == nil {
		_, err = w.settle(ctx, car, car, logbook.AfterRemoval)
	}
	return err
}

// storedNow is in whole seconds, as QAuto stores it for cars.
func (b *Book) storedNow() models.Timestamp { return models.TimestampOf(b.now.Truncate(time.Second)) }

// repliedNow is for the reply to the write that stored it. QAuto's has milliseconds, and test suites check that it is
// not before their request. The logbook's is the stored one, so that a tool's reply equals a later read.
func (b *Book) repliedNow() models.Timestamp {
	if b.Plain {
		return models.TimestampOf(b.now)
	}
	return b.storedNow()
}
