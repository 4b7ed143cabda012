package localapi

import (
	"cmp"
	"context"
	"slices"

	"qauto-mcp/internal/localapi/store"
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
	if car.Mileage = max(car.EnteredMileage, highest); car.Mileage != before.Mileage {
		car.UpdatedMileageAt = a.timestamp()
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
// and two fuels may be bought at one. It goes by the fuel that each names, so a change to the car cannot break it.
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
