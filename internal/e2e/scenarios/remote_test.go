package scenarios

import (
	"bytes"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/testkit"
)

func manyAtOnce(t *testing.T, c *testkit.Client, tool string) {
	var calls sync.WaitGroup
	for range 20 {
		calls.Go(func() {
			if reply, err := c.Try(t.Context(), tool, nil); err != nil || reply.Status != "ok" {
				t.Errorf("%s: %s %v", tool, reply.Text, err)
			}
		})
	}
	calls.Wait()
}

func TestSigningInIsLazyAndShared(t *testing.T) {
	t.Parallel()
	qauto, c := withFaults(t, nil)
	c.Want("ok", "get_brands", nil)
	testkit.Equal(t, qauto.Count("POST /auth/signin"), 0)
	manyAtOnce(t, c, "get_cars")
	testkit.Equal(t, qauto.Count("POST /auth/signin"), 1)

	qauto.On("GET /cars", 1, testkit.ExpireSession)
	manyAtOnce(t, c, "get_cars")
	testkit.Equal(t, qauto.Count("POST /auth/signin"), 2)

	qauto.On("POST /cars", 1, testkit.ExpireSession)
	c.Want("added", "add_car", args{"model": "TT"})
	testkit.Equal(t, len(c.Cars()), 1)

	qauto.On("GET /cars", 100, testkit.Answer(401, `{"status":"error","message":"Not authenticated"}`))
	c.Want(models.NotSignedIn, "get_cars", nil)
	testkit.Equal(t, qauto.Count("POST /auth/signin"), 4)
}

func TestARemoteNeedsAnAccount(t *testing.T) {
	t.Parallel()
	c := testkit.InProcess(t, testkit.Settings{"QAUTO_BASE_URL": testkit.NewHosted(t).URL + "/"})
	c.Want(models.NotSignedIn, "get_cars", nil, "QAUTO_EMAIL", "QAUTO_PASSWORD", "signin")
	c.Want("ok", "find_manuals", args{"model": "TT"}).HasItems(6)
}

func TestRateLimits(t *testing.T) {
	t.Parallel()
	qauto, c := withFaults(t, nil)
	qauto.On("POST /auth/signin", 1, testkit.Answer(429, "Too many", "Retry-After", "0"))
	c.Want("ok", "get_cars", nil)

	qauto.On("POST /cars", 1, testkit.Answer(429, "", "Retry-After", "20"))
	testkit.Equal(t, c.Want(models.RateLimited, "add_car", args{"model": "TT"}, "20").StatusCode, 429)

	c.Want("ok", "signout", nil)
	reset := strconv.FormatInt(time.Now().Add(50*time.Minute).Unix(), 10)
	qauto.On("POST /auth/signin", 1, testkit.Answer(429, "<html>", "X-RateLimit-Reset", reset))
	for range 3 {
		testkit.Equal(t, c.Want(models.RateLimited, "get_cars", nil).StatusCode, 429)
	}
	testkit.Equal(t, qauto.Count("POST /auth/signin"), 3)
}

func TestABrokenBackendIsOneShortMessage(t *testing.T) {
	t.Parallel()
	elsewhere := testkit.NewHosted(t)
	for _, test := range []struct {
		name, fact, route, timeout string
		fault                      testkit.Interceptor
	}{
		{name: "a proxy fails", fact: "502", fault: testkit.HTMLPage(502)},
		{name: "a web page", fact: "HTML", fault: testkit.HTMLPage(200)},
		{name: "a wrong path", fact: "/api", fault: testkit.Answer(404, `{"status":"error","message":"Not found"}`)},
		{name: "an unexpected reply", route: "GET /cars", fault: testkit.Answer(200, `{"status":"ok","data":{"cars":1}}`)},
		{name: "a dropped connection", fault: testkit.DropRequest},
		{
			name: "a redirect", fact: "QAUTO_BASE_URL",
			fault: testkit.Answer(307, "", "Location", elsewhere.URL+"/auth/signin"),
		},
		{
			name: "an echoed password", fact: "wrong: ***", route: "POST",
			fault: testkit.Answer(500, `{"status":"error","message":"wrong: `+testkit.Password+`"}`),
		},
		{name: "a timeout", fact: "200ms", timeout: "0.2", fault: testkit.Hang},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			qauto, c := withFaults(t, testkit.Settings{"QAUTO_TIMEOUT": test.timeout})
			qauto.On(test.route, 100, test.fault)
			if message := c.Want(models.Unavailable, "get_cars", nil, test.fact).Message; len(message) > 300 {
				t.Errorf("the message is %d bytes long", len(message))
			}
			c.Want("ok", "get_models", nil).HasItems(23)
			testkit.Equal(t, elsewhere.Count("POST /auth/signin"), 0)
		})
	}
}

