package cli

import (
	"io"

	"github.com/spf13/cobra"

	"qauto-mcp/internal/services/transfer"
)

func newExportCommand() *cobra.Command {
	command := newToolCommand("export_expenses", &cobra.Command{
		Use:   "export [FILE]",
		Short: "Export the logbook as CSV, XLSX or zip, or a car's history for a buyer as HTML",
		Long: "Export to a new file, whose ending gives the format, or without a file to stdout.\n" +
			"A .csv or .xlsx file holds your records, and a .zip the workbook with the attached files.\n" +
			"An .html file is one car's history for a buyer: its readings and the work done, with no amounts or notes.\n" +
			"An .ics file is your reminders as a calendar.",
		Example: "  qauto-mcp export fuel.xlsx\n  qauto-mcp export --car x5 --from 2026-01-01\n" +
			"  qauto-mcp export history.html --car x5",
		Args: cobra.MaximumNArgs(1),
	})
	command.carAndDateFlags()
	command.stringFlag("format", "the `FORMAT`: csv, xlsx, zip, html or ics")
	command.stringFlag("records", "the `KIND` of records in a CSV: fills, costs or trips")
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
			tell(command.Command, "%s", reply.Message)
			_, err := io.WriteString(out, export.Text)
			return err
		})
	}
	return command.Command
}
