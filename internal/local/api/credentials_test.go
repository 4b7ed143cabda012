package api

import (
	"fmt"
	"io"
	"strings"
	"testing"
	"time"

	"qauto-mcp/internal/models"
)

const otherPassword = "Other2468x"

var credentialChanges = map[string]string{
	"PUT /users/password": fmt.Sprintf(`{"oldPassword":%q,"password":%q,"repeatPassword":%[2]q}`, password, otherPassword),
	"PUT /users/email":    fmt.Sprintf(`{"email":"new@example.com","password":%q}`, password),
}

// TestNewCredentials changes them in one process, while another serves the account too.
func TestNewCredentials(t *testing.T) {
	eachEngine(t, func(t *testing.T, newLocation func(testing.TB) string) {
		for route, body := range credentialChanges {
			for name, scenario := range map[string]func(g *garage, ann caller, change func()){
				"ends other sessions": otherSessionsEnd, "overtakes a sign-in": overtakenSignIn, "overtakes writes": overtakenWrites,
			} {
				t.Run(route+" "+name, func(t *testing.T) {
					location := newLocation(t)
					ann := openGarage(t, location).newUser("ann@example.com")
					scenario(openGarage(t, location), ann, func() { ann.call(route, body).has(200, `{}`) })
				})
			}
		}
	})
}

func otherSessionsEnd(g *garage, ann caller, change func()) {
	other, bob := g.signIn("ann@example.com", password), g.newUser("bob@example.com")
	ann.call("PUT /users/profile", `{"name":"Anna"}`).has(200, `{}`)
	ann.call("PUT /users/email", fmt.Sprintf(`{"email":"bob@example.com","password":%q}`, password)).
		fails(400, "Email already exists")
	other.call("GET /cars", "").gives(`[]`)

	change()
	other.call("GET /cars", "").fails(401, "Not authenticated")
	other.call("DELETE /users", "").fails(401, "Not authenticated")
	ann.call("GET /cars", "").gives(`[]`)
	bob.call("GET /cars", "").gives(`[]`)
}

// overtakenSignIn uses the clock, which a sign-in first reads after it has read the account.
func overtakenSignIn(g *garage, _ caller, change func()) {
	clock := g.now
	g.now = func() time.Time {
		g.now = clock
		change()
		return clock()
	}
	g.trySignIn("ann@example.com", password).fails(400, "Wrong email or password")
}

// overtakenWrites holds back the bodies, which are read after the session has been checked.
func overtakenWrites(g *garage, ann caller, change func()) {
	other, car := g.signIn("ann@example.com", password), ann.newCar()
	fill := ann.newFill(car, "2025-01-01", 200)
	beforeBody := change
	for line, body := range map[string]string{
		"POST /cars":            `{"carBrandId":1,"carModelId":1,"mileage":1}`,
		"PUT /cars/" + car:      `{"mileage":900}`,
		"POST /expenses":        fillBody(car, today, 300),
		"PUT /expenses/" + fill: fillBody(car, today, 300),
		"PUT /users/settings":   `{"currency":"eur"}`,
	} {
		next := beforeBody // each request starts the next, and the last one makes the change
		beforeBody = func() {
			request := other.request(line, "")
			request.Body = io.NopCloser(io.MultiReader(onRead(next), strings.NewReader(body)))
			g.send(request).fails(401, "Not authenticated")
		}
	}
	beforeBody()
	ann.call("GET /cars", "").has(200, `{"data":[{"mileage":200}]}`)
}

// onRead is an empty reader that runs when it is read.
type onRead func()

func (run onRead) Read([]byte) (int, error) {
	run()
	return 0, io.EOF
}

func lookalikeEmails(g *garage) {
	for lookalike, plain := range map[string]string{"İ@example.com": "i@example.com", "\u212A@example.com": "k@example.com"} {
		g.newUser(lookalike).newCar()
		g.trySignIn(plain, password).fails(400, "Wrong email or password")
		g.newUser(plain).call("GET /cars", "").gives(`[]`)
		for range models.MaxFailedSignInsPerMinute {
			g.trySignIn(lookalike, otherPassword).has(400, `{}`)
		}
		g.trySignIn(lookalike, password).has(429, `{}`)
		g.trySignIn(strings.ToUpper(plain), password).has(200, `{}`)
	}
	g.newUser("іван@example.com")
	g.trySignIn("Іван@example.com", password).has(200, `{}`)
	g.guest().call("POST /auth/signup", signUpBody("ІВАН@example.com")).fails(400, "User already exists")
}
