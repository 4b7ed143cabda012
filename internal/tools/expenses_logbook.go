package tools

import (
	"context"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/garage"
	"qauto-mcp/internal/toolkit"
)

// The tools of expenses.go as they are with the logbook. Without it they call these functions with fewer arguments.

var _ = widen(handlers.logFill, "add_expense", "Log one fill or charge; each fuel is a call of its own. Give two of liters, totalCost and pricePerLiter, or of quantity, totalCost and unitPrice. "+
	"Omit reportedAt for today. A repeat gives already_exists. For anything but fuel use add_cost.")

type logFillArgs struct {
	optionalCar
	models.ExpenseInput
}

func (h handlers) logFill(ctx context.Context, caller models.Caller, args logFillArgs) (*toolkit.Result[models.Expense], error) {
	saved, err := h.garage.AddExpense(ctx, caller, args.Car, args.ExpenseInput)
	if err != nil {
		return nil, err
	}
	due := h.describeDue(ctx, caller, saved.CarID, saved.Settings)
	if saved.Existed {
		return toolkit.OK(saved.Expense, "Nothing was added; the log already has %s", sentences(describeExpense(saved, 0), due)).As(statusAlreadyExists), nil
	}
	var price float64
	if args.Liters == 0 && args.Quantity == 0 { // the quantity is rounded, so from it a price of 57.99 could come back as 57.98
		price = float64(args.PricePerLiter) + float64(models.Given(args.UnitPrice, 0))
	}
	return toolkit.OK(saved.Expense, "Logged %s", sentences(describeExpense(saved, price), due)).As(statusAdded), nil
}

var _ = widen(handlers.searchFills, "get_expenses", "")

type searchFillsArgs struct {
	getExpensesArgs
	Query string `json:"query,omitempty" mistaken:"search,station" jsonschema:"Words in the station or note."`
}

func (h handlers) searchFills(ctx context.Context, caller models.Caller, args searchFillsArgs) (*toolkit.Result[models.ExpensePage], error) {
	page, settings, err := h.garage.Expenses(ctx, caller, args.Car, args.Query, models.ExpenseQuery{Dates: models.DateRange(args.dates), Offset: args.Offset, Limit: args.Limit})
	if err != nil {
		return nil, err
	}
	return toolkit.OK(page, "%s", args.describe(len(page.Expenses), page.Total, "fill", settings)), nil
}

var _ = widen(handlers.correctFill, "update_expense", "")

type correctFillArgs struct {
	oneExpense
	Car string `json:"car,omitempty" mistaken:"carId" jsonschema:"Move it to this car."`
	models.ExpenseInput
	clearing
}

func (h handlers) correctFill(ctx context.Context, caller models.Caller, args correctFillArgs) (*toolkit.Result[models.Expense], error) {
	saved, err := h.garage.UpdateExpense(ctx, caller, args.ExpenseID, garage.ExpenseUpdate{ExpenseInput: args.ExpenseInput, Car: args.Car, Clear: args.Clear})
	if err != nil {
		return nil, err
	}
	return toolkit.OK(saved.Expense, "The fill is now %s", describeExpense(saved, 0)), nil
}

var _ = widen(handlers.deleteExpense, "delete_expense", "Delete one fill. To fix a typo use update_expense.")
