package oauth_test

// These tests are what real hosts do, and what has broken other servers for them.

import (
	"context"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/modelcontextprotocol/go-sdk/oauthex"

	"qauto-mcp/internal/testkit"
)

func TestTheSDKsClientSignsInAndCallsATool(t *testing.T) {
	onBothBackends(t, func(t *testing.T, s *site) {
		s.signUp(ann)
		for _, method := range []string{"none", "client_secret_post", "client_secret_basic", ""} {
			handler, err := auth.NewAuthorizationCodeHandler(&auth.AuthorizationCodeHandlerConfig{
				Client: s.http,
				DynamicClientRegistrationConfig: &auth.DynamicClientRegistrationConfig{
					Metadata: &oauthex.ClientRegistrationMetadata{RedirectURIs: []string{callback}, TokenEndpointAuthMethod: method},
				},
				AuthorizationCodeFetcher: func(_ context.Context, args *auth.AuthorizationArgs) (*auth.AuthorizationResult, error) {
					back := s.post(strings.TrimPrefix(args.URL, s.url), formOf(ann)).returned()
					return &auth.AuthorizationResult{Code: back.Get("code"), State: back.Get("state"), Iss: back.Get("iss")}, nil
				},
			})
			if err != nil {
				t.Fatal(err)
			}
			client := testkit.Connect(t, &mcp.StreamableClientTransport{
				Endpoint: s.url + "/mcp", HTTPClient: s.http, OAuthHandler: handler, DisableStandaloneSSE: true,
			}, "")
			testkit.Equal(t, client.Want("ok", "get_cars", nil).Account, ann)
		}
	})
}

func TestOneRefreshTokenFiveTimesAtOnceAndAgainLater(t *testing.T) {
	s := newSite(t, nil).signUp(ann)
	first := s.connect(ann)
	results := refreshAtOnce(first, s, s, s, s, s)
	s.wait(8 * time.Minute)
	results = append(results, s.refreshed(first))
	for _, result := range results {
		s.expectWorks(result, ann)
	}
	// Whichever of them the host has kept, it is still good when the grace is over.
	s.wait(2 * time.Hour)
	for _, result := range results {
		s.expectWorks(s.refreshed(result), ann)
	}
}

func TestAResourceThatIsMissingOrSpeltLoosely(t *testing.T) {
	const origin = "https://garage.example.com"
	s := newSite(t, testkit.Settings{"MCP_PUBLIC_URL": origin, "MCP_SIGNUP": "open"}).signUp(ann)
	app := s.newApp()
	for _, resource := range []string{"", origin + "/mcp/", origin, origin + "/", "HTTPS://Garage.Example.COM/mcp"} {
		code := s.code(s.pageOf(app, "resource", resource), formOf(ann))
		s.expectWorks(s.refreshed(s.keep(app, s.redeem(app, code, "resource", resource)), "resource", resource), ann)
	}
}

func TestARefusedRefreshUsesNothingUp(t *testing.T) {
	s := newSite(t, nil).signUp(ann)
	c := s.connect(ann)
	s.refresh(c, "resource", "https://other.example.com/mcp").refused("invalid_target")
	s.refresh(c, "client_id", s.newApp()).refused("invalid_grant")
	s.refresh(c, "client_id", "").refused("invalid_client")
	s.wait(2 * time.Hour) // the grace would hide that it was used
	s.expectWorks(s.refreshed(c), ann)
}

func TestALoopbackRedirectMatchesOnAnyPort(t *testing.T) {
	s := newSite(t, nil).signUp(ann)
	app := s.newApp("http://localhost/callback", "http://127.0.0.1:33418/", "http://[::1]:1/callback")
	for _, redirect := range []string{
		"http://localhost:50123/callback", "http://127.0.0.1:50124/", "http://[::1]:50125/callback",
	} {
		back := s.post(s.pageOf(app, "redirect_uri", redirect), formOf(ann))
		testkit.Contains(t, back.header.Get("Location"), redirect+"?code=")
		s.keep(app, s.redeem(app, back.returned().Get("code"), "redirect_uri", redirect))
	}
}

