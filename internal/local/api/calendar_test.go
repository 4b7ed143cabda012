package api

import (
	"encoding/json"
	"fmt"
	"testing"

	"qauto-mcp/internal/models"
)

const noCalendar = "Calendar not found"

// calendarKey makes a secret, and returns the body that reads the calendar with it.
func (c caller) calendarKey() string {
	c.t.Helper()
	var reply struct{ Data json.RawMessage }
	must(c.t, json.Unmarshal([]byte(c.call("POST /calendar", "").has(201, `{}`).body), &reply))
	return string(reply.Data)
}

func (g *garage) events(key string) answer { return g.guest().call("POST /calendar/events", key) }

func (c caller) remind(title string) {
	c.t.Helper()
	reminder := fmt.Sprintf(`{"carId":%s,"title":%q,"dueDate":"2099-01-20"}`, c.newCar(), title)
	c.call("PUT /reminders", reminder).has(200, `{}`)
}

func TestACalendarShowsTheGarageThatItsAccountIsIn(t *testing.T) {
	eachEngine(t, func(t *testing.T, newLocation func(testing.TB) string) {
		g := openGarage(t, newLocation(t))
		owner, member := g.newUser(ann), g.newUser(bob)
		owner.remind("Ann's")
		member.remind("Bob's")
		const anns, bobs = `{"data":[{"title":"Ann's","date":"2099-01-20"}]}`, `{"data":[{"title":"Bob's"}]}`
		ownersKey, membersKey := owner.calendarKey(), member.calendarKey()
		g.events(membersKey).has(200, bobs)

		member.join(owner.invite()).has(200, `{}`)
		g.events(membersKey).has(200, anns)
		membersKey = member.calendarKey()
		g.events(ownersKey).has(200, anns)

		owner.call("DELETE /garage/members?email="+bob, "").has(200, `{}`)
		g.events(membersKey).has(200, bobs)
	})
}

func TestWhatEndsACalendar(t *testing.T) {
	eachEngine(t, func(t *testing.T, newLocation func(testing.TB) string) {
		g := openGarage(t, newLocation(t))
		for i, end := range []struct{ line, body string }{
			{"POST /calendar", ""},
			{"DELETE /calendar", ""},
			{"PUT /users/password", `{"oldPassword":"` + password + `","password":"Another123","repeatPassword":"Another123"}`},
			{"PUT /users/email", `{"email":"new@example.com","password":"` + password + `"}`},
			{"DELETE /users", ""},
		} {
			user := g.newUser(fmt.Sprintf("user%d@example.com", i))
			key := user.calendarKey()
			g.events(key).gives(`[]`)
			user.call(end.line, end.body)
			g.events(key).fails(404, noCalendar)
		}

		user := g.newUser(ann)
		key := user.calendarKey()
		user.call("GET /auth/logout", "").has(200, `{}`)
		g.events(key).gives(`[]`)
		users, err := g.ledger.Admin().Users(t.Context())
		must(t, err)
		for _, user := range users {
			must(t, g.ledger.Admin().SignOut(t.Context(), user))
		}
		g.events(key).fails(404, noCalendar)
	})
}

func TestACalendarsSecretIsNoSession(t *testing.T) {
	g := openGarage(t, newFile(t))
	user := g.newUser(ann)
	var key models.CalendarKey
	must(t, json.Unmarshal([]byte(user.calendarKey()), &key))
	g.events(`{"secret":"`+user.sid+`"}`).fails(404, noCalendar)
	user.sid = key.Secret
	user.call("GET /cars", "").has(401, `{}`)
}
