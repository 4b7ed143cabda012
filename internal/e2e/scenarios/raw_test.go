package scenarios

import (
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/testkit"
)

// callAPI sends a request such as "GET /cars".
func callAPI(t *testing.T, c *testkit.Client, request string, more args, inMessage ...string) models.RawReply {
	t.Helper()
	method, path, _ := strings.Cut(request, " ")
	all := args{"method": method, "path": path}
	maps.Copy(all, more)
	return testkit.Convert[models.RawReply](t, c.Want("ok", "call_api", all, inMessage...).Data)
}

func TestCallAPI(t *testing.T) {
	on(t, everywhere, func(t *testing.T, c *testkit.Client) {
		refused := callAPI(t, c, "post /cars", args{"body": args{"carBrandId": 1, "carModelId": 1, "mileage": -1}})
		testkit.Equal(t, refused.StatusCode, 400)
		testkit.Contains(t, refused.Body, "Mileage has to be from 0 to 999999")
		testkit.Contains(t, strings.Join(refused.Headers, "\n"), "Content-Type: application/json")
		testkit.Contains(t, refused.URL, "http://127.0.0.1:", "/api/cars")
		callAPI(t, c, "POST cars", args{"body": `{"carBrandId":1,"carModelId":1,"mileage":5}`}, "201")
		testkit.Contains(t, callAPI(t, c, "GET /api/cars/models?carBrandId=4", nil).Body, "Cayenne")

		signedUp := callAPI(t, c, "POST /auth/signup", args{"body": args{
			"name": "Raw", "lastName": "User", "email": "raw@example.com",
			"password": "Other2468x", "repeatPassword": "Other2468x",
		}}, "201", "signin")
		testkit.Contains(t, strings.Join(signedUp.Headers, "\n"), "Set-Cookie: sid=***; Path=/")
		testkit.Contains(t, signedUp.Curl, `"password":"***"`, `"repeatPassword":"***"`)
		testkit.Equal(t, len(c.Cars()), 1)
	})
}

func TestCallAPIStaysLoggedOut(t *testing.T) {
	on(t, everywhere, func(t *testing.T, c *testkit.Client) {
		newPassword := args{"oldPassword": testkit.Password, "password": "Other2468x", "repeatPassword": "Other2468x"}
		for _, signsInAgain := range []string{"get_cars", "get_account"} {
			callAPI(t, c, "GET /auth/logout", nil, "200")
			callAPI(t, c, "GET /cars", nil, "401", "signin")
			callAPI(t, c, "PUT /users/settings", args{"body": args{"currency": "eur"}}, "401")
			callAPI(t, c, "PUT /users/password", args{"body": newPassword}, "401")
			callAPI(t, c, "DELETE /users", nil, "401")
			callAPI(t, c, "GET /cars", nil, "401")
			callAPI(t, c, "GET /cars/brands", nil, "200")

			c.Want("ok", signsInAgain, nil)
			callAPI(t, c, "GET /cars", nil, "200")
		}
	})
}

func TestSignInEndsALogout(t *testing.T) {
	on(t, []backend{local, hosted}, func(t *testing.T, c *testkit.Client) {
		callAPI(t, c, "GET /auth/logout", nil)
		c.Want("ok", "signin", nil)
		callAPI(t, c, "GET /cars", nil, "200")

		c.SignUp("ann@example.com")
		callAPI(t, c, "GET /auth/logout", nil)
		c.Want("ok", "signin", args{"email": "ann@example.com", "password": testkit.Password})
		callAPI(t, c, "DELETE /users", nil, "200")
		callAPI(t, c, "GET /cars", nil, "401")
	})
}

func TestCallAPIShowsWhatQAutoDoesWithASession(t *testing.T) {
	t.Parallel()
	qauto, c := withFaults(t, nil)
	qauto.On("GET /auth/logout", 1, testkit.Answer(200, `{"status":"ok"}`, "Set-Cookie", "sid=; Path=/"))
	callAPI(t, c, "GET /auth/logout", nil, "200")
	callAPI(t, c, "GET /cars", nil, "200") // the bug that a tester looks for

	qauto.On("GET /cars", 1, testkit.ExpireSession)
	callAPI(t, c, "GET /cars", nil, "401")
	testkit.Equal(t, qauto.Count("POST /auth/signin"), 1)
}

func TestALogoutIsOneCallersOwn(t *testing.T) {
	t.Parallel()
	url := testkit.ServeHTTP(t, allToolsets).URL
	signedUp := testkit.HTTP(t, url, nil).SignUp(driver)
	handle := args{"session": testkit.Convert[struct{ Session string }](t, signedUp.Data).Session}
	c := testkit.HTTP(t, url, testkit.Credentials(driver))

	callAPI(t, c, "GET /auth/logout", nil, "200")
	callAPI(t, c, "GET /cars", nil, "401")
	callAPI(t, c, "GET /cars", handle, "200")
	c.Want("ok", "signin", nil)
	callAPI(t, c, "GET /auth/logout", handle, "200")
	callAPI(t, c, "GET /cars", handle, "401")
	callAPI(t, c, "GET /cars", nil, "200")
}

