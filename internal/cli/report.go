package cli

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"qauto-mcp/internal/charts"
)

func newReportCommand() *cobra.Command {
	command := newToolCommand("get_fuel_report", &cobra.Command{
		Use:     "report",
		Short:   "Show the fuel report as a table, or write it as a page with charts",
		Example: "  qauto-mcp report --car x5 --trip-distance 540\n  qauto-mcp report --html fuel.html",
		Args:    cobra.NoArgs,
	})
	command.carAndDates()
	command.text("groupBy", "one row for each `PERIOD`: month or year")
	command.text("tripDistance", "also price a trip of this `DISTANCE`")
	page := command.Flags().String("html", "", "write a page with charts to `FILE`")

	command.RunE = func(*cobra.Command, []string) error {
		reply, err := command.call("")
		if err != nil {
			return err
		}
		if *page != "" && reply.failure() == nil {
			if err := os.WriteFile(*page, charts.Standalone(reply.whole), 0o600); err != nil {
				return err
			}
			fmt.Fprintln(command.ErrOrStderr(), "Wrote", *page)
			if !*command.asJSON {
				return nil
			}
		}
		if *command.asJSON {
			return reply.printJSON(command.OutOrStdout())
		}
		return command.withFlagNames(printReport(command.OutOrStdout(), reply))
	}
	return command.Command
}
