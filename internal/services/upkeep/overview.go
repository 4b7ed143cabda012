package upkeep

import (
	"context"

	"qauto-mcp/internal/logbook/economy"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/garage"
)

// Overview returns the main figures of a car, or of all cars, and what needs attention.
// It asks for the same reports as a user would, and for two years at most, however long the log is.
func (u *Upkeep) Overview(ctx context.Context, caller models.Caller, name string) (none economy.Overview, _ error) {
	api, account, err := u.read(ctx, caller, name)
	if err != nil {
		return none, err
	}
	today := u.today(api, account.Settings)
	oneYear := models.ReportOptions{Dates: economy.LatestYears(1, today), GroupBy: models.ByMonth}
	twoYears := models.ReportOptions{Dates: economy.LatestYears(2, today), GroupBy: models.ByYear}

	var reports economy.Reports
	if reports.Fuel, err = u.garage.FuelReport(ctx, caller, name, oneYear); err != nil {
		return none, err
	}
	if reports.Trends, err = u.garage.FuelReport(ctx, caller, name, twoYears); err != nil {
		return none, err
	}
	if reports.Costs, err = u.CostReport(ctx, caller, name, oneYear); err != nil {
		return none, err
	}
	if reports.Reminders, err = u.readReminders(ctx, api, account.Settings, garage.Unsold(account.Cars)); err != nil {
		return none, err
	}
	return economy.OverviewOf(account.Cars, reports, today), nil
}
