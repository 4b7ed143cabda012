package upkeep

import (
	"context"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/logbook/economy"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/garage"
	"qauto-mcp/internal/services/qauto"
)

// reportedReminders is how many of a car's reminders its cost report shows.
const reportedReminders = 10

// CostReport returns what a car, or all cars, cost to keep, with notes on the figures.
func (u *Upkeep) CostReport(
	ctx context.Context, caller models.Caller, name string, options models.ReportOptions,
) (report economy.CostReport, err error) {
	if err := options.Dates.Validate(); err != nil {
		return report, err
	}
	api, account, err := u.read(ctx, caller, name)
	if err != nil {
		return report, err
	}
	fills, err := api.ExpensesOf(ctx, account.Cars)
	if err != nil {
		return report, err
	}
	costs, err := qauto.List[models.Cost](ctx, api, account.Cars...)
	if err != nil {
		return report, err
	}
	reminders, err := u.readReminders(ctx, api, account.Settings, garage.Unsold(account.Cars))
	if err != nil {
		return report, err
	}
	report = economy.ReportCosts(account.Cars, fills, costs, account.Settings, options)
	for i, car := range report.Cars {
		own := lists.Filter(reminders, func(reminder models.Reminder) bool { return reminder.CarID == car.CarID })
		report.Cars[i].Reminders = own[:min(len(own), reportedReminders)]
	}
	return report, nil
}
