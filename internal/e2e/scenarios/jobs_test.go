package scenarios

import (
	"strings"
	"testing"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/testkit"
)

func TestOneBillSettlesEachOfItsJobs(t *testing.T) {
	on(t, withExtensions, func(t *testing.T, c *testkit.Client) {
		addCar(c, "BMW", "X5", 90_000)
		c.Want("ok", "set_reminder", args{"title": "Олива", "everyDistance": 10_000, "dueMileage": 89_000})
		c.Want("ok", "set_reminder", args{"title": "Air filter", "everyDistance": 20_000, "dueMileage": 89_000})
		c.Want("ok", "set_reminder", args{"title": "MOT", "dueDate": daysAgo(3)})
		c.Want("ok", "set_reminder", args{"title": "Fix the rattle"}).Has(`{"state":"open"}`)

		wash := c.Want("added", "add_cost", args{"category": "wash", "amount": 5, "jobs": []string{}}, "overdue", "MOT")
		if strings.Contains(wash.Message, "update_cost") || strings.Contains(wash.Message, "rattle") {
			t.Errorf("a wash gets advice: %s", wash.Message)
		}
		bill := idOf(t, c.Want("added", "add_cost", args{"category": "service", "amount": 200}, "update_cost", "Олива"))
		jobs := []string{"ОЛИВА", "air  filter", "mot", "Fix the rattle", "MOT"}
		c.Want("ok", "update_cost", args{"costId": bill, "jobs": jobs}, "Done").
			Has(`{"jobs":["ОЛИВА","air filter","mot","Fix the rattle"]}`)
		reminders := remindersOf(t, c)
		testkit.Equal(t, []any{len(reminders), reminders[0].DueMileage, reminders[1].DueMileage},
			[]any{2, models.Mileage(100_000), models.Mileage(110_000)})
		c.Want("ok", "get_costs", args{"query": "rattle"}).Has(`{"total":1}`)
		history := c.Want("ok", "export_expenses", args{"format": "html"})
		if !strings.Contains(string(history.Data), "air filter") {
			t.Error("the buyer's history lacks the jobs")
		}

		deleted := c.Want("ok", "delete_cost", args{"costId": bill})
		c.Want("ok", "get_reminders", nil, "overdue", "rattle").HasItems(4)
		c.Undo("undone", deleted)
		c.Want("ok", "get_reminders", nil).HasItems(2)
		c.Want("ok", "set_reminder", args{"title": "Fix the rattle"})
		again := c.Want("added", "add_cost", args{"category": "repair", "amount": 9, "title": "fix the rattle"}, "Done")
		c.Want("ok", "get_reminders", nil).HasItems(2)
		c.Undo("undone", again)
		c.Want("ok", "get_reminders", nil).HasItems(3)
	})
}

func TestRefundsAndTheSale(t *testing.T) {
	on(t, withExtensions, func(t *testing.T, c *testkit.Client) {
		car := addCar(c, "BMW", "X5", 90_000)
		c.Want("ok", "set_reminder", args{"title": "Insurance", "dueDate": daysAgo(-21), "everyMonths": 12})
		payout := c.Want("added", "add_cost", args{"category": "insurance", "amount": -100, "currency": "EUR", "rate": 1.1})
		payout.Has(`{"amount":-110,"paid":-100}`)
		c.Want("ok", "update_cost", args{"costId": idOf(t, payout), "rate": 1.2}).Has(`{"amount":-120,"paid":-100}`)
		testkit.Equal(t, remindersOf(t, c)[0].DueDate, daysAgo(-21))

		c.Want("added", "add_cost", args{"category": "insurance", "amount": 300})
		if days := *remindersOf(t, c)[0].RemainingDays; days < 21+365 || days > 21+366 {
			t.Errorf("the insurance that was paid 21 days early is due in %d days", days)
		}

		c.Want(models.InvalidInput, "add_cost", args{"category": "sale", "amount": -9000}, "sold for")
		c.Want(models.InvalidInput, "update_cost", args{"costId": idOf(t, payout), "category": "sale"}, "sold for")
		c.Want("added", "add_cost", args{"category": "sale", "amount": 9000}, "soldOn")
		c.Want("ok", "update_car", args{"soldOn": daysAgo(0)})
		c.Want("ok", "get_reminders", nil).HasItems(0)
		c.Want("ok", "get_reminders", args{"car": car}, "sold").HasItems(0)
	})
}

func TestAReminderOutlivesTheFillThatItWasSetAt(t *testing.T) {
	for name, test := range map[string]struct {
		first, again, due models.Mileage
		againOn           models.Date
	}{
		"the same fill":      {90_000, 90_000, 100_000, daysAgo(2)},
		"under a later date": {90_000, 90_000, 100_000, daysAgo(0)},
		"a little higher":    {90_000, 90_010, 100_000, daysAgo(2)},
		"a typo":             {900_000, 90_000, 100_000, daysAgo(2)},
	} {
		t.Run(name, func(t *testing.T) {
			on(t, []backend{local}, func(t *testing.T, c *testkit.Client) {
				addFill(t, c, addCar(c, "BMW", "X5", 84_000), daysAgo(20), 84_000, 40, 60)
				fill := args{"mileage": test.first, "liters": 40, "totalCost": 60, "reportedAt": daysAgo(2), "force": true}
				id := idOf(t, c.Want("added", "add_expense", fill))
				c.Want("ok", "set_reminder", args{"title": "Oil", "everyDistance": 10_000})
				c.Want("ok", "delete_expense", args{"expenseId": id})
				fill["mileage"], fill["reportedAt"] = test.again, test.againOn
				c.Want("added", "add_expense", fill)
				c.Want("added", "add_expense", args{"mileage": 90_600, "liters": 30, "totalCost": 50})
				testkit.Equal(t, remindersOf(t, c)[0].DueMileage, test.due)
			})
		})
	}
}