func TestARedirectIsKeptAsTheAppWroteIt(t *testing.T) {
	s := newSite(t, nil).signUp(ann)
	for redirect, back := range map[string]string{
		"HTTP://127.0.0.1:7777/a|b":  "http://127.0.0.1:7777/a%7Cb?code=",
		callback + "?z=1;y=2&silent": callback + "?z=1;y=2&silent&code=",
	} {
		app := s.newApp(redirect)
		answer := s.post(s.pageOf(app, "redirect_uri", redirect), formOf(ann))
		testkit.Contains(t, answer.header.Get("Location"), back)
		s.keep(app, s.redeem(app, answer.returned().Get("code"), "redirect_uri", redirect))
	}
}

func TestExtraGrantTypesAreIgnored(t *testing.T) {
	const extra = `"grant_types":["authorization_code",` +
		`"urn:ietf:params:oauth:grant-type:jwt-bearer","urn:ietf:params:oauth:grant-type:device_code"]`
	s := newSite(t, nil)
	s.register(`{"redirect_uris":["`+callback+`"],`+extra+`}`).
		want(http.StatusCreated, `"grant_types":["authorization_code","refresh_token"]`)
	s.publish(document(appURL, extra))
	s.get(s.pageOf(appURL)).want(http.StatusOK)
}

func TestADocumentThatPrefersAKeyButAllowsNone(t *testing.T) {
	s := newSite(t, nil).signUp(ann)
	s.publish(document(appURL, `"token_endpoint_auth_method":"private_key_jwt",`+
		`"token_endpoint_auth_methods_supported":["private_key_jwt","none"]`))
	s.expectWorks(s.keep(appURL, s.redeem(appURL, s.code(s.pageOf(appURL), formOf(ann)))), ann)
}

func TestAKnownHostSignsInThoughItsSiteRefusesUs(t *testing.T) {
	const claude, redirect = "https://claude.ai/oauth/mcp-oauth-client-metadata", "https://claude.ai/api/mcp/auth_callback"
	s := newSite(t, nil).signUp(ann)
	s.publish(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusForbidden) })
	code := s.code(s.pageOf(claude, "redirect_uri", redirect), formOf(ann))
	s.expectWorks(s.keep(claude, s.redeem(claude, code, "redirect_uri", redirect)), ann)

	// A redirect that is new to us counts only once the host's document has it.
	s.get(s.pageOf(claude)).want(http.StatusBadRequest)
	s.publish(document(claude))
	s.get(s.pageOf(claude)).want(http.StatusOK)
}

func TestClaudeCodeReturnsToEitherNameOfLoopback(t *testing.T) {
	s := newSite(t, nil)
	s.publish(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusForbidden) })
	for _, redirect := range []string{"http://localhost:3118/callback", "http://127.0.0.1:3118/callback"} {
		s.get(s.pageOf("https://claude.ai/oauth/claude-code-client-metadata", "redirect_uri", redirect)).
			want(http.StatusOK, "Claude Code")
	}
}

func TestAChatAppMaySendItsOrigin(t *testing.T) {
	s := newSite(t, testkit.Settings{"MCP_SERVE_API": "true"}).signUp(ann)
	token, withoutOAuth := s.connect(ann).Access, newSite(t, testkit.Settings{"MCP_PUBLIC_URL": ""})
	for _, origin := range []string{"https://claude.ai", "https://chatgpt.com"} {
		challenge := s.mcp("", "{}", "Origin", origin).want(http.StatusUnauthorized).header.Get("WWW-Authenticate")
		testkit.Contains(t, challenge, "resource_metadata=")
		s.mcp(token, callOf("get_cars", "{}"), "Origin", origin).want(http.StatusOK, ann)
		// A cookie, or the server's own account, would work for these with no word from the user.
		s.get("/api/cars", "Origin", origin).want(http.StatusForbidden)
		withoutOAuth.mcp("", callOf("get_cars", "{}"), "Origin", origin).want(http.StatusForbidden)
	}
}

