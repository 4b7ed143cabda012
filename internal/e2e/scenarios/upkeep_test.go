package scenarios

import (
	"strings"
	"testing"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/testkit"
)

func remindersOf(t *testing.T, c *testkit.Client) []models.Reminder {
	return testkit.Convert[[]models.Reminder](t, c.Want("ok", "get_reminders", nil).Data)
}

func TestCosts(t *testing.T) {
	on(t, withExtensions, func(t *testing.T, c *testkit.Client) {
		car := addCar(c, "BMW", "X5", 80_000)
		pads := args{
			"category": "repair", "amount": 4100, "title": "Front brake pad set", "date": daysAgo(100),
			"mileage": 80_000, "place": "СТО Південь", "currency": "uah",
		}
		c.Want("added", "add_cost", pads, "UAH")
		c.Want("already_exists", "add_cost", pads)
		c.Want(models.Refused, "update_account", args{"currency": "eur"}, "1 cost")
		c.Want(models.Refused, "delete_car", args{"car": car}, "1 cost")
		c.Want("added", "add_cost", args{"category": "purchase", "amount": 1_500_000, "date": daysAgo(101)})
		c.Want("added", "add_cost", args{"category": "toll", "amount": 20, "currency": "EUR", "rate": 45}).
			Has(`{"amount":900,"paid":20}`)
		c.Want(models.InvalidInput, "add_cost", args{"category": "tax", "amount": 1, "date": daysAgo(-3)}, "set_reminder")

		oilChange := args{"category": "service", "amount": 3200, "title": "Oil change", "mileage": 846_000}
		c.Want(models.Refused, "add_cost", oilChange, "846000", "80000", "force")
		oilChange["force"] = true
		oil := idOf(t, c.Want("added", "add_cost", oilChange))
		c.Want("ok", "update_cost", args{"costId": oil, "mileage": 84_600}).Has(`{"amount":3200,"title":"Oil change"}`)
		testkit.Equal(t, c.Cars()[0].Mileage, 84_600)
		addFill(t, c, car, daysAgo(90), 80_500, 10, 500)
		addFill(t, c, car, daysAgo(50), 84_000, 10, 500)

		c.Want("ok", "get_costs", args{"query": "brake pads"}, string(daysAgo(100))).Has(`{"total":1}`)
		c.Want("ok", "get_costs", args{"query": "ПІВДЕНЬ", "to": daysAgo(100)}).Has(`{"total":1}`)
		c.Want("ok", "get_costs", args{"query": "change"}, "Oil change").Has(`{"total":1}`)
		c.Want("ok", "get_costs", args{"category": "service"}, "Oil change").Has(`{"total":1}`)
		c.Want("ok", "get_costs", args{"limit": 2, "offset": 1}, "offset", "3").Has(`{"total":4}`)
		total := testkit.Convert[models.CostReport](t, c.Want("ok", "get_cost_report", nil).Data).Total
		figures := []float64{total.FuelCost, total.OtherCost, total.TotalCost, float64(total.Distance), total.CostPerDistance}
		testkit.Equal(t, figures, []float64{1000, 8200, 9200, 4600, 1.747})

		c.Want("ok", "update_cost", args{"costId": oil, "amount": 0, "clear": "mileage,title"}).
			Has(`{"amount":0,"mileage":null,"title":null}`)
		c.Want("ok", "delete_cost", args{"costId": oil})
		c.Want(models.NotFound, "delete_cost", args{"costId": oil}, "get_costs")
		testkit.Equal(t, c.Cars()[0].Mileage, 84_000)
	})
}

