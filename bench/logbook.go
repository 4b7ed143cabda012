package main

import (
	"context"
	"fmt"
	"time"
)

// logbookCalls are the calls whose cost must not grow with a logbook. The one that writes comes last.
var logbookCalls = []struct {
	name, tool string
	// call makes the nth call, and checks its reply.
	call      func(host *client, tool string, n int) error
	must, aim float64
}{
	{"`get_costs`", "get_costs", getCostPage, 1.5, 1.1},
	{"`get_reminders`", "get_reminders", getReminders, 1.5, 1.1},
	{"`get_fuel_report` for a month", "get_fuel_report", getMonthReport, 2, 1.2},
	{"`get_cost_report` for a month", "get_cost_report", getMonthReport, 2, 1.2},
	{"`get_overview`", "get_overview", getOverview, 2, 1.5},
	{"`add_cost`", "add_cost", addCost, 1.5, 1.1},
}

func logbookRow(name string, records int) string { return fmt.Sprintf("%s, %d records", name, records) }

// measureLogbook repeats each logbook call on a new garage with this many records.
func (l lab) measureLogbook(ctx context.Context, records int, into *table) error {
	garage, err := l.filledGarage(ctx, func(host *client) error { return fillLogbook(host, records/2) })
	if err != nil {
		return err
	}
	for _, c := range logbookCalls {
		measured, err := l.repeat(ctx, garage, func(host *client, n int) error { return c.call(host, c.tool, n) })
		if err != nil {
			return err
		}
		into.add(logbookRow(c.name, records), measured)
	}
	return nil
}

func getCostPage(host *client, tool string, _ int) error {
	page, err := callTool[struct{ Costs []struct{} }](host, tool, `{"limit":20}`)
	if err == nil && len(page.Costs) != 20 {
		err = fmt.Errorf("%s listed %d costs of 20", tool, len(page.Costs))
	}
	return err
}

func getReminders(host *client, tool string, _ int) error {
	listed, err := callTool[[]struct{}](host, tool, `{}`)
	if err == nil && len(listed) != len(reminders) {
		err = fmt.Errorf("%s listed %d reminders of %d", tool, len(listed), len(reminders))
	}
	return err
}

func getOverview(host *client, tool string, _ int) error {
	overview, err := callTool[struct {
		Cars []struct{ Per100Km, CostPerDistance float64 }
	}](host, tool, `{}`)
	if cars := overview.Cars; err == nil && (len(cars) != 1 || cars[0].Per100Km == 0 || cars[0].CostPerDistance == 0) {
		err = fmt.Errorf("%s lacks the car's figures: %v", tool, cars)
	}
	return err
}

// getMonthReport asks for the month before last, which has records on both sides.
func getMonthReport(host *client, tool string, _ int) error {
	now := time.Now().UTC()
	first := time.Date(now.Year(), now.Month()-2, 1, 0, 0, 0, 0, time.UTC)
	last := first.AddDate(0, 1, -1)
	month := fmt.Sprintf(`{"from":%q,"to":%q}`, first.Format(time.DateOnly), last.Format(time.DateOnly))
	report, err := callTool[struct {
		Total struct{ Fills, OtherCost float64 }
	}](host, tool, month)
	// The fuel report counts the fills, and the cost report sums the costs.
	if days := max(report.Total.Fills, report.Total.OtherCost/dailyCost); err == nil && days != float64(last.Day()) {
		err = fmt.Errorf("%s covered %g days of %d", tool, days, last.Day())
	}
	return err
}

func addCost(host *client, tool string, n int) error {
	cost := fmt.Sprintf(`{"category":"wash","title":"Car wash","amount":7,"date":%q}`, daysAgo(1+n))
	return addRecord(host, tool, cost)
}
