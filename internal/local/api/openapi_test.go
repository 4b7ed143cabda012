package api

import (
	"bytes"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"
	"github.com/google/go-cmp/cmp"
)

// documentedRoutes reads the document that a garage serves. Its keys are patterns such as "GET /api/cars/{id}", as the
// mux has them.
func documentedRoutes(g *garage) map[string]*routers.Route {
	document, err := openapi3.NewLoader().LoadFromData([]byte(g.guest().call("GET /openapi.json", "").has(200, `{}`).body))
	must(g.t, err)
	must(g.t, document.Validate(g.t.Context()))
	routes := map[string]*routers.Route{}
	for path, item := range document.Paths.Map() {
		for method, operation := range item.Operations() {
			routes[method+" /api"+strings.ToLower(path)] = &routers.Route{
				Spec: document, Path: path, PathItem: item, Method: method, Operation: operation,
			}
		}
	}
	return routes
}

func TestOpenAPIHasTheRealRoutes(t *testing.T) {
	g := openGarage(t, newFile(t))
	// Each map says whether a route needs a session.
	served, documented := map[string]bool{}, map[string]bool{}
	for _, route := range g.routes() {
		line := strings.NewReplacer("/api", "", "{id}", "1").Replace(route.pattern)
		served[route.pattern] = g.guest().call(line, "").status == http.StatusUnauthorized
	}
	for _, route := range documentedRoutes(g) {
		documented[route.Method+" /api"+route.Path] = route.Operation.Security == nil
	}
	if diff := cmp.Diff(served, documented); diff != "" {
		t.Errorf("change openapi.json (-served +documented)\n%s", diff)
	}
}

func TestOpenAPIFitsThePublishedCases(t *testing.T) {
	g := openGarage(t, newFile(t))
	checkReplies(g, documentedRoutes(g))
	publishedCases(g)
}

// TestOpenAPIExamplesWork calls every route with its example, in an order in which each call succeeds.
func TestOpenAPIExamplesWork(t *testing.T) {
	g := openGarage(t, newFile(t))
	routes := documentedRoutes(g)
	routeOf := g.mux.Handler
	checkReplies(g, routes)

	user, untried := g.guest(), maps.Clone(routes)
	partner := g.newUser("partner@example.com")
	for _, line := range []string{
		"POST /auth/signup", "GET /auth/logout", "POST /auth/resetPassword", "POST /auth/signin",
		"GET /users/current", "PUT /users/profile", "GET /users/profile", "PUT /users/settings", "GET /users/settings",
		"PUT /users/email", "PUT /users/password",
		"GET /cars/brands", "GET /cars/brands/1", "GET /cars/models", "GET /cars/models/1", "GET /instructions", "GET /instructions/1",
		"POST /cars", "PUT /cars/1001", "GET /cars/1001", "POST /cars/custom", "PUT /cars/custom/1002", "GET /cars",
		"POST /expenses", "PUT /expenses/1", "GET /expenses/1", "POST /expenses/batch", "GET /expenses", "GET /expenses/around?carId=1001",
		"POST /costs", "PUT /costs/1", "GET /costs/1", "GET /costs", "PUT /reminders", "GET /reminders",
		"POST /files/contents", "POST /files", "PUT /files/1", "GET /files/1", "GET /files/1/content", "GET /files", "DELETE /files/1",
		"POST /trips", "PUT /trips/1", "GET /trips/1", "GET /trips", "DELETE /trips/1",
		"DELETE /reminders/1", "DELETE /costs/1", "DELETE /expenses/1", "DELETE /cars/1002",
		"GET /rows", "GET /changes/latest", "DELETE /changes/lastcar",
		"POST /calendar", "POST /calendar/events", "DELETE /calendar",
		"POST /garage/membership", "GET /garage", "DELETE /garage/membership",
		"POST /garage/invite", "DELETE /garage/members?email=partner@example.com", "DELETE /users",
	} {
		routed := user.request(line, "")
		routed.URL.Path = routePath(routed.URL.Path)
		_, pattern := routeOf(routed)
		delete(untried, pattern)
		var example []byte
		if body := routes[pattern].Operation.RequestBody; body != nil {
			if bytes := body.Value.Content.Get("application/octet-stream"); bytes != nil {
				example = []byte(bytes.Example.(string))
			} else {
				example, _ = json.Marshal(body.Value.Content.Get("application/json").Example) // it was read from JSON
			}
		}
		// Sharing takes a second account, and no example can have a code or a secret.
		switch line {
		case "POST /garage/membership":
			example = []byte(partner.invite())
		case "POST /calendar/events":
			example = []byte(user.calendarKey())
		case "POST /garage/invite":
			partner.call("POST /garage/membership", user.invite()).has(200, `{}`)
		}
		var change string
		if line == "DELETE /cars/1002" {
			change = "lastcar delete_car"
		}
		reply := user.call(line, string(example), "X-QAuto-Change", change)
		if reply.status >= http.StatusBadRequest {
			t.Fatalf("%s %s gave %d %s", line, example, reply.status, reply.body)
		}
		if sid := reply.cookie("sid").Value; sid != "" {
			user.sid = sid
		}
	}
	if len(untried) > 0 {
		t.Errorf("add these routes to the test: %v", slices.Sorted(maps.Keys(untried)))
	}
}

// checkReplies holds each later reply of a garage to the document: its status must be listed, and its body must fit.
func checkReplies(g *garage, routes map[string]*routers.Route) {
	mux := g.mux
	g.mux = http.NewServeMux()
	g.mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		reply := httptest.NewRecorder()
		mux.ServeHTTP(reply, r)
		if route, known := routes[r.Pattern]; known {
			err := openapi3filter.ValidateResponse(r.Context(), &openapi3filter.ResponseValidationInput{
				RequestValidationInput: &openapi3filter.RequestValidationInput{Request: r, Route: route},
				Status:                 reply.Code, Header: reply.Header(), Body: io.NopCloser(bytes.NewReader(reply.Body.Bytes())),
			})
			if listed := route.Operation.Responses.Status(reply.Code) != nil; err != nil || !listed {
				g.t.Errorf("openapi.json does not describe the %d of %s: %v", reply.Code, r.Pattern, err)
			}
		}
		maps.Copy(w.Header(), reply.Header())
		w.WriteHeader(reply.Code)
		_, _ = reply.Body.WriteTo(w) // w is in memory
	})
}
