package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"qauto-mcp/internal/models"
)

func newImportCommand() *cobra.Command {
	command := newToolCommand("import_expenses", &cobra.Command{
		Use:   "import FILE",
		Short: "Import fills and costs from another app or a spreadsheet; a preview unless --apply",
		Example: "  qauto-mcp import fuelio.csv --brand Ford --model Focus\n" +
			"  qauto-mcp import fuelio.csv --brand Ford --model Focus --apply\n" +
			"  qauto-mcp import garage.xlsx --apply",
		Args: cobra.ExactArgs(1),
	})
	command.stringFlag("car", "import into this `CAR`, by name or id")
	command.stringFlag("brand", "instead of --car, find or make a car of this `BRAND`")
	command.stringFlag("model", "and this `MODEL`")
	command.boolFlag("custom", "allow a car outside the catalog")
	command.boolFlag("newCar", "make a car even if the garage has that model")
	command.boolFlag("apply", "write the fills and costs")
	command.stringFlag("records", "the `KIND` of its rows: fills, costs or trips")
	command.stringFlag("fileDistanceUnit", "the `UNIT` of the file's readings: km or mi")
	command.stringFlag("fileVolumeUnit", "the `UNIT` of its volumes: l, us_gal, uk_gal, kwh or kg")
	command.stringFlag("dateOrder", "the `ORDER` of its dates: dmy or mdy")
	command.stringFlag("vehicle", "the `NAME` of one of its vehicles")
	command.stringFlag("tank", "the `NUMBER` of one of its tanks")
	command.stringFlag("columns", "the `ROLES` of its columns: date=1,odometer=3,volume=4,total=6")
	command.stringFlag("firstMileage", "the `READING` at the first fill of a log of trip distances")
	command.boolFlag("priceInCents", "its unit prices are in pence or cents")
	command.stringFlag("rate", "convert every amount at this `RATE`: your currency for 1 of the file's")
	command.boolFlag("restoreDeleted", "add rows again whose records you have deleted")
	command.stringFlag("encoding", "the `NAME` of its code page: windows-1250")

	command.RunE = func(_ *cobra.Command, args []string) error {
		return command.run(args[0], func(out io.Writer, reply reply) error {
			if reply.Code == models.Ambiguous { // the question may end with a table
				return fmt.Errorf("%w\n\nAnswer with flags; --help lists them", reply.failure())
			}
			return printImport(out, reply)
		})
	}
	return command.Command
}

func printImport(out io.Writer, reply reply) error {
	var summary models.ImportSummary
	if err := reply.decode(&summary); err != nil {
		return err
	}
	fmt.Fprintf(out, "%s\n\nLayout: %s\nColumns: %s\n", reply.Message, summary.Format, summary.Columns)
	if summary.Added > 0 {
		liters := ""
		if summary.Liters > 0 {
			liters = fmt.Sprintf(" %.2f L", summary.Liters)
		}
		fmt.Fprintf(out, "New fills: %s to %s,%s for %.2f\n", summary.FirstDate, summary.LastDate, liters, summary.TotalCost)
	}
	for _, fill := range summary.Sample {
		fmt.Fprintln(out, " ", describeNewFill(fill))
	}
	if summary.Costs.Added > 0 {
		fmt.Fprintf(out, "New costs: %d, for %.2f\n", summary.Costs.Added, summary.Costs.Amount)
	}
	if summary.Trips.Added > 0 {
		fmt.Fprintf(out, "New trips: %d\n", summary.Trips.Added) // the message has their distance, with its unit
	}
	for _, problem := range summary.Problems {
		fmt.Fprintf(out, "Line %d: %s\n", problem.Line, problem.Reason)
	}
	for _, note := range summary.Notes {
		if !strings.Contains(reply.Message, note) {
			fmt.Fprintln(out, "Note:", note)
		}
	}
	if reply.ChangeID != "" {
		fmt.Fprintf(out, "\nTo take it back: qauto-mcp call undo changeId=%s apply=true\n", reply.ChangeID)
	}
	added := summary.Added + summary.Costs.Added + summary.Reminders.Added + summary.Trips.Added + summary.Files.Added
	if reply.Status == "preview" && added+summary.Completed > 0 {
		fmt.Fprintln(out, "\nTo write this, run the same command with --apply.")
	}
	return nil
}

func describeNewFill(fill models.NewExpense) string {
	quantity, unit := models.Expense{ExpenseValues: fill.ExpenseValues, ExpenseDetails: fill.ExpenseDetails}.Given()
	reading := "no reading"
	if fill.Mileage > 0 {
		reading = fmt.Sprintf("at %d", fill.Mileage)
	}
	parts := []string{
		string(fill.ReportedAt), reading, fmt.Sprintf("%s %s for %s", quantity, unit.Label(), fill.TotalCost),
		map[models.Flag]string{models.Yes: "full", models.No: "partial"}[fill.Full], string(fill.Fuel), fill.Station,
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ", ")
}
