package garage

import (
	"context"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/qauto"
	"qauto-mcp/internal/words"
)

// Log is the fuel log of some cars.
type Log struct {
	Account
	// Expenses are those of the dates asked for, oldest first.
	Expenses []models.Expense
}

// Log returns the log of a car, or of all cars if the name is empty.
func (g *Garage) Log(ctx context.Context, caller models.Caller, name string, dates models.DateRange) (Log, error) {
	api, account, err := g.openLog(ctx, caller, name, dates)
	if err != nil {
		return Log{}, err
	}
	all, err := api.ExpensesOf(ctx, account.Cars)
	return Log{
		account, lists.Filter(all, func(expense models.Expense) bool { return dates.Contains(expense.ReportedAt) }),
	}, err
}

// Expenses returns a page of the log of a car, or of all cars, and the units that it is in.
// The words of search, if any, must be in a fill's station or note.
func (g *Garage) Expenses(
	ctx context.Context, caller models.Caller, name, search string, query models.ExpenseQuery,
) (models.ExpensePage, models.Settings, error) {
	api, account, err := g.openLog(ctx, caller, name, query.Dates)
	if err != nil {
		return models.ExpensePage{}, models.Settings{}, err
	}
	if search != "" {
		if err := api.CheckLogbook("a station or a note to search in"); err != nil {
			return models.ExpensePage{}, models.Settings{}, err
		}
		query.Matches = func(fill models.Expense) bool { return words.Mentions(fill.Station+" "+string(fill.Note), search) }
	}
	page, err := api.ListExpenses(ctx, account.Cars, query)
	return page, account.Settings, err
}

func (g *Garage) openLog(
	ctx context.Context, caller models.Caller, name string, dates models.DateRange,
) (*qauto.Client, Account, error) {
	if err := dates.Validate(); err != nil {
		return nil, Account{}, err
	}
	api, err := g.sessions.API(ctx, caller)
	if err != nil {
		return nil, Account{}, err
	}
	account, err := ReadAccount(ctx, api)
	if err == nil {
		account, err = account.Only(name)
	}
	return api, account, err
}
