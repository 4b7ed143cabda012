package api

import (
	"cmp"
	"context"
	"io"
	"net/http"
	"slices"

	"github.com/segmentio/encoding/json" // a batch is large, and it decodes several times faster

	"qauto-mcp/internal/local/store"
	"qauto-mcp/internal/models"
)

// batch is the body of POST /expenses/batch.
type batch struct {
	CarID models.ID `json:"carId"`
	// Car is the body of a new car, instead of CarID.
	Car      fields            `json:"car"`
	Expenses []models.Expense  `json:"expenses"`
	Basis    models.BatchBasis `json:"basis"`
	models.LogbookBatch
}

// readBatch returns a batch with its expenses oldest first.
func (a *API) readBatch(r *request) (body batch, err error) {
	raw, err := io.ReadAll(http.MaxBytesReader(r.reply, r.Body, models.MaxBatchBytes))
	if err == nil {
		err = json.Unmarshal(raw, &body)
	}
	validate := models.Expense.Validate
	if !r.wantsLogbook() {
		body.LogbookBatch, body.Expenses, validate = models.LogbookBatch{}, plainList(body.Expenses), validatePlain
	}
	if records := len(body.Expenses) + body.Size(); err != nil || records == 0 || records > models.MaxImportRows {
		return body, badRequest("Request body must be a JSON object of at most %d MiB, with 1 to %d expenses that have numbers and YYYY-MM-DD dates",
			models.MaxBatchBytes>>20, models.MaxImportRows)
	}
	if (body.CarID == 0) == (body.Car == nil) {
		return body, badRequest("Either carId or car is required, but not both")
	}
	today := a.today()
	for i, expense := range body.Expenses {
		if validate(expense) != nil || expense.ReportedAt == "" || expense.ReportedAt > today || lacksRate(expense.ForeignBill) {
			return body, badRequest("Expense %d needs a date that is not in the future, and a mileage, liters and total cost in their ranges", i+1)
		}
		body.Expenses[i] = asStored(expense)
	}
	slices.SortStableFunc(body.Expenses, models.OldestFirst)
	return body, nil
}

func validatePlain(expense models.Expense) error {
	_, err := toMileage(int64(expense.Mileage) - 1) // the car starts one below it
	return cmp.Or(err, expense.ValidatePlain())
}

// addExpenses stores all the records of a batch or none, and answers with their car.
// A batch takes long to make, so on a busy account its revision is always stale. Only a change that matters refuses it.
func (a *API) addExpenses(r *request) (any, error) {
	body, err := a.readBatch(r)
	if err != nil {
		return nil, err
	}
	var car store.Car
	err = a.changeEvenIfStale(r, func(ctx context.Context, tx store.Tx, stale bool) (err error) {
		if stale {
			if err := checkBasis(ctx, tx, r.user, body); err != nil {
				return err
			}
		}
		if body.Car != nil {
			car, err = a.insertCar(ctx, tx, r, body.Car, body.Car.has("brand"))
		} else {
			car, err = ownCar(ctx, tx.Reader, r.user, body.CarID)
		}
		if err != nil {
			return err
		}
		if err := completeExpenses(ctx, tx, r.user, car.ID, body.Completed); err != nil {
			return err
		}
		if err := addNewExpenses(ctx, tx, r.user, car.ID, body.Expenses, stale); err != nil {
			return err
		}
		if err := a.addNewCosts(ctx, tx, r.user, car.ID, body.Costs); err != nil {
			return err
		}
		if car.Car, err = a.settleCar(ctx, tx, r.user, car.ID, body.Expenses...); err != nil {
			return err
		}
		if err := a.addReminders(ctx, tx, r.user, car.ID, body.Reminders); err != nil {
			return err
		}
		return r.Context().Err() // if the client has left, nothing is stored
	})
	return car.Car, err
}