func TestARefusedConnection(t *testing.T) {
	t.Parallel()
	c := testkit.InProcess(t, testkit.Settings{"QAUTO_BASE_URL": "http://guest:" + testkit.Password + "@127.0.0.1:1/api"})
	form := args{"name": "Test", "lastName": "Driver", "email": driver, "password": testkit.Password}
	c.Want(models.Unavailable, "signup", form, "127.0.0.1:1", "QAUTO_BASE_URL")
	c.Want("ok", "get_brands", nil).HasItems(5)
}

func TestReadsAreRetried(t *testing.T) {
	t.Parallel()
	qauto, c := withFaults(t, nil)
	qauto.On("GET /cars", 2, testkit.HTMLPage(503))
	c.Want("ok", "get_cars", nil)
}

func TestAFullDiskLeavesNoDoubt(t *testing.T) {
	t.Parallel()
	qauto, c := withFaults(t, nil)
	qauto.On("PUT /users/settings", 100, testkit.Answer(507, `{"status":"error","message":"The disk is full"}`))
	c.Want(models.Unavailable, "update_account", args{"currency": "eur"}, "full")
	testkit.Equal(t, qauto.Count("PUT /users/settings"), 1)
}

func TestALostReplyLeavesOneRecord(t *testing.T) {
	t.Parallel()
	for name, fault := range map[string]testkit.Interceptor{
		"dropped": testkit.DropReply,
		"502":     testkit.After(testkit.HTMLPage(502)),
		"HTML":    testkit.After(testkit.HTMLPage(200)),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			qauto, c := withFaults(t, nil)
			lose := func(route, outcome, tool string, arguments args) {
				t.Helper()
				qauto.On(route, 1, fault)
				c.Want(outcome, tool, arguments)
			}
			car := args{"model": "TT", "mileage": 10}
			fill := args{"car": "1001", "mileage": 100, "liters": 30, "totalCost": 123456.78}
			lose("POST /cars", "added", "add_car", car)
			c.Want("already_exists", "add_car", car)
			lose("POST /cars", "added", "add_car", args{"model": "TT", "mileage": 10, "allowDuplicate": true})
			testkit.Equal(t, qauto.Count("POST /cars"), 2)

			lose("POST /expenses", "added", "add_expense", fill)
			c.Want("already_exists", "add_expense", fill)
			testkit.Equal(t, len(c.Fills("")), 1)
			lose("PUT /expenses", "ok", "update_expense", args{"expenseId": 1, "liters": 31})
			lose("DELETE /expenses", "ok", "delete_expense", args{"expenseId": 1})
			lose("PUT /cars", "ok", "update_car", args{"car": "1002", "mileage": 50})
			lose("DELETE /cars", "ok", "delete_car", args{"car": "1002"})
			lose("PUT /users/settings", "ok", "update_account", args{"currency": "eur"})
			lose("PUT /users/profile", "ok", "update_account", args{"country": "Poland"})
			testkit.Equal(t, len(c.Cars()), 1)
			lose("POST /auth/signup", "ok", "signup", args{
				"name": "Test", "lastName": "Driver", "email": "lost@example.com", "password": testkit.Password,
			})
			lose("DELETE /users", "ok", "delete_account", args{"confirmEmail": "lost@example.com"})
		})
	}
}

func TestAWriteThatCannotBeConfirmedSaysSo(t *testing.T) {
	t.Parallel()
	qauto, c := withFaults(t, nil)
	qauto.On("POST /cars", 1, testkit.DropRequest)
	c.Want(models.Unavailable, "add_car", args{"model": "TT"})
	testkit.Equal(t, len(c.Cars()), 0)

	// After a gateway's timeout the write may still land. Each case has its own server, or it would wait for the last car.
	qauto, c = withFaults(t, nil)
	qauto.On("POST /cars", 1, testkit.HTMLPage(504))
	c.Want(models.OutcomeUnknown, "add_car", args{"model": "TT"})

	qauto, c = withFaults(t, nil)
	qauto.On("POST /cars", 1, func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		qauto.Intercept(testkit.DropRequest)
		testkit.DropReply(w, r, next)
	})
	c.Want(models.OutcomeUnknown, "add_car", args{"model": "TT"})
	qauto.Intercept(nil)
	c.Want("already_exists", "add_car", args{"model": "TT"})
}

