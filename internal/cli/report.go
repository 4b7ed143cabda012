package cli

import (
	"fmt"

	"github.com/spf13/cobra"
)

func newReportCommand() *cobra.Command {
	command := newToolCommand("get_fuel_report", &cobra.Command{
		Use:     "report",
		Short:   "Show the fuel report as a table, or write a page with charts, costs and the service history",
		Example: "  qauto-mcp report --car x5 --trip-distance 540\n  qauto-mcp report --car x5 --html x5.html",
		Args:    cobra.NoArgs,
	})
	command.carAndDates()
	command.text("groupBy", "one row for each `PERIOD`: month or year")
	command.text("tripDistance", "also price a trip of this `DISTANCE`")
	page := command.Flags().String("html", "", "write the page to `FILE`")

	command.RunE = func(*cobra.Command, []string) error {
		reply, err := command.call("")
		if err != nil {
			return err
		}
		if *page != "" && reply.failure() == nil {
			if err := writePage(command, *page, reply); err != nil {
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
