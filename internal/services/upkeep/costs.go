package upkeep

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/garage"
	"qauto-mcp/internal/services/qauto"
	"qauto-mcp/internal/words"
)

// CostValues are a new cost, or a correction to one. Empty fields were not given.
type CostValues struct {
	Car      string
	Category models.Category
	Amount   *models.Amount
	models.CostInput
	Clear models.FieldNames
}

// SavedCost is a cost after a write, with what is worth telling about it.
type SavedCost struct {
	models.Cost
	Account garage.Account
	// Existed says that nothing was added, because the car had this cost already.
	Existed bool
	// Notes are sentences on what else to know. Some may be empty.
	Notes []string
}

// AddCost logs a cost, unless its car has an equal one. Its date is today when empty.
func (u *Upkeep) AddCost(ctx context.Context, caller models.Caller, values CostValues) (SavedCost, error) {
	values.Date = cmp.Or(values.Date, u.garage.Today().Local)
	return change(ctx, u, caller, func(api *qauto.Client, account garage.Account) (SavedCost, error) {
		saved, err := u.prepare(ctx, api, account, models.Cost{}, values)
		if err != nil {
			return saved, err
		}
		stored, err := api.Costs(ctx, account.Car(saved.CarID))
		if err != nil {
			return saved, err
		}
		if twin, found := lists.Find(stored, saved.SameValues); found {
			return SavedCost{Cost: twin, Account: account, Existed: true}, nil
		}
		isAlike := func(other models.Cost) bool {
			return other.Date == saved.Date && other.Category == saved.Category && other.Amount == saved.Amount
		}
		if other, found := lists.Find(stored, isAlike); found {
			saved.Notes = append(saved.Notes, fmt.Sprintf("Cost %d of that day has the same category and amount. If it is the same cost, delete one.", other.ID))
		}
		saved.Cost, err = api.AddCost(ctx, saved.Cost)
		return saved, err
	})
}

// UpdateCost corrects a cost.
func (u *Upkeep) UpdateCost(ctx context.Context, caller models.Caller, id models.ID, values CostValues) (SavedCost, error) {
	if values == (CostValues{}) {
		return SavedCost{}, models.Errorf(models.InvalidInput, "Nothing to change. Give a new value, such as amount, title or date.")
	}
	return change(ctx, u, caller, func(api *qauto.Client, account garage.Account) (SavedCost, error) {
		old, err := api.Cost(ctx, id)
		if err != nil {
			return SavedCost{}, err
		}
		saved, err := u.prepare(ctx, api, account, old, values)
		if err == nil && saved.Cost != old {
			saved.Cost, err = api.UpdateCost(ctx, saved.Cost)
		}
		return saved, err
	})
}

// prepare returns a cost with the given values, checked and ready to store.
func (u *Upkeep) prepare(ctx context.Context, api *qauto.Client, account garage.Account, old models.Cost, values CostValues) (SavedCost, error) {
	if old.ID != 0 {
		values.Car = cmp.Or(values.Car, old.CarID.String())
	}
	car, err := garage.FindCar(account.Cars, values.Car)
	if err != nil {
		return SavedCost{}, err
	}
	bill, err := garage.Bill{Total: old.Amount, ForeignBill: old.ForeignBill}.With(values.Amount, values.BillInput, values.Clear, account.Currency)
	if err != nil {
		return SavedCost{}, err
	}
	saved := SavedCost{Account: account, Cost: models.Cost{
		ID:          old.ID,
		CarID:       car.ID,
		Amount:      bill.Total,
		ForeignBill: bill.ForeignBill,
		Date:        cmp.Or(values.Date, old.Date),
		Category:    cmp.Or(values.Category, old.Category),
		Title:       cmp.Or(values.Title, old.Title),
		Mileage:     models.Given(values.Mileage, old.Mileage),
		Place:       cmp.Or(values.Place, old.Place),
		Note:        cmp.Or(values.Note, old.Note),
	}}
	if err := u.garage.Today().CheckPast(saved.Date); err != nil {
		return saved, models.Advise(err, "set_reminder", "For something that is still to come, call set_reminder.")
	}
	err = models.ClearFields(&saved.Cost, values.Clear, "title", "mileage", "place", "note", "currency", "rate")
	if err := cmp.Or(err, saved.Validate()); err != nil {
		return saved, err
	}
	currency, note, err := garage.AdoptCurrency(ctx, api, saved.ForeignBill, account.Currency)
	saved.Account.Currency = currency
	saved.Notes = []string{readingNote(car, old, saved.Cost), garage.SoldNote(car, saved.Date), note}
	return saved, err
}

// readingNote warns of a reading that looks as if it has a digit too many or too few. The cost is stored anyway.
func readingNote(car models.Car, old, cost models.Cost) string {
	switch {
	case cost.Mileage == 0 || cost.Mileage == old.Mileage || car.Mileage == 0:
	case cost.Mileage > car.Mileage+models.LongestJump:
		return fmt.Sprintf("Check the reading: it is more than %d past the car's %d, and is now the car's mileage.", models.LongestJump, car.Mileage)
	case cost.Mileage < car.Mileage-models.LongestJump && cost.Date >= car.UpdatedMileageAt.Date() && car.Mileage != old.Mileage:
		return fmt.Sprintf("Check the reading: it is more than %d below the %d that the car had by then.", models.LongestJump, car.Mileage)
	}
	return ""
}

// DeleteCost deletes a cost.
func (u *Upkeep) DeleteCost(ctx context.Context, caller models.Caller, id models.ID) (SavedCost, error) {
	return change(ctx, u, caller, func(api *qauto.Client, account garage.Account) (SavedCost, error) {
		cost, err := api.Cost(ctx, id)
		if err != nil {
			return SavedCost{}, err
		}
		return SavedCost{Cost: cost, Account: account}, api.DeleteCost(ctx, id)
	})
}

// CostQuery chooses a part of the costs.
type CostQuery struct {
	Car      string
	Category models.Category
	// Words must all be in a cost's title, place, note or category.
	Words  string
	Dates  models.DateRange
	Offset models.Offset
	Limit  models.PageSize
}

// Costs returns a page of the costs of a car, or of all cars, newest first.
func (u *Upkeep) Costs(ctx context.Context, caller models.Caller, query CostQuery) (models.CostPage, garage.Account, error) {
	if err := query.Dates.Validate(); err != nil {
		return models.CostPage{}, garage.Account{}, err
	}
	api, account, err := u.read(ctx, caller, query.Car)
	if err != nil {
		return models.CostPage{}, account, err
	}
	costs, err := api.Costs(ctx, account.Cars...)
	costs = lists.Filter(costs, func(cost models.Cost) bool {
		return query.Dates.Contains(cost.Date) && cmp.Or(query.Category, cost.Category) == cost.Category &&
			(query.Words == "" || words.Mentions(fmt.Sprintln(cost.Title, cost.Place, cost.Note, cost.Category), query.Words))
	})
	slices.SortFunc(costs, func(a, b models.Cost) int { return models.OldestCostFirst(b, a) })
	return models.CostPage{Total: len(costs), Costs: lists.Page(costs, int(query.Offset), int(query.Limit))}, account, err
}
