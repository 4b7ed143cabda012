package cli

import (
	"encoding/json"
	"os"
	"strconv"

	"qauto-mcp/internal/charts"
	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
)

// writePage writes a fuel report as a page, together with what the logbook knows of the same cars and dates.
func writePage(command toolCommand, file string, fuel reply) error {
	logbook, err := logbookReplies(command)
	if err != nil {
		return err
	}
	page, err := charts.Standalone(append([]reply{fuel}, logbook...))
	if err != nil {
		return err
	}
	return os.WriteFile(file, page, 0o600)
}

// logbookReplies returns the cost report, or nothing if the backend has no logbook or it holds only fuel.
// The tool lists only a few reminders and services, to spare a model's context. Here the lists are whole.
func logbookReplies(command toolCommand) ([]reply, error) {
	answer, err := command.callTool("get_cost_report", command.arguments("car", "from", "to", "groupBy"))
	if err != nil || answer.Code == models.Refused {
		return nil, err
	}
	var report models.CostReport
	if err := answer.decode(&report); err != nil {
		return nil, err
	}
	var reminders []models.Reminder
	if err := readData(command, "get_reminders", command.arguments("car"), &reminders); err != nil {
		return nil, err
	}
	costs, err := allCosts(command)
	if err != nil || len(costs)+len(reminders) == 0 {
		return nil, err
	}

	for i := range report.Cars {
		car := &report.Cars[i]
		car.Reminders = lists.Filter(reminders, func(r models.Reminder) bool { return r.CarID == car.CarID })
		car.ServiceHistory = lists.Filter(costs, func(c models.Cost) bool { return c.CarID == car.CarID && c.Category.IsWork() })
	}
	answer.Data, err = json.Marshal(report)
	return []reply{answer}, err
}

// allCosts reads every page of the costs, newest first.
func allCosts(command toolCommand) (costs []models.Cost, err error) {
	arguments := command.arguments("car", "from", "to")
	arguments["limit"] = "100"
	for {
		arguments["offset"] = strconv.Itoa(len(costs))
		var page models.CostPage
		if err := readData(command, "get_costs", arguments, &page); err != nil {
			return nil, err
		}
		costs = append(costs, page.Costs...)
		if len(page.Costs) == 0 || len(costs) >= page.Total {
			return costs, nil
		}
	}
}

// readData calls a tool that must succeed.
func readData(command toolCommand, tool string, arguments map[string]string, data any) error {
	answer, err := command.callTool(tool, arguments)
	if err != nil {
		return err
	}
	return answer.decode(data)
}