func TestAnAppsOwnSchemeDoesNotFailItsRegistration(t *testing.T) {
	const cursor = "cursor://anysphere.cursor-mcp/oauth/callback"
	s := newSite(t, nil).signUp(ann)
	metadata := `{"redirect_uris":["` + cursor + `","other://app/callback","` + callback + `"]}`
	registered := decode[registration](s.register(metadata).want(http.StatusCreated))
	testkit.Equal(t, registered.Redirects, []string{cursor, callback})
	allowed := s.post(s.pageOf(registered.ID, "redirect_uri", cursor), formOf(ann))
	testkit.Contains(t, allowed.header.Get("Location"), cursor+"?code=")
	refused := s.get(s.pageOf(registered.ID, "redirect_uri", cursor, "code_challenge", ""))
	testkit.Equal(t, refused.returned().Get("error"), "invalid_request")
}

func TestTheFormIsAnsweredWithSeeOther(t *testing.T) {
	s := newSite(t, nil).signUp(ann)
	s.post(s.pageOf(s.newApp()), formOf(ann)).want(http.StatusSeeOther)
}

func TestThePagesPolicyLetsTheBrowserFollowRedirects(t *testing.T) {
	s := newSite(t, nil)
	policy := s.get(s.pageOf(s.newApp())).header.Get("Content-Security-Policy")
	if policy == "" || strings.Contains(policy, "form-action") {
		t.Errorf("the policy is %q", policy)
	}
}

func TestARegistrationAndItsTokensSurviveARestart(t *testing.T) {
	s := newSite(t, nil).signUp(ann)
	c := s.connect(ann)
	restarted := s.replica(nil)
	restarted.code(restarted.pageOf(c.app), formOf(ann))
	restarted.expectWorks(restarted.refreshed(c), ann)
}

func TestNoneIsTheFirstAuthenticationMethod(t *testing.T) {
	newSite(t, nil).get("/.well-known/oauth-authorization-server").
		want(http.StatusOK, `"token_endpoint_auth_methods_supported":["none",`)
}

func TestAHostInABrowserCanReadEveryStep(t *testing.T) {
	const listed = "https://chat.example.com"
	s := newSite(t, testkit.Settings{"MCP_ALLOWED_ORIGINS": listed})
	for _, origin := range []string{listed, "http://localhost:6274"} {
		headers := []string{"Origin", origin, "Access-Control-Request-Headers", "authorization"}
		preflight := s.send(http.MethodOptions, "/mcp", "", headers...).want(http.StatusNoContent)
		testkit.Equal(t, preflight.header.Get("Access-Control-Allow-Headers"), "authorization")
		challenge := s.mcp("", "{}", "Origin", origin).want(http.StatusUnauthorized).header
		testkit.Equal(t, challenge.Get("Access-Control-Allow-Origin"), origin)
		testkit.Equal(t, challenge.Get("Access-Control-Expose-Headers"), "WWW-Authenticate")
	}
	s.mcp("", "{}", "Origin", "https://other.example.com").want(http.StatusForbidden)

	for _, path := range []string{
		"/.well-known/oauth-protected-resource/mcp", "/.well-known/oauth-authorization-server",
		"/oauth/register", "/oauth/token", "/oauth/revoke",
	} {
		preflight := s.send(http.MethodOptions, path, "", "Origin", "https://other.example.com").want(http.StatusNoContent)
		testkit.Equal(t, preflight.header.Get("Access-Control-Allow-Headers"), "Authorization, *")
		testkit.Equal(t, s.get(path).header.Get("Access-Control-Allow-Origin"), "*")
	}
	testkit.Equal(t, s.get(s.pageOf(s.newApp()), "Origin", listed).header.Get("Access-Control-Allow-Origin"), "")
}

func TestWritingWorksAfterOneSignIn(t *testing.T) {
	s := newSite(t, nil).signUp(ann)
	app := s.newApp()
	for _, scope := range []string{"", "garage:read garage:write", "garage:write", "offline_access openid"} {
		c := s.keep(app, s.redeem(app, s.code(s.pageOf(app, "scope", scope), formOf(ann))))
		testkit.Equal(t, c.Scope, "garage:read garage:write")
		s.expectWorks(c, ann)
		s.mcp(c.Access, addCar).want(http.StatusOK, `"car_id"`)
	}
}
