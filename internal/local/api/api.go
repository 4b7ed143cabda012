// Package api is the local garage's HTTP: it reads requests, and answers with QAuto's statuses and words.
// The work is done by package ledger.
package api

import (
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"path"
	"runtime/debug"
	"slices"
	"strings"

	"qauto-mcp/internal/local/ledger"
	"qauto-mcp/internal/models"
)

// API answers requests for paths under /api.
type API struct {
	// SignUp may be set before the first request.
	SignUp SignUpPolicy

	ledger  *ledger.Ledger
	log     *slog.Logger
	mux     *http.ServeMux
	limiter signInLimiter
	invites *window
}

// A handler returns the data of a successful reply, or an error for answerTo.
type (
	handler     func(*request) (any, error)
	bodyHandler func(*request, *body) (any, error)
)

type route struct {
	pattern string
	status  int
	handle  handler
}

func (a *API) routes() []route {
	const ok, created = http.StatusOK, http.StatusCreated
	records := slices.Concat(
		recordRoutes(ledger.Costs, listCosts),
		recordRoutes(ledger.Trips, listDated(ledger.Trips)),
		recordRoutes(ledger.Files, listFiles),
	)
	return slices.Concat(records, []route{
		{"POST /api/auth/signup", created, withBody(a.signUp)},
		{"POST /api/auth/signin", ok, withBody(a.signIn)},
		{"GET /api/auth/logout", ok, logOut},
		{"POST /api/auth/resetPassword", ok, withBody(resetPassword)},

		{"GET /api/users/current", ok, signedIn(getAccount)},
		{"GET /api/users/profile", ok, signedIn(getProfile)},
		{"PUT /api/users/profile", ok, signedIn(withBody(updateProfile))},
		{"GET /api/users/settings", ok, signedIn(getSettings)},
		{"PUT /api/users/settings", ok, signedIn(withBody(updateSettings))},
		{"PUT /api/users/email", ok, signedIn(withBody(a.updateEmail))},
		{"PUT /api/users/password", ok, signedIn(withBody(a.updatePassword))},
		{"DELETE /api/users", ok, signedIn(a.deleteAccount)},

		{"GET /api/cars/brands", ok, listBrands},
		{"GET /api/cars/brands/{id}", ok, getBrand},
		{"GET /api/cars/models", ok, listModels},
		{"GET /api/cars/models/{id}", ok, getModel},

		{"GET /api/cars", ok, signedIn(listCars)},
		{"POST /api/cars", created, signedIn(withBody(addCar))},
		{"GET /api/cars/{id}", ok, signedIn(getCar)},
		{"PUT /api/cars/{id}", ok, signedIn(withBody(updateCar))},
		{"DELETE /api/cars/{id}", ok, signedIn(deleteCar)},
		{"POST /api/cars/custom", created, signedIn(withBody(addCustomCar))},
		{"PUT /api/cars/custom/{id}", ok, signedIn(withBody(renameCar))},

		{"GET /api/expenses", ok, signedIn(listExpenses)},
		{"POST /api/expenses", ok, signedIn(withBody(addExpense))},
		{"POST /api/expenses/batch", created, signedIn(addBatch)},
		{"GET /api/expenses/around", ok, signedIn(listExpensesAround)},
		{"GET /api/expenses/{id}", ok, signedIn(getRecord(ledger.Expenses))},
		{"PUT /api/expenses/{id}", ok, signedIn(withBody(updateExpense))},
		{"DELETE /api/expenses/{id}", ok, signedIn(deleteExpense)},

		{"GET /api/reminders", ok, signedIn(listReminders)},
		{"PUT /api/reminders", ok, signedIn(withBody(setReminder))},
		{"DELETE /api/reminders/{id}", ok, signedIn(deleteReminder)},

		{"POST /api/files/contents", ok, signedIn(addContent)},
		{"GET /api/files/{id}/content", ok, signedIn(getContent)},

		{"GET /api/rows", ok, signedIn(listRecords(ledger.Rows))},

		{"GET /api/changes/{id}", ok, signedIn(getChange)},
		{"DELETE /api/changes/{id}", ok, signedIn(undoChange)},

		{"GET /api/garage", ok, signedIn(getSharing)},
		{"POST /api/garage/invite", created, signedIn(invite)},
		{"DELETE /api/garage/members", ok, signedIn(removeMember)},
		{"POST /api/garage/membership", ok, signedIn(withBody(a.joinGarage))},
		{"DELETE /api/garage/membership", ok, signedIn(leaveGarage)},

		{"POST /api/calendar", created, signedIn(newCalendarKey)},
		{"DELETE /api/calendar", ok, signedIn(endCalendarKey)},
		{"POST /api/calendar/events", ok, withBody(listEvents)},

		{"GET /api/instructions", ok, listInstructions},
		{"GET /api/instructions/{id}", ok, getInstruction},
	})
}

// New returns the API of a garage. Failures of its own and of the database go to log.
func New(ledger *ledger.Ledger, log *slog.Logger) *API {
	a := &API{ledger: ledger, log: log, mux: http.NewServeMux(), limiter: newSignInLimiter(), invites: newWindow()}
	for _, route := range a.routes() {
		method, template, _ := strings.Cut(route.pattern, " ")
		a.mux.Handle(method+" "+strings.ToLower(template), a.serve(route.status, route.handle))
	}
	a.mux.HandleFunc("GET /api/openapi.json", serveOpenAPI)
	// A known path with the wrong method also gets 404, as on QAuto.
	a.mux.HandleFunc("/", a.serve(http.StatusNotFound, func(*request) (any, error) { return nil, notFound("Not found") }))
	return a
}

// ServeHTTP answers one request.
func (a *API) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	defer func() {
		if cause := recover(); cause != nil {
			a.writeError(&request{Request: r, reply: w}, fmt.Errorf("panic: %v\n%s", cause, debug.Stack()))
		}
	}()
	w.Header().Set(models.ExtensionsHeader, models.LocalExtensions)

	routed := *r
	routed.URL = &url.URL{Path: routePath(r.URL.Path), RawQuery: r.URL.RawQuery}
	a.mux.ServeHTTP(w, &routed)
}

// routePath ignores case and a trailing slash, as QAuto's web framework (Express) does.
// A path that ServeMux would redirect becomes one that has no route.
func routePath(given string) string {
	routed := strings.ToLower(strings.TrimSuffix(given, "/"))
	if !strings.HasPrefix(routed, "/api/") || path.Clean(routed) != routed {
		return "/"
	}
	return routed
}

func (a *API) serve(status int, handle handler) http.HandlerFunc {
	return func(w http.ResponseWriter, incoming *http.Request) {
		wants := models.CapabilitiesIn(incoming.Header.Get(models.ExtensionsHeader))
		r := &request{Request: incoming, reply: w, ledger: a.ledger, plain: !wants.Logbook}
		data, err := handle(r)
		if err != nil {
			a.writeError(r, err)
			return
		}
		if r.plain {
			data = plain(data)
		}
		writeData(w, status, data)
	}
}
