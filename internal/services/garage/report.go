package garage

import (
	"context"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/economy"
)

// Log is the fuel log of some cars.
type Log struct {
	Settings models.Settings
	Cars     []models.Car
	// Expenses are those of the dates asked for, oldest first.
	Expenses []models.Expense
}

// Log returns the log of a car, or of all cars if the name is empty.
func (g *Garage) Log(ctx context.Context, caller models.Caller, name string, dates models.DateRange) (log Log, err error) {
	if err := dates.Validate(); err != nil {
		return log, err
	}
	api, err := g.sessions.API(ctx, caller)
	if err != nil {
		return log, err
	}
	if log.Settings, err = api.Settings(ctx); err != nil {
		return log, err
	}
	if log.Cars, err = api.Cars(ctx); err != nil {
		return log, err
	}
	if name != "" {
		car, err := FindCar(log.Cars, name)
		if err != nil {
			return log, err
		}
		log.Cars = []models.Car{car}
	}
	all, err := api.ExpensesOf(ctx, log.Cars)
	log.Expenses = lists.Filter(all, func(expense models.Expense) bool { return dates.Contains(expense.ReportedAt) })
	return log, err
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
