// Package faults holds the server to its word while things around it break: the network, the process, the disk.
// The tests are seeded. They take -seed N, and -large or -long for a larger size.
package faults

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/testkit"
)

func TestMain(m *testing.M) { testkit.Main(m) }

const driver = "driver@example.com"

// fillOn returns the fill of a numbered day. Any set of these fits in one car's log.
// They are alike in size, so a second one at the same reading is never taken for a top-up.
func fillOn(day int) models.Expense {
	return models.Expense{
		ExpenseValues: models.ExpenseValues{
			ReportedAt: models.DateOf(time.Date(1950, 1, 1+day, 0, 0, 0, 0, time.UTC)),
			Mileage:    models.Mileage(1000 + 20*day),
			Liters:     models.Liters(20 + day%3),
			TotalCost:  models.Money(1000.25 + float64(day%700)),
		},
	}
}

// history returns the fills of the first days.
func history(days int) (fills []models.Expense) {
	for day := range days {
		fills = append(fills, fillOn(day))
	}
	return fills
}

func argsOf(fill models.Expense) testkit.Args {
	return testkit.Args{
		"reportedAt": fill.ReportedAt, "mileage": fill.Mileage, "liters": fill.Liters, "totalCost": fill.TotalCost,
	}
}

func csvOf(fills []models.Expense) string {
	var text strings.Builder
	text.WriteString("Date,Odometer (km),Litres,Total cost\n")
	for _, fill := range fills {
		fmt.Fprintf(&text, "%s,%d,%s,%s\n", fill.ReportedAt, fill.Mileage, fill.Liters, fill.TotalCost)
	}
	return text.String()
}

// logOf returns what a garage holds in the form that history gives: oldest first, without ids.
func logOf(client *testkit.Client) (log []models.Expense) {
	fills := client.Fills("")
	for i := range fills {
		fill := fills[len(fills)-1-i]
		fill.ID, fill.CarID = 0, 0
		log = append(log, fill)
	}
	return log
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
