package upkeep

import (
	"context"
	"slices"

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
	fills, err := api.ExpensesToReport(ctx, account.Cars, options.Dates)
	if err != nil {
		return report, err
	}
	costs, readings, err := entriesToReport(ctx, api, account.Cars, fills, options.Dates)
	if err != nil {
		return report, err
	}
	reminders, err := u.readReminders(ctx, api, account.Settings, garage.Unsold(account.Cars))
	if err != nil {
		return report, err
	}
	report = economy.ReportCosts(account.Cars, fills, costs, account.Settings, options, readings...)
	for i, car := range report.Cars {
		own := lists.Filter(reminders, func(reminder models.Reminder) bool { return reminder.CarID == car.CarID })
		report.Cars[i].Reminders = own[:min(len(own), reportedReminders)]
		report.Exact.Cars[i].Reminders = report.Cars[i].Reminders
	}
	return report, nil
}

// entriesToReport returns the costs, and the readings of the records that hold no money. It reads them since each
// car's last fill before the dates, because the distance starts at the last reading before those.
func entriesToReport(
	ctx context.Context, api *qauto.Client, cars []models.Car, fills []models.Expense, dates models.DateRange,
) (costs []models.Cost, readings []models.Reading, _ error) {
	isUnpaid := func(kind models.Kind) bool { return !slices.Contains(models.PaidKinds, kind) }
	for _, car := range cars {
		wanted := models.DateRange{To: dates.To}
		for _, fill := range fills {
			if fill.CarID == car.ID && fill.HasReading() && fill.ReportedAt < dates.From {
				wanted.From = max(wanted.From, fill.ReportedAt)
			}
		}
		ownCosts, err := qauto.Between[models.Cost](ctx, api, []models.Car{car}, wanted)
		if err != nil {
			return nil, nil, err
		}
		ownReadings, err := readReadings(ctx, api, lists.Filter(models.DatedKinds, isUnpaid), car, wanted)
		if err != nil {
			return nil, nil, err
		}
		costs, readings = append(costs, ownCosts...), append(readings, ownReadings...)
	}
	return costs, readings, nil
}
