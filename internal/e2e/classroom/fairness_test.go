package classroom

import (
	"fmt"
	"net/http"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/testkit"
	"qauto-mcp/internal/testkit/pgtest"
)

const flooder, lightUser, newcomer = "flooder@example.com", "light@example.com", "newcomer@example.com"

// garageMaker returns the settings of an empty garage.
type garageMaker func(*testing.T) testkit.Settings

func TestFairness(t *testing.T) {
	t.Parallel()
	for _, database := range []string{"SQLite", "PostgreSQL"} {
		t.Run(database, func(t *testing.T) {
			t.Parallel()
			locate := func(t testing.TB) string { return filepath.Join(t.TempDir(), "garage.db") }
			if database == "PostgreSQL" {
				testkit.OnlyLarge(t)
				locate = pgtest.Start(t).NewDatabase
			}
			newGarage := func(t *testing.T) testkit.Settings {
				return testkit.Settings{"QAUTO_DATABASE": locate(t), "QAUTO_TIMEOUT": "300", "MCP_FALLBACK_ACCOUNT": "off"}
			}
			for name, test := range map[string]func(*testing.T, garageMaker){
				"nobody else is refused during a flood": testNobodyElseIsRefusedDuringAFlood,
				"a flood gets only its share":           testAFloodGetsOnlyItsShare,
				"an honest burst is served":             testAnHonestBurstIsServed,
				"reads do not wait for writes":          testReadsDoNotWaitForTheSameCallersWrites,
				"calls end when their client hangs up":  testCallsEndWhenTheirClientHangsUp,
			} {
				t.Run(name, func(t *testing.T) { test(t, newGarage) })
			}
		})
	}
}

// largePreview is an import of over 256 KiB. Its arguments are sent in order of name, so the handle comes after the
// padding.
func largePreview(handle string) testkit.Args {
	return testkit.Args{
		"padding": strings.Repeat("x", 300<<10), "session": handle, "text": dailyLog(300), "brand": "BMW",
		"model": "X5",
	}
}

// room is a server whose three users have an account each. The newcomer's headers have not been used yet.
type room struct {
	*testkit.Process
	crowd, flood   *testkit.Crowd
	floodHandles   []string
	lightHandle    string
	lightByHeaders *testkit.Client
}

func newRoom(t *testing.T, settings testkit.Settings) *room {
	server := testkit.ServeHTTP(t, settings)
	r := &room{
		Process: server, crowd: testkit.NewCrowd(t, server.URL),
		lightByHeaders: testkit.HTTP(t, server.URL, testkit.Credentials(lightUser)),
	}
	r.flood = testkit.NewCrowd(t, server.URL)
	r.flood.MayBeDropped = true
	r.lightHandle = handleIn(t, r.lightByHeaders.SignUp(lightUser))
	r.lightByHeaders.Cars()
	client := testkit.HTTP(t, server.URL, testkit.Credentials(flooder))
	client.SignUp(newcomer)
	client.SignUp(flooder)
	client.Want("imported", "import_expenses",
		testkit.Args{"text": dailyLog(testkit.Size(50, 1000, 1000)), "brand": "Audi", "model": "TT", "apply": true})
	for _, spelling := range []string{flooder, flooder, strings.ToUpper(flooder)} {
		r.floodHandles = append(r.floodHandles,
			handleIn(t, client.Want("ok", "signin", testkit.Args{"email": spelling, "password": testkit.Password})))
	}
	return r
}

// serveLightUser requires that a host can connect, and that the light user is served by headers and by a handle.
func (r *room) serveLightUser(t *testing.T) {
	car := r.lightByHeaders.Want("added", "add_car", testkit.Args{"brand": "Audi", "model": "TT"}).CarID
	r.lightByHeaders.Want("preview", "import_expenses", largePreview(""))
	host := testkit.Connect(t, testkit.HTTPTransport(t, r.URL, nil), "2025-11-25")
	host.Want("preview", "import_expenses", largePreview(r.lightHandle))
	host.Want("ok", "get_cars", testkit.Args{"session": r.lightHandle})
	host.Want("ok", "delete_car", testkit.Args{"car": car, "session": r.lightHandle})
	status, _ := r.Probe(t, "/ready")
	testkit.Equal(t, status, http.StatusOK)
}