func TestARetryWaitsForACarThatLandsLate(t *testing.T) {
	t.Parallel()
	for name, fault := range map[string]testkit.Interceptor{
		"dropped": testkit.DropRequest, "502": testkit.HTMLPage(502), "504": testkit.HTMLPage(504),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			qauto, c := withFaults(t, nil)
			qauto.On("POST /cars", 1, func(w http.ResponseWriter, r *http.Request, next http.Handler) {
				body, _ := io.ReadAll(r.Body)
				late := httptest.NewRequest(r.Method, r.URL.Path, bytes.NewReader(body))
				late.Header = r.Header.Clone()
				qauto.Intercept(arrivesAfter(1500*time.Millisecond, late))
				fault(w, r, next)
			})
			c.Want("error", "add_car", args{"model": "TT"})
			c.Want("already_exists", "add_car", args{"model": "TT"})
			testkit.Equal(t, qauto.Count("POST /cars"), 1)
		})
	}
}

// arrivesAfter serves a late request just before the first one that comes after the delay. A timer could fire too late.
func arrivesAfter(delay time.Duration, late *http.Request) testkit.Interceptor {
	var once sync.Once
	due := time.Now().Add(delay)
	return func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		if time.Now().After(due) {
			once.Do(func() { next.ServeHTTP(httptest.NewRecorder(), late) })
		}
		next.ServeHTTP(w, r)
	}
}

func TestAChangeThatQAutoIgnoresIsReported(t *testing.T) {
	t.Parallel()
	qauto, c := withFaults(t, nil)
	car := addCar(c, "Audi", "TT", 10)
	qauto.On("PUT /cars", 2, testkit.Answer(200, `{"status":"ok","data":{"id":1001,"carModelId":2,"mileage":10}}`))
	c.Want(models.Refused, "update_car", args{"car": car, "model": "R8"}, "Audi TT")
	c.Want(models.Refused, "add_expense", args{"mileage": 50, "liters": 5, "totalCost": 9, "reportedAt": daysAgo(9)})
	testkit.Equal(t, qauto.Count("POST /expenses"), 0)
}

func TestTheCatalogIsRefreshedAndCached(t *testing.T) {
	t.Parallel()
	qauto, c := withFaults(t, nil)
	const brands = `{"status":"ok","data":[{"id":"6","title":"Tesla","logoFilename":"tesla.png"}]}`
	qauto.On("GET /cars/brands", 1, testkit.Answer(200, brands))
	testkit.Eventually(t, "the new brand", func() bool {
		return strings.Contains(c.Want("ok", "get_brands", nil).Text, `{"id":6,"title":"Tesla"`)
	})
	manyAtOnce(t, c, "get_models")
	testkit.Equal(t, qauto.Count("GET /cars/brands")+qauto.Count("GET /cars/models"), 2)
}

func TestLogsShowCallsAndRequestsButNoSecret(t *testing.T) {
	t.Parallel()
	qauto, c := withFaults(t, nil)
	var sid string
	qauto.On("GET /cars", 1, func(w http.ResponseWriter, r *http.Request, _ http.Handler) {
		cookie, _ := r.Cookie("sid")
		sid = cookie.Value
		testkit.Answer(400, `{"status":"error","message":"bad `+sid+`"}`)(w, r, nil)
	})
	refusal := c.Want(models.Refused, "get_cars", nil)
	c.Want(models.InvalidInput, "add_car", args{"brand": "x\nlevel=ERROR forged"})
	qauto.AllowRawRequests()
	c.Want("ok", "call_api", args{
		"method": "POST", "path": "/auth/signin", "body": `{"pasword": "` + testkit.Password + `"}`,
	})
	c.Want("ok", "call_api", args{"method": "POST", "path": "/auth/signin", "body": `{broken ` + testkit.Password})

	log := c.Log.String() // testkit looks for the password in it
	testkit.Contains(t, log, "tool=get_cars account="+driver,
		"method=POST path=/auth/signin status=200", `\"password\":\"***\"`)
	if strings.Contains(log+refusal.Text, sid) || strings.Contains(log, "\nlevel=ERROR forged") {
		t.Errorf("a sid or a forged line is in:\n%s\n%s", log, refusal.Text)
	}
}
