package protocol

import (
	"io"
	"net/http"
	"net/http/httptest"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/testkit"
	"qauto-mcp/internal/transport"
)

// serve returns the MCP endpoint of a shared server in this process.
func serve(t *testing.T, settings testkit.Settings) (url string, log *testkit.Log) {
	defaults := testkit.Settings{"MCP_TRANSPORT": "http", "MCP_FALLBACK_ACCOUNT": "off"}
	server, log := testkit.NewServer(t, defaults.With(settings))
	listener := httptest.NewServer(transport.Handler(server))
	t.Cleanup(listener.Close)
	return listener.URL + "/mcp", log
}

type response struct {
	status int
	header http.Header
	body   string
}

// send posts a body, or gets the URL if there is none. The headers are pairs of name and value.
func send(t *testing.T, url, body string, headers ...string) response {
	t.Helper()
	method := http.MethodPost
	if body == "" {
		method = http.MethodGet
	}
	request, err := http.NewRequest(method, url, strings.NewReader(body))
	if err != nil {
		t.Error(err)
		return response{}
	}
	request.Close = true
	request.Header.Set("Content-Type", "application/json")
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host = request.Header.Get("Host")
	reply, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Error(err)
		return response{}
	}
	defer reply.Body.Close()
	text, err := io.ReadAll(reply.Body)
	if err != nil {
		t.Error(err)
	}
	return response{reply.StatusCode, reply.Header, string(text)}
}

func (r response) want(t *testing.T, status int, parts ...string) response {
	t.Helper()
	if r.status != status {
		t.Errorf("the status is %d, not %d: %s", r.status, status, r.body)
	}
	testkit.Contains(t, r.body, parts...)
	return r
}

func TestEveryRevisionOnOneEndpointWithProgress(t *testing.T) {
	t.Parallel()
	url, _ := serve(t, testkit.Settings{"MCP_FALLBACK_ACCOUNT": "auto", "MCP_TOOLSETS": "all"})
	for _, revision := range mcp.SupportedProtocolVersions() {
		c := testkit.Connect(t, testkit.HTTPTransport(t, url, nil), revision)
		testkit.Equal(t, c.InitializeResult().ProtocolVersion, revision)
		testkit.Equal(t, c.Want("ok", "get_cars", nil).Account, "local")

		var notices atomic.Int32
		c.OnProgress = func(_, _ float64) { notices.Add(1) }
		c.Want("ok", "seed_garage", args{"cars": 2, "expensesPerCar": 1})
		testkit.Eventually(t, "progress", func() bool { return notices.Load() == 2 })
	}
}

func TestPlainHTTPClients(t *testing.T) {
	t.Parallel()
	url, _ := serve(t, nil)
	send(t, url+"/", call(1, "get_brands", "{}"), "Accept", "application/json").want(t, 200, "Porsche")
	const withProgress = `{"jsonrpc":"2.0","id":1,"method":"tools/call",` +
		`"params":{"name":"get_brands","_meta":{"progressToken":1}}}`
	streamed := send(t, url, withProgress, "Accept", "application/json, text/event-stream")
	testkit.Equal(t, streamed.want(t, 200, "data: ").header.Get("X-Accel-Buffering"), "no")
	send(t, url, "").want(t, 405)
	send(t, url, "\uFEFF"+call(1, "get_brands", "{}")+"\r\n").want(t, 200, "Porsche")

	secret := `{"email":"a","password":"` + testkit.Password + `"}`
	for _, refusal := range []response{
		send(t, url, `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":5,"arguments":`+secret+`}}`).
			want(t, 200, "-32602"),
		send(t, url, call(1, "signin", strings.Replace(secret, ",", " ", 1))).want(t, 400, "-32700"),
		send(t, url, `{"jsonrpc":2,"password":"`+testkit.Password+`"}`).want(t, 400, "wrong type"),
	} {
		if strings.Contains(refusal.body, testkit.Password) {
			t.Errorf("the password is in: %s", refusal.body)
		}
	}
}

