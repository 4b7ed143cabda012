package oauth_test

import (
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/oauth"
	"qauto-mcp/internal/testkit"
)

func TestRegistrationRefusesWhatIsUnsafeOrTooLarge(t *testing.T) {
	s := newSite(t, nil)
	for _, redirect := range []string{
		"http://app.example.com/", "http://localhost.example.com/", "javascript://x/%0Aalert(1)", "data:text/html,x",
		"cursor://claude.ai/", "/callback",
		"https://app.example.com/#part", "https://claude.ai@app.example.com/", "https://сlaude.ai/",
		"https://%D1%81laude.ai/",
	} {
		s.register(`{"redirect_uris":["` + redirect + `"]}`).refused("invalid_redirect_uri")
	}
	s.register(`{}`).refused("invalid_redirect_uri")
	s.register(`[`).refused("invalid_client_metadata")
	tooMany := strings.Repeat(`"`+callback+`",`, 100) + `"` + callback + `"`
	s.register(`{"redirect_uris":[` + tooMany + `]}`).refused("invalid_client_metadata")
	tooLong := strings.Repeat("x", 16<<10)
	s.register(`{"redirect_uris":["` + callback + `"],"client_name":"` + tooLong + `"}`).
		refused("invalid_client_metadata")
	s.get("/oauth/register").want(http.StatusMethodNotAllowed)
}

func TestNobodyIsSentToARedirectThatIsNotTheApps(t *testing.T) {
	const redirect = "https://app.example.com/callback"
	s := newSite(t, nil).signUp(ann)
	app := s.newApp(redirect, callback)
	foreignApp := s.replica(testkit.Settings{"MCP_SECRET": "another server's secret"}).newApp()
	pages := []string{s.pageOf(""), s.pageOf("unknown"), s.pageOf(foreignApp)}
	for _, other := range []string{
		"", redirect + "/", redirect + "/../other", redirect + "?to=x", redirect + "#x",
		"https://app.example.com:8443/callback",
		"http://app.example.com/callback", "https://app.example.com.example.org/callback",
		"https://APP.example.com/callback",
		"http://127.0.0.1:7777/other", "http://localhost:7777/callback", "http://127.0.0.1:7777@example.org/callback",
	} {
		pages = append(pages, s.pageOf(app, "redirect_uri", other))
	}
	for _, page := range pages {
		s.get(page).want(http.StatusBadRequest, "could not be verified")
		s.post(page, formOf(ann)).want(http.StatusBadRequest)
	}
}

func TestEveryResultGoesBackWithTheStateAndTheIssuer(t *testing.T) {
	s := newSite(t, nil).signUp(ann)
	app := s.newApp(callback + "?own=1")
	page := func(changes ...string) string { return s.pageOf(app, append(changes, "redirect_uri", "")...) }
	for _, test := range []struct{ page, decision, wantError string }{
		{page: page()},
		{page: page(), decision: "deny", wantError: "access_denied"},
		{page: page("code_challenge", ""), wantError: "invalid_request"},
		{page: page("code_challenge", "short"), wantError: "invalid_request"},
		{page: page("code_challenge_method", ""), wantError: "invalid_request"},
		{page: page("code_challenge_method", "plain"), wantError: "invalid_request"},
		{page: page("response_type", ""), wantError: "invalid_request"},
		{page: page("response_type", "token"), wantError: "unsupported_response_type"},
		{page: page("resource", "https://other.example.com/mcp"), wantError: "invalid_target"},
		{page: page("resource", s.url+"/other"), wantError: "invalid_target"},
		{page: page() + "&scope=garage:read", wantError: "invalid_request"},
	} {
		back := s.post(test.page, formOf(ann, "decision", test.decision)).returned()
		got := []string{back.Get("error"), back.Get("state"), back.Get("iss"), back.Get("own")}
		testkit.Equal(t, got, []string{test.wantError, "a state & more", s.url, "1"})
		testkit.Equal(t, back.Has("code"), test.wantError == "")
	}
	testkit.Equal(t, s.post(page("state", ""), formOf(ann)).returned().Has("state"), false)
}

