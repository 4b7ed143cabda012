package oauth_test

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"qauto-mcp/internal/oauth"
	"qauto-mcp/internal/testkit"
)

// cookie returns the cookie that a reply sets.
func (r reply) cookie() *http.Cookie {
	r.t.Helper()
	cookie, err := http.ParseSetCookie(r.header.Get("Set-Cookie"))
	if err != nil {
		r.t.Fatalf("%v in HTTP %d: %.300s", err, r.status, r.body)
	}
	return cookie
}

// keepCookie returns the Cookie header that a browser sends after this reply.
func (s *site) keepCookie(r reply) string {
	s.t.Helper()
	cookie := r.cookie()
	s.issued.Store(cookie.Value, true)
	return cookie.Name + "=" + cookie.Value
}

// browser signs in to an account that exists, and returns its Cookie header.
func (s *site) browser(email string, formChanges ...string) string {
	s.t.Helper()
	return s.keepCookie(s.post("/", formOf(email, formChanges...)).want(http.StatusSeeOther))
}

// fromPage are the headers that the garage's page sends.
func (s *site) fromPage(cookie string) []string {
	origin := s.settings["MCP_PUBLIC_URL"]
	return []string{"Cookie", cookie, "Qauto-Page", "1", "Origin", origin, "Sec-Fetch-Site", "same-origin"}
}

func (s *site) callFromPage(cookie, message string) reply {
	s.t.Helper()
	return s.mcp("", message, s.fromPage(cookie)...)
}

func (r reply) isForm() bool { return strings.Contains(r.body, `autocomplete="current-password"`) }

func (s *site) expectSignedIn(cookie, account string) {
	s.t.Helper()
	testkit.Equal(s.t, s.get("/", "Cookie", cookie).want(http.StatusOK).isForm(), false)
	s.callFromPage(cookie, callOf("get_cars", "{}")).want(http.StatusOK, `"account":"`+account+`"`)
}

func (s *site) expectSignedOut(cookie string) {
	s.t.Helper()
	testkit.Equal(s.t, s.get("/", "Cookie", cookie).want(http.StatusOK).isForm(), true)
	s.callFromPage(cookie, callOf("get_cars", "{}")).want(http.StatusUnauthorized)
}

func TestABrowserSignsInAndOut(t *testing.T) {
	onBothBackends(t, func(t *testing.T, s *site) {
		s.expectSignedOut("")
		s.get("/", "Accept-Language", "uk").want(http.StatusOK, oauth.Languages["uk"]["signInToGarage"])
		signedUp := s.post("/?prompt=create", formOf(ann)).want(http.StatusSeeOther)
		testkit.Equal(t, signedUp.header.Get("Location"), "/")
		s.post("/", formOf(ann, "password", "Wrong1234")).want(http.StatusBadRequest, errorAt("password", "wrongPassword"))

		phone, laptop, replica := s.keepCookie(signedUp), s.browser(ann), s.replica(nil)
		replica.expectSignedIn(phone, ann)
		replica.callFromPage(phone, addCar).want(http.StatusOK, `"status":"added"`)

		signedOut := s.send(http.MethodPost, "/signout", "", s.fromPage(phone)...).want(http.StatusNoContent)
		testkit.Equal(t, signedOut.cookie().MaxAge, -1)
		replica.expectSignedOut(phone)
		s.send(http.MethodPost, "/signout", "", s.fromPage(phone)...).want(http.StatusNoContent)
		s.expectSignedIn(laptop, ann)
	})
}

func TestTheCookieAtAPublicAddress(t *testing.T) {
	s := newSite(t, nil).signUp(ann).replica(testkit.Settings{"MCP_PUBLIC_URL": publicURL})
	s.post("/?prompt=create", formOf(bob)).want(http.StatusBadRequest) // sign-up is closed
	signedIn := s.post("/", formOf(ann), "Origin", publicURL)
	cookie := signedIn.cookie()
	cookie.Value = "x"
	testkit.Equal(t, cookie.String(), "__Host-qauto=x; Path=/; Max-Age=2592000; HttpOnly; Secure; SameSite=Lax")
	s.expectSignedIn(s.keepCookie(signedIn), ann)
	// An old browser sends no Sec-Fetch-Site, and a proxy may have changed the Host.
	s.mcp("", addCar, "Cookie", s.keepCookie(signedIn), "Qauto-Page", "1", "Origin", publicURL).want(http.StatusOK)
}

func TestABrowserInUseStaysSignedIn(t *testing.T) {
	s := newSite(t, nil).signUp(ann)
	first, idle := s.browser(ann), s.browser(ann)
	s.wait(time.Hour)
	testkit.Equal(t, s.get("/", "Cookie", first).header.Get("Set-Cookie"), "")

	latest := first
	for range 3 {
		s.wait(29 * day)
		earlier := latest
		latest = s.keepCookie(s.get("/", "Cookie", earlier))
		s.expectSignedIn(earlier, ann) // the reply may have been lost
		s.expectSignedIn(latest, ann)
	}
	s.expectSignedOut(first)
	s.expectSignedOut(idle)
}

func TestABrowserIsSignedOutWithEveryOtherSession(t *testing.T) {
	onBothBackends(t, func(t *testing.T, s *site) {
		kept := s.signUp(ann).browser(ann)
		assistant := func(email string) *testkit.Client { return testkit.HTTP(t, s.url+"/mcp", testkit.Credentials(email)) }
		for email, end := range map[string]func(email string){
			"password@example.com": func(email string) { assistant(email).Want("ok", "call_api", newPassword) },
			"gone@example.com": func(email string) {
				assistant(email).Want("ok", "delete_account", testkit.Args{"confirmEmail": email})
			},
			"lost@example.com": func(email string) {
				if output, err := testkit.Command(t, s.settings, "users", "signout", email).CombinedOutput(); err != nil {
					t.Fatalf("%v: %s", err, output)
				}
			},
		} {
			cookie := s.signUp(email).browser(email)
			s.expectSignedIn(cookie, email)
			end(email)
			s.expectSignedOut(cookie)
		}
		s.expectSignedIn(kept, ann)
	})
}

