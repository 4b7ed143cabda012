package classroom

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"qauto-mcp/internal/testkit"
)

// gate stands before `qauto-mcp api`. While it is shut, it holds the requests that a test chooses, so queues fill for
// certain.
type gate struct {
	holds  atomic.Pointer[func(*http.Request) bool]
	opened chan struct{}
	// held counts the requests that wait here now, and stopped all that ever did.
	held, stopped atomic.Int64
}

// newGate returns a gate, and the settings of a server that goes through it.
func newGate(t *testing.T, garage testkit.Settings) (*gate, testkit.Settings) {
	api, err := url.Parse(strings.TrimSuffix(testkit.ServeAPI(t, garage).URL, "/api"))
	if err != nil {
		t.Fatal(err)
	}
	g, proxy := &gate{opened: make(chan struct{})}, httputil.NewSingleHostReverseProxy(api)
	front := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body) // until then net/http does not notice that the caller has gone
		r.Body = io.NopCloser(bytes.NewReader(body))
		if holds := g.holds.Load(); holds != nil && (*holds)(r) {
			g.stopped.Add(1)
			g.held.Add(1)
			defer g.held.Add(-1)
			select {
			case <-g.opened:
			case <-r.Context().Done():
				return
			}
		}
		proxy.ServeHTTP(w, r)
	}))
	t.Cleanup(front.Close)
	return g, testkit.Settings{"QAUTO_BASE_URL": front.URL + "/api", "QAUTO_TIMEOUT": "300", "MCP_FALLBACK_ACCOUNT": "off"}
}

func (g *gate) shut(holds func(*http.Request) bool) { g.holds.Store(&holds) }

func everything(*http.Request) bool { return true }

// callsAtOnce is the server's limit on the reads of one caller that run at once against a remote QAuto, and on its
// writes.
const callsAtOnce = 8

func testAFloodGetsOnlyItsShare(t *testing.T, newGarage garageMaker) {
	floods := map[string]struct {
		calls, share, running int
		limit                 string
		call                  func(r *room, number int) testkit.Reply
		// guests says that a sign-in cannot be told from this flood.
		guests bool
	}{
		"by headers and handles": {
			calls:   300,
			share:   256,
			running: callsAtOnce,
			limit:   "512",
			call: func(r *room, number int) testkit.Reply {
				if number%4 == 3 {
					return r.crowd.Call(testkit.Credentials(flooder), "get_cars", nil)
				}
				return r.crowd.Call(nil, "get_cars", testkit.Args{"note": "qauto_text", "session": r.floodHandles[number%4]})
			},
		},
		"large messages": {calls: 16, share: 6, running: 1, limit: "12", call: func(r *room, number int) testkit.Reply {
			return r.crowd.Call(nil, "import_expenses", largePreview(r.floodHandles[number%3]))
		}},
		"wrong passwords": {
			calls:   300,
			share:   171,
			running: callsAtOnce,
			limit:   "512",
			call: func(r *room, number int) testkit.Reply {
				return r.crowd.Call(headersOf(lightUser, wrongPassword(number)), "get_cars", nil)
			},
		},
		"invented emails": {
			calls:   300,
			share:   256,
			running: 64,
			limit:   "512",
			guests:  true,
			call: func(r *room, number int) testkit.Reply {
				return r.crowd.Call(headersOf(fmt.Sprintf("nobody%d@example.com", number), wrongPassword(number)), "get_cars", nil)
			},
		},
	}
	for name, flood := range floods {
		t.Run(name, func(t *testing.T) {
			gate, settings := newGate(t, newGarage(t))
			r := newRoom(t, settings)
			gate.shut(everything)
			var refused atomic.Int64
			var flooding sync.WaitGroup
			defer flooding.Wait()
			defer close(gate.opened)
			for number := range flood.calls {
				flooding.Go(func() {
					if reply := flood.call(r, number); reply.StatusCode == http.StatusServiceUnavailable {
						testkit.Mentions(t, reply.Text, flood.limit)
						refused.Add(1)
					}
				})
			}
			testkit.Eventually(t, "each call to be waiting or refused", func() bool {
				refusals, waiting := int(refused.Load()), inFlight(t, r.Process)
				return refusals+waiting == flood.calls && waiting <= flood.share && int(gate.held.Load()) >= flood.running
			})
			testkit.Equal(t, int(gate.held.Load()), flood.running)

			gate.holds.Store(nil) // those that it holds stay there
			r.serveLightUser(t)
			if !flood.guests {
				r.serveNewcomer(t)
			}
		})
	}
}

func testReadsDoNotWaitForTheSameCallersWrites(t *testing.T, newGarage garageMaker) {
	gate, settings := newGate(t, newGarage(t))
	r := newRoom(t, settings)
	gate.shut(func(r *http.Request) bool { return r.Method != http.MethodGet })
	var writing sync.WaitGroup
	defer writing.Wait()
	defer close(gate.opened)
	for range 2 * callsAtOnce {
		writing.Go(func() {
			r.crowd.Call(testkit.Credentials(lightUser), "import_expenses",
				testkit.Args{"text": dailyLog(3), "brand": "BMW", "model": "X5", "apply": true})
		})
	}
	testkit.Eventually(t, "the imports to wait",
		func() bool { return inFlight(t, r.Process) == 2*callsAtOnce && gate.held.Load() > 0 })
	testkit.Equal(t, len(r.lightByHeaders.Cars()), 0)
}
