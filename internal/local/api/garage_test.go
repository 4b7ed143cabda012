package api

import (
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"qauto-mcp/internal/local/ledger"
	"qauto-mcp/internal/local/store"
	"qauto-mcp/internal/testkit/pgtest"
)

const (
	password = "Garage2468x"
	// Every garage's clock stands at this moment until a test moves it.
	today = "2026-03-05"
	now   = today + "T14:09:14.955Z"
)

// garage is the API on a database of a test's own.
type garage struct {
	*API
	t        testing.TB
	db       *store.Store
	location string
	now      func() time.Time
	elapsed  atomic.Int64
}

// eachEngine runs a test on SQLite and on PostgreSQL. newLocation gives the place of an empty database.
func eachEngine(t *testing.T, test func(t *testing.T, newLocation func(testing.TB) string)) {
	t.Run("sqlite", func(t *testing.T) {
		t.Parallel()
		test(t, newFile)
	})
	t.Run("postgres", func(t *testing.T) {
		t.Parallel()
		test(t, pgtest.Start(t).NewDatabase)
	})
}

func newFile(t testing.TB) string { return filepath.Join(t.TempDir(), "garage.db") }

func openGarage(t testing.TB, location string) *garage {
	t.Helper()
	db, err := store.Open(t.Context(), location)
	must(t, err)
	t.Cleanup(func() { must(t, db.Close()) })

	g := &garage{t: t, db: db, location: location}
	start, err := time.Parse(time.RFC3339, now)
	must(t, err)
	g.now = func() time.Time { return start.Add(time.Duration(g.elapsed.Load())) }
	g.API = New(ledger.New(db, func() time.Time { return g.now() }), slog.New(slog.NewTextHandler(t.Output(), nil)))
	return g
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func readFile(t testing.TB, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	must(t, err)
	return string(content)
}

func (g *garage) wait(d time.Duration) { g.elapsed.Add(int64(d)) }

// caller sends requests with one sid, or with none.
type caller struct {
	*garage
	sid string
}

func (g *garage) guest() caller { return caller{g, ""} }
func (g *garage) owner() caller { return caller{g, g.ledger.OwnerSID()} }

func signUpBody(email string) string {
	return fmt.Sprintf(`{"name":"Test","lastName":"Driver","email":%q,"password":%q,"repeatPassword":%[2]q}`, email,
		password)
}

func (g *garage) newUser(email string) caller {
	g.t.Helper()
	return caller{g, g.guest().call("POST /auth/signup", signUpBody(email)).has(201, `{}`).cookie("sid").Value}
}

func (g *garage) signIn(email, password string) caller {
	g.t.Helper()
	return caller{g, g.trySignIn(email, password).has(200, `{}`).cookie("sid").Value}
}

func (g *garage) trySignIn(email, password string) answer {
	g.t.Helper()
	return g.guest().call("POST /auth/signin", fmt.Sprintf(`{"email":%q,"password":%q}`, email, password))
}

// newCar adds an Audi TT at 100 km that has been owned since 2020, and returns its id.
func (c caller) newCar() string {
	c.t.Helper()
	id := c.call("POST /cars", `{"carBrandId":1,"carModelId":1,"mileage":100}`).has(201, `{}`).id()
	c.call("PUT /cars/"+id, `{"carCreatedAt":"2020-01-01T00:00:00.000Z"}`).has(200, `{}`)
	return id
}

func fillBody(car, day string, mileage int) string {
	return fmt.Sprintf(`{"carId":%s,"reportedAt":%q,"mileage":%d,"liters":40,"totalCost":60}`, car, day, mileage)
}

func (c caller) newFill(car, day string, mileage int) string {
	c.t.Helper()
	return c.call("POST /expenses", fillBody(car, day, mileage)).has(200, `{}`).id()
}

// with returns a JSON object with one field set to a JSON value, or removed if that is empty.
func with(object, field, value string) string {
	var fields map[string]json.RawMessage
	if err := json.Unmarshal([]byte(object), &fields); err != nil {
		panic(err)
	}
	fields[field] = json.RawMessage(value)
	if value == "" {
		delete(fields, field)
	}
	changed, err := json.Marshal(fields)
	if err != nil {
		panic(err)
	}
	return string(changed)
}

// request builds the request for a line such as "GET /cars".
func (c caller) request(line, body string) *http.Request {
	c.t.Helper()
	method, path, _ := strings.Cut(line, " ")
	request, err := http.NewRequestWithContext(c.t.Context(), method, "http://garage/api"+path, strings.NewReader(body))
	must(c.t, err)
	if c.sid != "" {
		request.AddCookie(&http.Cookie{Name: "sid", Value: c.sid})
	}
	return request
}

// call sends a request. headers are names and values by turns.
func (c caller) call(line, body string, headers ...string) answer {
	c.t.Helper()
	request := c.request(line, body)
	for header := range slices.Chunk(headers, 2) {
		request.Header.Set(header[0], header[1])
	}
	reply := c.send(request)
	reply.asked = fmt.Sprintf("%s %.200s", line, body)
	return reply
}

func (g *garage) send(request *http.Request) answer {
	g.t.Helper()
	response, err := g.Transport().RoundTrip(request)
	must(g.t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	must(g.t, err)
	return answer{g.t, request.URL.Path, response.StatusCode, response.Header, string(body)}
}

type answer struct {
	t      testing.TB
	asked  string
	status int
	header http.Header
	body   string
}

// is checks the status and the whole body.
func (a answer) is(status int, body string) answer {
	a.t.Helper()
	return a.compare(status, parse(a.t, body), parse(a.t, a.body))
}

// has checks the status and those keys of the body that part has.
func (a answer) has(status int, part string) answer {
	a.t.Helper()
	want := parse(a.t, part)
	return a.compare(status, want, restrict(parse(a.t, a.body), want))
}

// gives checks that the reply is a 200 with exactly this data.
func (a answer) gives(data string) answer {
	a.t.Helper()
	return a.is(200, `{"status":"ok","data":`+data+`}`)
}

func (a answer) fails(status int, message string) answer {
	a.t.Helper()
	return a.is(status, fmt.Sprintf(`{"status":"error","message":%q}`, message))
}

func (a answer) compare(status int, want, got any) answer {
	a.t.Helper()
	if diff := cmp.Diff(want, got); a.status != status || diff != "" {
		a.t.Errorf("%s\ngave %d %.500s\nwant %d (-want +got)\n%s", a.asked, a.status, a.body, status, diff)
	}
	return a
}

func (a answer) id() string {
	a.t.Helper()
	var reply struct{ Data struct{ ID json.Number } }
	must(a.t, json.Unmarshal([]byte(a.body), &reply))
	return reply.Data.ID.String()
}

// cookie returns a cookie that the reply sets, or an empty one.
func (a answer) cookie(name string) http.Cookie {
	for _, cookie := range (&http.Response{Header: a.header}).Cookies() {
		if cookie.Name == name {
			return *cookie
		}
	}
	return http.Cookie{}
}

func parse(t testing.TB, text string) (value any) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%.200q: %v", text, err)
	}
	return value
}

// restrict drops from got the keys that want does not have.
func restrict(got, want any) any {
	switch got := got.(type) {
	case map[string]any:
		wanted, _ := want.(map[string]any)
		for key := range got {
			if part, ok := wanted[key]; ok {
				restrict(got[key], part)
			} else {
				delete(got, key)
			}
		}
	case []any:
		wanted, _ := want.([]any)
		for i := range min(len(got), len(wanted)) {
			restrict(got[i], wanted[i])
		}
	}
	return got
}