func TestNothingIsPubliclyCacheable(t *testing.T) {
	t.Parallel()
	url, _ := serve(t, nil)
	for _, method := range []string{
		"server/discover", "tools/list", "prompts/list", "resources/list", "resources/templates/list",
	} {
		send(t, url, `{"jsonrpc":"2.0","id":1,"method":"`+method+`","params":{`+newProtocol+`}}`,
			"Mcp-Protocol-Version", "2026-07-28", "Mcp-Method", method).want(t, 200, `"cacheScope":"private"`)
	}
}

func TestPathsAreForStdioOnly(t *testing.T) {
	t.Parallel()
	url, _ := serve(t, testkit.Settings{"MCP_FALLBACK_ACCOUNT": "on"})
	c := testkit.HTTP(t, url, nil)
	c.Want(models.InvalidInput, "import_expenses", args{"path": "log.csv"}, "path")
	c.Want(models.InvalidInput, "export_expenses", args{"path": "log.csv"}, "path")
	c.Want(models.InvalidInput, "export_expenses", args{"format": "xlsx"}, "csv")
}

func TestAllowLists(t *testing.T) {
	t.Parallel()
	const ping = `{"jsonrpc":"2.0","id":1,"method":"ping"}`
	closed, _ := serve(t, nil)
	open, _ := serve(t, testkit.Settings{
		"MCP_ALLOWED_HOSTS": "Garage.example, other.example:8443", "MCP_ALLOWED_ORIGINS": "https://chat.example/",
	})

	for _, url := range []string{closed, open} {
		for _, host := range []string{"localhost", "[::1]:80", "127.0.0.1:1"} {
			send(t, url, ping, "Host", host, "Origin", "http://"+host).want(t, 200)
		}
		for _, host := range []string{
			"evil.example", "localhost.evil.example", "garage.example.evil.example", "other.example:1",
		} {
			send(t, url, ping, "Host", host).want(t, 403, "MCP_ALLOWED_HOSTS")
		}
		for _, origin := range []string{
			"https://evil.example", "null", "http://chat.example", "http://127.0.0.1.evil.example", "https://garage.example",
		} {
			send(t, url, ping, "Origin", origin).want(t, 403, "MCP_ALLOWED_ORIGINS")
		}
	}
	send(t, closed, ping, "Host", "garage.example").want(t, 403)
	for _, host := range []string{"garage.example", "GARAGE.example:443", "other.example:8443"} {
		allowed := send(t, open, ping, "Host", host, "Origin", "https://chat.example").want(t, 200)
		testkit.Equal(t, allowed.header.Get("Access-Control-Allow-Origin"), "https://chat.example")
	}
}

func TestRoutesForOperators(t *testing.T) {
	t.Parallel()
	qauto := testkit.NewHosted(t)
	settings := testkit.Settings{"MCP_HTTP_PATH": "/garage/mcp", "LOG_FORMAT": "json"}
	url, log := serve(t, qauto.Account(t, driver).With(settings))
	root := strings.TrimSuffix(url, "/mcp")
	send(t, url, "{}").want(t, 404, "/garage/mcp")
	send(t, root+"/ready", "").want(t, 200)

	testkit.HTTP(t, root+"/garage/mcp", testkit.Credentials(driver)).Want("added", "add_car", args{"model": "TT"})
	testkit.Contains(t, log.String(), `"tool":"add_car","account":"`+driver+`","outcome":"added"`)
	metrics := send(t, root+"/metrics", "").want(t, 200, `qauto_mcp_tool_calls_total{outcome="added",tool="add_car"} 1`)
	if strings.Contains(metrics.body, "@") {
		t.Errorf("an email is in: %s", metrics.body)
	}

	qauto.Intercept(testkit.HTMLPage(502))
	send(t, root+"/ready", "").want(t, 503)
	testkit.Equal(t, send(t, root+"/health", "").want(t, 200).body, `{"status":"ok","mcp":"/garage/mcp"}`)
}

