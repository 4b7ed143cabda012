package tools

import (
	"cmp"
	"context"
	"fmt"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/garage"
	"qauto-mcp/internal/toolkit"
	"qauto-mcp/internal/wording"
	"qauto-mcp/internal/words"
)

// oneExpense is how a tool takes one fill.
type oneExpense struct {
	ExpenseID models.ID `json:"expenseId" mistaken:"id" jsonschema:"Fill id, from get_expenses."`
}

// qautoValues are a fill's values with QAuto's limits, for the short forms of adding and correcting it.
type qautoValues struct {
	Liters     models.Liters `json:"liters,omitempty" mistaken:"volume" jsonschema:"Litres bought. If told gallons, convert them first."`
	TotalCost  models.Money  `json:"totalCost,omitempty" mistaken:"cost,total,amount" jsonschema:"Amount paid, in the account's currency."`
	ReportedAt models.Date   `json:"reportedAt,omitempty" mistaken:"date,day,reportDate,expenseDate,fillDate" jsonschema:"Day of the fill."`
	Force      bool          `json:"force,omitempty" jsonschema:"Accept a reading over 10,000 km or mi past the last fill, once the user confirms it."`
}

var _ = declare(handlers.addExpense, toolkit.Spec{
	Name:  "add_expense",
	Title: "Log a fill",
	Description: "Log one fill or charge; one call per fuel. " +
		"Give two of liters, totalCost and pricePerLiter, or of quantity, totalCost and unitPrice. " +
		"Omit reportedAt for today. A repeat gives already_exists. For anything but fuel use add_cost.",
	Toolset: models.FuelTools,
	Effect:  toolkit.AddsOnce,
	Options: toolkit.Options{
		Statuses: []toolkit.Status{statusAdded, statusAlreadyExists},
		WithoutLogbook: toolkit.ShortForm[shortAddExpenseArgs]("Log one fuel fill, today's or a forgotten one. " +
			"Give the odometer and any two of liters, totalCost and pricePerLiter; the third is worked out. " +
			"Omit reportedAt for today. A repeat gives already_exists. For many fills use import_expenses."),
	},
})

type addExpenseArgs struct {
	optionalCar
	models.ExpenseInput
}

type shortAddExpenseArgs struct {
	optionalCar
	Mileage models.Mileage `json:"mileage" mistaken:"odometer" jsonschema:"Odometer at the fill, in the account's unit."`
	qautoValues
	PricePerLiter models.Price `json:"pricePerLiter,omitempty" mistaken:"price,unitPrice" jsonschema:"Price of one litre; the whole bill is totalCost."`
}

func (h handlers) addExpense(
	ctx context.Context, caller models.Caller, args addExpenseArgs,
) (*toolkit.Result[models.Expense], error) {
	if !h.logbook && models.Given(args.Mileage, 0) == 0 { // only a logbook takes 0 for "no reading"
		return nil, garage.ErrZeroReading
	}
	saved, err := h.garage.AddExpense(ctx, caller, args.Car, args.ExpenseInput)
	if err != nil {
		return nil, err
	}
	due := h.describeDue(ctx, caller, saved.CarID, saved.Settings)
	if saved.Existed {
		stored := words.Sentences(describeExpense(saved, 0), due)
		result := toolkit.OK(saved.Expense, "Nothing was added; the log already has %s", stored)
		return result.As(statusAlreadyExists).Tell(saved.Facts()...), nil
	}
	var price float64
	// A quantity that was worked out is rounded, so from it a price of 57.99 could come back as 57.98.
	if args.Liters == 0 && args.Quantity == 0 {
		price = cmp.Or(float64(args.PricePerLiter), float64(models.Given(args.UnitPrice, 0)))
	}
	result := toolkit.OK(saved.Expense, "Logged %s", words.Sentences(describeExpense(saved, price), due))
	return result.As(statusAdded).Tell(saved.Facts()...), nil
}

var _ = declare(handlers.getExpenses, toolkit.Spec{
	Name:  "get_expenses",
	Title: "List fills",
	Description: "List fuel fills with their ids, newest first. " +
		"For totals or consumption use get_fuel_report.",
	Toolset: models.FuelTools,
	Effect:  toolkit.Reads,
	Options: toolkit.Options{WithoutLogbook: toolkit.ShortForm[shortGetExpensesArgs]("")},
})

type getExpensesArgs struct {
	shortGetExpensesArgs
	Query string `json:"query,omitempty" mistaken:"search,station" jsonschema:"Words in the station or note."`
}

type shortGetExpensesArgs struct {
	carFilter
	dates
	paging
}

