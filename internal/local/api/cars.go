package api

import (
	"cmp"
	"context"
	"time"

	"qauto-mcp/internal/local/store"
	"qauto-mcp/internal/models"
)

func (a *API) listCars(r *request) (any, error) {
	stored, err := a.db.Cars(r.Context(), r.user)
	cars := make([]models.Car, len(stored))
	for i, car := range stored {
		cars[i] = car.Car
	}
	return cars, err
}

func (a *API) getCar(r *request) (any, error) {
	car, err := ownCar(r.Context(), a.db.Reader, r.user, r.id())
	return car.Car, err
}

func (a *API) addCar(r *request, body fields) (any, error) { return a.createCar(r, body, false) }

func (a *API) addCustomCar(r *request, body fields) (any, error) { return a.createCar(r, body, true) }

func (a *API) createCar(r *request, body fields, custom bool) (models.Car, error) {
	var car store.Car
	err := a.change(r, func(ctx context.Context, tx store.Tx) (err error) {
		car, err = a.insertCar(ctx, tx, r, body, custom)
		return err
	})
	car.CarCreatedAt = r.repliedTimestamp(r.mileageSetAt)
	car.UpdatedMileageAt = car.CarCreatedAt
	return car.Car, err
}

// insertCar stores the car of a body. As on QAuto, a full garage is reported first.
func (a *API) insertCar(ctx context.Context, tx store.Tx, r *request, body fields, custom bool) (car store.Car, err error) {
	cars, err := tx.Cars(ctx, r.user)
	if err != nil {
		return car, err
	}
	if len(cars) >= models.MaxCars {
		return car, badRequest("Cars limit reached")
	}
	if car.Car, err = a.newCar(body, custom); err != nil {
		return car, err
	}
	if r.wantsLogbook() {
		if car.CarDetails, err = decodeRecord(body, models.CarDetails.Validate); err != nil {
			return car, err
		}
	}
	car.InitialMileage, car.EnteredMileage = car.Mileage, car.Mileage
	r.mileageSetAt = a.now()
	car.CarCreatedAt = storedTimestamp(r.mileageSetAt)
	car.UpdatedMileageAt = car.CarCreatedAt
	car.ID, err = tx.AddCar(ctx, r.user, car)
	return car, err
}

func (a *API) newCar(body fields, custom bool) (car models.Car, err error) {
	mileage, mileageErr := body.mileage()
	car.Mileage = mileage
	if custom {
		err = cmp.Or(setCustomModel(body, &car), mileageErr)
		return car, err
	}
	brand, brandErr := body.requiredInteger("carBrandId", badRequest("Car brand id is required"), badRequest("Invalid car brand type"))
	model, modelErr := body.requiredInteger("carModelId", badRequest("Car model id is required"), badRequest("Invalid car model type"))
	err = cmp.Or(brandErr, modelErr, mileageErr, setModel(&car, brand, model))
	return car, err
}

func (a *API) updateCar(r *request, body fields) (any, error) {
	return a.changeCar(r, func(ctx context.Context, tx store.Tx, car *store.Car) (err error) {
		if r.wantsLogbook() {
			car.CarDetails, err = decodeRecord(body, models.CarDetails.Validate)
		} else if !body.has("mileage", "carBrandId", "carModelId", "carCreatedAt", "initialMileage") {
			err = badRequest("Unacceptable fields only or empty body are not allowed")
		}
		if err != nil {
			return err
		}
		return a.editCar(ctx, tx, r, body, car)
	})
}