// hold makes QAuto keep each request for a route until release is called.
func hold(qauto *testkit.Hosted, route string) (held *atomic.Int32, release func()) {
	held, released := &atomic.Int32{}, make(chan struct{})
	qauto.On(route, 1000, func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		held.Add(1)
		<-released
		next.ServeHTTP(w, r)
	})
	return held, sync.OnceFunc(func() { close(released) })
}

func TestTheLimitOnLargeRequestsInFlight(t *testing.T) {
	t.Parallel()
	qauto := testkit.NewHosted(t)
	url, _ := serve(t, qauto.Account(t, driver).With(testkit.Settings{"MCP_FALLBACK_ACCOUNT": "on"}))
	held, release := hold(qauto, "GET /cars")
	defer release()

	large := call(1, "get_cars", `{"padding":"`+strings.Repeat("x", 257<<10)+`"}`)
	send(t, url, call(1, "get_account", "{}")).want(t, 200, "Driver") // until it has signed in, it is a guest
	const share = 6
	replies := make(chan response, share+1)
	for range share + 1 {
		go func() { replies <- send(t, url, large) }()
	}
	testkit.Equal(t, (<-replies).want(t, 503, `"id":1,`, "-32600").header.Get("Retry-After"), "1")
	testkit.Eventually(t, "one of them to run", func() bool { return held.Load() == 1 })
	send(t, url, call(1, "get_account", "{}")).want(t, 200, "Driver")
	release()
	for range share {
		(<-replies).want(t, 200, noCars)
	}
	send(t, url, large).want(t, 200)
}

func TestTheLimitOnRequestsInFlight(t *testing.T) {
	t.Parallel()
	server, _ := testkit.NewServer(t, testkit.Settings{"MCP_TRANSPORT": "http"})
	handler := transport.Handler(server)
	post := func(body io.Reader) int {
		reply, request := httptest.NewRecorder(), httptest.NewRequest(http.MethodPost, "http://localhost/mcp", body)
		request.Header.Set("Content-Type", "application/json")
		handler.ServeHTTP(reply, request)
		return reply.Code
	}
	var calls sync.WaitGroup
	var bodies []*io.PipeWriter
	for range 256 { // one caller's half of the places
		reader, writer := io.Pipe()
		calls.Go(func() { post(reader) })
		_, _ = writer.Write([]byte(" ")) // returns once the request is being read
		bodies = append(bodies, writer)
	}
	testkit.Equal(t, post(strings.NewReader(call(1, "get_brands", "{}"))), 503)
	for _, body := range bodies {
		_ = body.Close()
	}
	calls.Wait()
	testkit.Equal(t, post(strings.NewReader(call(1, "get_brands", "{}"))), 200)
}

func TestSIGTERMLetsCallsInFlightFinish(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no SIGTERM")
	}
	t.Parallel()
	qauto := testkit.NewHosted(t)
	process := testkit.ServeHTTP(t, qauto.Account(t, driver))
	testkit.Contains(t, process.URL, "http://127.0.0.1:")
	port := strings.TrimSuffix(strings.TrimPrefix(process.URL, "http://127.0.0.1:"), "/mcp")
	health := testkit.Command(t, testkit.Settings{"MCP_HOST": "0.0.0.0", "MCP_PORT": port}, "health")
	if out, err := health.CombinedOutput(); err != nil {
		t.Errorf("health: %v: %s", err, out)
	}
	held, release := hold(qauto, "POST /cars")
	defer release()

	var calls sync.WaitGroup
	calls.Go(func() { send(t, process.URL, call(1, "add_car", `{"model":"TT"}`)).want(t, 200, `"status":"added"`) })
	testkit.Eventually(t, "the write", func() bool { return held.Load() == 1 })
	if err := process.Process.Signal(syscall.SIGTERM); err != nil {
		t.Fatal(err)
	}
	testkit.Eventually(t, "the shutdown", func() bool { return strings.Contains(process.Log.String(), "stopping") })
	release()
	calls.Wait()
	<-process.Exited
	testkit.Equal(t, process.ProcessState.ExitCode(), 0)
	testkit.Contains(t, process.Log.String(), "MCP_FALLBACK_ACCOUNT=auto applies")
}