func TestABrowserGetsWhatATokenGets(t *testing.T) {
	const listTools = `{"jsonrpc":"2.0","id":1,"method":"tools/list"}`
	s := newSite(t, nil).signUp(ann)
	for _, choice := range [][]string{nil, {"readOnly", "on"}} {
		forToken := s.mcp(s.connect(ann, choice...).Access, listTools).want(http.StatusOK)
		testkit.Equal(t, s.callFromPage(s.browser(ann, choice...), listTools).body, forToken.body)
	}
	s.callFromPage(s.browser(ann, "readOnly", "on"), addCar).want(http.StatusForbidden)
	s.callFromPage(s.replica(testkit.Settings{"MCP_READ_ONLY": "true"}).browser(ann), addCar).want(http.StatusForbidden)
}

func TestACookieIsNoTokenAndATokenNoCookie(t *testing.T) {
	s := newSite(t, nil).signUp(ann)
	name, value, _ := strings.Cut(s.browser(ann), "=")
	s.expectInvalid(value)
	c := s.connect(ann)
	s.expectSignedOut(name + "=" + c.Access)
	s.expectSignedOut(name + "=" + c.Refresh)
}

func TestAnotherSiteCannotActThroughABrowser(t *testing.T) {
	s := newSite(t, testkit.Settings{
		"MCP_PUBLIC_URL": publicURL, "MCP_SIGNUP": "open", "MCP_ALLOWED_ORIGINS": "https://wiki.example.com",
	}).signUp(ann)
	cookie := s.browser(ann)
	for _, other := range [][]string{
		{"Origin", "https://wiki.example.com", "Sec-Fetch-Site", "same-site"},
		{"Origin", "https://wiki.example.com"},
		{"Origin", "https://claude.ai", "Sec-Fetch-Site", "cross-site"},
		{"Origin", "http://127.0.0.1:7777", "Sec-Fetch-Site", "same-site"},
		{"Origin", "http://127.0.0.1:7777"},
	} {
		t.Run(fmt.Sprint(other), func(t *testing.T) {
			headers := append([]string{"Cookie", cookie, "Qauto-Page", "1"}, other...)
			refused := s.mcp("", addCar, headers...).want(http.StatusUnauthorized)
			testkit.Equal(t, refused.header.Get("Access-Control-Allow-Credentials"), "")
			s.send(http.MethodPost, "/signout", "", headers...).want(http.StatusForbidden)
			testkit.Equal(t, s.post("/", formOf(ann), other...).want(http.StatusForbidden).header.Get("Set-Cookie"), "")
		})
	}
	s.mcp("", addCar, "Cookie", cookie).want(http.StatusUnauthorized)
	s.post("/signout", url.Values{}, "Cookie", cookie).want(http.StatusForbidden)
	s.get("/signout", "Cookie", cookie, "Qauto-Page", "1").want(http.StatusForbidden)
	s.expectSignedIn(cookie, ann)

	for _, page := range []reply{s.get("/"), s.get("/", "Cookie", cookie)} {
		testkit.Contains(t, page.header.Get("Content-Security-Policy"), "frame-ancestors 'none'")
		testkit.Equal(t, page.header.Get("X-Frame-Options"), "DENY")
		testkit.Equal(t, page.header.Get("Cache-Control"), "no-store")
	}
}

func TestAnOutageSignsNoBrowserOut(t *testing.T) {
	s := newSite(t, nil).signUp(ann)
	cookie := s.browser(ann)
	if err := s.closeDB(); err != nil {
		t.Fatal(err)
	}
	testkit.Equal(t, s.get("/", "Cookie", cookie).want(http.StatusOK).isForm(), false)
	s.callFromPage(cookie, addCar).want(http.StatusInternalServerError)
	// The user must not believe that a sign-out has worked.
	failed := s.send(http.MethodPost, "/signout", "", s.fromPage(cookie)...).want(http.StatusServiceUnavailable)
	testkit.Equal(t, failed.header.Get("Set-Cookie"), "")
}

func TestAPhoneGetsTheManifestAndItsIconsWithoutSigningIn(t *testing.T) {
	s := newSite(t, nil)
	manifest := s.get("/manifest.webmanifest").want(http.StatusOK)
	testkit.Equal(t, manifest.header.Get("Content-Type"), "application/manifest+json")
	icons := decode[struct{ Icons []struct{ Src string } }](manifest).Icons
	testkit.Equal(t, len(icons), 2)
	for _, path := range []string{icons[0].Src, icons[1].Src, "/apple-touch-icon.png"} {
		s.get(path).want(http.StatusOK, "PNG")
	}
}

func TestThePageDoesNotStandInTheWayOfMCP(t *testing.T) {
	s := newSite(t, nil)
	s.send(http.MethodPost, "/", addCar, "Content-Type", "application/json").want(http.StatusNotFound, "/mcp")

	atRoot := newSite(t, testkit.Settings{"MCP_HTTP_PATH": "/"})
	atRoot.send(http.MethodPost, "/", addCar, "Content-Type", "application/json").want(http.StatusUnauthorized)
	atRoot.get("/manifest.webmanifest").want(http.StatusNotFound)
	testkit.Contains(t, atRoot.log.String(), "MCP_HTTP_PATH")

	newSite(t, testkit.Settings{"MCP_PUBLIC_URL": ""}).get("/").want(http.StatusNotFound)
}
