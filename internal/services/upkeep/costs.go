package upkeep

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/logbook"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/garage"
	"qauto-mcp/internal/services/qauto"
	"qauto-mcp/internal/words"
)

// CostValues are a new cost, or a correction to one. Empty fields were not given.
type CostValues struct {
	Car      string
	Category models.Category
	Amount   *models.SignedAmount
	models.CostInput
	Clear models.FieldNames
}

// SavedCost is a cost after a write, with what is worth telling about it.
type SavedCost struct {
	models.Cost
	Account garage.Account
	// Existed says that nothing was added, because the car had this cost already.
	Existed bool
	Notes   []logbook.Note
}

// AddCost logs a cost, unless its car has an equal one. Its date is today when empty.
func (u *Upkeep) AddCost(ctx context.Context, caller models.Caller, values CostValues) (SavedCost, error) {
	return change(ctx, u, caller, func(api *qauto.Client, account garage.Account) (SavedCost, error) {
		rules := u.garage.Rules(api, account.Settings, values.Force)
		cost, err := values.appliedTo(models.Cost{Date: rules.Today.Date}, account)
		if err != nil {
			return SavedCost{}, err
		}
		day := models.DateRange{From: cost.Date, To: cost.Date}
		others, err := qauto.Between[models.Cost](ctx, api, []models.Car{account.Car(cost.CarID)}, day)
		if err != nil {
			return SavedCost{}, err
		}
		saved, err := checkCost(ctx, api, rules, account, models.Cost{}, cost, others)
		if repeat, found := errors.AsType[logbook.Repeat](err); found {
			return SavedCost{Cost: repeat.Of.(models.Cost), Account: account, Existed: true}, nil
		}
		if err != nil {
			return saved, err
		}
		saved.Cost, err = qauto.Add(ctx, api, cost, values.Force)
		return saved, err
	})
}

// UpdateCost corrects a cost.
func (u *Upkeep) UpdateCost(
	ctx context.Context, caller models.Caller, id models.ID, values CostValues,
) (SavedCost, error) {
	if reflect.DeepEqual(values, CostValues{CostInput: models.CostInput{Force: values.Force}}) {
		return SavedCost{}, models.Errorf(models.InvalidInput,
			"Nothing to change. Give a new value, such as amount, title or date, or name a field in clear.")
	}
	return change(ctx, u, caller, func(api *qauto.Client, account garage.Account) (SavedCost, error) {
		old, err := qauto.Get[models.Cost](ctx, api, id)
		if err != nil {
			return SavedCost{}, err
		}
		values.Car = cmp.Or(values.Car, old.CarID.String())
		cost, err := values.appliedTo(old, account)
		if err != nil {
			return SavedCost{}, err
		}
		saved, err := checkCost(ctx, api, u.garage.Rules(api, account.Settings, values.Force), account, old, cost, nil)
		if err == nil && cost != old {
			saved.Cost, err = qauto.Update(ctx, api, cost, values.Force)
		}
		return saved, err
	})
}

// appliedTo returns a cost with the given values in their place.
func (v CostValues) appliedTo(cost models.Cost, account garage.Account) (models.Cost, error) {
	car, err := garage.FindCar(account.Cars, v.Car)
	if v.Car == "" && v.Category == models.Sale { // it may well be of a car that is marked as sold
		car, err = garage.OnlyCar(account.Cars)
	}
	if err != nil {
		return cost, err
	}
	bill := logbook.Bill{Total: cost.Amount, ForeignBill: cost.ForeignBill}
	if bill, err = bill.With((*models.Amount)(v.Amount), v.BillInput, v.Clear, account.Settings); err != nil {
		return cost, err
	}
	cost.CarID, cost.Category = car.ID, cmp.Or(v.Category, cost.Category)
	cost.Amount, cost.ForeignBill = bill.Total, bill.ForeignBill
	return v.AppliedTo(cost).Rounded().Without(v.Clear)
}

// checkCost asks the rules, and returns the outcome that storing the cost would have.
func checkCost(
	ctx context.Context, api *qauto.Client, rules logbook.Rules, account garage.Account,
	old, cost models.Cost, others []models.Cost,
) (saved SavedCost, err error) {
	saved = SavedCost{Cost: cost, Account: account}
	saved.ForeignBill, saved.Account.Settings, err = garage.SettleBill(ctx, api, cost.ForeignBill, account.Settings)
	if err != nil {
		return saved, err
	}
	car := account.Car(cost.CarID)
	if err := rules.CheckCost(car, old, saved.Cost, others); err != nil {
		return saved, err
	}
	onReading, err := notesOnReading(ctx, api, old, cost)
	if err != nil {
		return saved, err
	}
	saved.Notes = slices.Concat(rules.NotesOnCost(car, old, cost, others), onReading,
		logbook.NotesOnCurrency(account.Settings, saved.Account.Settings))
	return saved, cost.Validate()
}

// DeleteCost deletes a cost.
func (u *Upkeep) DeleteCost(ctx context.Context, caller models.Caller, id models.ID) (SavedCost, error) {
	cost, account, err := remove[models.Cost](ctx, u, caller, id)
	return SavedCost{Cost: cost, Account: account}, err
}

// CostQuery chooses a part of the costs.
type CostQuery struct {
	Car string
	models.CostFilter
	// Words must all be in a cost's title, jobs, place, note or category.
	Words  string
	Offset models.Offset
	Limit  models.PageSize
}

func (q CostQuery) matches(cost models.Cost) bool {
	return (q.Category == "" || q.Category == cost.Category) &&
		words.Mentions(fmt.Sprintln(cost.Title, cost.Jobs, cost.Place, cost.Note, cost.Category), q.Words)
}

// Costs returns a page of the costs of a car, or of all cars, newest first.
func (u *Upkeep) Costs(
	ctx context.Context, caller models.Caller, query CostQuery,
) (models.CostPage, garage.Account, error) {
	if err := query.Dates.Validate(); err != nil {
		return models.CostPage{}, garage.Account{}, err
	}
	api, account, err := u.read(ctx, caller, query.Car)
	if err != nil {
		return models.CostPage{}, account, err
	}
	if query.Words == "" {
		page, err := api.ListCosts(ctx, account.Cars, query.CostFilter, query.Offset, query.Limit)
		return page, account, err
	}
	// SQL cannot match words as people mean them.
	costs, err := qauto.Between[models.Cost](ctx, api, account.Cars, query.Dates)
	costs = lists.Filter(costs, query.matches)
	slices.Reverse(costs)
	return models.CostPage{Total: len(costs), Costs: lists.Page(costs, int(query.Offset), int(query.Limit))}, account, err
}
