package cli

import (
	"context"
	"encoding/json"
	"strconv"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"

	"qauto-mcp/internal/lists"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/page"
)

const ownPage = "The page is your own: it shows amounts, notes and reminders.\n" +
	"For a buyer, run: qauto-mcp export history.html --car CAR"

func newReportCommand() *cobra.Command {
	command := newToolCommand("get_fuel_report", &cobra.Command{
		Use:     "report",
		Short:   "Show the fuel report as a table, or write your own page with charts, costs and reminders",
		Long:    "Show the fuel report as a table, or with --html write a page.\n" + ownPage,
		Example: "  qauto-mcp report --car x5 --trip-distance 540\n  qauto-mcp report --car x5 --html x5.html",
		Args:    cobra.NoArgs,
	})
	command.carAndDateFlags()
	command.stringFlag("groupBy", "one row for each `PERIOD`: month or year; or station")
	command.stringFlag("tripDistance", "also price a trip of this `DISTANCE`")
	page := command.Flags().String("html", "", "write your own page to `FILE`, which is new or an earlier such page")

	command.RunE = func(*cobra.Command, []string) error {
		// A table or a page rounds the figures itself, after it has converted them.
		command.always["detail"] = string(models.ExactDetail)
		if *command.asJSON {
			command.always["detail"] = string(models.WholeDetail)
		}
		if *page == "" {
			return command.run("", printReport)
		}
		return writePage(command, *page)
	}
	return command.Command
}

// writePage writes a fuel report as a page, together with what the logbook knows of the same cars and dates.
func writePage(command toolCommand, file string) error {
	var fuel reply
	var logbook []reply
	err := command.withClient(func(client *mcp.ClientSession) (err error) {
		fuel, err = callTool(command.Context(), client, command.tool, command.arguments())
		if err == nil && fuel.failure() == nil {
			logbook, err = logbookReplies(command, client)
		}
		return err
	})
	if err != nil {
		return err
	}
	if fuel.failure() == nil {
		html, err := page.Saved(append([]reply{fuel}, logbook...), time.Now())
		if err != nil {
			return err
		}
		if err := savePage(file, html); err != nil {
			return err
		}
		tell(command.Command, "Wrote %s\n%s", file, ownPage)
	}
	if *command.asJSON {
		return fuel.printJSON(command.OutOrStdout())
	}
	return command.withFlagNames(fuel.failure())
}

// logbookReplies returns the cost report, or nothing if the backend has no logbook or it holds only fuel.
// The tool lists only a few reminders and services, to spare a model's context. Here the lists are whole.
func logbookReplies(command toolCommand, client *mcp.ClientSession) ([]reply, error) {
	ctx := command.Context()
	arguments := command.arguments("car", "from", "to", "groupBy", "detail")
	if arguments["groupBy"] == string(models.ByStation) {
		delete(arguments, "groupBy")
	}
	answer, err := callTool(ctx, client, "get_cost_report", arguments)
	if err != nil || answer.Code == models.Refused {
		return nil, err
	}
	var report models.CostReport
	if err := answer.decode(&report); err != nil {
		return nil, err
	}
	var reminders []models.Reminder
	if err := readData(ctx, client, "get_reminders", command.arguments("car"), &reminders); err != nil {
		return nil, err
	}
	costs, err := allCosts(ctx, client, command.arguments("car", "from", "to"))
	if err != nil || len(costs)+len(reminders) == 0 {
		return nil, err
	}

	for i := range report.Cars {
		car := &report.Cars[i]
		car.Reminders = lists.Filter(reminders, func(r models.Reminder) bool { return r.CarID == car.CarID })
		car.ServiceHistory = lists.Filter(costs, func(c models.Cost) bool {
			return c.CarID == car.CarID && c.Category.IsWork()
		})
	}
	answer.Data, err = json.Marshal(report)
	return []reply{answer}, err
}

// allCosts reads every page of the costs, newest first.
func allCosts(ctx context.Context, client *mcp.ClientSession, arguments map[string]string) ([]models.Cost, error) {
	var costs []models.Cost
	arguments["limit"] = "100"
	for {
		arguments["offset"] = strconv.Itoa(len(costs))
		var page models.CostPage
		if err := readData(ctx, client, "get_costs", arguments, &page); err != nil {
			return nil, err
		}
		costs = append(costs, page.Costs...)
		if len(page.Costs) == 0 || len(costs) >= page.Total {
			return costs, nil
		}
	}
}

// readData calls a tool that must succeed.
func readData(ctx context.Context, client *mcp.ClientSession, tool string, args map[string]string, data any) error {
	answer, err := callTool(ctx, client, tool, args)
	if err != nil {
		return err
	}
	return answer.decode(data)
}
