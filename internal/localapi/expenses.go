package localapi

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"math"

	"qauto-mcp/internal/localapi/store"
	"qauto-mcp/internal/models"
)

const expensesPerPage = 10

// echoedExpense is the reply to a write, in which QAuto repeats two fields exactly as they were sent.
type echoedExpense struct {
	models.Expense
	CarID      json.RawMessage `json:"carId"`
	ReportedAt json.RawMessage `json:"reportedAt"`
}

func (a *API) listExpenses(r *request) (any, error) {
	query, queryErr := r.query("carId", "page", "limit", "offset")
	dates, datesErr := r.dates()
	if err := cmp.Or(queryErr, datesErr); err != nil {
		return nil, err
	}
	size := min(query["limit"], models.LongestPage)
	if size < 1 {
		size = expensesPerPage
	}
	number, page := query.page(size)
	page.Offset += min(max(query["offset"], 0), math.MaxInt32)

	filter := store.ExpenseFilter{Dates: dates}
	if car, given := query["carId"]; given {
		filter.Car = new(models.ID(car))
	}
	expenses, total, err := a.db.Expenses(r.Context(), r.user, filter, page)
	return paged{items: expenses, number: number, total: total}, err
}

// listExpensesAround gives what a new expense must be checked against, however long the log is.
func (a *API) listExpensesAround(r *request) (any, error) {
	query, queryErr := r.query("carId")
	dates, datesErr := r.dates()
	if err := cmp.Or(queryErr, datesErr); err != nil {
		return nil, err
	}
	car, err := ownCar(r.Context(), a.db.Reader, r.user, models.ID(query["carId"]))
	if err != nil {
		return nil, err
	}
	return a.db.ExpensesAround(r.Context(), car.ID, dates)
}

func (a *API) getExpense(r *request) (any, error) {
	return ownExpense(r.Context(), a.db.Reader, r.user, r.id())
}

func (a *API) addExpense(r *request, body fields) (any, error) {
	return a.writeExpense(r, body, func(ctx context.Context, tx store.Tx, expense models.Expense) (models.ID, error) {
		if err := a.checkExpense(ctx, tx, r.user, expense); err != nil {
			return 0, err
		}
		return tx.AddExpense(ctx, r.user, expense)
	})
}

func (a *API) updateExpense(r *request, body fields) (any, error) {
	return a.writeExpense(r, body, func(ctx context.Context, tx store.Tx, expense models.Expense) (models.ID, error) {
		old, err := ownExpense(ctx, tx.Reader, r.user, r.id())
		if err != nil {
			return 0, err
		}
		expense.ID = old.ID
		if err := a.checkExpense(ctx, tx, r.user, expense); err != nil {
			return 0, err
		}
		err = tx.SaveExpense(ctx, r.user, expense)
		if err == nil && old.CarID != expense.CarID {
			err = a.recalculateMileage(ctx, tx, r.user, old.CarID)
		}
		return expense.ID, err
	})
}

// writeExpense reads an expense from the body, calls save, and updates the car's mileage in the same transaction.
func (a *API) writeExpense(r *request, body fields, save func(context.Context, store.Tx, models.Expense) (models.ID, error)) (any, error) {
	expense, err := body.expense()
	if err != nil {
		return nil, err
	}
	reply := echoedExpense{expense, body["carId"], body["reportedAt"]}
	err = a.change(r, func(ctx context.Context, tx store.Tx) (err error) {
		if reply.ID, err = save(ctx, tx, expense); err != nil {
			return err
		}
		return a.recalculateMileage(ctx, tx, r.user, expense.CarID)
	})
	return reply, err
}

func (a *API) deleteExpense(r *request) (any, error) {
	deleted := struct {
		ExpenseID string `json:"expenseId"` // a string on QAuto, unlike a deleted car's id
	}{r.id().String()}
	return deleted, a.change(r, func(ctx context.Context, tx store.Tx) error {
		expense, err := ownExpense(ctx, tx.Reader, r.user, r.id())
		if err != nil {
			return err
		}
		if err := tx.DeleteExpense(ctx, r.user, expense.ID); err != nil {
			return err
		}
		return a.recalculateMileage(ctx, tx, r.user, expense.CarID)
	})
}