func TestAnAnonymousRequest(t *testing.T) {
	on(t, everywhere, func(t *testing.T, c *testkit.Client) {
		anonymous := args{"anonymous": true}
		if reply := callAPI(t, c, "GET /cars", anonymous, "401"); strings.Contains(reply.Curl, "sid") {
			t.Errorf("the curl has a session: %s", reply.Curl)
		}
		callAPI(t, c, "DELETE /users", anonymous, "401")
		callAPI(t, c, "GET /auth/logout", anonymous, "200")
		callAPI(t, c, "GET /cars", nil, "200")
	})
}

func TestCallAPISendsHeaders(t *testing.T) {
	on(t, withExtensions, func(t *testing.T, c *testkit.Client) {
		reply := callAPI(
			t,
			c,
			"GET /users/settings",
			args{"headers": "x-qauto-extensions: logbook\r\n\nX-QAuto-Revision:latest"},
		)
		testkit.Contains(t, reply.Body, "currencyIsDefault")
		testkit.Contains(t, strings.Join(reply.Headers, "\n"), "X-Qauto-Revision: ")
	})
}

func TestCallAPIRefusesSomeHeaders(t *testing.T) {
	t.Parallel()
	qauto, c := withFaults(t, nil)
	const value = testkit.Password // which testkit looks for in the log
	for _, line := range []string{
		"Host: " + value, "cookie: sid=" + value, "Authorization: Basic " + value, "Proxy-Authorization: " + value,
		"X-QAuto-Password: " + value, "QAUTO_EMAIL: " + value, "X-API-Key: " + value,
		"X-Forwarded-Host: " + value, "X_Forwarded_For: " + value, "X-HTTP-Method-Override: DELETE", "X-Original-URL: /",
		"Content-Length: 0", "Transfer-Encoding: chunked", "X-QAuto-Change: key name",
		value, "Host : " + value, ": " + value, "A: b\rHost: " + value, "A: b\x00" + value, "Ім'я: " + value,
	} {
		request := args{"method": "GET", "path": "/cars", "headers": "Accept: */*\n" + line}
		if reply := c.Want(models.InvalidInput, "call_api", request, "2", "headers"); strings.Contains(reply.Text, value) {
			t.Errorf("the refusal quotes the line: %s", reply.Text)
		}
	}
	testkit.Equal(t, qauto.Count("GET /cars"), 0)
}

// echoed is a request as a server got it.
type echoed struct {
	Method, URI, Body string
	Header            http.Header
}

const echoSID, siteLogin = "s%3Aa-session-of-the-echo", "guest:welcome2site"

// withEcho gives a client of a backend that quotes every request in its reply, and tells it to the test too.
func withEcho(t *testing.T) (*testkit.Client, chan echoed) {
	requests := make(chan echoed, 1)
	echo := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		http.SetCookie(w, &http.Cookie{Name: "sid", Value: echoSID, HttpOnly: true})
		if !strings.HasPrefix(r.URL.Path, "/api/echo") {
			_, _ = io.WriteString(w, `{"status":"ok","data":{}}`)
			return
		}
		body, _ := io.ReadAll(r.Body)
		for _, own := range []string{"User-Agent", "Accept-Encoding", "Content-Length", "Expect"} {
			r.Header.Del(own)
		}
		request := echoed{r.Method, r.RequestURI, string(body), r.Header}
		requests <- request
		w.Header().Set("X-Got", r.Header.Get("Cookie")+" "+r.Header.Get("Authorization"))
		_ = json.NewEncoder(w).Encode(request)
	}))
	t.Cleanup(echo.Close)
	return testkit.InProcess(t, allToolsets.With(testkit.Settings{
		"QAUTO_BASE_URL": strings.Replace(echo.URL, "//", "//"+siteLogin+"@", 1) + "/api",
		"QAUTO_EMAIL":    driver, "QAUTO_PASSWORD": testkit.Password,
	})), requests
}