type fillPage struct {
	Total    int          `json:"total" jsonschema:"Fills that match, listed or not."`
	Expenses []listedFill `json:"expenses" jsonschema:"Newest first."`
}

func (h handlers) getExpenses(
	ctx context.Context, caller models.Caller, args getExpensesArgs,
) (*toolkit.Result[fillPage], error) {
	page, settings, err := h.garage.Expenses(ctx, caller, args.Car, args.Query,
		models.ExpenseQuery{Dates: models.DateRange(args.dates), Offset: args.Offset, Limit: args.Limit})
	if err != nil {
		return nil, err
	}
	fills, err := withFiles(ctx, h, caller, page.Expenses, listFill)
	if err != nil {
		return nil, err
	}
	return toolkit.OK(fillPage{page.Total, fills}, "%s", args.describe(len(fills), page.Total, "fill", settings)), nil
}

var _ = declare(handlers.updateExpense, toolkit.Spec{
	Name:        "update_expense",
	Title:       "Correct a fill",
	Description: "Correct a logged fill. Give only what changes.",
	Toolset:     models.FuelTools,
	Effect:      toolkit.Changes,
	Options:     toolkit.Options{WithoutLogbook: toolkit.ShortForm[shortUpdateExpenseArgs]("")},
})

type updateExpenseArgs struct {
	oneExpense
	Car string `json:"car,omitempty" mistaken:"carId" jsonschema:"Move it to this car."`
	models.ExpenseInput
	clearing
}

type shortUpdateExpenseArgs struct {
	oneExpense
	Mileage *models.Mileage `json:"mileage,omitempty" mistaken:"odometer" jsonschema:"Odometer at the fill, in the account's unit."`
	qautoValues
}

func (h handlers) updateExpense(
	ctx context.Context, caller models.Caller, args updateExpenseArgs,
) (*toolkit.Result[models.Expense], error) {
	if err := h.refusePrice(ctx, args.ExpenseInput); err != nil {
		return nil, err
	}
	saved, err := h.garage.UpdateExpense(ctx, caller, args.ExpenseID,
		garage.ExpenseUpdate{ExpenseInput: args.ExpenseInput, Car: args.Car, Clear: args.Clear})
	if err != nil {
		return nil, err
	}
	return toolkit.OK(saved.Expense, "The fill is now %s", describeExpense(saved, 0)).Tell(saved.Facts()...), nil
}

var _ = declare(handlers.deleteExpense, toolkit.Spec{
	Name:        "delete_expense",
	Title:       "Delete a fill",
	Description: "Delete one fill. To fix a typo use update_expense.",
	Toolset:     models.FuelTools,
	Effect:      toolkit.Removes,
	Options: toolkit.Options{
		WithoutLogbook: toolkit.ShortForm[oneExpense](
			"Delete one fill, and return it so that it can be put back. To fix a typo use update_expense.",
		),
	},
})

func (h handlers) deleteExpense(
	ctx context.Context, caller models.Caller, args oneExpense,
) (*toolkit.Result[models.Expense], error) {
	deleted, err := h.garage.DeleteExpense(ctx, caller, args.ExpenseID)
	if err != nil {
		return nil, err
	}
	message := words.Sentences("Deleted the fill of "+wording.Moment(deleted.Moment(), "")+".",
		wording.Notes(deleted.Notes))
	result := toolkit.OK(deleted.Expense, "%s", message)
	if advice := undoAdvice(caller); advice != "" {
		return result.Advise("undo", advice), nil
	}
	return result.Advise("add_expense", "To put it back, pass its figures to add_expense."), nil
}

// describeExpense ends a sentence about a fill, and adds its notes. A price of 0 is worked out.
func describeExpense(saved garage.SavedExpense, price float64) string {
	unit := saved.Settings.DistanceUnits
	text := fmt.Sprintf("%s in %s on %s",
		wording.Purchase(saved.Expense, price, saved.Settings), saved.Car.Label(), wording.Moment(saved.Moment(), unit))
	if !saved.HasReading() {
		text += ", with no odometer reading"
	}
	if saved.SincePrevious > 0 {
		text += fmt.Sprintf(", %d %s since the last fill", saved.SincePrevious, unit.Label())
	}
	if saved.Full == models.No {
		text += ", as a top-up"
	}
	text += "."
	for _, figure := range saved.Figures {
		text = words.Sentences(text, wording.FillNote(figure, saved.Settings.SpeakingOf(saved.Expense)))
	}
	return words.Sentences(text, wording.Notes(saved.Notes))
}
