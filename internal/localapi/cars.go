package localapi

import (
	"cmp"
	"context"
	"errors"
	"time"

	"qauto-mcp/internal/localapi/store"
	"qauto-mcp/internal/models"
)

func (a *API) listCars(r *request) (any, error) { return a.db.Cars(r.Context(), r.user) }

func (a *API) getCar(r *request) (any, error) {
	return ownCar(r.Context(), a.db.Reader, r.user, r.id())
}

func (a *API) addCar(r *request, body fields) (any, error) { return a.createCar(r, body, false) }

func (a *API) addCustomCar(r *request, body fields) (any, error) { return a.createCar(r, body, true) }

func (a *API) createCar(r *request, body fields, custom bool) (car store.Car, err error) {
	err = a.change(r, func(ctx context.Context, tx store.Tx) error {
		car, err = a.insertCar(ctx, tx, r.user, body, custom)
		return err
	})
	return car, err
}

// insertCar stores the car of a body. As on QAuto, a full garage is reported first.
func (a *API) insertCar(ctx context.Context, tx store.Tx, user models.ID, body fields, custom bool) (car store.Car, err error) {
	cars, err := tx.Cars(ctx, user)
	if err != nil {
		return car, err
	}
	if len(cars) >= models.MaxCars {
		return car, badRequest("Cars limit reached")
	}
	if car.Car, err = a.newCar(body, custom); err != nil {
		return car, err
	}
	car.InitialMileage, car.EnteredMileage = car.Mileage, car.Mileage
	car.CarCreatedAt = a.timestamp()
	car.UpdatedMileageAt = car.CarCreatedAt
	car.ID, err = tx.AddCar(ctx, user, car)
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

// updateCar skips a field that it cannot use, as QAuto does, if at least one other field is usable.
func (a *API) updateCar(r *request, body fields) (any, error) {
	return a.changeCar(r, func(ctx context.Context, tx store.Tx, car *store.Car) error {
		if !body.has("mileage", "carBrandId", "carModelId", "carCreatedAt", "initialMileage") {
			return badRequest("Unacceptable fields only or empty body are not allowed")
		}
		brand, hasBrand := body.integer("carBrandId")
		model, hasModel := body.integer("carModelId")
		renamed := hasBrand && hasModel && setModel(&car.Car, brand, model) == nil

		var mileageErr, initialErr, createdErr error
		mileage, hasMileage := body.integer("mileage")
		if hasMileage {
			mileageErr = a.raiseMileage(car, mileage)
		}
		initial, hasInitial := body.integer("initialMileage")
		if hasInitial {
			initialErr = lowerInitialMileage(car, initial)
		}
		created, hasCreated := body.dateTime("carCreatedAt")
		if hasCreated {
			createdErr = a.setCreatedAt(ctx, tx, car, created)
		}
		if !renamed && !hasMileage && !hasInitial && !hasCreated {
			return badRequest("No valid fields to edit")
		}
		return cmp.Or(mileageErr, initialErr, createdErr)
	})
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
		return tx.SaveCar(ctx, r.user, car)
	})
	return car, err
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

// ownCar answers 404 for another account's car too, so that nobody learns which ids exist.
func ownCar(ctx context.Context, db store.Reader, user, id models.ID) (store.Car, error) {
	car, err := db.Car(ctx, user, id)
	if errors.Is(err, store.ErrNotFound) {
		err = notFound("Car not found")
	}
	return car, err
}

func setCustomModel(body fields, car *models.Car) error {
	brand, brandErr := sizedText[models.CustomName](body, "brand", "Brand", isPrintable)
	model, modelErr := sizedText[models.CustomName](body, "model", "Model", isPrintable)
	car.Brand, car.Model = string(brand), string(model)
	car.CarBrandID, car.CarModelID, car.Logo = 0, 0, ""
	return cmp.Or(brandErr, modelErr)
}

// raiseMileage ignores a reading equal to the current one. Clients send it again with other changes,
// and it may come from a mistyped expense that is corrected later.
func (a *API) raiseMileage(car *store.Car, number int64) error {
	if number < int64(car.Mileage) {
		return badRequest("New mileage is less then previous entry") // QAuto's spelling
	}
	mileage, err := toMileage(number)
	if err == nil && mileage > car.Mileage {
		car.Mileage, car.EnteredMileage, car.UpdatedMileageAt = mileage, mileage, a.timestamp()
	}
	return err
}

func lowerInitialMileage(car *store.Car, number int64) (err error) {
	if number > int64(car.InitialMileage) {
		return badRequest("Initial mileage can only be lowered. Car initial mileage is %d", car.InitialMileage)
	}
	car.InitialMileage, err = toMileage(number)
	return err
}

func (a *API) setCreatedAt(ctx context.Context, tx store.Tx, car *store.Car, created time.Time) error {
	day := models.DateOf(created)
	if day > a.today() {
		return badRequest("Car creation date has to be less than tomorrow")
	}
	first, found, err := tx.FirstExpense(ctx, car.ID)
	if found && day > first.ReportedAt {
		return badRequest("Car creation date must not be greater than first expense date. First expense date is %s", first.ReportedAt)
	}
	car.CarCreatedAt = models.TimestampOf(created)
	return err
}

func (f fields) mileage() (models.Mileage, error) {
	number, err := f.requiredInteger("mileage", badRequest("Mileage is required"), badRequest("Invalid mileage type"))
	if err != nil {
		return 0, err
	}
	return toMileage(number)
}

func toMileage(number int64) (models.Mileage, error) {
	if allowed := models.Mileage(0).Range(); !allowed.Contains(float64(number)) {
		return 0, badRequest("Mileage has to be %s", allowed)
	}
	return models.Mileage(number), nil
}