func TestReminders(t *testing.T) {
	on(t, withExtensions, func(t *testing.T, c *testkit.Client) {
		car := addCar(c, "BMW", "X5", 84_000)
		addFill(t, c, car, daysAgo(20), 84_000, 40, 60)
		c.Want("added", "add_cost", args{
			"category": "service", "amount": 80, "title": "заміна  ОЛИВИ", "mileage": 75_000, "date": daysAgo(200),
		})
		c.Want("ok", "set_reminder", args{"title": "заміна оливи", "everyDistance": 15_000})
		oil := c.Want("ok", "set_reminder", args{"title": "Заміна оливи", "everyDistance": 10_000, "everyMonths": 12}).
			Has(`{"dueMileage":85000,"remainingDistance":1000,"expectedDate":"` + string(daysAgo(0)) + `","state":"soon"}`)
		c.Want("ok", "set_reminder", args{"title": "Insurance", "dueDate": daysAgo(-40), "everyMonths": 12}).
			Has(`{"remainingDays":40,"state":"ok"}`)

		fill := c.Want("added", "add_expense", args{
			"mileage": 85_100, "liters": 40, "totalCost": 60,
		}, "Заміна оливи", "overdue", "100")
		if strings.Contains(fill.Message, "Insurance") {
			t.Errorf("what is not due is named: %s", fill.Message)
		}
		c.Want("ok", "get_reminders", nil, "overdue").HasItems(2)

		// A cost starts its reminder again: from the last reading if it has none, and by its category if it has no title.
		c.Want("added", "add_cost", args{"category": "service", "amount": 80, "title": "Заміна оливи"})
		c.Want("added", "add_cost", args{"category": "insurance", "amount": 300, "date": daysAgo(325)})
		reminders := remindersOf(t, c)
		testkit.Equal(t, []any{reminders[0].DueDate, reminders[1].DueMileage}, []any{daysAgo(-40), models.Mileage(95_100)})
		c.Want("added", "add_cost", args{"category": "insurance", "amount": 300})
		if days := *remindersOf(t, c)[1].RemainingDays; days < 365 {
			t.Errorf("the renewed insurance is due in %d days", days)
		}

		c.Want("ok", "delete_reminder", args{"reminderId": idOf(t, oil)})
		c.Want(models.NotFound, "delete_reminder", args{"reminderId": idOf(t, oil)}, "get_reminders")
	})
}

func TestWhatARecurringReminderCountsFrom(t *testing.T) {
	on(t, []backend{local}, func(t *testing.T, c *testkit.Client) {
		addCar(c, "BMW", "X5", 50_000)
		c.Want("ok", "set_reminder", args{"title": "Oil", "everyDistance": 10_000, "dueMileage": 50_500})
		c.Want("added", "add_cost", args{
			"category": "service", "title": "Oil", "amount": 5, "mileage": 50_400, "date": daysAgo(2),
		})
		testkit.Equal(t, remindersOf(t, c)[0].DueMileage, 60_400)

		c.Want("ok", "update_car", args{"mileage": 60_500}, "typo")
		c.Want("added", "add_cost", args{"category": "service", "title": "Oil", "amount": 5})
		c.Want("ok", "update_car", args{"mileage": 61_000})
		testkit.Equal(t, remindersOf(t, c)[0].DueMileage, 70_500)

		c.Want("added", "add_cost", args{"category": "service", "title": "Belt", "amount": 5, "date": daysAgo(900)})
		c.Want("ok", "set_reminder", args{"title": "Belt", "everyDistance": 90_000}, "no reading", "update_cost")
		c.Want("ok", "set_reminder", args{"title": "Belt", "dueDate": daysAgo(-5)}, "everyDistance 90000")
		c.Want("ok", "set_reminder", args{"title": "Belt", "dueMileage": 99_000}, "dueDate "+string(daysAgo(-5)))
		c.Want("ok", "set_reminder", args{"title": "Belt", "everyMonths": 60}, "dueMileage 99000")
	})
}

func TestTheTestersToolsCoverTheLogbook(t *testing.T) {
	on(t, withExtensions, func(_ *testing.T, c *testkit.Client) {
		c.Want("ok", "seed_garage", args{"cars": 2, "expensesPerCar": 3}, "4 costs", "2 reminders")
		cleared := c.Want("ok", "clear_garage", args{"apply": true})
		cleared.Has(`{"expenses":6,"costs":4,"reminders":2}`)
		c.Want("ok", "get_costs", nil).Has(`{"total":0}`)
		c.Undo("undone", cleared)
		c.Want("ok", "get_reminders", nil).HasItems(2)
	})
}
