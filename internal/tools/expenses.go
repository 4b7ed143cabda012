package tools

import (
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

// oneExpense is how a tool takes one fill.
type oneExpense struct {
	ExpenseID models.ID `json:"expenseId" mistaken:"id" jsonschema:"Fill id, from get_expenses."`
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
	models.ExpenseInput
	PricePerLiter models.Price `json:"pricePerLiter,omitempty" mistaken:"price,unitPrice" jsonschema:"Price of one litre; the whole bill is totalCost."`
}

func (h handlers) addExpense(ctx context.Context, caller models.Caller, args addExpenseArgs) (*toolkit.Result[models.Expense], error) {
	saved, err := h.garage.AddExpense(ctx, caller, garage.NewExpense{
		Car: args.Car, Mileage: args.Mileage, ExpenseInput: args.ExpenseInput, PricePerLiter: args.PricePerLiter,
	})
	if err != nil {
		return nil, err
	}
	if saved.Existed {
		return toolkit.OK(saved.Expense, "Nothing was added; the log already has %s", describeExpense(saved, saved.Price())).As(statusAlreadyExists), nil
	}
	price := saved.Price()
	if args.Liters == 0 { // the litres are rounded, so from them a price of 57.99 could come back as 57.98
		price = args.PricePerLiter
	}
	return toolkit.OK(saved.Expense, "Logged %s", describeExpense(saved, price)).As(statusAdded), nil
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
	Limit  models.PageSize `json:"limit,omitempty" default:"20" jsonschema:"Most fills to list."`
	Offset models.Offset   `json:"offset,omitempty" default:"0" mistaken:"page" jsonschema:"Fills to skip; not a page number."`
}

func (h handlers) getExpenses(ctx context.Context, caller models.Caller, args getExpensesArgs) (*toolkit.Result[models.ExpensePage], error) {
	page, settings, err := h.garage.Expenses(ctx, caller, args.Car, models.ExpenseQuery{Dates: models.DateRange(args.dates), Offset: args.Offset, Limit: args.Limit})
	if err != nil {
		return nil, err
	}
	result := toolkit.OK(page, "Listed %d of %s, in %s and %s.",
		len(page.Expenses), wording.Count(page.Total, "fill"), settings.Currency.Label(), settings.DistanceUnits.Label())
	if end := int(args.Offset) + len(page.Expenses); end < page.Total {
		result.Message += fmt.Sprintf(" For older ones, set offset to %d.", end)
	}
	return result, nil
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
	models.ExpenseInput
}

func (h handlers) updateExpense(ctx context.Context, caller models.Caller, args updateExpenseArgs) (*toolkit.Result[models.Expense], error) {
	if err := refusePrice(ctx, args.TotalCost); err != nil {
		return nil, err
	}
	saved, err := h.garage.UpdateExpense(ctx, caller, args.ExpenseID, garage.ExpenseUpdate{Mileage: args.Mileage, ExpenseInput: args.ExpenseInput})
	if err != nil {
		return nil, err
	}
	return toolkit.OK(saved.Expense, "The fill is now %s", describeExpense(saved, saved.Price())), nil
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
	message := sentences(fmt.Sprintf("Deleted the fill of %s, at the reading %d.", deleted.ReportedAt, deleted.Mileage), deleted.Notes...)
	return toolkit.OK(deleted.Expense, "%s", message).Advise("To put it back, pass its figures to add_expense."), nil
}

func describeExpense(saved garage.SavedExpense, price models.Price) string {
	currency, unit := saved.Settings.Currency.Label(), saved.Settings.DistanceUnits.Label()
	text := fmt.Sprintf("%s L for %s %s (%s a litre) in %s on %s at %d %s",
		saved.Liters, saved.TotalCost, currency, formatPrice(price), saved.Car.Name(), saved.ReportedAt, saved.Mileage, unit)
	if saved.SincePrevious > 0 {
		text += fmt.Sprintf(", %d %s since the last fill", saved.SincePrevious, unit)
	}
	return sentences(text+".", saved.Notes...)
}

// formatPrice has the decimals that pumps show: 1.659, but 56.90.
func formatPrice(price models.Price) string {
	if price < 10 {
		return fmt.Sprintf("%.3f", price)
	}
	return fmt.Sprintf("%.2f", price)
}
