// Package api is the local garage: QAuto's REST API, with its statuses, messages and rules, over a store.
package api

import (
	"crypto/rand"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"path"
	"runtime/debug"
	"strings"
	"time"

	"qauto-mcp/internal/local/store"
	"qauto-mcp/internal/models"
)

const extensions = models.LocalExtensions

// API answers requests for paths under /api.
type API struct {
	// SignUp may be set before the first request.
	SignUp SignUpPolicy

	db       *store.Store
	log      *slog.Logger
	mux      *http.ServeMux
	ownerSID string
	hasher   passwordHasher
	limiter  signInLimiter
	invites  *window
	now      func() time.Time
}

// handler returns the data of a successful reply, or an error for writeError.
type handler func(*request) (any, error)

type route struct {
	pattern string
	status  int
	handle  handler
}

func (a *API) routes() []route {
	const ok, created = http.StatusOK, http.StatusCreated
	return []route{
		{"POST /api/auth/signup", created, withBody(a.signUp)},
		{"POST /api/auth/signin", ok, withBody(a.signIn)},
		{"GET /api/auth/logout", ok, a.logOut},
		{"POST /api/auth/resetPassword", ok, withBody(resetPassword)},

		{"GET /api/users/current", ok, a.signedIn(a.getAccount)},
		{"GET /api/users/profile", ok, a.signedIn(a.getProfile)},
		{"PUT /api/users/profile", ok, a.signedIn(withBody(a.updateProfile))},
		{"GET /api/users/settings", ok, a.signedIn(a.getSettings)},
		{"PUT /api/users/settings", ok, a.signedIn(withBody(a.updateSettings))},
		{"PUT /api/users/email", ok, a.signedIn(withBody(a.updateEmail))},
		{"PUT /api/users/password", ok, a.signedIn(withBody(a.updatePassword))},
		{"DELETE /api/users", ok, a.signedIn(a.deleteAccount)},

		{"GET /api/cars/brands", ok, a.listBrands},
		{"GET /api/cars/brands/{id}", ok, a.getBrand},
		{"GET /api/cars/models", ok, a.listModels},
		{"GET /api/cars/models/{id}", ok, a.getModel},

		{"GET /api/cars", ok, a.signedIn(a.listCars)},
		{"POST /api/cars", created, a.signedIn(withBody(a.addCar))},
		{"GET /api/cars/{id}", ok, a.signedIn(a.getCar)},
		{"PUT /api/cars/{id}", ok, a.signedIn(withBody(a.updateCar))},
		{"DELETE /api/cars/{id}", ok, a.signedIn(a.deleteCar)},
		{"POST /api/cars/custom", created, a.signedIn(withBody(a.addCustomCar))},
		{"PUT /api/cars/custom/{id}", ok, a.signedIn(withBody(a.renameCar))},

		{"GET /api/expenses", ok, a.signedIn(a.listExpenses)},
		{"POST /api/expenses", ok, a.signedIn(withBody(a.addExpense))},
		{"POST /api/expenses/batch", created, a.signedIn(a.addExpenses)},
		{"GET /api/expenses/around", ok, a.signedIn(a.listExpensesAround)},
		{"GET /api/expenses/{id}", ok, a.signedIn(a.getExpense)},
		{"PUT /api/expenses/{id}", ok, a.signedIn(withBody(a.updateExpense))},
		{"DELETE /api/expenses/{id}", ok, a.signedIn(a.deleteExpense)},

		{"GET /api/costs", ok, a.signedIn(a.listCosts)},
		{"POST /api/costs", ok, a.signedIn(withBody(a.addCost))},
		{"GET /api/costs/{id}", ok, a.signedIn(a.getCost)},
		{"PUT /api/costs/{id}", ok, a.signedIn(withBody(a.updateCost))},
		{"DELETE /api/costs/{id}", ok, a.signedIn(a.deleteCost)},

		{"GET /api/reminders", ok, a.signedIn(a.listReminders)},
		{"PUT /api/reminders", ok, a.signedIn(withBody(a.setReminder))},
		{"DELETE /api/reminders/{id}", ok, a.signedIn(a.deleteReminder)},

		{"GET /api/changes/latest", ok, a.signedIn(a.getLatestChange)},
		{"DELETE /api/changes/{id}", ok, a.signedIn(a.undoChange)},

		{"GET /api/instructions", ok, a.listInstructions},
		{"GET /api/instructions/{id}", ok, a.getInstruction},
	}
}

// New returns the API of a garage. Failures of its own and of the database go to log.
func New(db *store.Store, log *slog.Logger) *API {
	a := &API{
		db:       db,
		log:      log,
		mux:      http.NewServeMux(),
		ownerSID: rand.Text(),
		hasher:   newPasswordHasher(),
		limiter:  newSignInLimiter(),
		invites:  newWindow(),
		now:      time.Now,
	}
	for _, route := range a.routes() {
		method, template, _ := strings.Cut(route.pattern, " ")
		a.mux.Handle(method+" "+strings.ToLower(template), a.serve(route.status, route.handle))
	}
	a.mux.HandleFunc("GET /api/openapi.json", serveOpenAPI)
	// A known path with the wrong method also gets 404, as on QAuto.
	a.mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) { a.writeError(w, r, notFound("Not found")) })
	return a
}

// OwnerSID returns a sid of the built-in owner. It is never stored, and lasts as long as the process.
func (a *API) OwnerSID() string { return a.ownerSID }

// ServeHTTP answers one request.
func (a *API) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	defer func() {
		if cause := recover(); cause != nil {
			a.writeError(w, r, fmt.Errorf("panic: %v\n%s", cause, debug.Stack()))
		}
	}()
	w.Header().Set(models.ExtensionsHeader, extensions)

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
	return func(w http.ResponseWriter, r *http.Request) {
		call := &request{Request: r, reply: w}
		data, err := handle(call)
		if err != nil {
			a.writeError(w, r, err)
			return
		}
		if !call.wantsLogbook() {
			data = plain(data)
		}
		writeData(w, status, data)
	}
}

func (a *API) today() models.Date { return models.DateOf(a.now().UTC()) }
