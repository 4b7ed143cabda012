package api

import (
	"cmp"
	"context"
	"encoding/json"
	"math"
	"slices"

	"qauto-mcp/internal/local/store"
	"qauto-mcp/internal/models"
)

const (
	expensesPerPage = 10
	// nearReadings is how many readings on each side an expense is checked against. One of them may be its own old reading.
	nearReadings = 2
)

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
	query, queryErr := r.query("carId", "readings")
	dates, datesErr := r.dates()
	if err := cmp.Or(queryErr, datesErr); err != nil {
		return nil, err
	}
	car, err := ownCar(r.Context(), a.db.Reader, r.user, models.ID(query["carId"]))
	if err != nil {
		return nil, err
	}
	return a.db.ExpensesAround(r.Context(), car.ID, dates, max(cmp.Or(query["readings"], nearReadings), 1))
}

func (a *API) getExpense(r *request) (any, error) {
	return ownExpense(r.Context(), a.db.Reader, r.user, r.id())
}

func (a *API) addExpense(r *request, body fields) (any, error) {
	return a.writeExpense(r, body, func(ctx context.Context, tx store.Tx, expense *models.Expense) (err error) {
		if err := a.checkExpense(ctx, tx, r, *expense, models.Expense{}); err != nil {
			return err
		}
		if expense.ID, err = tx.AddExpense(ctx, r.user, *expense); err != nil {
			return err
		}
		_, err = a.settleCar(ctx, tx, r.user, expense.CarID, *expense)
		return err
	})
}

func (a *API) updateExpense(r *request, body fields) (any, error) {
	return a.writeExpense(r, body, func(ctx context.Context, tx store.Tx, expense *models.Expense) error {
		old, err := ownExpense(ctx, tx.Reader, r.user, r.id())
		if err != nil {
			return err
		}
		expense.ID = old.ID
		if !r.wantsLogbook() {
			if *expense, err = keepingDetails(*expense, old); err != nil {
				return err
			}
		}
		if err := a.checkExpense(ctx, tx, r, *expense, old); err != nil {
			return err
		}
		if err := tx.SaveExpense(ctx, r.user, *expense); err != nil {
			return err
		}
		return a.settleCars(ctx, tx, r.user, old.CarID, expense.CarID, *expense)
	})
}

// keepingDetails adds what the logbook knows of an expense to the values of a plain request.
func keepingDetails(expense, old models.Expense) (models.Expense, error) {
	if old.Liters == 0 {
		return expense, badRequest("This expense is in %s, and liters cannot describe it", old.Unit.Label())
	}
	expense.ExpenseDetails = old.ExpenseDetails
	if old.Unit != "" && expense.Liters != old.Liters {
		expense.Quantity = models.Round(models.Quantity(float64(expense.Liters)/old.Unit.Liters()), models.AmountDecimals)
	}
	if expense.TotalCost != old.TotalCost {
		expense.ForeignBill = old.Costing(models.Amount(expense.TotalCost))
	}
	return expense.WithUnitPrice(), nil
}

// writeExpense reads an expense from the body, and calls save in a transaction.
func (a *API) writeExpense(r *request, body fields, save func(context.Context, store.Tx, *models.Expense) error) (any, error) {
	sent, err := body.expense(r.wantsLogbook())
	if err != nil {
		return nil, err
	}
	reply := echoedExpense{CarID: body["carId"], ReportedAt: body["reportedAt"]}
	err = a.change(r, func(ctx context.Context, tx store.Tx) error {
		reply.Expense = asStored(sent)
		if err := adoptCurrency(ctx, tx, r.user, &reply.ForeignBill); err != nil {
			return err
		}
		return save(ctx, tx, &reply.Expense)
	})
	return reply, err
}

// asStored drops an id that was sent, and rounds as the store does, so that a reply, and what undo keeps, are the same as a later read.
func asStored(expense models.Expense) models.Expense {
	expense.ID = 0
	expense.Liters = models.Round(expense.Liters, models.AmountDecimals)
	expense.TotalCost = models.Round(expense.TotalCost, models.AmountDecimals)
	return expense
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
		_, err = a.settleCar(ctx, tx, r.user, expense.CarID)
		return err
	})
}

func ownExpense(ctx context.Context, db store.Reader, user, id models.ID) (models.Expense, error) {
	expense, err := db.Expense(ctx, user, id)
	return expense, ifMissing(err, notFound("Expense not found"))
}

// checkExpense applies QAuto's rules in its order: the car, then the date, then the reading. old is empty for a new expense.
func (a *API) checkExpense(ctx context.Context, tx store.Tx, r *request, expense, old models.Expense) error {
	car, err := ownCar(ctx, tx.Reader, r.user, expense.CarID)
	switch created := car.CarCreatedAt.Date(); {
	case err != nil:
		return err
	case expense.ReportedAt > a.today().AddDays(map[bool]int{true: 1}[r.wantsLogbook()]):
		return badRequest("Report date has to be less than tomorrow")
	case r.wantsLogbook(): // it has no rule on the car's start, because settleCar moves that
	case expense.ReportedAt < created:
		return badRequest("New expense date must not be less than car creation date. Car creation date is %s", created)
	case expense.Mileage <= car.InitialMileage:
		return badRequest("First expense mileage must not be less or equal to car initial mileage. Car initial mileage is %d", car.InitialMileage)
	}
	if expense.CarID == old.CarID && expense.ReportedAt == old.ReportedAt && expense.Mileage == old.Mileage && expense.Fuel == old.Fuel {
		return nil // it keeps its place in the log
	}
	others, err := tx.ExpensesAround(ctx, car.ID, models.DateRange{From: expense.ReportedAt, To: expense.ReportedAt}, nearReadings)
	if err != nil {
		return err
	}
	others = slices.DeleteFunc(others, func(other models.Expense) bool { return other.ID == old.ID })
	if r.wantsLogbook() {
		return checkRising(append(others, expense))
	}
	return checkNeighbours(expense, others)
}

// expense reads the body of a write. Its forceMileage is accepted and does nothing.
func (f fields) expense(logbook bool) (models.Expense, error) {
	if logbook {
		return decodeRecord(f, models.Expense.Validate)
	}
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

// amount returns litres or money in the range of its type.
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
	return T(number), nil
}
