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
	if err := options.Dates.Validate(); err != nil {
		return economy.FuelReport{}, err
	}
	// The whole log is needed, because the first drive in a range of dates starts before it.
	log, err := g.Log(ctx, caller, name, models.DateRange{})
	if err != nil {
		return economy.FuelReport{}, err
	}
	return economy.Report(log.Cars, log.Expenses, log.Settings, options), nil
}
