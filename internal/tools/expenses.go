package tools

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/garage"
	"qauto-mcp/internal/toolkit"
	"qauto-mcp/internal/wording"
)

func (h handlers) expenseTools() []toolkit.Tool {
	return []toolkit.Tool{
		toolkit.NewTool(addExpenseSpec, h.addExpense),
		toolkit.NewTool(getExpensesSpec, h.getExpenses),
		toolkit.NewTool(updateExpenseSpec, h.updateExpense),
		toolkit.NewTool(deleteExpenseSpec, h.deleteExpense),
	}
}

// dates is how a tool takes a range of days.
type dates struct {
	From models.Date `json:"from,omitempty" mistaken:"startDate,fromDate,dateFrom,since" jsonschema:"First day included."`
	To   models.Date `json:"to,omitempty" mistaken:"endDate,toDate,dateTo,until" jsonschema:"Last day included."`
}

// theFill is how a tool takes one fill.
type theFill struct {
	ExpenseID models.ID `json:"expenseId" mistaken:"id" jsonschema:"Fill id, from get_expenses."`
}

var addExpenseSpec = toolkit.Spec{
	Name:  "add_expense",
	Title: "Log a fill",
	Description: "Log one fuel fill, today's or a forgotten one. Give the odometer and any two of liters, totalCost and pricePerLiter; the third is worked out. " +
		"A repeat gives already_exists. For many fills use import_expenses.",
	Toolset:  toolkit.Fuel,
	Effect:   toolkit.Adds,
	Statuses: []toolkit.Status{statusAdded, statusAlreadyExists},
}

type addExpenseArgs struct {
	optionalCar
	Mileage       models.Mileage `json:"mileage" mistaken:"odometer" jsonschema:"Odometer at the fill, in the account's unit."`
	Liters        models.Liters  `json:"liters,omitempty" mistaken:"volume,gallons" jsonschema:"Litres bought. If told gallons, convert them first."`
	TotalCost     models.Money   `json:"totalCost,omitempty" mistaken:"cost,total,amount" jsonschema:"Amount paid, in the account's currency."`
	PricePerLiter models.Money   `json:"pricePerLiter,omitempty" mistaken:"price,unitPrice" jsonschema:"Price of one litre."`
	ReportedAt    models.Date    `json:"reportedAt,omitempty" mistaken:"date,day,reportDate" jsonschema:"Day of the fill; omit for today."`
	Force         bool           `json:"force,omitempty" jsonschema:"Accept a reading over 10,000 km or mi past the last fill, once the user confirms it."`
}

func (h handlers) addExpense(ctx context.Context, caller models.Caller, args addExpenseArgs) (*toolkit.Result[models.Expense], error) {
	fill, err := h.garage.AddExpense(ctx, caller, garage.NewFill{
		Car: args.Car, Mileage: args.Mileage, Date: args.ReportedAt, Force: args.Force,
		Amounts: garage.Amounts{Liters: args.Liters, TotalCost: args.TotalCost, PricePerLiter: args.PricePerLiter},
	})
	if err != nil {
		return nil, err
	}
	if fill.Existed {
		return toolkit.OK(fill.Expense, "Nothing was added; the log already has %s", describeFill(fill)).As(statusAlreadyExists), nil
	}
	return toolkit.OK(fill.Expense, "Logged %s", describeFill(fill)).As(statusAdded), nil
}

var getExpensesSpec = toolkit.Spec{
	Name:        "get_expenses",
	Title:       "List fills",
	Description: "List fuel fills with their ids, newest first. For totals, consumption or trends use get_fuel_report instead of adding these up.",
	Toolset:     toolkit.Fuel,
	Effect:      toolkit.Reads,
}

type getExpensesArgs struct {
	carFilter
	dates
	Limit  models.PageSize `json:"limit,omitempty" default:"20" jsonschema:"Most fills to list."`
	Offset models.Offset   `json:"offset,omitempty" default:"0" mistaken:"page" jsonschema:"Fills to skip."`
}

type expensePage struct {
	Total    int              `json:"total" jsonschema:"Fills that match, listed or not."`
	Expenses []models.Expense `json:"expenses" jsonschema:"Newest first."`
}

