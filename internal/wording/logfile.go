package wording

import (
	"fmt"
	"strconv"
	"strings"

	"qauto-mcp/internal/logfile"
	"qauto-mcp/internal/logfile/cell"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/words"
)

// This file has the words that the sentences about a file share.

var fieldNames = map[logfile.Field]string{
	logfile.DateField: "date", logfile.OdometerField: "odometer reading", logfile.VolumeField: "volume",
	logfile.TotalField: "total cost", logfile.PriceField: "unit price", logfile.TripField: "trip distance",
	logfile.StartField: "reading at the start",
}

var fileUnitNames = map[cell.Unit]string{
	cell.Kilometers: "kilometres", cell.Miles: "miles", cell.Liters: "litres",
	cell.Gallons: "gallons", cell.USGallons: "US gallons", cell.UKGallons: "UK gallons",
	cell.KilowattHours: "kWh", cell.Kilograms: "kg", cell.OtherMeasure: "another unit",
}

// unitArgument returns the argument that gives a unit of this kind, and its choices.
func unitArgument(unit cell.Unit) (name, choices string) {
	if unit.IsDistance() {
		return "fileDistanceUnit", "km or mi"
	}
	return "fileVolumeUnit", "l, us_gal or uk_gal"
}

// quoteCell shows only the start of a cell, which may be very long.
func quoteCell(text string) string { return fmt.Sprintf("%.30q", text) }

func listVehicles(names []string) string {
	const most = 30
	listed := words.List(names[:min(len(names), most)], func(name string) string { return `"` + name + `"` })
	if len(names) > most {
		listed += fmt.Sprintf(", and %d more", len(names)-most)
	}
	return listed
}

func listTanks(tanks []int) string {
	var numbers []string
	for _, tank := range tanks[:min(len(tanks), int(models.Tank(0).Range().Max))] {
		numbers = append(numbers, strconv.Itoa(tank))
	}
	return strings.Join(numbers, " or ")
}

func runningTotal(n logfile.RunningTotal) string {
	what := "cost"
	if n.Field == logfile.VolumeField {
		what = "volume"
	}
	const sentence = "Column %d only ever rises, as a running total does, so it is not the %s of each fill."
	return fmt.Sprintf(sentence, n.Column, what)
}

func notTheProduct(n logfile.NotTheProduct) string {
	const sentence = "Column %d is not the unit price in column %d times the volume in column %d."
	return fmt.Sprintf(sentence, n.Total, n.Price, n.Volume)
}

func skippedSheet(name string) string {
	return "The sheet " + quoteCell(name) + " was not read, because Excel does not allow such a name. Rename it."
}
