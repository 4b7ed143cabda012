package cli

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"text/tabwriter"

	"qauto-mcp/internal/logbook/economy"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/wording"
)

func printReport(out io.Writer, reply reply) error {
	var report models.FuelReport
	if err := reply.decode(&report); err != nil {
		return err
	}
	if report.Total.Fills > 0 {
		if err := printFuelTable(out, report); err != nil {
			return err
		}
	}
	_, err := fmt.Fprintln(out, reply.Message)
	return err
}

// fuelTable writes a report's rows in the account's units. Its headings have the units of petrol.
type fuelTable struct {
	*tabwriter.Writer
	economy.Units
}

func printFuelTable(out io.Writer, report models.FuelReport) error {
	table := fuelTable{tabwriter.NewWriter(out, 0, 0, 2, ' ', 0), economy.Units{Settings: report.Settings}}
	volume := report.UnitOf(models.Petrol)
	heading := volume.Label()
	if volume == models.Liter {
		heading = "Litres"
	}
	money, distance := report.Currency.Label(), report.DistanceUnits.Label()
	consumption := wording.ConsumptionLabel(models.Petrol, report.Settings)
	headings := []string{
		"", "Fills", heading, money, money + "/" + volume.Label(), distance, consumption, money + "/" + distance,
	}
	fmt.Fprintln(table, strings.Join(headings, "\t"))
	names := wording.CarNames(report.Cars)
	for _, car := range report.Cars {
		table.printFigures(names[car.CarID], car.Figures, table.litersCell(car.Figures))
		// The row above already shows a car's only fuel, if that is in litres.
		if len(car.Fuels) > 1 || car.Liters == 0 {
			for _, fuel := range car.Fuels {
				table.printFuel(fuel)
			}
		}
		for _, period := range car.Periods {
			consumption := table.litersCell(period.Figures)
			if period.Per100Km > 0 {
				consumption = table.fuelCell(period.Fuel, period.Per100Km, period.MarginPer100Km)
			}
			if period.Quantity > 0 {
				table.printCharges(period, consumption)
			} else {
				table.printFigures(strings.TrimRight("  "+period.Period+" "+ofOtherFuel(car, period), " "), period.Figures,
					consumption)
			}
		}
		for _, station := range car.Stations {
			table.printStation(station)
		}
	}
	if len(report.Cars) > 1 {
		table.printFigures("All cars", report.Total, table.litersCell(report.Total))
	}
	fmt.Fprintln(table)
	return table.Flush()
}

func (t fuelTable) printFigures(label string, figures models.Figures, consumption string) {
	fmt.Fprintf(t, "%s\t%d\t%s\t%.2f\t%s\t%s\t%s\t%s\n", label, figures.Fills,
		figureCell(t.Quantity(models.Petrol, figures.Liters), 2), figures.TotalCost,
		figureCell(t.Price(models.Petrol, figures.AveragePrice), 3), figureCell(float64(figures.Distance), 0),
		consumption, figureCell(figures.CostPerDistance, 3))
}

// ofOtherFuel names a period's fuel, unless it is that of the car's own row.
func ofOtherFuel(car models.CarReport, period models.Period) string {
	if period.Fuel == "" || period.Fuel == car.Fuels[0].Fuel {
		return ""
	}
	return period.Fuel.Label()
}

// printCharges is printFigures for a period in kWh or kg.
func (t fuelTable) printCharges(period models.Period, consumption string) {
	fmt.Fprintf(t, "  %s\t%d\t%.2f %s\t%.2f\t%s\t%s\t%s\t%s\n", period.Period, period.Fills,
		period.Quantity, period.Fuel.Unit().Label(), period.TotalCost, figureCell(period.AveragePrice, 3),
		figureCell(float64(period.Distance), 0), consumption, figureCell(period.CostPerDistance, 3))
}

func (t fuelTable) printStation(station models.Station) {
	difference := ""
	if station.PriceDifference != nil {
		difference = fmt.Sprintf(" (%+.3f)", models.Round(t.Price(station.Fuel, *station.PriceDifference), 3))
	}
	fmt.Fprintf(t, "  %s\t%d\t%.2f %s\t\t%s%s\t\t\t\n", station.Station, station.Fills,
		t.Quantity(station.Fuel, station.Quantity), t.UnitOf(station.Fuel).Label(),
		figureCell(t.Price(station.Fuel, station.AveragePrice), 3), difference)
}

// printFuel names its units, since they may not be those of the headings.
func (t fuelTable) printFuel(fuel models.FuelFigures) {
	consumption := t.fuelCell(fuel.Fuel, fuel.Per100Km, fuel.MarginPer100Km)
	fmt.Fprintf(t, "  %s\t%d\t%.2f %s\t%.2f\t\t\t%s\t\n", fuel.Fuel.Label(), fuel.Fills,
		t.Quantity(fuel.Fuel, fuel.Quantity), t.UnitOf(fuel.Fuel).Label(), fuel.TotalCost, consumption)
}

func (t fuelTable) litersCell(figures models.Figures) string {
	return marginCell(t.Consumption(models.Petrol, figures.LitersPer100Km, figures.MarginPer100Km))
}

// fuelCell is a consumption with its unit.
func (t fuelTable) fuelCell(fuel models.Fuel, per100Km, margin float64) string {
	if per100Km == 0 {
		return "-"
	}
	return marginCell(t.Consumption(fuel, per100Km, margin)) + " " + wording.ConsumptionLabel(fuel, t.Settings)
}

// figureCell shows an unknown figure, which is 0 in a report, as a dash.
func figureCell(figure float64, decimals int) string {
	if figure == 0 {
		return "-"
	}
	return strconv.FormatFloat(figure, 'f', decimals, 64)
}

func marginCell(figure, margin float64) string {
	if figure == 0 {
		return "-"
	}
	return figureCell(figure, 2) + " ± " + figureCell(max(margin, 0.01), 2)
}
