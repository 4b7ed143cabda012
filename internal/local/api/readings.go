package api

import (
	"cmp"
	"context"
	"slices"

	"qauto-mcp/internal/local/store"
	"qauto-mcp/internal/models"
)

// settleCar makes a car agree with its records. Its mileage is the highest of their readings and the one entered on it,
// so correcting a mistyped record also corrects the car. Its log starts before the expenses that are given.
func (a *API) settleCar(ctx context.Context, tx store.Tx, user, id models.ID, expenses ...models.Expense) (models.Car, error) {
	before, carErr := tx.Car(ctx, user, id)
	highest, readingErr := tx.HighestReading(ctx, id, "")
	if err := cmp.Or(carErr, readingErr); err != nil {
		return before.Car, err
	}
	car := before
	for _, expense := range expenses {
		car.Car = car.StartingBefore(expense)
	}
	car.Mileage = max(car.EnteredMileage, highest)
	if car.Mileage != before.Mileage {
		car.UpdatedMileageAt = storedTimestamp(a.now())
	}
	if car.Mileage < before.Mileage {
		if err := lowerReminders(ctx, tx, user, car.Car); err != nil {
			return car.Car, err
		}
	}
	if car == before {
		return car.Car, nil
	}
	return car.Car, tx.Following().SaveCar(ctx, user, car)
}

// settleCars is settleCar for a record that may have moved from one car to another.
func (a *API) settleCars(ctx context.Context, tx store.Tx, user, from, to models.ID, expenses ...models.Expense) error {
	_, err := a.settleCar(ctx, tx, user, to, expenses...)
	if err == nil && from != to {
		_, err = a.settleCar(ctx, tx, user, from)
	}
	return err
}

// raiseMileage ignores a reading equal to the current one. Clients send it again with other changes,
// and it may come from a mistyped expense that is corrected later.
func (a *API) raiseMileage(r *request, car *store.Car, number int64) error {
	if number < int64(car.Mileage) {
		return badRequest("New mileage is less then previous entry") // QAuto's spelling
	}
	mileage, err := toMileage(number)
	if err == nil && mileage > car.Mileage {
		r.mileageSetAt = a.now()
		car.Mileage, car.EnteredMileage, car.UpdatedMileageAt = mileage, mileage, storedTimestamp(r.mileageSetAt)
	}
	return err
}

// lowerMileage corrects the reading that was entered on a car. settleCar then lowers the car's mileage.
func lowerMileage(ctx context.Context, tx store.Tx, car *store.Car, number int64) error {
	highest, err := tx.HighestReading(ctx, car.ID, "")
	if err != nil {
		return err
	}
	if number < int64(highest) {
		return badRequest("Mileage must not be below the car's highest record, %d", highest)
	}
	car.EnteredMileage = models.Mileage(number)
	car.InitialMileage = min(car.InitialMileage, car.EnteredMileage)
	return nil
}

func lowerInitialMileage(car *store.Car, number int64) (err error) {
	if number > int64(car.InitialMileage) {
		return badRequest("Initial mileage can only be lowered. Car initial mileage is %d", car.InitialMileage)
	}
	car.InitialMileage, err = toMileage(number)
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

// checkNeighbours is QAuto's rule: a car's readings rise from day to day, and within a day they differ.
func checkNeighbours(expense models.Expense, others []models.Expense) error {
	var previous, next *models.Expense
	for i, other := range others {
		switch {
		case !other.HasReading():
		case other.ReportedAt < expense.ReportedAt:
			previous = &others[i]
		case other.ReportedAt > expense.ReportedAt:
			next = cmp.Or(next, &others[i])
		case other.Mileage == expense.Mileage:
			return badRequest("New mileage must not be equal to any today's expense values")
		}
	}
	switch {
	case previous != nil && expense.Mileage <= previous.Mileage:
		return badRequest("New mileage must not be less or equal to previous expense value. Previous expense value is %d", previous.Mileage)
	case next != nil && expense.Mileage >= next.Mileage:
		return badRequest("New mileage must not be greater or equal to next expense value. Next expense value is %d", next.Mileage)
	}
	return nil
}

// checkRising is the logbook's rule for some of a car's expenses. It is QAuto's, but a reading may be missing,
// and two fuels may share a reading. It uses the fuel that each expense names, so a change to the car's fuel cannot break it.
func checkRising(expenses []models.Expense) error {
	read := slices.DeleteFunc(slices.Clone(expenses), func(expense models.Expense) bool { return !expense.HasReading() })
	slices.SortFunc(read, models.OldestFirst)
	var previous models.Expense
	lastOf := map[models.Fuel]models.Mileage{}
	for _, expense := range read {
		if expense.Mileage < previous.Mileage || expense.Mileage == lastOf[expense.Fuel] {
			return badRequest("Mileage must rise from day to day, but %d on %s follows %d on %s", expense.Mileage, expense.ReportedAt, previous.Mileage, previous.ReportedAt)
		}
		previous, lastOf[expense.Fuel] = expense, expense.Mileage
	}
	return nil
}
