package main

import (
	"fmt"
	"time"
)

// dailyCost is the amount of every cost in a logbook.
const dailyCost = 5

// reminders count from a frequent cost, from a rare one, and from none.
var reminders = []string{
	`{"title":"Oil change","everyDistance":10000,"everyMonths":12}`,
	`{"title":"Insurance","everyMonths":12}`,
	`{"title":"Timing belt","everyDistance":90000}`,
}

// fillLogbook makes a car with the reminders, and with a fill and a cost on each of the last days.
// So logbooks of any length have the same number of records in a recent month.
func fillLogbook(host *client, days int) error {
	fills := []byte("Date,Odometer (km),Volume (litres),Total cost,Full\n")
	costs := []byte("Date,Odometer (km),Category,Title,Amount\n")
	for i := range days {
		ago, mileage, liters := days-i, 1000+90*i, 6+float64(i%7)/10
		fills = fmt.Appendf(fills, "%s,%d,%.2f,%.2f,yes\n", daysAgo(ago), mileage, liters, 1.5*liters)
		costs = fmt.Appendf(costs, "%s,%d,%s,%d\n", daysAgo(ago), mileage, categoryAndTitle(ago), dailyCost)
	}
	for _, arguments := range []string{
		fmt.Sprintf(`{"text":%q,"brand":"Audi","model":"TT","apply":true}`, fills),
		fmt.Sprintf(`{"text":%q,"car":"TT","columns":"volume=0","apply":true}`, costs),
	} {
		imported, err := callTool[struct {
			Added int
			Costs struct{ Added int }
		}](host, "import_expenses", arguments)
		if err != nil {
			return err
		}
		if added := imported.Added + imported.Costs.Added; added != days {
			return fmt.Errorf("import_expenses added %d records of %d", added, days)
		}
	}
	for _, reminder := range reminders {
		if _, err := callTool[struct{}](host, "set_reminder", reminder); err != nil {
			return err
		}
	}
	return nil
}

func categoryAndTitle(ago int) string {
	switch {
	case ago%365 == 0:
		return "insurance,Insurance"
	case ago%100 == 0:
		return "service,Oil change"
	}
	return "parking,Car park"
}

func daysAgo(days int) string { return time.Now().UTC().AddDate(0, 0, -days).Format(time.DateOnly) }
