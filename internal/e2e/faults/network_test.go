package faults

import (
	"bytes"
	"context"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"time"

	"qauto-mcp/internal/testkit"
)

type fault struct {
	name   string
	strike testkit.Interceptor
}

// falseRefusal is the one fault that no client can see through: a 429 says that nothing was done.
const falseRefusal = "429 after the write"

// network is a bad way to QAuto.
type network struct {
	inFlight sync.RWMutex

	mu     sync.Mutex
	random *rand.Rand
	// struck lists the faults of the present call, each with "read" or "write" in front.
	struck []string
	down   bool
	// late stores a write that is held up, once lateBy more requests have come.
	late   func()
	lateBy int
}

func (n *network) faults() []fault {
	tooMany := func(seconds string) testkit.Interceptor {
		const body = `{"status":"error","message":"Too many requests"}`
		return testkit.Answer(http.StatusTooManyRequests, body, "Retry-After", seconds)
	}
	badGateway := testkit.Answer(http.StatusBadGateway, "")
	return []fault{
		{"dropped request", testkit.DropRequest},
		{"dropped reply", testkit.DropReply},
		{"reply cut short", testkit.After(testkit.Answer(http.StatusOK, `{"status":"ok","da`, "Content-Length", "100"))},
		{"delay", func(w http.ResponseWriter, r *http.Request, next http.Handler) {
			time.Sleep(30 * time.Millisecond)
			next.ServeHTTP(w, r)
		}},
		{"timeout", testkit.Hang},
		{"timeout after the write", testkit.After(testkit.Hang)},
		{"timeout, landing late", n.landingLate(testkit.Hang)},
		{"504, landing late", n.landingLate(testkit.HTMLPage(http.StatusGatewayTimeout))},
		{"expired sid", testkit.ExpireSession},
		{"short 429", tooMany("0")},
		{"long 429", tooMany("60")},
		{falseRefusal, testkit.After(tooMany("60"))},
		{"502", badGateway},
		{"502 after the write", testkit.After(badGateway)},
		{"HTML", testkit.HTMLPage(http.StatusOK)},
		{"HTML 404", testkit.HTMLPage(http.StatusNotFound)},
		{"HTML after the write", testkit.After(testkit.HTMLPage(http.StatusOK))},
		{"outage", n.goingDown(testkit.DropRequest)},
		{"outage after the write", n.goingDown(testkit.DropReply)},
	}
}

// goingDown makes a fault last for the rest of the call, so that no write can be read back.
func (n *network) goingDown(strike testkit.Interceptor) testkit.Interceptor {
	return func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		n.mu.Lock()
		n.down = true
		n.mu.Unlock()
		strike(w, r, next)
	}
}

// landingLate answers with a fault, and lets the request through later: while it is being looked for, or after that.
func (n *network) landingLate(strike testkit.Interceptor) testkit.Interceptor {
	return func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		land := holdUp(r, next)
		n.mu.Lock()
		n.late, n.lateBy = land, 1+n.random.IntN(6)
		n.mu.Unlock()
		strike(w, r, next)
	}
}

// holdUp returns a function that delivers the request, though its sender is gone by then.
func holdUp(r *http.Request, next http.Handler) (land func()) {
	body, _ := io.ReadAll(r.Body) // a body cut short is refused when it lands
	held := r.Clone(context.Background())
	held.Body = io.NopCloser(bytes.NewReader(body))
	return sync.OnceFunc(func() { next.ServeHTTP(httptest.NewRecorder(), held) })
}

func (n *network) intercept(w http.ResponseWriter, r *http.Request, next http.Handler) {
	n.inFlight.RLock()
	defer n.inFlight.RUnlock()
	if strike := n.choose(r); strike != nil {
		strike(w, r, next)
	} else {
		next.ServeHTTP(w, r)
	}
}

func (n *network) choose(r *http.Request) testkit.Interceptor {
	route := testkit.Route(r)
	if route == "GET /cars/brands" || route == "GET /cars/models" {
		return nil // fetched in the background, at moments that no seed decides
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	n.lateBy--
	if n.lateBy == 0 {
		n.late()
	}
	if n.down {
		return testkit.DropRequest
	}
	kind, chance, signingIn := "write", 0.4, route == "POST /auth/signin"
	if r.Method == http.MethodGet {
		kind, chance = "read", 0.04
	}
	chosen := pick(n.random, n.faults()...)
	// A 429 to a sign-in is remembered, so it would outlast the call.
	if n.random.Float64() > chance || signingIn && strings.Contains(chosen.name, "429") {
		return nil
	}
	if signingIn {
		kind = "sign-in"
	}
	n.struck = append(n.struck, kind+": "+chosen.name)
	return chosen.strike
}

// settle waits until QAuto has done all that it is going to do, and returns the faults since the last time.
func (n *network) settle() (struck []string) {
	n.inFlight.Lock()
	defer n.inFlight.Unlock()
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.lateBy > 0 {
		n.late()
	}
	struck, n.struck, n.down, n.lateBy = n.struck, nil, false, 0
	return struck
}
