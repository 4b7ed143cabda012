// Package access tests who gets into a garage: its owner, a member, and nobody else, by any way in.
package access

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
	"golang.org/x/oauth2"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/testkit"
	"qauto-mcp/internal/transport"
)

func TestMain(m *testing.M) { testkit.Main(m) }

type args = testkit.Args

const ann, bob = "ann@example.com", "bob@example.com"

// site is a shared server with every way in: MCP, OAuth, the page and the REST API.
type site struct {
	t    *testing.T
	url  string
	log  *testkit.Log
	http *http.Client
}

func newSite(t *testing.T, settings testkit.Settings) *site {
	listener := httptest.NewUnstartedServer(nil)
	s := &site{t: t, url: "http://" + listener.Listener.Addr().String()}
	server, log := testkit.NewServer(t, testkit.Settings{
		"MCP_TRANSPORT": "http", "MCP_PUBLIC_URL": s.url, "MCP_SECRET": "a secret that is long enough",
		"MCP_TOOLSETS": "all", "MCP_SERVE_API": "true",
	}.With(settings))
	listener.Config.Handler = transport.Handler(server)
	listener.Start()
	s.log, s.http = log, &http.Client{
		Transport:     testkit.NewTransport(),
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	t.Cleanup(func() {
		s.http.CloseIdleConnections()
		listener.Close()
	})
	return s
}

// reply is an answer on the wire, so that nothing in it is hidden by a client.
type reply struct {
	*http.Response
	body string
}

func (r reply) worked() bool {
	return r.StatusCode < http.StatusMultipleChoices && !gjson.Get(r.body, "error").Exists() &&
		!gjson.Get(r.body, "result.isError").Bool()
}

func (s *site) send(method, path, body string, headers map[string]string) reply {
	s.t.Helper()
	request, err := http.NewRequestWithContext(s.t.Context(), method, s.url+path, strings.NewReader(body))
	s.must(err)
	request.Header.Set("Content-Type", "application/json")
	for name, value := range headers {
		request.Header.Set(name, value)
	}
	request.Host = headers["Host"]
	response, err := s.http.Do(request)
	s.must(err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	s.must(err)
	return reply{response, string(text)}
}

// call sends the request of a door with this name.
func (s *site) call(headers map[string]string, name, input string) reply {
	switch kind, target, _ := strings.Cut(name, " "); {
	case target == "":
		return s.rpc(headers, "tools/call", fmt.Sprintf(`{"name":%q,"arguments":%s}`, name, input))
	case kind == "prompt":
		return s.rpc(headers, "prompts/get", fmt.Sprintf(`{"name":%q,"arguments":%s}`, target, input))
	case kind == "resource":
		return s.rpc(headers, "resources/read", fmt.Sprintf(`{"uri":%q}`, target))
	case kind == "calendar":
		return s.send(http.MethodGet, models.CalendarPath+target+".ics", "", headers)
	case kind == "page":
		method, path, _ := strings.Cut(target, " ")
		return s.send(method, path, input, headers)
	default:
		return s.send(kind, "/api"+target, input, headers)
	}
}

func (s *site) rpc(headers map[string]string, method, params string) reply {
	message := fmt.Sprintf(`{"jsonrpc":"2.0","id":1,"method":%q,"params":%s}`, method, params)
	return s.send(http.MethodPost, "/mcp", message, headers)
}

func (s *site) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

// signUp makes an account, and returns an assistant that sends its credentials.
func (s *site) signUp(email string) *testkit.Client {
	s.t.Helper()
	assistant := testkit.HTTP(s.t, s.url+"/mcp", testkit.Credentials(email))
	assistant.SignUp(email)
	return assistant
}

// signIn returns the headers with which an account uses both MCP and the REST API.
func (s *site) signIn(email string) map[string]string {
	headers := testkit.Credentials(email)
	headers[models.ExtensionsHeader] = models.LogbookExtension
	form := fmt.Sprintf(`{"email":%q,"password":%q}`, email, testkit.Password)
	for _, cookie := range s.send(http.MethodPost, "/api/auth/signin", form, nil).Cookies() {
		headers["Cookie"] = cookie.Name + "=" + cookie.Value
	}
	return headers
}

// token plays an app and its user's browser, and returns the header with the app's token.
func (s *site) token(email, scope string) map[string]string {
	s.t.Helper()
	const callback = "http://127.0.0.1:7777/callback"
	metadata, _ := json.Marshal(args{"token_endpoint_auth_method": "none", "redirect_uris": []string{callback}})
	app := oauth2.Config{
		ClientID:    gjson.Get(s.send(http.MethodPost, "/oauth/register", string(metadata), nil).body, "client_id").Str,
		Endpoint:    oauth2.Endpoint{AuthURL: "/oauth/authorize", TokenURL: s.url + "/oauth/token"},
		RedirectURL: callback, Scopes: []string{scope},
	}
	app.Endpoint.AuthStyle = oauth2.AuthStyleInParams
	verifier, form := oauth2.GenerateVerifier(), url.Values{"email": {email}, "password": {testkit.Password}}
	returned, err := s.send(http.MethodPost, app.AuthCodeURL("state", oauth2.S256ChallengeOption(verifier)), form.Encode(),
		asForm).Location()
	s.must(err)
	token, err := app.Exchange(s.t.Context(), returned.Query().Get("code"), oauth2.VerifierOption(verifier))
	s.must(err)
	return map[string]string{"Authorization": "Bearer " + token.AccessToken}
}

// browser signs in at the garage's page, and returns the headers that the page then sends.
func (s *site) browser(email string, readOnly bool) map[string]string {
	form := url.Values{"email": {email}, "password": {testkit.Password}}
	if readOnly {
		form.Set("readOnly", "on")
	}
	headers := map[string]string{"Qauto-Page": "1", "Origin": s.url}
	for _, cookie := range s.send(http.MethodPost, "/", form.Encode(), asForm).Cookies() {
		headers["Cookie"] = cookie.Name + "=" + cookie.Value
		s.keepFromLog(cookie.Value)
	}
	return headers
}

var asForm = map[string]string{"Content-Type": "application/x-www-form-urlencoded"}

// invite returns the arguments of join_garage for a new code. The test fails if the log ever shows that code.
func (s *site) invite(owner *testkit.Client) args {
	s.t.Helper()
	code := testkit.Convert[models.Members](s.t, owner.Want("ok", "share_garage", nil).Data).InviteCode
	s.keepFromLog(code)
	return args{"inviteCode": code}
}

func (s *site) keepFromLog(secret string) {
	s.t.Cleanup(func() {
		if strings.Contains(strings.ToUpper(s.log.String()), strings.ToUpper(secret)) {
			s.t.Error("the log has a secret")
		}
	})
}
