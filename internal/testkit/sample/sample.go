// Package sample makes small fuel logs for the tests of pure packages.
package sample

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"qauto-mcp/internal/models"
)

// The cars and accounts that the logs belong to.
var (
	Audi = models.Car{ID: 1001, Brand: "Audi", Model: "TT", InitialMileage: 10, Mileage: 900_000}
	BMW  = models.Car{ID: 1002, Brand: "BMW", Model: "X5"}

	InKm      = models.Settings{Currency: "eur", DistanceUnits: models.Kilometers}
	InMiles   = models.Settings{Currency: "usd", DistanceUnits: models.Miles}
	InGallons = models.Settings{
		Currency: "usd", DistanceUnits: models.Miles, VolumeUnit: models.VolumeUnit(models.USGallon),
	}
)

// NewYear is the day on which the logs start.
var NewYear = time.Date(2025, time.January, 1, 0, 0, 0, 0, time.UTC)

// Monthly reads fills on the 10th of each month from January 2025. Each is "reading/quantity", at 2 a unit, and then
// any of: ",F" full, ",P" partial, ",M" full after a missed one, a fuel such as ",lpg", or a cost such as ",3200".
func Monthly(car models.Car, log string) []models.Expense {
	var fills []models.Expense
	for i, text := range strings.Fields(log) {
		fill := models.Expense{ID: models.ID(i + 1), CarID: car.ID}
		fill.ReportedAt = models.DateOf(NewYear.AddDate(0, i, 9))
		if _, err := fmt.Sscanf(text, "%d/%g", &fill.Mileage, &fill.Liters); err != nil {
			panic(err)
		}
		fill.TotalCost = models.Money(2 * fill.Liters)
		for _, mark := range strings.Split(text, ",")[1:] {
			switch cost, err := strconv.ParseFloat(mark, 64); {
			case err == nil:
				fill.TotalCost = models.Money(cost)
			case mark == "F", mark == "M":
				fill.Full, fill.MissedBefore = models.Yes, mark == "M"
			case mark == "P":
				fill.Full = models.No
			default:
				fill.Fuel = models.Fuel(mark)
			}
		}
		if unit := fill.Fuel.Unit(); unit != models.Liter {
			fill.Liters, fill.Quantity, fill.Unit = 0, models.Quantity(fill.Liters), unit
		}
		fills = append(fills, fill)
	}
	return fills
}

// Spread makes fills of 40 litres at even steps over some days; drive gives the distance before each.
func Spread(car models.Car, count, days int, drive func(i int) int) []models.Expense {
	fills := make([]models.Expense, count)
	reading := 0
	for i := range fills {
		reading += drive(i)
		fills[i] = models.Expense{
			ID: models.ID(i + 1), CarID: car.ID, ExpenseValues: models.ExpenseValues{
				ReportedAt: models.DateOf(NewYear.AddDate(0, 0, i*days/count)),
				Mileage:    models.Mileage(reading), Liters: 40, TotalCost: 2345.67,
			},
		}
	}
	return fills
}

// Steady drives 500 on each tank.
func Steady(int) int { return 500 }

// Changing drives one distance on a tank in the first half of 100 fills, and another in the second.
func Changing(before, after int) func(int) int {
	return func(i int) int { return []int{before, after}[i/50] }
}

// Cost makes a cost of a car. A reading of 0 is none.
func Cost(
	car models.Car, date models.Date, category models.Category, amount models.Amount, reading models.Mileage,
) models.Cost {
	return models.Cost{CarID: car.ID, Date: date, Category: category, Amount: amount, Mileage: reading}
}
