package session_test

import (
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/url"
	"sync"
	"testing"
	"time"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/qauto"
	"qauto-mcp/internal/services/session"
	"qauto-mcp/internal/testkit"
)

const signIn = "POST /auth/signin"

var (
	ann      = models.Credentials{Email: "ann@example.com", Password: testkit.Password}
	bob      = models.Credentials{Email: "bob@example.com", Password: testkit.Password}
	mistyped = models.Credentials{Email: ann.Email, Password: "Wrong2468x"}

	notAuthenticated = testkit.Answer(http.StatusUnauthorized, `{"status":"error","message":"Not authenticated"}`)
)

func callerOf(pair models.Credentials) models.Caller {
	return models.Caller{Account: pair.Email, Password: pair.Password}
}

// rig is a Manager in front of a real local API, which has the accounts of Ann and Bob.
type rig struct {
	*session.Manager
	// annElsewhere is a session of Ann's that the Manager does not know of.
	annElsewhere *testkit.REST

	t      *testing.T
	client *qauto.Client

	mu     sync.Mutex
	counts map[string]int
	faults map[string]fault
}

type fault struct {
	times     int
	intercept testkit.Interceptor
}

func newRig(t *testing.T, options session.Options) *rig {
	api := testkit.Local(t, testkit.NewDatabase(t))
	r := &rig{t: t, counts: map[string]int{}, faults: map[string]fault{}}
	r.annElsewhere = testkit.SignUpREST(t, api, ann.Email)
	testkit.SignUpREST(t, api, bob.Email)

	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		if intercept := r.record(testkit.Route(request)); intercept != nil {
			intercept(w, request, api)
		} else {
			api.ServeHTTP(w, request)
		}
	}))
	t.Cleanup(server.Close)
	r.client = qauto.New(qauto.Options{
		BaseURL:   &url.URL{Scheme: "http", Host: server.Listener.Addr().String(), Path: "/api"},
		Transport: server.Client().Transport,
		Timeout:   time.Minute,
		Log:       slog.New(slog.DiscardHandler),
	})
	r.Manager = session.New(r.client, options)
	return r
}

// record counts a request, and returns the fault that it meets, if any.
func (r *rig) record(route string) testkit.Interceptor {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.counts[route]++
	next := r.faults[route]
	if next.times == 0 {
		return nil
	}
	r.faults[route] = fault{next.times - 1, next.intercept}
	return next.intercept
}

// on intercepts the next few requests of a route.
func (r *rig) on(route string, times int, intercept testkit.Interceptor) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.faults[route] = fault{times, intercept}
}

func (r *rig) count(route string) int {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.counts[route]
}

// read makes one request as a caller, and returns the code of its failure, if any.
func (r *rig) read(caller models.Caller) models.Code {
	api, err := r.API(r.t.Context(), caller)
	if err == nil {
		_, err = api.Cars(r.t.Context())
	}
	return codeOf(err)
}

func (r *rig) signIn(pair models.Credentials) session.SignedIn {
	r.t.Helper()
	signedIn, err := r.SignIn(r.t.Context(), pair)
	if err != nil {
		r.t.Fatal(err)
	}
	return signedIn
}

func codeOf(err error) models.Code {
	if err == nil {
		return ""
	}
	return models.AsError(err).Code
}
