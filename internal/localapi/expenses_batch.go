package localapi

import (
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
	Car      fields           `json:"car"`
	Expenses []models.Expense `json:"expenses"`
}

// addExpenses stores all the expenses of a batch or none, and answers with their car.
func (a *API) addExpenses(r *request) (any, error) {
	var body batch
	if json.NewDecoder(http.MaxBytesReader(r.reply, r.Body, models.MaxBatchBytes)).Decode(&body) != nil ||
		len(body.Expenses) == 0 || len(body.Expenses) > models.MaxImportRows {
		return nil, badRequest("Request body must be a JSON object of at most %d MiB, with 1 to %d expenses", models.MaxBatchBytes>>20, models.MaxImportRows)
	}
	today := a.today()
	for i, expense := range body.Expenses {
		if expense.Validate() != nil || expense.Mileage == 0 || expense.ReportedAt == "" || expense.ReportedAt > today {
			return nil, badRequest("Expense %d needs a date that is not in the future, and a mileage, liters and total cost in their ranges", i+1)
		}
	}
	slices.SortFunc(body.Expenses, models.OldestFirst)

	var car store.Car
	err := a.change(r, func(ctx context.Context, tx store.Tx) (err error) {
		if body.Car != nil {
			car, err = a.insertCar(ctx, tx, r.user, body.Car, body.Car.has("brand"))
		} else {
			car, err = ownCar(ctx, tx.Reader, r.user, body.CarID)
		}
		if err != nil {
			return err
		}
		if err := checkRising(ctx, tx, car.ID, body.Expenses); err != nil {
			return err
		}
		for part := range slices.Chunk(body.Expenses, store.ExpensesPerInsert) {
			if err := r.Context().Err(); err != nil { // the client has left, so nothing is stored
				return err
			}
			if err := tx.AddExpenses(ctx, r.user, car.ID, part); err != nil {
				return err
			}
		}
		car.Car = car.StartingBefore(body.Expenses[0])
		if highest := body.Expenses[len(body.Expenses)-1].Mileage; highest > car.Mileage {
			car.Mileage, car.UpdatedMileageAt = highest, a.timestamp()
		}
		return tx.SaveCar(ctx, r.user, car)
	})
	return car, err
}

// checkRising is checkNeighbours for many expenses at once.
func checkRising(ctx context.Context, tx store.Tx, car models.ID, added []models.Expense) error {
	all, err := tx.ExpensesAround(ctx, car, models.DateRange{From: added[0].ReportedAt, To: added[len(added)-1].ReportedAt})
	all = append(all, added...)
	slices.SortFunc(all, models.OldestFirst)
	for i := 1; i < len(all); i++ {
		if all[i].Mileage <= all[i-1].Mileage {
			return badRequest("Mileage must rise from day to day, but %d on %s follows %d on %s", all[i].Mileage, all[i].ReportedAt, all[i-1].Mileage, all[i-1].ReportedAt)
		}
	}
	return err
}
