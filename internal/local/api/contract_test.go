package api

import (
	"encoding/json"
	"fmt"
	"maps"
	"strings"
	"sync"
	"testing"
)

// TestContract runs every scenario on a new database of each kind. They share one PostgreSQL server, which is slow to
// start.
func TestContract(t *testing.T) {
	scenarios := map[string]func(*garage){
		"published cases":                 publishedCases,
		"routing":                         routing,
		"bodies":                          bodies,
		"every route needs a session":     protectedRoutes,
		"accounts are kept apart":         isolation,
		"hostile input":                   hostileInput,
		"sign-up rules":                   signUpRules,
		"sign-in":                         signingIn,
		"session life":                    sessionLives,
		"failed sign-ins":                 failedSignIns,
		"wrong invite codes":              wrongInviteCodes,
		"concurrent sign-ins":             concurrentSignIns,
		"built-in owner":                  builtInOwner,
		"profile and settings":            profileAndSettings,
		"email and password":              emailAndPassword,
		"deleting an account":             deletingAnAccount,
		"closed sign-up keeps accounts":   closedSignUpKeepsAccounts,
		"wrong passwords in a session":    wrongPasswordsInASession,
		"catalog and manuals":             catalogAndManuals,
		"adding cars":                     addingCars,
		"editing cars":                    editingCars,
		"a car's timestamps":              carTimestamps,
		"custom cars":                     customCars,
		"a car's mileage":                 carMileage,
		"fill fields":                     fillFields,
		"fill order":                      fillOrder,
		"editing fills":                   editingFills,
		"paging":                          paging,
		"date ranges":                     dateRanges,
		"totals":                          totals,
		"batches":                         batches,
		"revisions":                       revisions,
		"two processes":                   twoProcesses,
		"plain requests keep the logbook": plainRequestsKeepTheLogbook,
		"the logbook's rules":             logbookRules,
		"the logbook's batches":           logbookBatches,
		"pages of costs":                  costPages,
		"logbooks are kept apart":         logbooksAreKeptApart,
		"undo beside other means":         undoBesideOtherMeans,
		"addresses that look alike":       lookalikeEmails,
		"admin lists":                     adminLists,
		"admin empties":                   adminEmpties,
		"admin ends grants":               adminEndsGrants,
		"admin adopts":                    adminAdopts,
		"admin adds all or none":          adminAddsAllOrNone,
	}
	eachEngine(t, func(t *testing.T, newLocation func(testing.TB) string) {
		for name, scenario := range scenarios {
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				scenario(openGarage(t, newLocation(t)))
			})
		}
	})
}

// publishedCases are exchanges that public test suites expect of hosted QAuto. Each has an account of its own.
func publishedCases(g *garage) {
	var cases []struct {
		ID, Setup, Method, Path string
		Body, Expect            json.RawMessage
		Status                  int
	}
	must(g.t, json.Unmarshal([]byte(readFile(g.t, "testdata/cases.json")), &cases))
	if len(cases) == 0 {
		g.t.Fatal("no cases")
	}
	for _, c := range cases {
		email, user, car := c.ID+"@example.com", g.guest(), ""
		if c.Setup != "anonymous" {
			user = g.newUser(email)
		}
		if c.Setup == "user_with_car" {
			car = user.call("POST /cars", `{"carBrandId":1,"carModelId":1,"mileage":100}`).id()
		}
		fill := strings.NewReplacer(`"{carId}"`, car, "{carId}", car, "{email}", email, "{today}", today).Replace
		body := strings.TrimPrefix(string(c.Body), "null")
		user.call(c.Method+" "+fill(c.Path), fill(body)).has(c.Status, fill(string(c.Expect)))
	}
}