func (r *room) serveNewcomer(t *testing.T) {
	testkit.Equal(t, r.crowd.Call(testkit.Credentials(newcomer), "get_cars", nil).Outcome(), "ok")
	testkit.Equal(t, r.crowd.Call(nil, "signin", testkit.Args{"email": newcomer, "password": testkit.Password}).Outcome(),
		"ok")
}

// A flood keeps calling from many connections until the others have done their work.
func testNobodyElseIsRefusedDuringAFlood(t *testing.T, newGarage garageMaker) {
	testkit.OnlyLarge(t)
	byHeaders := testkit.Credentials(flooder)
	floods := map[string]struct {
		connections int
		call        func(r *room, number int) testkit.Reply
	}{
		"listings": {50, func(r *room, _ int) testkit.Reply {
			return r.flood.Call(byHeaders, "get_expenses", testkit.Args{"limit": 500})
		}},
		"writes": {testkit.Size(50, 600, 1000), func(r *room, number int) testkit.Reply {
			return r.flood.Call(byHeaders, "update_car", testkit.Args{"car": "Audi TT", "mileage": 200_000 + number})
		}},
		"large imports": {testkit.Size(8, 16, 32), func(r *room, _ int) testkit.Reply {
			return r.flood.Call(byHeaders, "import_expenses", largePreview(""))
		}},
		"large imports by handles": {testkit.Size(8, 16, 32), func(r *room, number int) testkit.Reply {
			return r.flood.Call(nil, "import_expenses", largePreview(r.floodHandles[number%3]))
		}},
		"wrong passwords": {testkit.Size(50, 600, 1000), func(r *room, number int) testkit.Reply {
			return r.flood.Call(headersOf(lightUser, wrongPassword(number)), "get_cars", nil)
		}},
		"invented emails": {testkit.Size(50, 200, 200), func(r *room, number int) testkit.Reply {
			return r.flood.Call(headersOf(fmt.Sprintf("nobody%d@example.com", number), wrongPassword(number)), "get_cars", nil)
		}},
	}
	for name, flood := range floods {
		t.Run(name, func(t *testing.T) {
			r := newRoom(t, newGarage(t))
			var calls atomic.Int64
			var over atomic.Bool
			var flooding sync.WaitGroup
			defer flooding.Wait()
			defer over.Store(true)
			for range flood.connections {
				flooding.Go(func() {
					for !over.Load() && !t.Failed() {
						switch reply := flood.call(r, int(calls.Add(1))); {
						case reply.Code == models.InvalidInput:
							t.Errorf("the flood does no work: %s", reply.Text)
						case reply.StatusCode == http.StatusServiceUnavailable:
							time.Sleep(100 * time.Millisecond) // this leaves the processors to the other tests
						}
					}
				})
			}
			testkit.Eventually(t, "the flood's first replies",
				func() bool { return int(calls.Load()) > flood.connections || t.Failed() })
			r.serveNewcomer(t)
			for range testkit.Size(1, 3, 20) {
				r.serveLightUser(t)
			}
		})
	}
}

func testAnHonestBurstIsServed(t *testing.T, newGarage garageMaker) {
	r := newRoom(t, newGarage(t))
	together(t, 100, func(int) {
		testkit.Equal(t, r.crowd.Call(testkit.Credentials(newcomer), "get_cars", nil).Outcome(), "ok")
	})
	together(t, 50, func(i int) {
		form := testkit.Args{
			"name": "Test", "lastName": "Driver", "email": fmt.Sprintf("student%d@example.com", i),
			"password": testkit.Password,
		}
		testkit.Equal(t, r.crowd.Call(nil, "signup", form).Outcome(), "ok")
		testkit.Equal(t,
			r.crowd.Call(nil, "signin", testkit.Args{"email": form["email"], "password": testkit.Password}).Outcome(), "ok")
	})
	together(t, 4, func(int) {
		testkit.Equal(t, r.crowd.Call(nil, "import_expenses", largePreview(r.lightHandle)).Outcome(), "preview")
	})
}
