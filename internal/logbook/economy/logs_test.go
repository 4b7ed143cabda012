package economy_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"qauto-mcp/internal/logbook/economy"
	"qauto-mcp/internal/models"
)

var (
	audi      = models.Car{ID: 1001, Brand: "Audi", Model: "TT", InitialMileage: 10, Mileage: 900_000}
	bmw       = models.Car{ID: 1002, Brand: "BMW", Model: "X5"}
	inKm      = models.Settings{Currency: "eur", DistanceUnits: models.Kilometers}
	inMiles   = models.Settings{Currency: "usd", DistanceUnits: models.Miles}
	inGallons = models.Settings{Currency: "usd", DistanceUnits: models.Miles, VolumeUnit: models.VolumeUnit(models.USGallon)}
	newYear   = time.Date(2025, time.January, 1, 0, 0, 0, 0, time.UTC)
)

// monthly reads fills on the 10th of each month from January 2025. Each is "reading/quantity", at 2 a unit, and then
// any of: ",F" full, ",P" partial, ",M" full after a missed one, a fuel such as ",lpg", or a cost such as ",3200".
func monthly(car models.Car, log string) []models.Expense {
	var fills []models.Expense
	for i, text := range strings.Fields(log) {
		fill := models.Expense{ID: models.ID(i + 1), CarID: car.ID, ExpenseValues: models.ExpenseValues{ReportedAt: models.DateOf(newYear.AddDate(0, i, 9))}}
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

// oneDay reads the same fills, all on one date.
func oneDay(car models.Car, log string) []models.Expense {
	fills := monthly(car, log)
	for i := range fills {
		fills[i].ReportedAt = fills[0].ReportedAt
	}
	return fills
}

// spread makes fills of 40 litres at even steps over some days; drive gives the distance before each.
func spread(car models.Car, count, days int, drive func(i int) int) []models.Expense {
	fills := make([]models.Expense, count)
	reading := 0
	for i := range fills {
		reading += drive(i)
		fills[i] = models.Expense{
			ID: models.ID(i + 1), CarID: car.ID, ExpenseValues: models.ExpenseValues{
				ReportedAt: models.DateOf(newYear.AddDate(0, 0, i*days/count)),
				Mileage:    models.Mileage(reading), Liters: 40, TotalCost: 2345.67,
			},
		}
	}
	return fills
}

func steady(int) int { return 500 }

func reportOf(fills []models.Expense, options models.ReportOptions) models.FuelReport {
	return economy.Report([]models.Car{audi}, fills, inKm, options)
}

func expect[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func expectText(t *testing.T, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("%q\nlacks %q", text, want)
		}
	}
}

func expectStart(t *testing.T, text, want string) {
	t.Helper()
	if !strings.HasPrefix(text, want) {
		t.Errorf("%q\ndoes not start with %q", text, want)
	}
}
