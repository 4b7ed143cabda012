package garage

import (
	"context"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/economy"
)

// FuelReport returns the figures of a car, or of all cars, and what they say in words.
func (g *Garage) FuelReport(ctx context.Context, caller models.Caller, car string, options models.ReportOptions) (report models.FuelReport, summary string, err error) {
	log, err := g.readLog(ctx, caller, car, options.Dates)
	if err != nil {
		return report, "", err
	}
	report = economy.Report(log.cars, log.fills, log.settings, options)
	return report, economy.Summary(report), nil
}