func ownExpense(ctx context.Context, db store.Reader, user, id models.ID) (models.Expense, error) {
	expense, err := db.Expense(ctx, user, id)
	if errors.Is(err, store.ErrNotFound) {
		err = notFound("Expense not found")
	}
	return expense, err
}

// checkExpense applies QAuto's rules in its order: the car, then the date, then the reading.
func (a *API) checkExpense(ctx context.Context, tx store.Tx, user models.ID, expense models.Expense) error {
	car, err := ownCar(ctx, tx.Reader, user, expense.CarID)
	switch created := car.CarCreatedAt.Date(); {
	case err != nil:
		return err
	case expense.ReportedAt > a.today():
		return badRequest("Report date has to be less than tomorrow")
	case expense.ReportedAt < created:
		return badRequest("New expense date must not be less than car creation date. Car creation date is %s", created)
	case expense.Mileage <= car.InitialMileage:
		return badRequest("First expense mileage must not be less or equal to car initial mileage. Car initial mileage is %d", car.InitialMileage)
	}
	return checkNeighbours(ctx, tx, expense)
}

// checkNeighbours keeps a car's readings rising from day to day. Within a day they need only differ.
func checkNeighbours(ctx context.Context, tx store.Tx, expense models.Expense) error {
	duplicate, err := tx.HasTwin(ctx, expense)
	if err != nil {
		return err
	}
	if duplicate {
		return badRequest("New mileage must not be equal to any today's expense values")
	}
	previous, found, err := tx.ExpenseBefore(ctx, expense)
	if err != nil {
		return err
	}
	if found && expense.Mileage <= previous.Mileage {
		return badRequest("New mileage must not be less or equal to previous expense value. Previous expense value is %d", previous.Mileage)
	}
	next, found, err := tx.ExpenseAfter(ctx, expense)
	if found && expense.Mileage >= next.Mileage {
		return badRequest("New mileage must not be greater or equal to next expense value. Next expense value is %d", next.Mileage)
	}
	return err
}

// recalculateMileage sets a car's mileage to the higher of the reading entered on it and its highest expense.
// So correcting a mistyped expense also corrects the car.
func (a *API) recalculateMileage(ctx context.Context, tx store.Tx, user, id models.ID) error {
	car, err := tx.Car(ctx, user, id)
	if err != nil {
		return err
	}
	last, _, err := tx.LastExpense(ctx, id)
	mileage := max(car.EnteredMileage, last.Mileage)
	if err != nil || mileage == car.Mileage {
		return err
	}
	car.Mileage, car.UpdatedMileageAt = mileage, a.timestamp()
	return tx.SaveCar(ctx, user, car)
}

// expense reads the body of a write. Its forceMileage is accepted and does nothing.
func (f fields) expense() (models.Expense, error) {
	car, carErr := f.requiredInteger("carId", badRequest("Car id is required"), badRequest("Invalid car id type"))
	reported, ok := f.dateTime("reportedAt")
	reportedErr := f.fieldError("reportedAt", ok, badRequest("Report date is required"), badRequest("Report date is invalid"))
	mileage, mileageErr := f.mileage()
	liters, litersErr := amount[models.Liters](f, "liters", "Liters", badRequest("Liters field is required"), badRequest("Invalid liters type"))
	cost, costErr := amount[models.Money](f, "totalCost", "Total cost", badRequest("Total cost is required"), badRequest("Invalid total cost type"))

	values := models.ExpenseValues{ReportedAt: models.DateOf(reported), Mileage: mileage, Liters: liters, TotalCost: cost}
	expense := models.Expense{CarID: models.ID(car), ExpenseValues: values}
	return expense, cmp.Or(carErr, reportedErr, mileageErr, litersErr, costErr)
}

// amount returns litres or money in the range of its type, rounded as it will be stored.
func amount[T interface {
	~float64
	models.Ranged
}](body fields, name, label string, missing, invalid error) (T, error) {
	number, ok := body.number(name)
	if err := body.fieldError(name, ok, missing, invalid); err != nil {
		return 0, err
	}
	if !models.InRange(T(number)) {
		return 0, badRequest("%s has to be %s", label, T(number).Range())
	}
	return models.Round(T(number), models.AmountDecimals), nil
}