// checkBasis refuses a batch that was made for other units or other cars.
// It also refuses one whose records could be stored twice unnoticed, because no reading tells them apart.
func checkBasis(ctx context.Context, tx store.Tx, userID models.ID, body batch) error {
	user, userErr := tx.User(ctx, userID)
	cars, carsErr := tx.Cars(ctx, userID)
	if err := cmp.Or(userErr, carsErr); err != nil {
		return err
	}
	sameCars := slices.EqualFunc(cars, body.Basis.CarIDs, func(car store.Car, id models.ID) bool { return car.ID == id })
	lacksReading := func(expense models.Expense) bool { return !expense.HasReading() }
	couldRepeat := body.Size() > 0 || slices.ContainsFunc(body.Expenses, lacksReading)
	if user.Settings != body.Basis.Settings || !sameCars || couldRepeat {
		return staleRevision()
	}
	return nil
}

// addNewExpenses takes expenses that are oldest first. In a stale batch, a wrong order may come from another's change, so the client is told to read again.
func addNewExpenses(ctx context.Context, tx store.Tx, user, car models.ID, added []models.Expense, stale bool) error {
	if len(added) == 0 {
		return nil
	}
	stored, err := tx.ExpensesAround(ctx, car, models.DateRange{From: added[0].ReportedAt, To: added[len(added)-1].ReportedAt}, nearReadings)
	if err != nil {
		return err
	}
	switch err := checkRising(append(stored, added...)); {
	case err != nil && stale:
		return staleRevision()
	case err != nil:
		return err
	}
	for i := range added {
		added[i].CarID = car
	}
	return tx.AddExpenses(ctx, user, added)
}

// completeExpenses replaces the details of some of a car's expenses.
func completeExpenses(ctx context.Context, tx store.Tx, user, car models.ID, completed []models.Expense) error {
	if len(completed) == 0 {
		return nil
	}
	stored, err := tx.CarExpenses(ctx, car)
	if err != nil {
		return err
	}
	byID := map[models.ID]*models.Expense{}
	for i, expense := range stored {
		byID[expense.ID] = &stored[i]
	}
	for _, sent := range completed {
		expense, found := byID[sent.ID]
		if !found {
			return notFound("Expense not found")
		}
		if lacksRate(sent.ForeignBill) {
			return rateNeeded()
		}
		expense.ExpenseDetails = sent.ExpenseDetails
		if err := invalid(expense.Validate()); err != nil {
			return err
		}
		if err := tx.SaveExpense(ctx, user, *expense); err != nil {
			return err
		}
	}
	return checkRising(stored) // two expenses at one reading may now have the same fuel
}

func (a *API) addNewCosts(ctx context.Context, tx store.Tx, user, car models.ID, costs []models.Cost) error {
	for i, cost := range costs {
		if lacksRate(cost.ForeignBill) {
			return rateNeeded()
		}
		if err := invalid(a.checkCost(cost)); err != nil {
			return err
		}
		costs[i].CarID, costs[i].Amount = car, models.Round(cost.Amount, models.AmountDecimals)
	}
	return tx.AddCosts(ctx, user, costs)
}

func (a *API) addReminders(ctx context.Context, tx store.Tx, user, car models.ID, reminders []models.RunningReminder) error {
	for _, sent := range reminders {
		sent.CarID = car
		_, sinceErr := toMileage(int64(sent.Since.Mileage))
		if err := cmp.Or(invalid(sent.Validate()), sinceErr); err != nil {
			return err
		}
		saved, err := saveReminder(ctx, tx, user, sent.ReminderRule, a.today())
		if err == nil && sent.Since.Date != "" {
			err = keepCounting(ctx, tx, user, saved.ID, sent)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// keepCounting makes a new reminder count from where it did in the garage that it comes from.
func keepCounting(ctx context.Context, tx store.Tx, user, id models.ID, sent models.RunningReminder) error {
	reminder, err := tx.Reminder(ctx, user, id)
	if err != nil {
		return err
	}
	reminder.Set = sent.Since
	if sent.Done {
		reminder.AfterCost = 0 // so its latest cost counts as one that came after it was set
	}
	_, err = tx.SaveReminder(ctx, user, reminder)
	return err
}