func (h handlers) getExpenses(ctx context.Context, caller models.Caller, args getExpensesArgs) (*toolkit.Result[expensePage], error) {
	fills, settings, err := h.garage.Expenses(ctx, caller, args.Car, models.DateRange(args.dates))
	if err != nil {
		return nil, err
	}
	start := min(int(args.Offset), len(fills))
	end := min(start+int(args.Limit), len(fills))
	result := toolkit.OK(expensePage{Total: len(fills), Expenses: fills[start:end]}, "Listed %d of %s, in %s and %s.",
		end-start, wording.Count(len(fills), "fill"), settings.Currency.Label(), settings.DistanceUnits.Label())
	if end < len(fills) {
		result.Message += fmt.Sprintf(" For older ones, set offset to %d.", end)
	}
	return result, nil
}

var updateExpenseSpec = toolkit.Spec{
	Name:        "update_expense",
	Title:       "Correct a fill",
	Description: "Correct a logged fill. Give only what changes; the rest stays.",
	Toolset:     toolkit.Fuel,
	Effect:      toolkit.Changes,
}

type updateExpenseArgs struct {
	theFill
	Mileage    *models.Mileage `json:"mileage,omitempty" mistaken:"odometer" jsonschema:"Corrected odometer reading."`
	Liters     models.Liters   `json:"liters,omitempty" mistaken:"volume" jsonschema:"Corrected litres."`
	TotalCost  models.Money    `json:"totalCost,omitempty" mistaken:"cost,total,amount,price,pricePerLiter" jsonschema:"Corrected amount paid."`
	ReportedAt models.Date     `json:"reportedAt,omitempty" mistaken:"date,day,reportDate" jsonschema:"Corrected day of the fill."`
	Force      bool            `json:"force,omitempty" jsonschema:"Accept a reading over 10,000 km or mi past the last fill, once the user confirms it."`
}

func (h handlers) updateExpense(ctx context.Context, caller models.Caller, args updateExpenseArgs) (*toolkit.Result[models.Expense], error) {
	fill, err := h.garage.UpdateExpense(ctx, caller, garage.FillUpdate{
		ID: args.ExpenseID, Mileage: args.Mileage, Liters: args.Liters, TotalCost: args.TotalCost, Date: args.ReportedAt, Force: args.Force,
	})
	if err != nil {
		return nil, err
	}
	return toolkit.OK(fill.Expense, "The fill is now %s", describeFill(fill)), nil
}

var deleteExpenseSpec = toolkit.Spec{
	Name:        "delete_expense",
	Title:       "Delete a fill",
	Description: "Delete one fill, and return it so that it can be put back. To fix a typo use update_expense.",
	Toolset:     toolkit.Fuel,
	Effect:      toolkit.Removes,
}

func (h handlers) deleteExpense(ctx context.Context, caller models.Caller, args theFill) (*toolkit.Result[models.Expense], error) {
	fill, notes, err := h.garage.DeleteExpense(ctx, caller, args.ExpenseID)
	if err != nil {
		return nil, err
	}
	deleted := fmt.Sprintf("Deleted the fill of %s, at the reading %d. To put it back, pass its figures to add_expense.", fill.ReportedAt, fill.Mileage)
	return toolkit.OK(fill, "%s", sentences(deleted, notes...)), nil
}

func describeFill(fill garage.SavedFill) string {
	price := cmp.Or(fill.GivenPrice, fill.TotalCost/models.Money(fill.Liters))
	currency, unit := fill.Settings.Currency.Label(), fill.Settings.DistanceUnits.Label()
	var text strings.Builder
	fmt.Fprintf(&text, "%s L for %s %s (%s a litre) in %s on %s at %d %s", fill.Liters, fill.TotalCost, currency,
		formatPrice(price), fill.Car.Name(), fill.ReportedAt, fill.Mileage, unit)
	if fill.SincePrevious > 0 {
		fmt.Fprintf(&text, ", %d %s since the last fill", fill.SincePrevious, unit)
	}
	return sentences(text.String()+".", fill.Notes...)
}

// formatPrice has the decimals that pumps show: 1.659, but 56.90.
func formatPrice(price models.Money) string {
	if price < 10 {
		return fmt.Sprintf("%.3f", price)
	}
	return fmt.Sprintf("%.2f", price)
}
