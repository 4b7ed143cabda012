package tools

import (
	"cmp"
	"context"
	"fmt"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/garage"
	"qauto-mcp/internal/toolkit"
	"qauto-mcp/internal/wording"
)

// dates is how a tool takes a range of days.
type dates struct {
	From models.Date `json:"from,omitempty" mistaken:"startDate,fromDate,dateFrom,since" jsonschema:"First day included."`
	To   models.Date `json:"to,omitempty" mistaken:"endDate,toDate,dateTo,until" jsonschema:"Last day included."`
}

// paging is how a tool takes a part of a list.
type paging struct {
	Limit  models.PageSize `json:"limit,omitempty" default:"20" jsonschema:"Most to list."`
	Offset models.Offset   `json:"offset,omitempty" default:"0" mistaken:"page" jsonschema:"Rows to skip; not a page."`
}

func (p paging) describe(listed, total int, noun string, settings models.Settings) string {
	text := fmt.Sprintf("Listed %d of %s, in %s and %s.", listed, wording.Count(total, noun), settings.Currency.Label(), settings.DistanceUnits.Label())
	if end := int(p.Offset) + listed; end < total {
		text += fmt.Sprintf(" For older ones, set offset to %d.", end)
	}
	return text
}

// oneExpense is how a tool takes one fill.
type oneExpense struct {
	ExpenseID models.ID `json:"expenseId" mistaken:"id" jsonschema:"Fill id, from get_expenses."`
}

// expenseValues are the arguments that adding and correcting a fill share.
type expenseValues struct {
	Liters     models.Liters `json:"liters,omitempty" mistaken:"volume" jsonschema:"Litres bought. If told gallons, convert them first."`
	TotalCost  *models.Money `json:"totalCost,omitempty" mistaken:"cost,total,amount" jsonschema:"Amount paid, in the account's currency."`
	ReportedAt models.Date   `json:"reportedAt,omitempty" mistaken:"date,day,reportDate,expenseDate,fillDate" jsonschema:"Day of the fill."`
	Force      bool          `json:"force,omitempty" jsonschema:"Accept a reading over 10,000 km or mi past the last fill, once the user confirms it."`
}

func (v expenseValues) input(mileage *models.Mileage, price models.Price) models.ExpenseInput {
	return models.ExpenseInput{
		Mileage: mileage, Liters: v.Liters, TotalCost: (*models.Amount)(v.TotalCost), PricePerLiter: price, ReportedAt: v.ReportedAt, Force: v.Force,
	}
}

var _ = declare(handlers.addExpense, toolkit.Spec{
	Name:  "add_expense",
	Title: "Log a fill",
	Description: "Log one fuel fill, today's or a forgotten one. Give the odometer and any two of liters, totalCost and pricePerLiter; the third is worked out. " +
		"Omit reportedAt for today. A repeat gives already_exists. For many fills use import_expenses.",
	Toolset: models.FuelTools,
	Effect:  toolkit.AddsOnce,
	Options: toolkit.Options{Statuses: []toolkit.Status{statusAdded, statusAlreadyExists}},
})

type addExpenseArgs struct {
	optionalCar
	Mileage models.Mileage `json:"mileage" mistaken:"odometer" jsonschema:"Odometer at the fill, in the account's unit."`
	expenseValues
	PricePerLiter models.Price `json:"pricePerLiter,omitempty" mistaken:"price,unitPrice" jsonschema:"Price of one litre; the whole bill is totalCost."`
}

func (h handlers) addExpense(ctx context.Context, caller models.Caller, args addExpenseArgs) (*toolkit.Result[models.Expense], error) {
	if args.Mileage == 0 {
		return nil, garage.ErrZeroReading
	}
	return h.logFill(ctx, caller, logFillArgs{args.optionalCar, args.input(&args.Mileage, args.PricePerLiter)})
}

var _ = declare(handlers.getExpenses, toolkit.Spec{
	Name:        "get_expenses",
	Title:       "List fills",
	Description: "List fuel fills with their ids, newest first. For totals, consumption or trends use get_fuel_report instead of adding these up.",
	Toolset:     models.FuelTools,
	Effect:      toolkit.Reads,
})

type getExpensesArgs struct {
	carFilter
	dates
	paging
}

func (h handlers) getExpenses(ctx context.Context, caller models.Caller, args getExpensesArgs) (*toolkit.Result[models.ExpensePage], error) {
	return h.searchFills(ctx, caller, searchFillsArgs{getExpensesArgs: args})
}

var _ = declare(handlers.updateExpense, toolkit.Spec{
	Name:        "update_expense",
	Title:       "Correct a fill",
	Description: "Correct a logged fill. Give only what changes; the rest stays.",
	Toolset:     models.FuelTools,
	Effect:      toolkit.Changes,
})

type updateExpenseArgs struct {
	oneExpense
	Mileage *models.Mileage `json:"mileage,omitempty" mistaken:"odometer" jsonschema:"Odometer at the fill, in the account's unit."`
	expenseValues
}

func (h handlers) updateExpense(ctx context.Context, caller models.Caller, args updateExpenseArgs) (*toolkit.Result[models.Expense], error) {
	if err := refusePrice(ctx, args.TotalCost); err != nil {
		return nil, err
	}
	return h.correctFill(ctx, caller, correctFillArgs{oneExpense: args.oneExpense, ExpenseInput: args.input(args.Mileage, 0)})
}

var _ = declare(handlers.deleteExpense, toolkit.Spec{
	Name:        "delete_expense",
	Title:       "Delete a fill",
	Description: "Delete one fill, and return it so that it can be put back. To fix a typo use update_expense.",
	Toolset:     models.FuelTools,
	Effect:      toolkit.Removes,
})

func (h handlers) deleteExpense(ctx context.Context, caller models.Caller, args oneExpense) (*toolkit.Result[models.Expense], error) {
	deleted, err := h.garage.DeleteExpense(ctx, caller, args.ExpenseID)
	if err != nil {
		return nil, err
	}
	message := sentences(fmt.Sprintf("Deleted the fill of %s%s.", deleted.ReportedAt, atReading(deleted.Mileage, "")), deleted.Notes...)
	return toolkit.OK(deleted.Expense, "%s", message).Advise(cmp.Or(h.undoAdvice(), "To put it back, pass its figures to add_expense.")), nil
}