// editCar skips a field that it cannot use, as QAuto does, if at least one other field is usable.
func (a *API) editCar(ctx context.Context, tx store.Tx, r *request, body fields, car *store.Car) error {
	brand, hasBrand := body.integer("carBrandId")
	model, hasModel := body.integer("carModelId")
	mileage, hasMileage := body.integer("mileage")
	initial, hasInitial := body.integer("initialMileage")
	created, hasCreated := body.dateTime("carCreatedAt")

	renamed := hasBrand && hasModel && setModel(&car.Car, brand, model) == nil
	if !r.wantsLogbook() && !renamed && !hasMileage && !hasInitial && !hasCreated {
		return badRequest("No valid fields to edit")
	}
	var err error
	switch forced := r.wantsLogbook() && body.isTrue("forceMileage"); {
	case hasMileage && forced && mileage < int64(car.Mileage):
		err = lowerMileage(ctx, tx, car, mileage)
	case hasMileage:
		err = a.raiseMileage(r, car, mileage)
	}
	if err == nil && hasInitial {
		err = lowerInitialMileage(car, initial)
	}
	if err == nil && hasCreated {
		err = setCreatedAt(ctx, tx, car, created)
	}
	return err
}

func (a *API) renameCar(r *request, body fields) (any, error) {
	return a.changeCar(r, func(_ context.Context, _ store.Tx, car *store.Car) error {
		return setCustomModel(body, &car.Car)
	})
}

// changeCar edits the car whose id is in the path, in one transaction.
func (a *API) changeCar(r *request, edit func(context.Context, store.Tx, *store.Car) error) (any, error) {
	var car store.Car
	err := a.change(r, func(ctx context.Context, tx store.Tx) (err error) {
		if car, err = ownCar(ctx, tx.Reader, r.user, r.id()); err != nil {
			return err
		}
		if err := edit(ctx, tx, &car); err != nil {
			return err
		}
		if err := tx.SaveCar(ctx, r.user, car); err != nil {
			return err
		}
		car.Car, err = a.settleCar(ctx, tx, r.user, car.ID)
		return err
	})
	if !r.mileageSetAt.IsZero() {
		car.UpdatedMileageAt = r.repliedTimestamp(r.mileageSetAt)
	}
	return car.Car, err
}

func (a *API) deleteCar(r *request) (any, error) {
	deleted := struct {
		CarID models.ID `json:"carId"`
	}{r.id()}
	return deleted, a.change(r, func(ctx context.Context, tx store.Tx) error {
		if _, err := ownCar(ctx, tx.Reader, r.user, deleted.CarID); err != nil {
			return err
		}
		return tx.DeleteCar(ctx, r.user, deleted.CarID)
	})
}

func ownCar(ctx context.Context, db store.Reader, user, id models.ID) (store.Car, error) {
	car, err := db.Car(ctx, user, id)
	return car, ifMissing(err, notFound("Car not found"))
}

func setCustomModel(body fields, car *models.Car) error {
	brand, brandErr := sizedText[models.CustomName](body, "brand", "Brand", isPrintable)
	model, modelErr := sizedText[models.CustomName](body, "model", "Model", isPrintable)
	car.Brand, car.Model = string(brand), string(model)
	car.CarBrandID, car.CarModelID, car.Logo = 0, 0, ""
	return cmp.Or(brandErr, modelErr)
}

// setCreatedAt accepts a day in the future, as QAuto does.
func setCreatedAt(ctx context.Context, tx store.Tx, car *store.Car, created time.Time) error {
	first, found, err := tx.FirstExpense(ctx, car.ID, 0)
	if found && models.DateOf(created) > first.ReportedAt {
		return badRequest("Car creation date must not be greater than first expense date. First expense date is %s", first.ReportedAt)
	}
	car.CarCreatedAt = models.TimestampOf(created)
	return err
}

// storedTimestamp is in whole seconds, as QAuto stores it for cars.
func storedTimestamp(moment time.Time) models.Timestamp {
	return models.TimestampOf(moment.Truncate(time.Second))
}

// repliedTimestamp is for the reply to the write that set it. QAuto's has milliseconds, and test suites check that it is
// not before their request. The logbook's is the stored one, so that a tool's reply equals a later read.
func (r *request) repliedTimestamp(moment time.Time) models.Timestamp {
	if r.wantsLogbook() {
		return storedTimestamp(moment)
	}
	return models.TimestampOf(moment)
}
