package localapi

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"slices"

	"qauto-mcp/internal/localapi/store"
	"qauto-mcp/internal/models"
)

// batch is the body of POST /expenses/batch.
type batch struct {
	CarID models.ID `json:"carId"`
	// Car is the body of a new car, instead of CarID.
	Car      fields            `json:"car"`
	Expenses []models.Expense  `json:"expenses"`
	Basis    models.BatchBasis `json:"basis"`
}

// readBatch returns a batch with its expenses oldest first.
func (a *API) readBatch(r *request) (body batch, err error) {
	if json.NewDecoder(http.MaxBytesReader(r.reply, r.Body, models.MaxBatchBytes)).Decode(&body) != nil ||
		len(body.Expenses) == 0 || len(body.Expenses) > models.MaxImportRows {
		return body, badRequest("Request body must be a JSON object of at most %d MiB, with 1 to %d expenses that have numbers and YYYY-MM-DD dates",
			models.MaxBatchBytes>>20, models.MaxImportRows)
	}
	if (body.CarID == 0) == (body.Car == nil) {
		return body, badRequest("Either carId or car is required, but not both")
	}
	today := a.today()
	for i, expense := range body.Expenses {
		if expense.Validate() != nil || expense.Mileage == 0 || expense.ReportedAt == "" || expense.ReportedAt > today {
			return body, badRequest("Expense %d needs a date that is not in the future, and a mileage, liters and total cost in their ranges", i+1)
		}
	}
	slices.SortFunc(body.Expenses, models.OldestFirst)
	return body, nil
}

// addExpenses stores all the expenses of a batch or none, and answers with their car.
// A batch takes long to make, so on a busy account its revision is always stale. Only a change that matters refuses it.
func (a *API) addExpenses(r *request) (any, error) {
	body, err := a.readBatch(r)
	if err != nil {
		return nil, err
	}
	var car store.Car
	err = a.changeEvenIfStale(r, func(ctx context.Context, tx store.Tx, stale bool) (err error) {
		if stale {
			if err := checkBasis(ctx, tx, r.user, body.Basis); err != nil {
				return err
			}
		}
		if body.Car != nil {
			car, err = a.insertCar(ctx, tx, r.user, body.Car, body.Car.has("brand"))
		} else {
			car, err = ownCar(ctx, tx.Reader, r.user, body.CarID)
		}
		if err != nil {
			return err
		}
		all, err := withStored(ctx, tx, car.ID, body.Expenses)
		if err != nil {
			return err
		}
		switch err := checkRising(all); {
		case err != nil && stale:
			return staleRevision()
		case err != nil:
			return err
		}
		for part := range slices.Chunk(body.Expenses, tx.ExpensesPerInsert()) {
			if err := r.Context().Err(); err != nil { // the client has left, so nothing is stored
				return err
			}
			if err := tx.AddExpenses(ctx, r.user, car.ID, part); err != nil {
				return err
			}
		}
		car.Car = car.StartingBefore(body.Expenses[0])
		if err := tx.SaveCar(ctx, r.user, car); err != nil {
			return err
		}
		if err := a.recalculateMileage(ctx, tx, r.user, car.ID); err != nil {
			return err
		}
		car, err = tx.Car(ctx, r.user, car.ID)
		return err
	})
	return car, err
}

// checkBasis refuses a batch that was made for other units or other cars.
func checkBasis(ctx context.Context, tx store.Tx, id models.ID, basis models.BatchBasis) error {
	user, userErr := tx.User(ctx, id)
	cars, carsErr := tx.Cars(ctx, id)
	if err := cmp.Or(userErr, carsErr); err != nil {
		return err
	}
	isCar := func(car store.Car, id models.ID) bool { return car.ID == id }
	if user.Settings != basis.Settings || !slices.EqualFunc(cars, basis.CarIDs, isCar) {
		return staleRevision()
	}
	return nil
}

// withStored returns new expenses among the stored ones that they must fit, oldest first.
func withStored(ctx context.Context, tx store.Tx, car models.ID, added []models.Expense) ([]models.Expense, error) {
	all, err := tx.ExpensesAround(ctx, car, models.DateRange{From: added[0].ReportedAt, To: added[len(added)-1].ReportedAt})
	all = append(all, added...)
	slices.SortFunc(all, models.OldestFirst)
	return all, err
}

// checkRising is checkNeighbours for many expenses at once.
func checkRising(all []models.Expense) error {
	for i := 1; i < len(all); i++ {
		if all[i].Mileage <= all[i-1].Mileage {
			return badRequest("Mileage must rise from day to day, but %d on %s follows %d on %s", all[i].Mileage, all[i].ReportedAt, all[i-1].Mileage, all[i-1].ReportedAt)
		}
	}
	return nil
}
