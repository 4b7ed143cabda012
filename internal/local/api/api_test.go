package api

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"
	"time"

	"qauto-mcp/internal/local/ledger"
	"qauto-mcp/internal/local/store"
)

func routing(g *garage) {
	user := g.newUser("ann@example.com")
	user.call("GET /cars/", "").gives(`[]`)
	user.call("GET /Cars", "").gives(`[]`)
	user.call("POST /auth/resetpassword/", `{"email":"ann@example.com"}`).is(200, `{"status":"ok"}`)
	for _, line := range []string{
		"GET ", "GET /", "GET x", "PATCH /cars/1001", "DELETE /cars", "POST /auth/logout", "OPTIONS /cars",
		"GET //cars", "GET /cars//", "GET /cars/../cars", "GET /../health", "GET /cars/%2e%2e", "GET /users/resetPassword/2/token",
	} {
		user.call(line, "").fails(404, "Not found")
	}

	withSiteLogin := user.request("GET /cars", "")
	withSiteLogin.SetBasicAuth("guest", "anything")
	for _, reply := range []answer{g.send(withSiteLogin).gives(`[]`), user.call("GET /nothing", ""), g.guest().call("GET /cars", "")} {
		expectHeader(reply, "X-QAuto-Extensions",
			"any-car, older-fills, long-pages, ranges, batches, revisions, sharing, calendar, logbook")
		expectHeader(reply, "Content-Type", "application/json; charset=utf-8")
	}
}

func expectHeader(a answer, name, want string) {
	a.t.Helper()
	if got := a.header.Get(name); got != want {
		a.t.Errorf("%s: %s is %q, want %q", a.asked, name, got, want)
	}
}

func bodies(g *garage) {
	const car = `{"carBrandId":1,"carModelId":1,"mileage":5}`
	user := g.newUser("ann@example.com")
	for _, empty := range []string{"", " \n", "null"} {
		user.call("POST /cars", empty).fails(400, "Car brand id is required")
	}
	for _, bad := range []string{"{", "[]", `"text"`, "7", car + "x", "{\"a\":\"\xff\"}", `{"a":` + strings.Repeat("[", 100_000)} {
		user.call("POST /cars", bad).fails(400, "Request body must be a JSON object in UTF-8")
	}
	user.call("POST /cars", "\uFEFF"+car).has(201, `{}`)

	asForm := func(line, body string) answer {
		return user.call(line, body, "Content-Type", "application/x-www-form-urlencoded")
	}
	asForm("POST /cars", "carBrandId=2&carModelId=8&mileage=5").has(201, `{"data":{"model":"X5","mileage":5}}`)
	asForm("POST /cars", car).has(201, `{}`) // as curl -d sends it
	asForm("POST /cars/custom", "brand=%FF&model=Rio&mileage=5").has(400, `{}`)

	largest := car + strings.Repeat(" ", 1<<20-len(car))
	user.call("POST /cars", largest).has(201, `{}`)
	user.call("POST /cars", largest+" ").fails(413, "Request body is larger than the limit of 1 MiB")
}

func protectedRoutes(g *garage) {
	public := regexp.MustCompile(`/auth/|/cars/brands|/cars/models|/instructions|/calendar/events`)
	for _, route := range g.routes() {
		line := strings.NewReplacer("/api", "", "{id}", "1").Replace(route.pattern)
		for _, stranger := range []caller{g.guest(), {g, "made-up"}} {
			if reply := stranger.call(line, "{"); !public.MatchString(line) {
				reply.fails(401, "Not authenticated")
			} else if reply.status == http.StatusUnauthorized {
				g.t.Errorf("%s needs a session", line)
			}
		}
	}
}

func TestCookieWorksOverARealConnection(t *testing.T) {
	g := openGarage(t, newFile(t))
	server := httptest.NewServer(New(ledger.New(g.db, time.Now), g.log)) // a jar goes by the real clock
	defer server.Close()
	client := server.Client()
	client.Jar, _ = cookiejar.New(nil)

	for _, step := range []struct {
		method, path, body string
		status             int
	}{
		{"POST", "/api/auth/signup", signUpBody("ann@example.com"), 201},
		{"GET", "/api/cars", "", 200},
		{"GET", "/api/auth/logout", "", 200},
		{"GET", "/api/cars", "", 401},
		{"GET", "/", "", 404},
	} {
		request, err := http.NewRequest(step.method, server.URL+step.path, strings.NewReader(step.body))
		must(t, err)
		response, err := client.Do(request)
		must(t, err)
		must(t, response.Body.Close())
		if response.StatusCode != step.status {
			t.Errorf("%s %s gave %d, want %d", step.method, step.path, response.StatusCode, step.status)
		}
	}
}

func TestTransportGivesTheContextsError(t *testing.T) {
	g := openGarage(t, newFile(t))
	g.mux.Handle("/api/probe", g.serve(200, func(r *request) (any, error) {
		<-r.Context().Done()
		return "too late", nil
	}))
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	expiring, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()

	for ctx, want := range map[context.Context]error{cancelled: context.Canceled, expiring: context.DeadlineExceeded} {
		request := g.guest().request("POST /probe", "").WithContext(ctx)
		if response, err := g.Transport().RoundTrip(request); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		} else if response != nil {
			t.Errorf("got a response too: %v", response.Body.Close())
		}
	}
}

func TestTransportCarriesNoContextValues(t *testing.T) {
	type key struct{}
	g := openGarage(t, newFile(t))
	g.mux.Handle("/api/probe", g.serve(200, func(r *request) (any, error) { return r.Context().Value(key{}) != nil, nil }))

	request := g.guest().request("GET /probe", "").WithContext(context.WithValue(t.Context(), key{}, "ann"))
	request.Body = nil
	g.send(request).gives(`false`)
}

func TestPanicIsA500AndFreesTheDatabase(t *testing.T) {
	g := openGarage(t, newFile(t))
	var log strings.Builder
	g.log = slog.New(slog.NewTextHandler(&log, nil))
	g.mux.Handle("/api/probe", g.serve(200, signedIn(func(r *request) (any, error) {
		return nil, g.db.Change(r.Context(), store.OwnerID, func(context.Context, store.Tx) error { panic("broken handler") })
	})))

	g.owner().call("POST /probe", "").fails(500, "The local garage failed unexpectedly. Its log has the details.")
	if !strings.Contains(log.String(), "broken handler") {
		t.Errorf("the log does not have the cause: %s", &log)
	}
	g.owner().newCar()
}
