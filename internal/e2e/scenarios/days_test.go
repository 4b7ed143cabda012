package scenarios

import (
	"fmt"
	"sync/atomic"
	"testing"
	"time"

	"qauto-mcp/internal/config"
	"qauto-mcp/internal/models"
	"qauto-mcp/internal/testkit"
)

// zones reach from UTC-11 to UTC+14.
var zones = []models.TimeZone{
	"Pacific/Pago_Pago", "America/Los_Angeles", "UTC", "Europe/Kyiv", "Asia/Kathmandu", "Pacific/Kiritimati",
}

func TestTodayIsTheUsersAroundMidnight(t *testing.T) {
	for _, zone := range zones {
		// The zone is either the account's, on a server in UTC, or the server's own.
		for _, isSet := range []bool{true, false} {
			t.Run(fmt.Sprint(zone, " set ", isSet), func(t *testing.T) {
				midnight := time.Date(2026, 3, 10, 0, 0, 0, 0, zone.Location())
				t.Parallel()
				var minutes atomic.Int64
				clock := func(cfg *config.Config) {
					cfg.Now = func() time.Time {
						now := midnight.Add(time.Duration(minutes.Load()) * time.Minute)
						if isSet {
							return now.UTC()
						}
						return now
					}
				}
				backends := []backend{local}
				if zone == "Pacific/Kiritimati" {
					backends = append(backends, onPostgres)
				}
				for _, backend := range backends {
					minutes.Store(-5)
					c := backend.connect(t, clock)
					if isSet {
						c.Want("ok", "update_account", args{"timeZone": zone}, string(zone))
					}
					logAroundMidnight(c, isSet, func() { minutes.Store(5) })
				}
			})
		}
	}
}

func logAroundMidnight(c *testkit.Client, zoneIsSet bool, passMidnight func()) {
	const ninth, tenth = `{"reportedAt":"2026-03-09"}`, `{"reportedAt":"2026-03-10"}`
	addCar(c, "BMW", "X5", 1000)
	c.Want("added", "add_expense", args{"mileage": 1500, "liters": 40, "totalCost": 60}).Has(ninth)
	c.Want("added", "add_expense", args{"liters": 5, "totalCost": 8}).Has(ninth)
	c.Want("added", "add_expense", args{"mileage": 1600, "liters": 9, "totalCost": 14, "reportedAt": "2026-03-09"})
	c.Want("added", "add_cost", args{"category": "toll", "amount": 5}).Has(`{"date":"2026-03-09"}`)
	c.Want("ok", "set_reminder", args{"title": "Tax", "dueDate": "2026-03-09"}).Has(`{"state":"soon"}`)
	future := "2026-03-12" // with no zone set, it must be the future everywhere
	if zoneIsSet {
		future = "2026-03-10"
	}
	c.Want(models.InvalidInput, "add_expense", args{"liters": 1, "totalCost": 1, "reportedAt": future}, "2026-03-09")
	c.Want(models.InvalidInput, "add_cost", args{"category": "toll", "amount": 5, "date": future}, "2026-03-09")

	passMidnight()
	c.Want("added", "add_expense", args{"liters": 5, "totalCost": 8, "reportedAt": "2026-03-10"}).Has(tenth)
	c.Want("added", "add_expense", args{"mileage": 1700, "liters": 40, "totalCost": 60}).Has(tenth)
	c.Want("added", "add_cost", args{"category": "toll", "amount": 5}).Has(`{"date":"2026-03-10"}`)
	importText(c, "Date,Odometer,Litres,Total\n2026-03-10,1800,7,11\n").Has(`{"added":1,"lastDate":"2026-03-10"}`)
	c.Want("ok", "get_reminders", nil, "overdue")
}

func TestATimeZoneIsAnIANAName(t *testing.T) {
	on(t, withExtensions, func(_ *testing.T, c *testkit.Client) {
		for _, name := range []string{"Kyiv", "UTC+2", "Local", "../../etc/passwd", "Europe"} {
			c.Want(models.InvalidInput, "update_account", args{"timeZone": name}, "timeZone")
		}
	})
}
