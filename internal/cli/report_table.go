package cli

import (
	"fmt"
	"io"
	"strconv"
	"text/tabwriter"

	"qauto-mcp/internal/models"
)

func printReport(out io.Writer, reply reply) error {
	var report models.FuelReport
	if err := reply.decode(&report); err != nil {
		return err
	}
	if report.Total.Fills > 0 {
		currency, unit := report.Currency.Label(), report.DistanceUnits.Label()
		table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
		fmt.Fprintf(table, "\tFills\tLitres\t%s\t%[1]s/L\t%s\tL/100 km\t%[1]s/%[2]s\n", currency, unit)
		for _, car := range report.Cars {
			printFigures(table, car.Car, car.Figures)
			for _, period := range car.Periods {
				printFigures(table, "  "+period.Period, period.Figures)
			}
		}
		if len(report.Cars) > 1 {
			printFigures(table, "All cars", report.Total)
		}
		fmt.Fprintln(table)
		if err := table.Flush(); err != nil {
			return err
		}
	}
	_, err := fmt.Fprintln(out, reply.Message)
	return err
}

func printFigures(table io.Writer, label string, figures models.Figures) {
	format := func(figure float64, decimals int) string {
		if figure == 0 {
			return "-"
		}
		return strconv.FormatFloat(figure, 'f', decimals, 64)
	}
	consumption := format(figures.LitersPer100Km, 2)
	if figures.LitersPer100Km > 0 {
		consumption += " ± " + format(figures.MarginPer100Km, 2)
	}
	fmt.Fprintf(table, "%s\t%d\t%.2f\t%.2f\t%s\t%s\t%s\t%s\n", label, figures.Fills, figures.Liters, figures.TotalCost,
		format(figures.AveragePrice, 3), format(float64(figures.Distance), 0), consumption, format(figures.CostPerDistance, 3))
}
