package oauth_test

import (
	"net/http"
	"net/url"
	"path"
	"strings"
	"testing"
	"time"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/testkit"
)

// subscribe turns the calendar on, and returns the path of its address.
func (s *site) subscribe(c *testkit.Client) string {
	s.t.Helper()
	reply := c.Want("ok", "update_account", testkit.Args{"calendar": "on"}, "calendarUrl")
	given := testkit.Convert[struct{ CalendarURL string }](s.t, reply.Data).CalendarURL
	address, err := url.Parse(given)
	if err != nil || !strings.HasPrefix(given, s.url+"/calendar/") {
		s.t.Fatalf("%q is no calendar's address", given)
	}
	s.issued.Store(strings.TrimSuffix(path.Base(address.Path), ".ics"), true)
	return address.Path
}

// linesOf leaves out when a calendar was written, and the order of its events.
func linesOf(calendar string) map[string]int {
	lines := map[string]int{}
	for line := range strings.Lines(calendar) {
		if !strings.HasPrefix(line, "DTSTAMP") {
			lines[line]++
		}
	}
	return lines
}

func TestAPhoneSubscribesToTheCalendar(t *testing.T) {
	t.Run("local", func(t *testing.T) { aPhoneSubscribes(t, newSite(t, nil)) })
	t.Run("api process", func(t *testing.T) {
		api := testkit.ServeAPI(t, nil)
		s := newSite(t, testkit.Settings{"QAUTO_BASE_URL": api.URL})
		aPhoneSubscribes(t, s)
		s.expectNoSecretIn("the API's log", api.Log.String())
	})
}

func aPhoneSubscribes(t *testing.T, s *site) {
	c := s.client(s.signUp(ann).connect(ann))
	address, replica := s.subscribe(c), s.replica(nil)
	replica.get(address).want(http.StatusOK, "BEGIN:VCALENDAR")

	earlier := time.Now().AddDate(0, 0, -20).Format(time.DateOnly)
	c.Want("added", "add_car", testkit.Args{"brand": "BMW", "model": "X5", "mileage": 83_000})
	c.Want("added", "add_expense", testkit.Args{"mileage": 83_000, "liters": 40, "totalCost": 60, "reportedAt": earlier})
	c.Want("added", "add_cost", testkit.Args{"category": "repair", "amount": 70, "mileage": 84_000})
	c.Want("ok", "set_reminder", testkit.Args{"title": "Oil change", "everyDistance": 5000})
	c.Want("ok", "set_reminder", testkit.Args{"title": "Insurance", "dueDate": "2099-01-20"})
	c.Want("ok", "set_reminder", testkit.Args{"title": "Rattle"})
	expectTheExport := func(events int) {
		t.Helper()
		served := replica.get(address).want(http.StatusOK)
		exported := c.Want("ok", "export_expenses", testkit.Args{"format": "ics"}, "update_account")
		testkit.Equal(t, linesOf(served.body), linesOf(testkit.Convert[struct{ Text string }](t, exported.Data).Text))
		testkit.Equal(t, strings.Count(served.body, "BEGIN:VEVENT"), events)
		testkit.Equal(t, served.header.Get("Content-Type"), "text/calendar; charset=utf-8")
	}
	expectTheExport(2)
	c.Want("added", "add_cost", testkit.Args{"category": "insurance", "amount": 300, "title": "Insurance"})
	expectTheExport(1)
	c.Want("ok", "update_car", testkit.Args{"soldOn": time.Now().Format(time.DateOnly)})
	expectTheExport(0)

	readOnly := s.connect(ann, "readOnly", "on").Access
	s.mcp(readOnly, callOf("update_account", `{"calendar":"on"}`)).want(http.StatusForbidden)
	s.expectNoSecretIn("get_account", s.mcp(readOnly, callOf("get_account", "{}")).want(http.StatusOK).body)

	replaced := s.subscribe(c)
	for _, wrong := range []string{address, strings.TrimSuffix(replaced, ".ics"), "/calendar/.ics", "/calendar/%20.ics"} {
		replica.get(wrong).want(http.StatusNotFound)
	}
	replica.get(replaced).want(http.StatusOK)
	c.Want("ok", "update_account", testkit.Args{"calendar": "off"}).Has(`{"calendarUrl":null}`)
	replica.get(replaced).want(http.StatusNotFound)
	s.expectNoSecretIn("the replica's log", replica.log.String())
}

func TestAnOutageDoesNotEndASubscription(t *testing.T) {
	s := newSite(t, nil).signUp(ann)
	address := s.subscribe(s.client(s.connect(ann)))
	if err := s.closeDB(); err != nil {
		t.Fatal(err)
	}
	s.get(address).want(http.StatusServiceUnavailable)
}

func TestWhereThereIsNoCalendarAddress(t *testing.T) {
	on := testkit.Args{"calendar": "on"}
	testkit.InProcess(t, nil).Want(models.InvalidInput, "update_account", on, "MCP_PUBLIC_URL", "ics")
	s := newSite(t, testkit.Settings{"QAUTO_BASE_URL": testkit.NewHosted(t).URL}).signUp(ann)
	s.client(s.connect(ann)).Want(models.Refused, "update_account", on, "calendar")
}