func TestABadRequestLeadsToAnotherSiteOnlyByAClick(t *testing.T) {
	const redirect = "https://app.example.com/callback"
	s := newSite(t, nil)
	s.get(s.pageOf(s.newApp(redirect), "redirect_uri", redirect, "code_challenge", "")).
		want(http.StatusBadRequest, `href="`+redirect+`?error=invalid_request`, "PKCE")
}

func TestThePageNamesTheAppAsText(t *testing.T) {
	s := newSite(t, nil)
	const name = `<script>x</script>\u202e\nClaude`
	app := decode[registration](s.register(`{"client_name":"` + name + `","redirect_uris":["` + callback + `"]}`)).ID
	page := s.get(s.pageOf(app)).want(http.StatusOK,
		"&lt;script&gt;x&lt;/script&gt; Claude", "Not verified", "127.0.0.1:7777",
		"program on this device", "See, change and delete", `autocomplete="username"`, `autocomplete="current-password"`)
	again := s.post(s.pageOf(app), formOf(`"><script>@example.com`)).
		want(http.StatusBadRequest, "&lt;script&gt;@example.com")
	if text := page.body + again.body; strings.Contains(text, "<script") || strings.Contains(text, testkit.Password) {
		t.Errorf("the page has a script or the password: %s", text)
	}
}

func TestThePageCannotBeFramedOrPostedFromAnotherSite(t *testing.T) {
	s := newSite(t, nil).signUp(ann)
	page := s.pageOf(s.newApp())
	header := s.get(page, "Sec-Fetch-Site", "cross-site").want(http.StatusOK).header
	testkit.Contains(t, header.Get("Content-Security-Policy"), "frame-ancestors 'none'", "default-src 'none'")
	got := []string{header.Get("X-Frame-Options"), header.Get("Cache-Control"), header.Get("Set-Cookie")}
	testkit.Equal(t, got, []string{"DENY", "no-store", ""})

	s.post(page, formOf(ann), "Sec-Fetch-Site", "cross-site").want(http.StatusForbidden)
	s.post(page, formOf(ann), "Sec-Fetch-Site", "same-site").want(http.StatusForbidden)
	s.post(page, formOf(ann), "Origin", "https://other.example.com").want(http.StatusForbidden)
	// A site that has pointed its name at this server is its own origin to the browser.
	s.post(page, formOf(ann), "Sec-Fetch-Site", "same-origin", "Host", "other.example.com").
		want(http.StatusForbidden, "MCP_ALLOWED_HOSTS")
		// A proxy may change the Host.
	s.post(page, formOf(ann), "Origin", s.url, "Host", "localhost").want(http.StatusSeeOther)
	// A link cannot sign anyone in, and consent is never remembered.
	s.get(page + "&" + formOf(ann).Encode()).want(http.StatusOK)
}

func TestThePageSpeaksTheBrowsersLanguage(t *testing.T) {
	s := newSite(t, nil)
	for accepted, language := range map[string]string{
		"": "en", "de": "en", "uk-UA": "uk", "de, uk;q=0.8, en;q=0.5": "uk", "uk;q=0.1, en-GB": "en", ";;": "en",
	} {
		s.get(s.pageOf(s.newApp()), "Accept-Language", accepted).
			want(http.StatusOK, `<html lang="`+language+`">`, oauth.Languages[language]["signInAndAllow"])
	}
	testkit.Equal(t, slices.Sorted(maps.Keys(oauth.Languages["uk"])), slices.Sorted(maps.Keys(oauth.Languages["en"])))
}

// errorAt is the HTML of an error beside a field.
func errorAt(field, text string) string {
	return `<p id="` + field + `-note" class="error">` + oauth.Languages["en"][text] + "</p>"
}

