package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/transfer"
)

func newImportCommand() *cobra.Command {
	command := newToolCommand("import_expenses", &cobra.Command{
		Use:     "import FILE",
		Short:   "Import a fuel log from another app or a spreadsheet; a preview unless --apply",
		Example: "  qauto-mcp import fuelio.csv --brand Ford --model Focus\n  qauto-mcp import fuelio.csv --brand Ford --model Focus --apply",
		Args:    cobra.ExactArgs(1),
	})
	command.text("car", "import into this `CAR`, by name or id")
	command.text("brand", "instead of --car, find or make a car of this `BRAND`")
	command.text("model", "and this `MODEL`")
	command.toggle("custom", "allow a car outside the catalog")
	command.toggle("newCar", "make a car even if the garage has that model")
	command.toggle("apply", "write the fills")
	command.text("fileDistanceUnit", "the `UNIT` of the file's readings: km or mi")
	command.text("fileVolumeUnit", "the `UNIT` of its volumes: l, us_gal or uk_gal")
	command.text("dateOrder", "the `ORDER` of its dates: dmy or mdy")
	command.text("vehicle", "the `NAME` of one of its vehicles")
	command.text("tank", "the `NUMBER` of one of its tanks")

	command.RunE = func(_ *cobra.Command, args []string) error {
		return command.run(args[0], printImport)
	}
	return command.Command
}

func printImport(out io.Writer, reply reply) error {
	var summary models.ImportSummary
	if err := reply.decode(&summary); err != nil {
		return err
	}
	fmt.Fprintf(out, "%s\n\nLayout: %s\n", reply.Message, summary.Format)
	if summary.Added > 0 {
		fmt.Fprintf(out, "New fills: %s to %s, %.2f L for %.2f\n", summary.FirstDate, summary.LastDate, summary.Liters, summary.TotalCost)
	}
	for _, problem := range summary.Problems {
		fmt.Fprintf(out, "Line %d: %s\n", problem.Line, problem.Reason)
	}
	for _, note := range summary.Notes {
		if !strings.Contains(reply.Message, note) {
			fmt.Fprintln(out, "Note:", note)
		}
	}
	if reply.Status == "preview" && summary.Added > 0 {
		fmt.Fprintln(out, "\nTo write this, run the same command with --apply.")
	}
	return nil
}

func newExportCommand() *cobra.Command {
	command := newToolCommand("export_expenses", &cobra.Command{
		Use:     "export [FILE]",
		Short:   "Export the fuel log to a new CSV or XLSX file, or as CSV to stdout",
		Example: "  qauto-mcp export fuel.xlsx\n  qauto-mcp export --car x5 --from 2026-01-01",
		Args:    cobra.MaximumNArgs(1),
	})
	command.carAndDates()
	command.text("format", "the `FORMAT`: csv or xlsx")
	path := command.Flags().String("path", "", "write this new `FILE`")

	command.RunE = func(_ *cobra.Command, args []string) error {
		if len(args) == 1 {
			if *path != "" {
				return usagef("give the file once: as an argument or with --path")
			}
			*path = args[0]
		}
		return command.run(*path, func(out io.Writer, reply reply) error {
			var export transfer.Export
			if err := reply.decode(&export); err != nil {
				return err
			}
			fmt.Fprintln(command.ErrOrStderr(), reply.Message)
			_, err := io.WriteString(out, export.Text)
			return err
		})
	}
	return command.Command
}
