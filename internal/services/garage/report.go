package garage

import (
	"context"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/economy"
	"qauto-mcp/internal/services/qauto"
)

// Log is the fuel log of some cars.
type Log struct {
	Settings models.Settings
	Cars     []models.Car
	// Expenses are those of the dates asked for, oldest first.
	Expenses []models.Expense
}

// Log returns the log of a car, or of all cars if the name is empty.
func (g *Garage) Log(ctx context.Context, caller models.Caller, name string, dates models.DateRange) (Log, error) {
	api, log, err := g.openLog(ctx, caller, name, dates)
	if err != nil {
		return log, err
	}
	all, err := api.ExpensesOf(ctx, log.Cars)
	log.Expenses = lists.Filter(all, func(expense models.Expense) bool { return dates.Contains(expense.ReportedAt) })
	return log, err
}

// Expenses returns a page of the log of a car, or of all cars, and the units that it is in. words, if any, must be in a fill's station or note.
func (g *Garage) Expenses(ctx context.Context, caller models.Caller, name, words string, query models.ExpenseQuery) (models.ExpensePage, models.Settings, error) {
	api, log, err := g.openLog(ctx, caller, name, query.Dates)
	if err != nil {
		return models.ExpensePage{}, log.Settings, err
	}
	if words != "" {
		if err := api.CheckLogbook("a station or a note to search in"); err != nil {
			return models.ExpensePage{}, log.Settings, err
		}
		query.Matches = func(fill models.Expense) bool { return Mentions(fill.Station+" "+string(fill.Note), words) }
	}
	page, err := api.ListExpenses(ctx, log.Cars, query)
	return page, log.Settings, err
}

// openLog reads all of a log but its expenses.
func (g *Garage) openLog(ctx context.Context, caller models.Caller, name string, dates models.DateRange) (api *qauto.Client, log Log, err error) {
	if err := dates.Validate(); err != nil {
		return nil, log, err
	}
	if api, err = g.sessions.API(ctx, caller); err != nil {
		return nil, log, err
	}
	if log.Settings, err = api.Settings(ctx); err != nil {
		return nil, log, err
	}
	if log.Cars, err = api.Cars(ctx); err != nil || name == "" {
		return api, log, err
	}
	car, err := FindCar(log.Cars, name)
	log.Cars = []models.Car{car}
	return api, log, err
}

// FuelReport returns the figures of a car, or of all cars, and what they say in words.
func (g *Garage) FuelReport(ctx context.Context, caller models.Caller, name string, options models.ReportOptions) (report models.FuelReport, summary string, err error) {
	if err := options.Dates.Validate(); err != nil {
		return report, "", err
	}
	// The whole log is needed, because the first drive in a range of dates starts before it.
	log, err := g.Log(ctx, caller, name, models.DateRange{})
	if err != nil {
		return report, "", err
	}
	report = economy.Report(log.Cars, log.Expenses, log.Settings, options)
	return report, economy.Summary(report), nil
}
