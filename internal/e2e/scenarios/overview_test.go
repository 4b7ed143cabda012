package scenarios

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/testkit"
)

func overviewOf(t *testing.T, c *testkit.Client, arguments args) models.Overview {
	return testkit.Convert[models.Overview](t, c.Want("ok", "get_overview", arguments).Data)
}

func concernsOf(overview models.Overview) (concerns []models.Concern) {
	for _, entry := range overview.Attention {
		concerns = append(concerns, entry.Kind)
	}
	return concerns
}

// neglect gives a car every concern. Its log of 30 months ends 70 days ago, and uses more in its last year.
func neglect(c *testkit.Client, car, title string) {
	log := "Date,Odometer (km),Volume (litres),Total cost,Full\n"
	for i := range 60 {
		liters, price := 35.0, 1.5
		if i >= 36 {
			liters = 42
		}
		if i == 55 {
			price = 15
		}
		if i != 50 {
			log += fmt.Sprintf("%s,%d,%g,%g,yes\n", daysAgo(70+15*(59-i)), 1000+500*i, liters, liters*price)
		}
	}
	c.Want("imported", "import_expenses", args{"car": car, "text": log, "apply": true})
	c.Want("added", "add_cost", args{"car": car, "category": "insurance", "amount": 300.5})
	c.Want("ok", "set_reminder", args{"car": car, "title": "Rattle" + title})
	c.Want("ok", "set_reminder", args{"car": car, "title": "Test" + title, "dueDate": daysAgo(-10)})
	c.Want("ok", "set_reminder", args{"car": car, "title": "Oil" + title, "dueMileage": 30_000})
	c.Want("ok", "set_reminder", args{"car": car, "title": "Belt" + title, "dueMileage": 90_000})
}

func TestAnythingIShouldKnowAboutMyCars(t *testing.T) {
	on(t, withExtensions, func(t *testing.T, c *testkit.Client) {
		c.Want("ok", "get_overview", nil, "no cars").Has(`{"cars":[],"attention":[]}`)
		fresh := addCar(c, "Audi", "TT", 12_000)
		c.Want("ok", "get_overview", nil, "Nothing")
		car := addCar(c, "BMW", "X5", 0)
		neglect(c, car, "")

		overview := overviewOf(t, c, nil)
		testkit.Equal(t, concernsOf(overview), models.Concerns)
		for i, fact := range []string{"Oil", "Test", "Rattle", "25500", "630.00", "worse", string(daysAgo(70))} {
			testkit.Mentions(t, overview.Attention[i].Text, "BMW X5", fact)
		}
		testkit.Equal(t, concernsOf(overviewOf(t, c, args{"car": fresh})), nil)

		costsFrom := func(day models.Date) models.CarCosts {
			reply := c.Want("ok", "get_cost_report", args{"car": car, "from": day})
			return testkit.Convert[models.CostReport](t, reply.Data).Cars[0]
		}
		reply := c.Want("ok", "get_fuel_report", args{"car": car, "from": overview.From})
		fuel, today := testkit.Convert[models.FuelReport](t, reply.Data).Cars[0], daysAgo(0)
		testkit.Equal(t, overviewOf(t, c, args{"car": car}).Cars, []models.CarOverview{{
			CarID: fuel.CarID, Car: "BMW X5", Mileage: 30_500, Per100Km: fuel.LitersPer100Km, Unit: models.Liter,
			CostPerDistance: costsFrom(overview.From).CostPerDistance,
			SpentThisMonth:  300.5, SpentThisYear: costsFrom(today[:4] + "-01-01").TotalCost,
		}})

		c.Want("ok", "update_car", args{"car": car, "mileage": 30_600})
		testkit.Equal(t, slices.Contains(concernsOf(overviewOf(t, c, nil)), models.StaleConcern), false)
		c.Want("ok", "update_car", args{"car": car, "soldOn": today})
		c.Want("ok", "get_overview", nil, "Nothing").Has(`{"attention":[]}`)
	})
}

func TestAnOverviewOfThreeCarsIsShortWhateverTheyHold(t *testing.T) {
	on(t, []backend{local}, func(t *testing.T, c *testkit.Client) {
		for _, letter := range []string{"🚗", "ї", `"`} {
			long := strings.Repeat(letter, 150)
			name := strings.Repeat(letter, 59)
			car := c.Want("added", "add_car", args{"brand": "B" + name, "model": "M" + name, "nickname": long + "N"})
			neglect(c, car.CarID, long)
			for n := range models.MaxReminders/3 - 4 {
				c.Want("ok", "set_reminder", args{"car": car.CarID, "title": fmt.Sprint(n, long), "dueDate": daysAgo(1 + n)})
			}
		}
		reply := c.Want("ok", "get_overview", nil, "90 overdue", "3 with a stale log", "get_reminders")
		if len(reply.Text) > models.MaxOverviewBytes {
			t.Errorf("the overview has %d bytes", len(reply.Text))
		}
		overview := testkit.Convert[models.Overview](t, reply.Data)
		testkit.Equal(t, len(overview.Attention)+overview.More, 90+3*6)
		testkit.Equal(t, slices.Compact(concernsOf(overview))[:4], models.Concerns[:4])
	})
}

func TestAToDoIsMentionedAtTheNextService(t *testing.T) {
	on(t, withExtensions, func(t *testing.T, c *testkit.Client) {
		addCar(c, "BMW", "X5", 84_000)
		const rattle = "Rattle on the left"
		c.Want("ok", "set_reminder", args{"title": rattle}).Has(`{"state":"open"}`)
		c.Want("ok", "set_reminder", args{"title": "Oil change", "dueMileage": 85_500})
		c.Want("ok", "set_reminder", args{"title": "Insurance", "dueDate": daysAgo(-5)})
		mentions := func(tool string, arguments args) bool {
			return strings.Contains(c.Want("added", tool, arguments).Message, "to do: "+rattle)
		}
		testkit.Equal(t, []bool{
			mentions("add_expense", args{"mileage": 84_100, "liters": 40, "totalCost": 60}),
			mentions("add_cost", args{"category": "wash", "amount": 9}),
			mentions("add_expense", args{"mileage": 84_700, "liters": 42, "totalCost": 63}), // the oil is due
			mentions("add_cost", args{"category": "service", "title": "Oil change", "amount": 80}),
			mentions("add_cost", args{"category": "repair", "jobs": []string{rattle}, "amount": 50}),
		}, []bool{false, false, true, true, false})
	})
}
