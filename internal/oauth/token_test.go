package oauth_test

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"testing"
	"time"

	"golang.org/x/oauth2"

	"qauto-mcp/internal/testkit"
)

const day = 24 * time.Hour

func TestACodeNeedsAllThatItWasIssuedFor(t *testing.T) {
	s := newSite(t, nil).signUp(ann)
	app := s.newApp(callback, "https://app.example.com/callback")
	code := s.code(s.pageOf(app), formOf(ann))

	s.redeem(app, code, "code_verifier", verifier+"x").refused("invalid_grant")
	s.redeem(app, code, "code_verifier", oauth2.S256ChallengeFromVerifier(verifier)).refused("invalid_grant")
	s.redeem(app, code, "code_verifier", "").refused("invalid_request")
	s.redeem(app, code, "redirect_uri", "https://app.example.com/callback").refused("invalid_grant")
	s.redeem(app, code, "redirect_uri", "http://127.0.0.1:7778/callback").refused("invalid_grant")
	s.redeem(app, code, "resource", "https://other.example.com/mcp").refused("invalid_target")
	s.redeem(app, code, "grant_type", "password").refused("unsupported_grant_type")
	s.redeem(app, code, "grant_type", "").refused("invalid_request")
	s.redeem(app, altered(code)).refused("invalid_grant")
	s.redeem(s.newApp(), code).refused("invalid_grant")
	s.redeem("unknown", code).refused("invalid_client")
	form := with(nil, "grant_type", "authorization_code", "client_id", app, "code", code, "code_verifier", verifier)
	s.post("/oauth/token?"+form.Encode(), nil).refused("invalid_request")
	s.get("/oauth/token?" + form.Encode()).want(http.StatusMethodNotAllowed)

	s.expectWorks(s.keep(app, s.post("/oauth/token", form)), ann)

	short := s.code(s.pageOf(app, "code_challenge", oauth2.S256ChallengeFromVerifier("short")), formOf(ann))
	s.redeem(app, short, "code_verifier", "short").refused("invalid_grant")
}

// altered changes one character in the middle.
func altered(token string) string {
	middle, other := len(token)/2, "A"
	if token[middle] == 'A' {
		other = "B"
	}
	return token[:middle] + other + token[middle+1:]
}

func TestAReusedCodeEndsWhatItGave(t *testing.T) {
	s := newSite(t, nil).signUp(ann)
	app := s.newApp()
	code := s.code(s.pageOf(app), formOf(ann))
	c := s.keep(app, s.redeem(app, code))

	// Whoever has only seen the code cannot sign the user out with it.
	s.redeem(app, code, "code_verifier", verifier+"x").refused("invalid_grant")
	s.expectWorks(c, ann)

	s.redeem(app, code).refused("invalid_grant")
	s.expectEnded(c)
}

func TestEverythingExpires(t *testing.T) {
	s := newSite(t, nil).signUp(ann)
	c := s.connect(ann)
	code := s.code(s.pageOf(c.app), formOf(ann))
	s.wait(time.Minute)
	s.redeem(c.app, code).refused("invalid_grant")

	s.expectWorks(c, ann)
	s.wait(59 * time.Minute)
	s.expectInvalid(c.Access)

	for range 3 {
		s.wait(29 * day)
		c = s.refreshed(c)
		s.expectWorks(c, ann)
	}
	s.wait(30 * day)
	s.expectEnded(c)
}

func TestAnOldRefreshTokenEndsTheGrantAfterItsGrace(t *testing.T) {
	s := newSite(t, nil).signUp(ann)
	first := s.connect(ann)
	second := s.refreshed(first)
	s.wait(40 * time.Minute)
	third := s.refreshed(second)
	s.expectWorks(first, ann) // each process of a host keeps its own access token
	s.refreshed(first)

	// The grace of each token starts when that token is replaced.
	s.wait(20 * time.Minute)
	s.refreshed(second)
	s.expectWorks(third, ann)
	s.refresh(first).refused("invalid_grant")
	s.expectEnded(third)
}

func TestAnAppWithASecretMustShowIt(t *testing.T) {
	s := newSite(t, nil).signUp(ann)
	const metadata = `{"redirect_uris":["` + callback + `"],"token_endpoint_auth_method":"client_secret_post"}`
	app := decode[registration](s.register(metadata).want(http.StatusCreated, "client_secret_expires_at"))
	other := decode[registration](s.register(metadata))
	code := s.code(s.pageOf(app.ID), formOf(ann))
	for _, secret := range []string{"", other.Secret, app.ID} {
		s.redeem(app.ID, code, "client_secret", secret).refused("invalid_client")
	}
	c := s.keep(app.ID, s.redeem(app.ID, code, "client_secret", app.Secret))
	s.refresh(c).refused("invalid_client")
	s.post("/oauth/revoke", with(nil, "client_id", app.ID, "token", c.Access)).refused("invalid_client")

	basic := func(secret string) string {
		return "Basic " + base64.StdEncoding.EncodeToString([]byte(app.ID+":"+secret))
	}
	form := with(nil, "grant_type", "refresh_token", "refresh_token", c.Refresh)
	wrong := s.post("/oauth/token", form, "Authorization", basic(other.Secret)).want(http.StatusUnauthorized)
	testkit.Contains(t, wrong.header.Get("WWW-Authenticate"), "Basic")
	s.post("/oauth/token", with(form, "client_secret", app.Secret), "Authorization", basic(app.Secret)).
		refused("invalid_request")
	s.keep(app.ID, s.post("/oauth/token", form, "Authorization", basic(app.Secret)))
	encoded := fmt.Sprintf("%%%X%s", app.Secret[0], app.Secret[1:])
	s.keep(app.ID, s.post("/oauth/token", form, "Authorization", basic(encoded)))
}

func TestRevokingEitherTokenEndsItsGrantAndNoOther(t *testing.T) {
	onBothBackends(t, func(_ *testing.T, s *site) {
		s.signUp(ann)
		one, two, kept := s.connect(ann), s.connect(ann), s.connect(ann)
		revoke := func(app, token string) reply {
			return s.post("/oauth/revoke", with(nil, "client_id", app, "token", token))
		}
		revoke(one.app, kept.Refresh).refused("invalid_grant")
		revoke(one.app, "").refused("invalid_request")
		for _, token := range []string{"unknown", one.Access, one.Refresh} {
			revoke(one.app, token).want(http.StatusOK)
		}
		revoke(two.app, two.Refresh).want(http.StatusOK)
		s.expectEnded(one)
		s.expectEnded(two)
		s.expectWorks(kept, ann)
	})
}

func TestADatabaseOutageDoesNotLookLikeARefusal(t *testing.T) {
	s := newSite(t, nil).signUp(ann)
	c := s.connect(ann)
	if err := s.closeDB(); err != nil {
		t.Fatal(err)
	}
	s.refresh(c).want(http.StatusServiceUnavailable, "temporarily_unavailable")
	s.mcp(c.Access, "{}").want(http.StatusInternalServerError)
}
