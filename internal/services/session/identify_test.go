package session_test

import (
	"strings"
	"testing"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/session"
	"qauto-mcp/internal/testkit"
)

func TestWhoIsCalling(t *testing.T) {
	type claim = session.Claim
	const secret, ownEmail = "the secret", "own@example.com"
	var (
		own       = models.Credentials{Email: ownEmail, Password: testkit.Password}
		alone     = session.Options{Own: own, OwnerSID: "owner"}
		shared    = session.Options{Own: own, Shared: true, Secret: secret}
		withOAuth = session.Options{Shared: true, Secret: secret, OAuth: true}
		restarted = session.Options{Own: own, Shared: true}

		half        = models.Credentials{Email: bob.Email}
		placeholder = models.Credentials{Email: bob.Email, Password: "${QAUTO_PASSWORD}"}
		tooLong     = models.Credentials{Email: strings.Repeat("b", 255), Password: testkit.Password}
	)
	r := newRig(t, shared)
	handle := string(r.signIn(ann).Handle)

	const nobody, refused = "", "refused"
	for _, test := range []struct {
		name    string
		options session.Options
		claim   claim
		want    string
	}{
		{"no settings", session.Options{}, claim{}, nobody},
		{"the built-in owner", session.Options{OwnerSID: "owner"}, claim{}, models.OwnerAccount},
		{"the settings before the owner", alone, claim{}, ownEmail},
		{"half of the settings", session.Options{Own: half, OwnerSID: "owner"}, claim{}, refused},
		{"one user makes no claims", alone, claim{Handle: handle, Headers: bob}, ownEmail},

		{"a stranger", shared, claim{}, nobody},
		{"a stranger who may use the server's account", shared, claim{MayUseOwn: true}, ownEmail},
		{"headers before the server's account", shared, claim{Headers: bob, MayUseOwn: true}, bob.Email},
		{"a handle before headers", shared, claim{Handle: handle, Headers: bob}, ann.Email},
		{"half of the headers", shared, claim{Headers: half, MayUseOwn: true}, refused},
		{"a placeholder in a header", shared, claim{Headers: placeholder, MayUseOwn: true}, refused},
		{"too long a header", shared, claim{Headers: tooLong}, refused},
		{"a cut handle", shared, claim{Handle: handle[:len(handle)-4], Headers: bob}, refused},
		{"a handle from before a restart", restarted, claim{Handle: handle, MayUseOwn: true}, refused},

		{"a handle alone, with OAuth", withOAuth, claim{Handle: handle}, refused},
		{"a handle and headers, with OAuth", withOAuth, claim{Handle: handle, Headers: bob}, ann.Email},
	} {
		t.Run(test.name, func(t *testing.T) {
			caller := session.New(r.client, test.options).Identify(test.claim)
			got := caller.Account
			if models.HasCode(caller.Refusal, models.NotSignedIn) {
				got += refused
			}
			testkit.Equal(t, got, test.want)
		})
	}
	testkit.Equal(t, r.count(signIn), 1) // only the one that made the handle
}

func TestAHandleWorksOnEveryReplica(t *testing.T) {
	options := session.Options{Shared: true, Secret: "the secret"}
	r := newRig(t, options)
	claim := session.Claim{Handle: string(r.signIn(ann).Handle)}

	r.Manager = session.New(r.client, options)
	testkit.Equal(t, r.read(r.Identify(claim)), "")
	testkit.Equal(t, r.count(signIn), 1)
}

func TestWithOAuthAHandleNeedsARightPasswordToo(t *testing.T) {
	r := newRig(t, session.Options{Shared: true, OAuth: true})
	handle := string(r.signIn(bob).Handle)
	testkit.Equal(t, r.read(r.Identify(session.Claim{Handle: handle, Headers: ann})), "")
	testkit.Equal(t, r.read(r.Identify(session.Claim{Handle: handle, Headers: mistyped})), models.NotSignedIn)
}

func TestWhoCallsAfterASignIn(t *testing.T) {
	for _, test := range []struct {
		name       string
		options    session.Options
		pair       models.Credentials
		wantCaller string
		wantHandle bool
	}{
		{"one user", session.Options{Own: bob}, ann, ann.Email, false},
		{"one user, with a wrong password", session.Options{Own: bob}, mistyped, bob.Email, false},
		{"a shared server", session.Options{Own: bob, Shared: true}, ann, bob.Email, true},
	} {
		t.Run(test.name, func(t *testing.T) {
			r := newRig(t, test.options)
			signedIn, err := r.SignIn(t.Context(), test.pair)
			testkit.Equal(t, err != nil, test.pair == mistyped)
			testkit.Equal(t, signedIn.Handle != "", test.wantHandle)
			testkit.Equal(t, r.Identify(session.Claim{MayUseOwn: true}).Account, test.wantCaller)
		})
	}
}

func TestSigningOut(t *testing.T) {
	const logOut = "GET /auth/logout"
	shared := session.Options{Shared: true}
	byHandle := func(r *rig) models.Caller { return r.Identify(session.Claim{Handle: string(r.signIn(ann).Handle)}) }
	bySignIn := func(r *rig) models.Caller { return r.signIn(ann).Caller }
	byHeaders := func(r *rig) models.Caller { return r.Identify(session.Claim{Headers: ann}) }

	for _, test := range []struct {
		name        string
		options     session.Options
		caller      func(*rig) models.Caller
		wantNext    string
		wantLogOuts int
		// wantLater is the outcome of a later call by the same caller.
		wantLater models.Code
	}{
		{"one user goes back to the settings", session.Options{Own: bob}, bySignIn, bob.Email, 1, ""},
		{"one user without settings is nobody", session.Options{}, bySignIn, "", 1, ""},
		{"a handle ends", shared, byHandle, "", 1, models.NotSignedIn},
		{"headers go on", shared, byHeaders, ann.Email, 0, ""},
	} {
		t.Run(test.name, func(t *testing.T) {
			r := newRig(t, test.options)
			caller := test.caller(r)
			next, err := r.SignOut(t.Context(), caller)
			testkit.Equal(t, codeOf(err), "")
			testkit.Equal(t, next.Account, test.wantNext)
			testkit.Equal(t, r.Identify(session.Claim{}).Account, test.options.Own.Email)
			testkit.Equal(t, r.count(logOut), test.wantLogOuts)
			testkit.Equal(t, r.read(caller), test.wantLater)
		})
	}
}