// isolation tries every route that takes an id with another account's, and changes all that one account can change.
func isolation(g *garage) {
	for i, victim := range []caller{g.newUser("ann@example.com"), g.owner()} {
		car := victim.newCar()
		fill := victim.newFill(car, today, 200)
		everything := func() (seen string) {
			for _, path := range []string{"/users/current", "/users/profile", "/users/settings", "/cars", "/expenses"} {
				seen += victim.call("GET "+path, "").has(200, `{}`).body
			}
			return seen
		}
		before := everything()

		other := g.newUser(fmt.Sprintf("bob%d@example.com", i))
		other.call("GET /cars", "").gives(`[]`)
		other.call("GET /expenses", "").is(200, `{"status":"ok","data":[],"currentPage":1,"totalItems":0}`)
		other.call("GET /expenses?carId="+car, "").is(200, `{"status":"ok","data":[],"currentPage":1,"totalItems":0}`)
		ownCar := other.newCar()
		ownFill := other.newFill(ownCar, today, 200)
		for _, line := range []string{"GET /cars/", "PUT /cars/", "PUT /cars/custom/", "DELETE /cars/"} {
			other.call(line+car, `{"mileage":900,"brand":"Kia","model":"Rio"}`).fails(404, "Car not found")
		}
		for _, line := range []string{"GET /expenses/", "PUT /expenses/", "DELETE /expenses/"} {
			other.call(line+fill, fillBody(ownCar, today, 300)).fails(404, "Expense not found")
		}
		other.call("POST /expenses", fillBody(car, today, 300)).fails(404, "Car not found")
		other.call("PUT /expenses/"+ownFill, fillBody(car, today, 300)).fails(404, "Car not found")
		other.call("PUT /users/profile", `{"name":"Other","userId":1}`).has(200, `{}`)
		other.call("PUT /users/settings", `{"currency":"eur"}`).has(200, `{}`)
		other.call("PUT /users/email", `{"email":"moved@example.com","password":"Garage2468x"}`).has(200, `{}`)
		other.call("PUT /users/password", `{"oldPassword":"Garage2468x","password":"Garage1357y","repeatPassword":"Garage1357y"}`).
			has(200, `{}`)
		other.call("DELETE /users", "").has(200, `{}`)

		if after := everything(); after != before {
			g.t.Errorf("another account changed\n%s\ninto\n%s", before, after)
		}
	}
	g.trySignIn("ann@example.com", password).has(200, `{}`)
}

// twoProcesses races two stores on one database for what only one of them may get.
func twoProcesses(g *garage) {
	user := g.newUser("ann@example.com")
	callers := []caller{user, {openGarage(g.t, g.location), user.sid}}
	car := user.newCar()

	expectStatuses(g.t, map[int]int{201: 24, 400: 16}, func(i int) answer {
		return callers[i%2].call("POST /cars", `{"carBrandId":1,"carModelId":1,"mileage":1}`)
	})
	expectStatuses(g.t, map[int]int{200: 5, 400: 35}, func(i int) answer {
		return callers[i%2].call("POST /expenses", fillBody(car, today, 200+i/8))
	})
	// No index forbids one reading on two days. Only the lock does.
	expectStatuses(g.t, map[int]int{200: 1, 400: 19}, func(i int) answer {
		return callers[i%2].call("POST /expenses", fillBody(car, fmt.Sprintf("2025-01-%02d", i+1), 150))
	})
	expectStatuses(g.t, map[int]int{201: 1, 400: 9}, func(i int) answer {
		return callers[i%2].call("POST /auth/signup", signUpBody("bob@example.com"))
	})
	user.call("GET /cars/"+car, "").has(200, `{"data":{"mileage":204}}`)
}

// expectStatuses makes as many calls at once as want counts.
func expectStatuses(t testing.TB, want map[int]int, call func(i int) answer) {
	t.Helper()
	total := 0
	for _, count := range want {
		total += count
	}
	statuses := make([]int, total)
	var calls sync.WaitGroup
	for i := range statuses {
		calls.Go(func() { statuses[i] = call(i).status })
	}
	calls.Wait()

	got := map[int]int{}
	for _, status := range statuses {
		got[status]++
	}
	if !maps.Equal(got, want) {
		t.Errorf("got statuses %v, want %v", got, want)
	}
}
