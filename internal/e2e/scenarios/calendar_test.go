package scenarios

import (
	"os"
	"strings"
	"testing"

	ics "github.com/arran4/golang-ical"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/testkit"
)

type event struct {
	UID  string
	Date models.Date
}

// eventsIn returns a calendar's events by their summaries.
func eventsIn(t *testing.T, text string) map[string]event {
	t.Helper()
	calendar, err := ics.ParseCalendar(strings.NewReader(text))
	if err != nil {
		t.Fatalf("%v in: %s", err, text)
	}
	events := map[string]event{}
	for _, entry := range calendar.Events() {
		start, err := entry.GetAllDayStartAt()
		if err != nil {
			t.Fatal(err)
		}
		events[entry.GetProperty(ics.ComponentPropertySummary).Value] = event{entry.Id(), models.DateOf(start)}
	}
	return events
}

func exportedCalendar(t *testing.T, c *testkit.Client, facts ...string) string {
	reply := c.Want("ok", "export_expenses", args{"format": "ics"}, facts...)
	return testkit.Convert[struct{ Text string }](t, reply.Data).Text
}

// setReminders gives a car that goes 50 km a day an oil change in 100 days, an insurance in 40, and a to-do.
func setReminders(t *testing.T, c *testkit.Client) {
	car := addCar(c, "BMW", "X5", 83_000)
	addFill(t, c, car, daysAgo(20), 83_000, 40, 60)
	c.Want("added", "add_cost", args{"category": "repair", "amount": 7654.32, "mileage": 84_000, "note": "Private"})
	c.Want("ok", "set_reminder", args{"title": "Oil change", "everyDistance": 5000, "everyMonths": 12})
	c.Want("ok", "set_reminder", args{"title": "Insurance", "dueDate": daysAgo(-40)})
	c.Want("ok", "set_reminder", args{"title": "Rattle"})
}

func TestPutMyRemindersInMyCalendar(t *testing.T) {
	on(t, withExtensions, func(t *testing.T, c *testkit.Client) {
		setReminders(t, c)
		text := exportedCalendar(t, c, "2 reminders", "leaves out 1")
		before := eventsIn(t, text)
		oil, insurance := before["Oil change (BMW X5)"], before["Insurance (BMW X5)"]
		testkit.Equal(t, []any{len(before), oil.Date, insurance.Date}, []any{2, daysAgo(-100), daysAgo(-40)})
		if strings.Contains(text, "7654.32") || strings.Contains(text, "Private") {
			t.Errorf("the calendar has an amount or a note: %s", text)
		}

		c.Want("ok", "set_reminder", args{"title": "INSURANCE", "dueDate": daysAgo(-50)})
		reply := c.Want("ok", "export_expenses", args{"path": "car.ics", "to": daysAgo(-60)}, "1 reminder")
		written, err := os.ReadFile(testkit.Convert[struct{ Path string }](t, reply.Data).Path)
		if err != nil {
			t.Fatal(err)
		}
		testkit.Equal(t, eventsIn(t, string(written)), map[string]event{"INSURANCE (BMW X5)": {insurance.UID, daysAgo(-50)}})

		c.Want("ok", "update_car", args{"soldOn": daysAgo(0)})
		testkit.Equal(t, len(eventsIn(t, exportedCalendar(t, c))), 0)
	})
}

func TestHostedQAutoHasNoCalendar(t *testing.T) {
	on(t, []backend{hosted}, func(_ *testing.T, c *testkit.Client) {
		c.Want(models.Refused, "export_expenses", args{"format": "ics"}, "logbook")
	})
}
