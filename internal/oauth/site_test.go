package oauth_test

import (
	"encoding/json"
	"errors"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/oauth2"

	"qauto-mcp/internal/oauth"
	"qauto-mcp/internal/testkit"
	"qauto-mcp/internal/transport"
)

const (
	ann      = "ann@example.com"
	bob      = "bob@example.com"
	callback = "http://127.0.0.1:7777/callback"
	verifier = "a-verifier-of-at-least-forty-three-characters"
)

// start is where every site's clock stands until a test moves it. It is ahead of the
// real clock, which the local garage and the SDK use, so a slow machine cannot make anything expire.
var start = time.Now().Add(time.Hour)

func TestMain(m *testing.M) { testkit.Main(m) }

// site is the whole server on loopback, with a clock that a test can move. It plays the browser and the app too.
type site struct {
	*oauth.Server
	t        *testing.T
	url      string
	settings testkit.Settings
	log      *testkit.Log
	closeDB  func() error
	http     *http.Client
	ahead    atomic.Int64
	// issued has every code and token as a key.
	issued sync.Map
}

func newSite(t *testing.T, settings testkit.Settings) *site {
	t.Helper()
	listener := httptest.NewUnstartedServer(nil)
	s := &site{t: t, url: "http://" + listener.Listener.Addr().String()}
	s.settings = testkit.Settings{
		"MCP_TRANSPORT": "http", "MCP_PUBLIC_URL": s.url, "MCP_SECRET": "a secret that is long enough", "MCP_TOOLSETS": "all",
		"QAUTO_DATABASE": filepath.Join(t.TempDir(), "garage.db"), "QAUTO_TIMEOUT": "300",
	}.With(settings)
	server, log := testkit.NewServer(t, s.settings)
	s.Server, s.log, s.closeDB = server.App.OAuth, log, server.App.Close
	if s.Server != nil {
		s.SetClock(func() time.Time { return start.Add(time.Duration(s.ahead.Load())) })
	}
	listener.Config.Handler = transport.Handler(server)
	listener.Start()
	s.http = &http.Client{
		Transport:     testkit.NewTransport(),
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	t.Cleanup(func() {
		s.http.CloseIdleConnections()
		listener.Close()
		s.expectNoSecretIn("the log", log.String())
	})
	return s
}

// replica starts another server with the same settings, but for these.
func (s *site) replica(changed testkit.Settings) *site { return newSite(s.t, s.settings.With(changed)) }

func (s *site) wait(d time.Duration) { s.ahead.Add(int64(d)) }

func (s *site) expectNoSecretIn(where, text string) {
	for secret := range s.issued.Range {
		if secret != "" && strings.Contains(text, secret.(string)) {
			s.t.Errorf("%s has a code or a token", where)
		}
	}
}

// onBothBackends runs a test on the local garage and on a remote QAuto.
func onBothBackends(t *testing.T, test func(t *testing.T, s *site)) {
	t.Run("local", func(t *testing.T) { test(t, newSite(t, nil)) })
	t.Run("remote", func(t *testing.T) {
		test(t, newSite(t, testkit.Settings{"QAUTO_BASE_URL": testkit.NewHosted(t).URL}))
	})
}

type reply struct {
	t      *testing.T
	status int
	header http.Header
	body   string
}

// send takes headers as pairs of name and value. Any goroutine may use it.
func (s *site) send(method, path, body string, headers ...string) reply {
	s.t.Helper()
	request, err := http.NewRequestWithContext(s.t.Context(), method, s.url+path, strings.NewReader(body))
	if err != nil {
		panic(err)
	}
	for i := 0; i < len(headers); i += 2 {
		request.Header.Add(headers[i], headers[i+1])
	}
	request.Host = request.Header.Get("Host")
	response, err := s.http.Do(request)
	if err != nil {
		s.t.Error(err)
		return reply{t: s.t}
	}
	text, err := io.ReadAll(response.Body)
	if err := errors.Join(err, response.Body.Close()); err != nil {
		s.t.Error(err)
	}
	return reply{s.t, response.StatusCode, response.Header, string(text)}
}

func (s *site) get(path string, headers ...string) reply {
	s.t.Helper()
	return s.send(http.MethodGet, path, "", headers...)
}

func (s *site) post(path string, form url.Values, headers ...string) reply {
	s.t.Helper()
	headers = append(headers, "Content-Type", "application/x-www-form-urlencoded")
	return s.send(http.MethodPost, path, form.Encode(), headers...)
}

// want requires a status, and these parts in the body.
func (r reply) want(status int, parts ...string) reply {
	r.t.Helper()
	if r.status != status {
		r.t.Fatalf("want HTTP %d, got %d: %s", status, r.status, r.body)
	}
	testkit.Contains(r.t, r.body, parts...)
	return r
}

// refused requires one of OAuth's errors.
func (r reply) refused(code string) {
	r.t.Helper()
	status := http.StatusBadRequest
	if code == "invalid_client" {
		status = http.StatusUnauthorized
	}
	r.want(status, `"error":"`+code+`"`)
}

// returned is the query with which the browser goes back to the app.
func (r reply) returned() url.Values {
	r.t.Helper()
	back, err := url.Parse(r.want(http.StatusSeeOther).header.Get("Location"))
	if err != nil {
		r.t.Fatal(err)
	}
	return back.Query()
}

func decode[T any](r reply) T {
	r.t.Helper()
	return testkit.Convert[T](r.t, json.RawMessage(r.body))
}

// with returns a copy with these pairs set. An empty value removes its name.
func with(values url.Values, pairs ...string) url.Values {
	changed := url.Values{}
	maps.Copy(changed, values)
	for i := 0; i < len(pairs); i += 2 {
		changed.Set(pairs[i], pairs[i+1])
		if pairs[i+1] == "" {
			changed.Del(pairs[i])
		}
	}
	return changed
}

type registration struct {
	ID        string   `json:"client_id"`
	Secret    string   `json:"client_secret"`
	Method    string   `json:"token_endpoint_auth_method"`
	Redirects []string `json:"redirect_uris"`
}

func (s *site) register(metadata string) reply {
	s.t.Helper()
	return s.send(http.MethodPost, "/oauth/register", metadata, "Content-Type", "application/json")
}

// newApp registers a public client, and returns its id.
func (s *site) newApp(redirects ...string) string {
	s.t.Helper()
	if redirects == nil {
		redirects = []string{callback}
	}
	metadata, _ := json.Marshal(map[string]any{
		"client_name": "Test app", "token_endpoint_auth_method": "none", "redirect_uris": redirects,
	})
	return decode[registration](s.register(string(metadata)).want(http.StatusCreated)).ID
}

// pageOf returns the path of a good authorization request, with some changes.
func (s *site) pageOf(app string, changes ...string) string {
	return "/oauth/authorize?" + with(with(nil,
		"client_id", app, "redirect_uri", callback, "response_type", "code", "state", "a state & more",
		"scope", "garage:read garage:write",
		"code_challenge", oauth2.S256ChallengeFromVerifier(verifier), "code_challenge_method", "S256",
		"resource", s.settings["MCP_PUBLIC_URL"]+"/mcp",
	), changes...).Encode()
}

func formOf(email string, changes ...string) url.Values {
	return with(with(nil, "email", email, "password", testkit.Password, "name", "Test", "lastName", "Driver"), changes...)
}

// signUp makes an account through the page.
func (s *site) signUp(email string) *site {
	s.t.Helper()
	s.code(s.pageOf(s.newApp(), "prompt", "create"), formOf(email))
	return s
}

// code posts the page's form.
func (s *site) code(page string, form url.Values) string {
	s.t.Helper()
	returned := s.post(page, form).returned()
	if returned.Get("code") == "" {
		s.t.Fatalf("no code in %v", returned)
	}
	s.issued.Store(returned.Get("code"), true)
	return returned.Get("code")
}

func (s *site) redeem(app, code string, changes ...string) reply {
	s.t.Helper()
	form := with(nil, "grant_type", "authorization_code", "client_id", app, "code", code,
		"code_verifier", verifier, "redirect_uri", callback)
	return s.post("/oauth/token", with(form, changes...))
}

// connection is what an app keeps.
type connection struct {
	app     string
	Access  string `json:"access_token"`
	Refresh string `json:"refresh_token"`
	Scope   string `json:"scope"`
}

func (s *site) keep(app string, tokens reply) connection {
	s.t.Helper()
	kept := decode[connection](tokens.want(http.StatusOK, `"token_type":"Bearer"`, `"expires_in":3600`))
	testkit.Equal(s.t, tokens.header.Get("Cache-Control"), "no-store")
	kept.app = app
	s.issued.Store(kept.Access, true)
	s.issued.Store(kept.Refresh, true)
	return kept
}

// connect signs a new app in to an account that exists.
func (s *site) connect(email string, formChanges ...string) connection {
	s.t.Helper()
	app := s.newApp()
	return s.keep(app, s.redeem(app, s.code(s.pageOf(app), formOf(email, formChanges...))))
}

func (s *site) refresh(c connection, changes ...string) reply {
	s.t.Helper()
	form := with(nil, "grant_type", "refresh_token", "client_id", c.app, "refresh_token", c.Refresh)
	return s.post("/oauth/token", with(form, changes...))
}

func (s *site) refreshed(c connection, changes ...string) connection {
	s.t.Helper()
	return s.keep(c.app, s.refresh(c, changes...))
}

var addCar = callOf("add_car", `{"brand":"BMW","model":"X5","mileage":1000}`)

func callOf(tool, arguments string) string {
	return `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"` + tool + `","arguments":` + arguments + `}}`
}

func (s *site) mcp(token, message string, headers ...string) reply {
	s.t.Helper()
	if token != "" {
		headers = append(headers, "Authorization", "Bearer "+token)
	}
	return s.send(http.MethodPost, "/mcp", message, append(headers, "Content-Type", "application/json")...)
}

// client is an MCP client with a token.
func (s *site) client(c connection) *testkit.Client {
	s.t.Helper()
	return testkit.HTTP(s.t, s.url+"/mcp", map[string]string{"Authorization": "Bearer " + c.Access})
}

func (s *site) expectWorks(c connection, account string) {
	s.t.Helper()
	s.mcp(c.Access, callOf("get_cars", "{}")).want(http.StatusOK, `"status":"ok"`, `"account":"`+account+`"`)
}

func (s *site) expectInvalid(token string) {
	s.t.Helper()
	challenge := s.mcp(token, callOf("get_cars", "{}")).want(http.StatusUnauthorized).header.Get("WWW-Authenticate")
	testkit.Contains(s.t, challenge, `error="invalid_token"`, "resource_metadata=")
}

func (s *site) expectEnded(c connection) {
	s.t.Helper()
	s.expectInvalid(c.Access)
	s.refresh(c).refused("invalid_grant")
}

// refreshAtOnce sends one refresh token to each of these sites at the same time.
func refreshAtOnce(c connection, sites ...*site) (results []connection) {
	replies := make([]reply, len(sites))
	var running sync.WaitGroup
	for i, s := range sites {
		running.Go(func() { replies[i] = s.refresh(c) })
	}
	running.Wait()
	for i, s := range sites {
		results = append(results, s.keep(c.app, replies[i]))
	}
	return results
}