func TestErrorsAreShownBesideTheirFields(t *testing.T) {
	onBothBackends(t, func(t *testing.T, s *site) {
		app := s.signUp(ann).newApp()
		signIn, signUp := s.pageOf(app), s.pageOf(app, "prompt", "create")
		s.post(signIn, formOf("", "password", "")).
			want(http.StatusBadRequest, errorAt("email", "badEmail"), errorAt("password", "noPassword"))
		s.post(signIn, formOf("ann@nowhere")).want(http.StatusBadRequest, errorAt("email", "badEmail"))
		s.post(signIn, formOf(bob)).want(http.StatusBadRequest, errorAt("password", "wrongPassword"))
		s.post(signIn, formOf(ann, "password", "Wrong1234", "readOnly", "on")).
			want(http.StatusBadRequest, errorAt("password", "wrongPassword"), `value="`+ann+`"`, `name="readOnly" checked`)
		s.post(signUp, formOf(ann, "password", "Other2468")).
			want(http.StatusBadRequest, errorAt("email", "emailTaken"), errorAt("password", "passwordAgain"))
		s.post(signUp, formOf("bob@nowhere")).want(http.StatusBadRequest, errorAt("email", "badEmail"))
		testkit.Equal(t, strings.Contains(s.get(signIn).body, "keeps it encrypted"), s.settings["QAUTO_BASE_URL"] != "")
	})
}

func TestThePageFollowsTheRuleOnSignUp(t *testing.T) {
	s := newSite(t, testkit.Settings{"MCP_SIGNUP": "code", "MCP_SIGNUP_CODE": "class-7"})
	s.get(s.pageOf(s.newApp())).want(http.StatusOK, "prompt=create")
	page := s.pageOf(s.newApp(), "prompt", "create")
	s.post(page, formOf(ann)).want(http.StatusBadRequest, errorAt("inviteCode", "noInviteCode"))
	s.post(page, formOf(ann, "inviteCode", "class-8")).want(http.StatusBadRequest, errorAt("inviteCode", "badInviteCode"))
	s.code(page, formOf(ann, "inviteCode", "class-7"))

	// A remote QAuto would take any code, so there the page does not sign up at all.
	for _, closed := range []*site{
		newSite(t, testkit.Settings{"MCP_SIGNUP": "closed"}),
		newSite(t, testkit.Settings{"MCP_READ_ONLY": "true"}),
		s.replica(testkit.Settings{"QAUTO_BASE_URL": testkit.NewHosted(t).URL}),
	} {
		refused := closed.post(closed.pageOf(closed.newApp(), "prompt", "create"), formOf(ann)).
			want(http.StatusBadRequest, errorAt("password", "wrongPassword"), oauth.Languages["en"]["askForAccount"])
		if strings.Contains(refused.body, "Create") {
			t.Errorf("the page offers to sign up: %s", refused.body)
		}
	}
}

func TestThePageSaysWhenQAutoLimitsSignInsOrIsDown(t *testing.T) {
	hosted := testkit.NewHosted(t)
	s := newSite(t, testkit.Settings{"QAUTO_BASE_URL": hosted.URL})
	hosted.Intercept(testkit.HTMLPage(http.StatusBadGateway))
	s.post(s.pageOf(s.newApp()), formOf(ann)).want(http.StatusServiceUnavailable, "does not answer")
	hosted.Intercept(testkit.Answer(http.StatusTooManyRequests, "", "Retry-After", "60"))
	s.post(s.pageOf(s.newApp()), formOf(ann)).want(http.StatusTooManyRequests, "Too many attempts")
}

func TestWrongPasswordsAreLimited(t *testing.T) {
	s := newSite(t, nil).signUp(ann)
	page := s.pageOf(s.newApp())
	// On a slow machine the limit's minute may end in between, so there are tries for several minutes.
	for try := range 10 * models.MaxFailedSignInsPerMinute {
		if s.post(page, formOf(ann, "password", "wrong"+strconv.Itoa(try))).status == http.StatusTooManyRequests {
			return
		}
	}
	t.Error("no attempt was refused")
}