func TestTheCurlSendsTheSameRequest(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("curl"); err != nil || runtime.GOOS == "windows" {
		t.Skip("this needs curl and a POSIX shell")
	}
	c, requests := withEcho(t)
	fillIn := strings.NewReplacer("***:***", siteLogin, "sid=***", "sid="+echoSID, "***", "Other2468x")
	for _, test := range []struct{ request, headers, body string }{
		{request: "GET /echo"},
		{request: "HEAD /echo"},
		{request: "DELETE /echo/./a b//it's?ids[]={1,2}&q=$HOME&token=Other2468x"},
		{request: "GET /echo", headers: "Accept: text/html\nX-Note: it's \"$(odd)\" `too`\nX-Note: twice\nX-Empty:"},
		{request: "POST /echo", body: "{ \"note\": \"it's $HOME, `ls` \\\\ 100%! Київ\",\n\t\"password\" : \"Other2468x\" }"},
		{request: "PUT /echo", body: "@/not/a/file"},
		{request: "POST /echo", headers: "Content-Type: application/x-www-form-urlencoded", body: "a=1&password=Other2468x"},
		{request: "POST /echo", body: "a\r\nb\x00"},
		{request: "POST /echo", body: strings.Repeat("long ", 5000)},
	} {
		command := callAPI(t, c, test.request, args{"headers": test.headers, "body": test.body}).Curl
		sent := <-requests

		shell := exec.CommandContext(t.Context(), "sh", "-c", fillIn.Replace(command))
		shell.Dir, shell.Env = t.TempDir(), []string{"PATH=" + os.Getenv("PATH")} // with no proxy settings
		if err := os.WriteFile(filepath.Join(shell.Dir, "body.json"), []byte(test.body), 0o600); err != nil {
			t.Fatal(err)
		}
		if output, err := shell.CombinedOutput(); err != nil {
			t.Fatalf("%s: %v\n%s", command, err, output)
		}
		testkit.Equal(t, <-requests, sent)
	}
}

func TestCallAPIShowsNoSecret(t *testing.T) {
	t.Parallel()
	c, requests := withEcho(t)
	secrets := []string{
		"Other2468x",
		testkit.Password,
		echoSID,
		"welcome2site",
		"Z3Vlc3Q6",
	} // the last is guest: in base64
	for _, body := range []string{
		`{"oldPassword":"Other2468x"}`, `{"a":[{"inviteCode":"Other2468x"}]}`, `{password: Other2468x`,
		`{'pasword':'Other2468x'}`, `{"password":["Other2468x"]}`, `email=a&password=Other2468x`,
		`{broken ` + testkit.Password,
	} {
		reply := c.Want("ok", "call_api", args{"method": "POST", "path": "/echo?pwd=Other2468x", "body": body})
		<-requests
		if slices.ContainsFunc(secrets, func(secret string) bool { return strings.Contains(reply.Text, secret) }) {
			t.Errorf("a secret is in %s", reply.Text)
		}
	}
}

func TestTheURLIsWhereTheLocalGarageIsServed(t *testing.T) {
	t.Parallel()
	served := testkit.Settings{"MCP_TRANSPORT": "http", "MCP_SERVE_API": "true", "MCP_PORT": "8123"}
	public := testkit.Settings{"MCP_PUBLIC_URL": "https://garage.example.com", "MCP_SECRET": strings.Repeat("s", 32)}
	for want, settings := range map[string]testkit.Settings{
		"http://127.0.0.1:8080":      nil,
		"http://127.0.0.1:8123":      served,
		"http://localhost:8123":      served.With(testkit.Settings{"MCP_HOST": "0.0.0.0"}),
		"https://garage.example.com": served.With(public),
	} {
		c := testkit.InProcess(t, allToolsets.With(settings))
		testkit.Equal(t, callAPI(t, c, "GET /cars/brands", args{"anonymous": true}).URL, want+"/api/cars/brands")
	}
}

func TestCallAPIGoesNowhereElse(t *testing.T) {
	t.Parallel()
	qauto, c := withFaults(t, nil)
	qauto.AllowRawRequests()
	elsewhere := testkit.NewHosted(t)
	elsewhere.Intercept(func(_ http.ResponseWriter, r *http.Request, _ http.Handler) {
		t.Errorf("%s reached another server", r.URL)
	})
	qauto.Intercept(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		switch {
		case !strings.HasPrefix(r.URL.Path, "/api/") || strings.Contains(r.URL.Path, ".."):
			t.Errorf("%s is not below /api", r.URL)
		case r.URL.Path == "/api/moved":
			http.Redirect(w, r, elsewhere.URL, http.StatusFound)
		default:
			next.ServeHTTP(w, r)
		}
	})
	host := strings.TrimSuffix(strings.TrimPrefix(elsewhere.URL, "http://"), "/api")
	for _, path := range []string{
		elsewhere.URL + "/cars", "//" + host + "/api/cars", "/../secret",
		"/cars/%2e%2e/%2E%2E/x", "/%252e%252e/x", `/..\x`, "/cars\r\nHost: x",
	} {
		c.Want(models.InvalidInput, "call_api", args{"method": "GET", "path": path}, "path", "/api")
	}
	for _, path := range []string{"/@" + host, "/moved", "///" + host, "/a b?c=d e", "?x", "#x"} {
		c.Want("ok", "call_api", args{"method": "GET", "path": path})
	}
}
