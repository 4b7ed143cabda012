package garage

import (
	"context"

	"qauto-mcp/internal/logbook/economy"
	"qauto-mcp/internal/models"
)

// FuelReport returns the figures of a car, or of all cars, with notes on them.
func (g *Garage) FuelReport(
	ctx context.Context, caller models.Caller, name string, options models.ReportOptions,
) (economy.FuelReport, error) {
	api, account, err := g.openLog(ctx, caller, name, options.Dates)
	if err != nil {
		return economy.FuelReport{}, err
	}
	fills, err := api.ExpensesToReport(ctx, account.Cars, options.Dates)
	if err != nil {
		return economy.FuelReport{}, err
	}
	return economy.Report(account.Cars, fills, account.Settings, options), nil
}
